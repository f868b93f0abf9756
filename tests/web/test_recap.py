"""The recap for the group chat."""

import datetime as dt
from urllib.parse import unquote

import pytest

from bunco_host.rules.dates import day
from tests.support.circle import CASH, Circle, in_days, played, today


@pytest.mark.parametrize(("purpose", "told"), [("", True), ("the food bank", False)])
def test_money_kept_for_something_else_is_no_sign_of_a_kitty(host, db, purpose, told):
    night = played(Circle(db, **CASH), kept_back={"cents": 1000}, kept_for=purpose)
    assert ("kitty" in host.open(f"{night.url}/recap").page.select_one("#recap").text) == told


def test_the_recap_has_the_winners_the_money_and_what_is_next(host, db):
    circle = Circle(db, **CASH).book(0, "Dee").book(28, "Bev", "12 Elm St.", dt.time(19, 30))
    night = played(circle)
    assert "kitty" not in host.open(f"{night.url}/recap").page.select_one("#recap").text
    host.open(f"{circle.url}/kitty").press("Set the balance", counted="30")
    host.open(night.url).follow("Recap for the group chat")
    lucky = night.name(night.book.awards[1].winners[0])
    text = host.page.select_one("#recap").text
    assert text.split("\n") == [
        f"🎲 {today():%B} Bunco, {today():%B} {today().day}, {today().year}",
        "8 of us played 1 round and rolled 1 Bunco. Thank you for hosting, Dee!",
        "",
        f"🏆 Most Buncos: {night.star} (1 Bunco) – $15",
        f"🏆 Lucky draw: {lucky} – A candle",
        "",
        "💰 The pot was $40. The kitty now has $30.",
        "",
        f"📅 Next: {day(in_days(28), today())} at 7:30 PM. Bev hosts.",
        "📍 12 Elm St.",
    ]
    assert unquote(host.page.select_one("[href^=sms]")["href"]) == f"sms:?&body={text}"


def test_the_recap_keeps_covered_winners_covered_and_says_what_is_unsettled(host, party):
    night = party(4, prizes=[{"for": "most_wins"}]).play()
    assert "Recap" not in host.open(f"{night.url}/recap").text
    night.finish()
    assert host.open(f"{night.url}/recap").page.select("#recap") == []
    assert "Most wins: a tie between" in host.press("Show me the recap now").text
    assert "not settled yet" in host.text
