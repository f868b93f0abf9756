"""A round with too many tables to draw."""

import re

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import guests
from tests.support.devices import phone
from tests.support.faults import faults
from tests.support.touch import PHONE

SAVES = "**/tables/*"
SEARCHES = re.compile(r"/rounds/1\?find=4$")


@pytest.fixture
def night(party):
    """Of 42 tables."""
    return party(168).start()


def drawn(tablet, *numbers):
    cards = tablet.page.locator(".card")
    expect(cards).to_have_count(len(numbers))
    for index, number in enumerate(numbers):
        expect(cards.nth(index)).to_have_attribute("data-table", str(number))


def find(tablet, words, number):
    tablet.page.fill("#finder", words)
    drawn(tablet, number)


def test_slips_are_typed_in_any_order_without_leaving_the_keyboard(tablet, night):
    page = tablet.open(night.url).page
    expect(page.locator("#go")).to_be_in_viewport(ratio=0.9)
    page.focus("#finder")
    for words, number in (("37", 37), (night.name(night.table(20).seats[1]).lower(), 20)):
        page.keyboard.type(f"{words}\n")
        expect(tablet.card(number).locator(".box").first).to_be_focused()
        page.keyboard.type("21\n")
        tablet.settle().page.keyboard.type("8\n")
        tablet.status(number).to_have_text("Saved")
        expect(page.locator("#finder")).to_be_focused()
        assert night.table(number).result.points == (21, 8)
    expect(page.locator("#lists")).to_contain_text("40 Still out")
    expect(page.locator("#needs")).to_contain_text("and 38 more tables")
    page.keyboard.type("nobody")
    tablet.sees("No player or table matches")


def test_the_same_cards_outlast_a_redraw_a_reload_and_back(tablet, night):
    page = tablet.open(night.url).page
    for number in range(1, 12):
        night.record(number, [21, 8])
    tablet.status(11).to_have_text("Saved")
    night.do(guests.edit_player, night.table(12).seats[0], "Zelda")
    expect(tablet.card(12)).to_contain_text("Zelda")
    page.reload()
    drawn(tablet, *range(1, 13))
    tablet.enter(21, 8)
    expect(page.locator("#onward")).to_be_focused()
    page.keyboard.press("Enter")
    drawn(tablet, *range(13, 25))
    page.go_back()
    drawn(tablet, *range(1, 13))
    tablet.status(12).to_have_text("Saved")


def test_half_a_score_for_a_table_that_is_not_drawn_is_kept_and_holds_the_move(tablet, night):
    night.fill()
    page = tablet.open(night.url).page
    find(tablet, "30", 30)
    tablet.tap(".box")
    tablet.enter(5)
    tablet.tap("[data-key=Erase]")
    find(tablet, "table 31", 31)
    page.reload()
    tablet.sees("Not saved yet: table 30")
    expect(page.locator("#needs")).to_have_text("Still needed: table 30’s points.")
    tablet.notices.to_be_empty()
    tablet.settle().go("See who moves")
    drawn(tablet, 30)
    expect(page.locator(".box").first).to_have_value("5")
    # A correction is led through both boxes.
    tablet.enter(9, 5)
    tablet.status(30).to_have_text("Saved")
    tablet.go("See who moves")
    assert (night.round.number, night.table(30, 1).result.points) == (2, (5, 9))


def test_a_slip_that_is_refused_while_its_table_is_not_drawn_is_shown(tablet, night):
    page = tablet.open(night.url).page
    find(tablet, "30", 30)
    page.route(SAVES, lambda route: route.abort())
    tablet.tap(".box")
    tablet.enter(21, 3)
    find(tablet, "31", 31)
    tablet.sees("Not saved yet: table 30")
    night.record(30, [4, 21])
    page.unroute(SAVES)
    tablet.notices.to_contain_text("round 1, table 30")
    tablet.answer("Use mine")
    expect(page.locator("#unsaved-elsewhere")).to_be_hidden()
    expect(page.locator("#out-of-touch")).to_be_hidden()
    expect(page.locator("#lists")).to_contain_text("41 Still out")
    find(tablet, "30", 30)
    tablet.status(30).to_have_text("Saved")
    assert night.table(30).result.points == (21, 3)


def test_ties_and_disputes_are_one_tap_away_and_no_card_moves(device, night):
    small = device(PHONE).open(night.url)
    place = small.card(1).bounding_box()
    late = phone(night, 41)
    night.record(40, [9, 9])
    night.record(41, [21, 8])
    late.hand_in([8, 21])
    expect(small.page.locator("#lists")).to_contain_text("1 Disputed")
    assert small.card(1).bounding_box() == place
    assert small.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    small.go("Tied")
    drawn(small, 40)
    small.go("Disputed")
    drawn(small, 41)
    assert faults(small.page, with_axe=True) == []


def test_points_typed_for_a_table_that_is_already_in_go_to_no_other(tablet, night):
    night.record(3, [21, 5])
    page = tablet.open(night.url).page
    page.focus("#finder")
    page.keyboard.type("3\n")
    tablet.sees("already in")
    page.keyboard.type("8\n21\n14\n")
    tablet.settle()
    drawn(tablet, 3)
    assert [(table.number, table.result.points) for table in night.round.tables if table.result] == [
        (3, (21, 5))
    ]


@pytest.mark.parametrize(
    ("keys", "saved"),
    [
        ("1 Enter 2 1 Enter", {4: (1, 21)}),
        ("Enter 2 1 Enter Enter 8 Enter", {4: (21, 8)}),
        ("pad-2 pad-1 pad-Next pad-8 pad-Next", {4: (21, 8)}),
        ("Backspace 1 9 Enter 2 1 Enter", {}),
        ("2 1 Enter 8 Enter 7 Enter", {}),
        ("2 1 Enter 8 Enter M", {}),
    ],
)
def test_keys_pressed_while_her_table_is_on_its_way_are_its_points_or_she_is_told(tablet, night, keys, saved):
    page, waiting = tablet.open(night.url).page, []
    page.route(SEARCHES, lambda route: waiting.append(route))
    page.focus("#finder")
    with page.expect_request(SEARCHES):
        page.keyboard.type("4\n")
    for key in keys.split():
        page.click(f"[data-key='{key[4:]}']") if key.startswith("pad-") else page.keyboard.press(key)
    tablet.settle()
    expect(page.locator("#finder")).to_have_value("4")
    for route in waiting:
        route.continue_()
    tablet.status(4).to_have_text("Saved") if saved else tablet.sees("were not entered")
    assert {table.number: table.result.points for table in night.round.tables if table.result} == saved
    page.keyboard.press("Enter")
    expect(page.locator("#finder" if saved else "#chosen")).to_be_focused()


def test_a_search_with_no_connection_says_so_takes_no_points_and_is_tried_again(tablet, night):
    page = tablet.open(night.url).page
    page.context.set_offline(True)
    page.focus("#finder")
    page.keyboard.type("34\n21\n")
    tablet.sees("until the connection is back")
    page.keyboard.type("4\n")
    expect(page.locator("#finder")).to_have_value("34")
    page.context.set_offline(False)
    drawn(tablet, 34)
    expect(page.locator("#chosen")).to_contain_text("were not entered")
    assert not night.round.has_results
