"""Typing in the sheets on a tablet, through bad Wi-Fi, and the room's screens following a night on paper."""

import re

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import guests, typing_in
from tests.support.party import NAMES
from tests.support.touch import HOST_NAME, PHONE, PORTRAIT, TABLET

WINS = [15, 10, 14, 10, 13, 11, 12, 12, 11, 12, 13, 11]
SHEETS = {name: (WINS[index], index % 4) for index, name in enumerate(NAMES)}
SAVING = re.compile(r"/totals\?paper=1$")


@pytest.fixture
def night(party):
    return party(entry="totals").start()


@pytest.fixture
def grid(tablet, night):
    return tablet.open(f"{night.url}/totals")


def typed(night):
    return {night.name(player): figures for player, figures in night.book.typed.figures.items()}


def keys(device, *pressed):
    for key in pressed:
        # Any sooner, a second Next is a finger's bounce.
        device.page.wait_for_timeout(140 * (key == "Next"))
        device.tap(f"[data-key='{key}']")


def box(device, label):
    return device.page.locator(f"input[aria-label='{label}']")


def note(device, name):
    return expect(device.page.locator(f".sheet:has(strong:text-is('{name}')) .sheet__note"))


@pytest.mark.parametrize("order", [sorted(NAMES), NAMES], ids=["A to Z", "as they come"])
def test_twelve_sheets_reach_the_prizes_in_at_most_70_taps(tablet, night, order):
    tablet.open(night.url).go("Type in the sheets")
    for name in order:
        wins, buncos = SHEETS[name]
        if order is NAMES:
            tablet.tap(f".sheet__who:has(strong:text-is('{name}'))")
        elif name != order[0]:
            keys(tablet, "Next")
        keys(tablet, *str(wins), "Next", str(buncos))
    tablet.go("See the prizes")
    assert tablet.page.url.endswith("/prizes")
    assert typed(night) == {name: {"wins": w, "buncos": b} for name, (w, b) in SHEETS.items()}
    assert night.book.typed.doubts == []
    assert night.book.night.bookkeeping.rounds is None
    assert tablet.taps == (62 if order is NAMES else 61) <= 70


@pytest.mark.parametrize("size", [TABLET, PORTRAIT, PHONE], ids=str)
def test_neither_scrolling_nor_a_doubt_moves_the_keys_or_the_rows(device, night, size):
    host = device(size).open(f"{night.url}/totals")
    host.page.evaluate("document.fonts.ready")

    def places():
        rows = "[...document.querySelectorAll('.sheet')].map(row => row.offsetTop)"
        return host.page.evaluate(rows), [
            round(host.page.locator(part).bounding_box()["y"]) for part in (".key--next", "#totals-go")
        ]

    rows, buttons = places()
    keys(host, "4", "1", "Next")
    note(host, "Bev").to_have_text("Only 24 rounds")
    host.sees("Bev has 41 wins in only 24 rounds.")
    host.tap(box(host, "Wins for Walt"))
    assert host.page.evaluate("scrollY") > 0
    # A place between two pixels can round either way.
    assert places() == (rows, pytest.approx(buttons, abs=1))


def test_a_keyboard_losses_and_a_night_that_ended_early(grid, night):
    grid.page.keyboard.type("14\n\n9\n2\n")
    expect(box(grid, "Losses for Bev")).to_have_attribute("placeholder", "10")
    grid.tap(box(grid, "Rounds played"))
    keys(grid, "1", "8", "Next")
    expect(box(grid, "Losses for Bev")).to_have_attribute("placeholder", "4")
    expect(box(grid, "Wins for Dee")).to_be_focused()
    grid.tap(box(grid, "Losses for Carol Ann"))
    keys(grid, "8")
    note(grid, "Carol Ann").to_have_text("Adds to 17, not 18")
    assert typed(night) == {"Bev": {"wins": 14}, "Carol Ann": {"wins": 9, "losses": 8, "buncos": 2}}
    keys(grid, "Erase", "Next")
    note(grid, "Carol Ann").to_have_text("Saved")
    assert typed(night)["Carol Ann"] == {"wins": 9, "buncos": 2}


def test_what_lost_wifi_held_up_is_named_kept_across_a_reload_and_sent(grid, night):
    grid.page.route(SAVING, lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    keys(grid, "1", "4", "Next", "2", "Next", "9")
    grid.sees("Not sent yet: Wins for Bev (14); Buncos for Bev (2); and 1 more.")
    grid.tap("#totals-go")
    grid.notices.to_contain_text("Not everything is saved yet")
    grid.page.reload()
    expect(box(grid, "Wins for Carol Ann")).to_have_value("9")
    note(grid, "Bev").to_have_text("Not saved yet")
    expect(box(grid, "Wins for Dee")).to_be_focused()
    assert typed(night) == {}
    assert night.book.night.playing
    grid.page.unroute(SAVING)
    note(grid, "Bev").to_have_text("Saved")
    expect(grid.page.locator("#out-of-touch")).to_be_hidden()
    assert typed(night) == {"Bev": {"wins": 14, "buncos": 2}, "Carol Ann": {"wins": 9}}


def test_an_answer_that_is_lost_is_no_clash_with_herself(grid, night):
    def lose_the_answer(route):
        request = route.request
        route.fetch(url=request.url.replace(HOST_NAME, "127.0.0.1"), headers=request.all_headers())
        route.abort()

    grid.page.route(SAVING, lose_the_answer)
    keys(grid, "1", "Next")
    note(grid, "Bev").to_have_text("Not saved yet")
    assert typed(night) == {"Bev": {"wins": 1}}
    grid.tap(box(grid, "Wins for Bev"))
    keys(grid, "1", "2", "Next")
    grid.page.unroute_all(behavior="wait")
    note(grid, "Bev").to_have_text("Saved")
    assert typed(night) == {"Bev": {"wins": 12}}


@pytest.mark.parametrize("leave", ["link", "reload", "home"])
def test_leaving_keeps_a_half_typed_cell(grid, night, leave):
    keys(grid, "1", "4")
    if leave == "link":
        grid.go("Back to the game")
    else:
        grid.open("/" if leave == "home" else grid.page.url)
    grid.page.wait_for_function("() => !Object.keys(localStorage).some(key => key.startsWith('cell/'))")
    assert typed(night) == {"Bev": {"wins": 14}}


@pytest.mark.parametrize(("choice", "wins"), [("Keep 13", 13), ("Use 14", 14)])
def test_a_late_cell_replaces_another_devices_only_if_she_says(grid, night, choice, wins):
    grid.context.set_offline(True)
    keys(grid, "1", "4", "Next", "2")
    night.do(typing_in.type_totals, {night.id_of("Bev"): {"wins": 13}, night.id_of("Dee"): {"wins": 5}})
    grid.context.set_offline(False)
    grid.notices.to_contain_text("Not saved: Wins for Bev (14)")
    grid.answer(choice)
    note(grid, "Bev").to_have_text("Saved")
    expect(box(grid, "Wins for Dee")).to_have_value("5")
    assert typed(night) == {"Bev": {"wins": wins, "buncos": 2}, "Dee": {"wins": 5}}


def test_a_latecomer_gets_a_row_in_the_middle_of_a_number(grid, night):
    keys(grid, "1")
    night.do(guests.arrive, "Abby")
    grid.sees("Abby")
    keys(grid, "4", "Next")
    note(grid, "Bev").to_have_text("Saved")
    assert typed(night) == {"Bev": {"wins": 14}}


def test_a_thousand_players_are_found_by_name(tablet, party):
    night = party(1000, entry="totals").start()
    finder = tablet.open(f"{night.url}/totals").page.locator("#finder")
    finder.fill("guest0777")
    tablet.page.keyboard.type("\n14\n2\n")
    expect(finder).to_be_focused()
    tablet.page.keyboard.type("walt\n9\n")
    note(tablet, "Walt").to_have_text("Saved")
    assert typed(night) == {"Guest0777": {"wins": 14, "buncos": 2}, "Walt": {"wins": 9}}


def test_open_screens_follow_the_night_over_to_paper_and_back(app, device, party):
    night = party().play().roll()
    host, board = device().open(night.url), device(host=False).open(night.link(app))
    phone = device(PHONE, host=False).open(night.link(app, 2))
    night.do(typing_in.go_over_to_paper)
    phone.sees("Tonight is on paper")
    host.sees("Type in the sheets")
    host.settle().tap("text=Start rolling 3s")
    for screen in (host, board, phone):
        screen.sees("Rolling 3s")
    night.do(typing_in.go_back_to_counting)
    host.sees("See who moves")
    board.sees("0 of 3 tables in")
    phone.sees("Just the result")


def test_next_stops_at_the_losses_of_someone_who_came_late(tablet, night):
    night.do(guests.arrive, "Zoe")
    tablet.open(f"{night.url}/totals").tap(box(tablet, "Wins for Zoe"))
    keys(tablet, "9", "Next")
    expect(box(tablet, "Losses for Zoe")).to_be_focused()
    expect(box(tablet, "Losses for Zoe")).to_have_attribute("placeholder", "")
    keys(tablet, "7", "Next", "Next")
    note(tablet, "Zoe").to_have_text("Saved")
    assert typed(night) == {"Zoe": {"wins": 9, "losses": 7}}
