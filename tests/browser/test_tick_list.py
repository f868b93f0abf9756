"""A guest list's check boxes and the names box, kept in step by the script."""

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from bunco_host.hosting import groups, reading
from bunco_host.hosting.scorebook import scorebook
from tests.support.clients import PIN
from tests.support.touch import TABLET
from tests.support.webkit import open_webkit

REPLIES = "Name,RSVP,Paid\nAna,Yes,x\nBo,Yes,\nCy,Maybe,x\nDi,No,\nEd,,\nFlo,,\nGia,,"


def paste(tablet, text, heading="Check your list"):
    page = tablet.open("/nights/new").page
    page.locator("#players").evaluate(
        """(box, text) => { box.value = text;
        box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true })); }""",
        text,
    )
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()
    return page


def tick(page, name):
    return page.locator(f".verdict:has(strong:text-is('{name}')) [name=tick]")


def players(db):
    [(night, _)] = reading.all_nights(db)
    return {player.name: player.paid for player in scorebook(db, night.id).roster.a_to_z}


def test_taps_and_typing_outlast_a_reload_and_back(tablet, db):
    page = paste(tablet, REPLIES)
    tick(page, "Cy").dblclick()
    expect(page.locator("#players")).to_have_value("Ana\nBo\nCy")
    page.fill("#players", "Ana\nCy\nHal\nIda")
    expect(tick(page, "Bo")).not_to_be_checked()
    tablet.sees("4 players")
    page.reload()
    expect(page.locator("#players")).to_have_value("Ana\nCy\nHal\nIda")
    expect(tick(page, "Cy")).to_be_checked()
    tablet.sees("4 players")
    tablet.settle().go("Draw the seats")
    assert players(db) == {"Ana": True, "Cy": True, "Hal": False, "Ida": False}
    page.go_back()
    tablet.settle().tap(tick(page, "Di"))
    tablet.go("Draw the seats")
    assert list(players(db)) == ["Ana", "Cy", "Di", "Hal", "Ida"]
    expect(tablet.open("/").open("/nights/new").page.locator(".verdict")).to_have_count(0)


def test_a_list_with_no_lines_to_put_back_outlasts_a_reload(tablet):
    page = paste(tablet, "Name,RSVP\nAna,Yes\n" + "\n".join(f"Guest {n},No" for n in range(1000)))
    page.reload()
    expect(tick(page, "Ana")).to_be_checked()


def test_all_the_unsure_at_once(tablet):
    page = paste(tablet, REPLIES)
    tablet.tap("[data-check=all]")
    tablet.sees("6 checked")
    tablet.sees("6 players")
    tablet.tap("[data-check=none]")
    expect(page.locator("#players")).to_have_value("Ana\nBo")


def test_exactly_as_typed_goes_there_and_back(tablet):
    page = paste(tablet, "Bunco Queen\nAna\nJin No")
    tablet.tap("#as_typed")
    expect(page.locator("#players")).to_have_value("Bunco Queen\nAna\nJin No")
    tablet.tap("#as_typed")
    expect(page.locator("#players")).to_have_value("Ana")


def test_her_taps_outlast_a_look_at_what_she_typed(tablet):
    page = paste(tablet, REPLIES)
    tablet.tap(tick(page, "Cy"))
    tablet.tap("#as_typed")
    expect(page.locator("#players")).to_have_value(REPLIES)
    tablet.tap("#as_typed")
    expect(page.locator("#players")).to_have_value("Ana\nBo\nCy")


def test_a_row_follows_its_new_spelling_and_the_last_line_break_stays(tablet, db):
    page = paste(tablet, f"{REPLIES}\n")
    expect(page.locator("#players")).to_have_value("Ana\nBo\n")
    tablet.tap(tick(page, "Cy"))
    page.fill("#players", "Anna\nBo\nCy\n")
    page.fill("#players", "Anna\nBo\nCyd\n")
    expect(tick(page, "Anna")).to_be_checked()
    tablet.settle().go("Draw the seats")
    assert players(db) == {"Anna": True, "Bo": False, "Cyd": True}


def test_a_double_tap_on_an_answer_unchecks_nobody(tablet):
    page = paste(tablet, "Name,Jan,Feb\nAna,yes,no\nBo,no,yes\nCy,yes,yes", "One question")
    page.evaluate(
        """() => new MutationObserver(() => document.querySelector("[name=tick]").click())
        .observe(document.getElementById("list-notes"), { childList: true })"""
    )
    page.get_by_role("button", name="Feb").tap()
    expect(page.locator("#players")).to_have_value("Bo\nCy")


def test_a_file_is_read_though_she_types_while_it_loads(tablet):
    page, held = tablet.open("/nights/new").page, []
    page.route("**/nights/new*", lambda route: route.continue_() if held else held.append(route))
    page.set_input_files("#list_file", {"name": "a.csv", "mimeType": "text/csv", "buffer": REPLIES.encode()})
    tablet.sees("Reading it…")
    page.fill("#players", "Di\nHal")
    held[0].continue_()
    expect(page.locator("#players")).to_have_value("Hal\nAna\nBo")
    tablet.sees("Open a file")


def test_a_remembered_list_gives_way_to_the_next_page_at_the_same_address(tablet, party):
    page = tablet.open(f"/groups/{party().do(groups.group_from_night, 'Maple')}/people").page
    for typed, shown in [("Ana, Bo", 2), ("Ana\nBo\nCy, Di", 4), ("Ana\nBo\nCy\nDi", 0)]:
        page.fill("#players", typed)
        tablet.go("Add to the group")
        expect(page.locator(".verdict")).to_have_count(shown)
    expect(page.locator("#players")).to_have_value("")


@pytest.mark.webkit
def test_in_webkit_a_tap_changes_who_is_seated(server, db, tmp_path):
    with open_webkit(server, tmp_path / "tablet", TABLET) as tablet:
        tablet.open(f"/join?pin={PIN}&next=/nights/new")
        tablet.type("#players", REPLIES.replace("\n", Keys.ENTER))
        tablet.tap("button", "Draw the seats")
        tablet.arrives_at(".verdict", "Cy")
        for name in ("Cy", "Di", "Bo"):
            tablet.tap(".verdict", name)
        assert tablet.sees("#players").get_property("value").split() == ["Ana", "Cy", "Di"]
        tablet.tap("button", "Draw the seats")
        tablet.sees("button", "Start rolling")
    assert players(db) == {"Ana": True, "Cy": True, "Di": False}
