"""Reloads, double taps, second tabs and a server that dies."""

import pytest
from playwright.sync_api import expect


def test_a_table_is_never_saved_mid_number(tablet, party):
    night = party().start()
    tablet.open(night.url).enter(21)
    tablet.tap("[data-key='1']")
    tablet.tap("#table-1 .tally__more")
    tablet.status(1).to_have_text("Not saved yet")
    assert night.table(1).result is None
    tablet.tap("[data-key='5']")
    tablet.tap("#table-3 .box")
    tablet.status(1).to_have_text("Saved")
    assert (night.table(1).result.points, night.table(1).result.buncos) == ((21, 15), (1, 0, 0, 0))


def test_double_taps_count_and_move_once(tablet, party):
    night = party(4).start()
    page = tablet.open(night.url).page
    page.locator(".tally__more").first.dblclick()
    page.keyboard.type("21")
    page.locator("[data-key=Next]").dblclick()
    page.keyboard.type("8")
    with page.expect_navigation():
        page.locator("#go").dblclick()
    tablet.sees("Find your seat")
    assert night.round.number == 2
    assert (night.table(1, 1).result.points, night.table(1, 1).result.buncos) == ((21, 8), (1, 0, 0, 0))


def test_only_a_pages_first_tap_can_be_the_rest_of_a_double_tap(tablet, party):
    night = party(4).start()
    tablet.page.clock.set_fixed_time(1000)
    tablet.open(night.url).tap("[data-key='8']")
    tablet.page.evaluate("localStorage.clear()")
    tablet.open(night.url).tap("[data-key='8']")
    tablet.enter(21, 8)
    tablet.status(1).to_have_text("Saved")
    assert night.table(1).result.points == (21, 8)


def test_a_reload_keeps_half_typed_points_and_buncos(tablet, party):
    tablet.open(party().start().url).enter(21)
    tablet.tap("#table-2 .tally__more")
    tablet.page.reload()
    expect(tablet.page.locator(".box").first).to_have_value("21")
    tablet.sees("Bunco × 1")
    tablet.enter(8)
    tablet.status(1).to_have_text("Saved")


def test_a_question_stops_the_first_tap_on_the_button(tablet, party):
    night = party(4).start()
    tablet.open(night.url).enter(12)
    tablet.tap("[data-key='8']")
    tablet.tap("#go")
    tablet.sees("Check the head table.")
    assert night.round.number == 1
    tablet.go("See who moves")
    assert night.round.number == 2


def test_they_partnered_the_other_way(tablet, party):
    night = party().play()
    stayers, partner = night.table(1, 1).seats[::2], night.table(1).seats[2]
    tablet.open(f"{night.url}/rounds/2").tap("#table-1 button:has-text('Other partners')")
    expect(tablet.card(1).locator(".player__name").nth(2)).not_to_have_text(night.name(partner))
    tablet.enter(21, 8)
    tablet.status(1).to_have_text("Saved")
    assert night.table(1).seats[2] not in (partner, *stayers)


def test_clearing_a_result_asks_first(tablet, party):
    night = party().start().fill()
    tablet.open(night.url).tap("#table-1 summary")
    tablet.card(1).get_by_text("Clear this table’s result").dblclick()
    tablet.settle().tap("#table-1 .menu__close")
    tablet.tap("#table-1 summary")
    tablet.tap("text=Clear this table’s result")
    tablet.sees("will have to be entered again")
    assert night.table(1).result.points == (21, 8)
    tablet.settle().tap("text=Yes, clear it")
    tablet.status(1).to_have_text("Waiting for points")
    assert (night.table(1).result, night.table(2).result.points) == (None, (21, 8))


def test_after_kill_9_what_showed_saved_is_there_and_the_tablet_carries_on(tablet, party, server):
    night = party().start()
    tablet.open(night.url).enter(21, 8)
    tablet.status(1).to_have_text("Saved")
    server.kill()
    tablet.enter(12, 7)
    tablet.status(2).to_have_text("Not sent yet")
    tablet.sees("cannot reach the computer")
    server.start()
    tablet.status(2).to_have_text("Saved")
    tablet.enter(5, 26)
    tablet.go("See who moves")
    assert [table.result.points for table in night.book.rounds[0].tables] == [(21, 8), (12, 7), (5, 26)]


def test_a_lost_answer_does_not_make_her_dispute_with_herself(tablet, party):
    night = party().start()
    page = tablet.open(night.url).page

    def lose_the_answer(route):
        night.record(1, [21, 8])
        route.abort()

    page.route("**/tables/1", lose_the_answer, times=1)
    tablet.enter(21, 8)
    tablet.status(1).to_have_text("Not sent yet")
    tablet.tap("#table-1 .tally__more")
    tablet.status(1).to_have_text("Saved")
    assert night.table(1).result.buncos == (1, 0, 0, 0)


def test_another_screens_results_fill_in_but_never_over_her_typing(tablet, party):
    night = party().start()
    tablet.open(night.url).enter(21)
    night.record(1, [30, 2])
    night.record(2, [4, 5])
    tablet.status(2).to_have_text("Saved")
    expect(tablet.page.locator(".box").first).to_have_value("21")
    tablet.enter(8)
    tablet.sees("got there first: 30–2")
    tablet.page.reload()
    tablet.answer("Use mine")
    tablet.status(1).to_have_text("Saved")
    assert night.table(1).result.points == (21, 8)


def test_a_screen_left_behind_follows_the_room(tablet, party):
    night = party().start().fill()
    tablet.open(night.url)
    night.play(2)
    tablet.sees("Find your seat")
    assert tablet.page.url.endswith("/rounds/3/seats")


def test_a_stale_tab_cannot_move_anyone_again(tablet, party):
    night = party().start().fill()
    tablet.page.route("**/changes*", lambda route: route.fulfill(status=204))
    tablet.open(night.url)
    night.play(2)
    tablet.go("See who moves")
    assert night.round.number == 3


@pytest.mark.parametrize("reload", [False, True])
def test_a_bunco_tapped_ahead_does_not_hide_a_result_from_elsewhere(tablet, party, reload):
    night = party().start()
    tablet.open(night.url).tap("#table-2 .tally__more")
    tablet.status(2).to_have_text("Waiting for points")
    if reload:
        tablet.open("about:blank")
    night.record(2, [30, 8])
    if reload:
        tablet.open(night.url)
    expect(tablet.card(2).locator(".box").first).to_have_value("30")
    tablet.status(2).to_have_text("Saved")
    assert (night.table(2).result.points, night.table(2).result.buncos) == ((30, 8), (1, 0, 0, 0))


def test_a_result_that_had_to_wait_fills_in_once_she_erases_hers(tablet, party):
    night = party().start()
    tablet.open(night.url).tap("[data-key='2']")
    night.record(1, [30, 8])
    night.record(2, [4, 5])
    tablet.status(2).to_have_text("Saved")
    tablet.tap("[data-key=Erase]")
    expect(tablet.page.locator(".box").first).to_have_value("30")


@pytest.mark.parametrize("counted", [[], ["most_minis"], ["most_minis", "most_wipeouts"]])
def test_a_count_moves_nothing_and_a_slow_double_tap_does_not_take_it_off(tablet, party, counted):
    players = ["Christina Kowalczyk", "Margaret Thompson", "Bartholomew Smith", "Alexandra Fitzgerald"]
    night = party(players, wipeouts=True, prizes=[{"for": prize} for prize in counted]).play().roll()
    page = tablet.open(night.url).page
    places = "all => all.map(one => JSON.stringify(one.getBoundingClientRect()))"
    before, button = page.locator(".tally").evaluate_all(places), page.locator(".tally__more").first
    corner = button.bounding_box()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.mouse.click(corner["x"] + 10, corner["y"] + 20)
    page.clock.run_for(400 if counted else 200)
    page.mouse.click(corner["x"] + 10, corner["y"] + 20)
    tablet.status(1).to_have_text("Waiting for points")
    assert sum(night.table(1).tally("buncos")) == 1
    assert page.locator(".tally").evaluate_all(places) == before
