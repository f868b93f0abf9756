"""One more entry in `COUNTS`, and a prize that names it, are all that a new count takes."""

from dataclasses import replace

import pytest

from bunco_host.hosting import demo
from bunco_host.hosting.night import changing
from bunco_host.rules.counts import COUNTS, Count
from bunco_host.rules.prizes import Category


@pytest.fixture
def night(monkeypatch, party):
    monkeypatch.setitem(COUNTS, "snakes", Count("snake eye", "Snake eyes", "Snake"))
    kind = replace(
        Category.MOST_MINIS.kind, tally="snakes", score=lambda totals, _: totals.tally("snakes") or None
    )
    monkeypatch.setattr(Category.MOST_MINIS, "kind", kind)
    return party(4, prizes=[{"for": "most_minis"}]).start()


def test_from_the_round_screen_through_a_programs_correction_to_its_prize(host, api, night):
    host.open(night.url).press("Save", t1__points=["21", "8"], t1__snakes=["0", "2", "0", "0"])
    [table] = api("GET", f"/{night.id}/rounds/1")["tables"]
    assert table["counts"] == {"snakes": [0, 2, 0, 0]}
    again = {"revision": table["revision"], "points": [22, 8], "counts": table["counts"]}
    url = f"/{night.id}/rounds/1/tables/1"
    assert (
        "cannot have “snaeks”"
        in api("PUT", url, again | {"counts": {"snaeks": [1] * 4}}, status=422)["error"]
    )
    api("PUT", url, again)
    finished = api("POST", f"/{night.id}/finish")
    assert finished["awards"][0]["winners"] == [table["seats"][1]]
    assert [player["counts"] for player in finished["players"] if "counts" in player] == [{"snakes": 2}]
    assert "Snake eyes" in host.open(f"{night.url}/scorebook").text


def test_a_phones_tally_has_a_button_for_each_player(app, host, night):
    buttons = host.open(night.link(app, 1)).page.select("[data-counts=snakes]")
    assert sorted((button["data-seat"], button["data-points"]) for button in buttons) == [
        (s, "0") for s in "0123"
    ]


def test_a_demo_plays_without_rolling_it(db, night):
    with changing(db, night.id) as opened:
        opened.change(demo=True)
    night.do(demo.play_out)
    assert night.book.night.finished
