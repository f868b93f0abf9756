"""The blank kit's screen, without scripts. Its pages are looked at in `tests/printing`."""

import sqlite3
from contextlib import closing

import pytest

from bunco_host.hosting import planning
from bunco_host.printing.press import Press
from bunco_host.web.site import site_of
from tests.support.clients import words
from tests.support.paper_press import PaperPress

SCRIPT = {"X-Requested-With": "bunco-host"}
REFUSAL = "The number of players must be a whole number from 2 to 1,000."


def use(app, press):
    object.__setattr__(site_of(app), "press", press)
    return press


def rows(db):
    with closing(sqlite3.connect(db.path)) as connection:
        return list(connection.iterdump())


def test_from_home_to_a_pdf_and_nothing_is_stored(app, db, host):
    press, before = use(app, PaperPress()), rows(db)
    host.open("/").follow("Just need paper?")
    assert words(host.page.select_one("#head-count")).startswith("12 players: 3 tables, no ghosts.")
    for _ in range(2):
        assert host.open(host.page.form["action"] + "?players=13").response.data == b"PDF 1"
        host.open("/blank-kit")
    assert (len(press.jobs), rows(db)) == (1, before)


@pytest.mark.parametrize(
    ("players", "stars", "tables"), [(2, 2, 1), (5, 3, 2), (6, 4, 2), (13, 4, 4), (1000, 4, 250)]
)
def test_the_stars_and_tables_follow_the_number(host, players, stars, tables):
    page = host.open(f"/blank-kit.html?players={players:,}").page
    sheets = [sheet for sheet in page.select(".sheet") if "Name" in sheet.text]
    assert (len(sheets), sum(bool(sheet.select(".star")) for sheet in sheets)) == (players, stars)
    assert len(page.select(".page")) == 1 + 2 * tables + -(-players // 4)
    assert (page.select(".qr-code"), "screen" in page.main.text) == ([], False)


@pytest.mark.parametrize("players", ["", "1", "1001", "-4", "twelve", "12.5", "1,2", "<b>", "9" * 40])
@pytest.mark.parametrize("way", ["", ".pdf", ".html"])
def test_a_number_that_cannot_play_is_refused_beside_its_box(host, way, players):
    host.open(f"/blank-kit{way}", query_string={"players": players, "sets": 2})
    assert (host.response.status_code, words(host.page.select_one("#players-problem"))) == (422, REFUSAL)
    assert (host.page.select_one("#players")["value"], host.page.select_one("#sets [selected]").text) == (
        players,
        "2",
    )


@pytest.mark.parametrize("name", ["sets", "movement", "theme", "paper", "per_page"])
def test_any_other_setting_is_refused_by_name(host, name):
    assert "junk" not in words(host.open(f"/blank-kit.pdf?{name}=junk").page.select_one(f"#{name}-problem"))
    assert (host.response.status_code, len(host.page.select(".problem:not(:empty)"))) == (422, 1)


def test_a_script_is_told_the_refusal_or_where_to_go(app, host):
    use(app, PaperPress())
    assert host.client.get("/blank-kit.pdf?players=1", headers=SCRIPT).json == {"error": REFUSAL}
    url = host.client.get("/blank-kit.pdf?players=8", headers=SCRIPT).json["url"]
    assert host.open(url).response.data == b"PDF 1"


def test_with_no_pdf_maker_she_gets_the_pages_and_a_way_back_to_her_settings(app, host):
    use(app, Press(makers=[]))
    host.open("/blank-kit.pdf?players=8&sets=2&movement=circle&paper=a4")
    assert "cannot make a PDF on this computer" in host.text
    assert ("We play 2 sets" in host.text, "Use A4 paper" in host.text) == (True, True)
    assert host.follow("Back").page.select_one("[name=movement][checked]")["value"] == "circle"


def test_the_paper_is_that_of_her_latest_night(host, party):
    party().do(planning.change_stationery, {"paper": "a4"})
    assert host.open("/blank-kit").page.select_one("#paper [selected]").text == "A4"
