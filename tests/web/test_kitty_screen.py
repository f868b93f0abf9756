"""A group's kitty."""

from bunco_host.hosting import kitty, money, moving
from bunco_host.rules.jar import MoneyLine
from tests.support.circle import CASH, Circle, in_days, played
from tests.support.clients import words


def ledger(host):
    return [[words(cell) for cell in row.select("td")] for row in host.page.select(".ledger tbody tr")]


def test_the_kitty_runs_through_nights_and_lines_and_follows_corrections(host, db):
    circle = Circle(db, **CASH)
    first = played(circle, -30, kept_back={"cents": 500})
    played(circle, -2, kept_back={"cents": 1000}, kept_for="the food bank")
    circle.night(5)
    form = host.open(circle.url).follow("Kitty").tab()
    for _ in range(2):
        form.tab().press("Add the line", label="Bell", amount="7.50", way="out", date=str(in_days(-9)))
    assert ledger(host.open(form.url)) == [["+$25", "$42.50"], ["−$7.50", "$17.50"], ["+$25", "$25"]]
    assert "Includes $10 kept back for the food bank" in host.text
    first.do(money.keep_line, MoneyLine("k", "Snacks", -6000))
    assert "Short $17.50" in host.open(form.url).text
    first.do(moving.reopen)
    assert circle.do(kitty.kitty).balance == 1750


def test_a_kitty_line_changed_removed_and_saved_late(host, db):
    circle = Circle(db)
    host.open(f"{circle.url}/kitty").press("Add the line", label="Dues", amount="40").follow("Dues")
    old = host.tab()
    assert ledger(host.press("Save the line", amount="45")) == [["+$45", "$45"]]
    assert "Removed: Dues, $45" in host.follow("Dues").press("Remove").text
    assert "That line has been removed" in old.press("Save the line", amount="50").text
    assert ledger(old.press("Add the line")) == [["+$50", "$50"]]


def test_the_balance_is_set_by_counting_and_takes_no_line_from_the_future(host, db):
    circle = Circle(db, **CASH)
    played(circle)
    host.open(f"{circle.url}/kitty")
    assert (
        "still to come" in host.tab().press("Add the line", label="a", amount="1", date=str(in_days(1))).text
    )
    assert "Type an amount" in host.tab().press("Set the balance").text
    for _ in range(2):
        assert ledger(host.tab().press("Set the balance", counted="0")) == [["−$25", "$0"], ["+$25", "$25"]]


def test_a_night_in_another_currency_is_named_and_not_added(host, db):
    circle = Circle(db, **CASH)
    played(circle, currency="€")
    assert "another currency: €25" in host.open(f"{circle.url}/kitty").text
    assert circle.do(kitty.kitty).balance == 0
