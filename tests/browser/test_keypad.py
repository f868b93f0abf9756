"""She types without looking, so a digit goes where she means it or nowhere."""

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import guests, planning, scoring
from tests.support.touch import PHONE


def boxes(device):
    return [box.input_value() for box in device.page.locator(".box").all()]


def test_retyping_a_score_walks_its_boxes_and_then_rests(tablet, party):
    night = party().start()
    night.record(2, [12, 3])
    tablet.open(night.url).tap("#table-2 .box")
    tablet.enter(10)
    tablet.status(2).to_have_text("Not saved yet")
    assert night.table(2).result.points == (12, 3)
    tablet.enter(13)
    tablet.status(2).to_have_text("Saved")
    assert (night.table(2).result.points, night.table(2).winner) == ((10, 13), 1)
    tablet.enter(7, 5)
    expect(tablet.page.locator(".keypad__for--lost")).to_have_text("Tap a box to change its points")
    assert boxes(tablet) == ["", "", "10", "13", "", ""]


@pytest.mark.parametrize("result", [{"points": [30, 2]}, {"winner": 1}])
@pytest.mark.parametrize("with_other_news", [False, True])
def test_it_rests_when_a_result_comes_in_under_it(tablet, party, result, with_other_news):
    night = party(11).start()
    tablet.open(night.url)
    if with_other_news:
        night.do(guests.arrive, "Zoë")
    night.record(1, **result)
    tablet.status(1).to_contain_text("Saved")
    before = boxes(tablet)
    tablet.enter(12, 7, 5)
    assert boxes(tablet) == before


def test_it_rests_when_the_partners_change_in_mid_number(tablet, party):
    night = party().start()
    tablet.open(night.url).tap("[data-key='2']")
    a, b, c, d = night.table(1).seats
    night.do(scoring.rearrange, 1, 1, night.table(1).revision, (a, b, d, c))
    tablet.notices.to_contain_text("The seats changed first.")
    tablet.enter(1, 8)
    assert boxes(tablet) == [""] * 6


def test_a_number_is_not_split_by_the_start_of_the_round(app, device, party):
    night = party().play()
    phone = device(PHONE, host=False).open(night.link(app, 2))
    phone.tap("#early > summary")
    phone.sees("Points for")
    phone.tap("[data-key='1']")
    night.roll()
    phone.sees("Rolling 2s")
    phone.settle().enter(5, 3)
    phone.status(2).to_have_text("Saved")
    assert night.table(2).result.points == (15, 3)


def test_enter_never_presses_the_button_that_she_last_clicked(tablet, party):
    night = party().start()
    page = tablet.open(night.url).page
    page.keyboard.type("21")
    page.click(".tally__more")
    page.keyboard.type("\n8\n", delay=350)
    tablet.status(1).to_have_text("Saved")
    assert (night.table(1).result.points, night.table(1).result.buncos) == ((21, 8), (1, 0, 0, 0))


def test_a_stray_digit_that_changes_the_winners_stops_the_move_once(tablet, party):
    night = party().start().fill()
    tablet.open(night.url).tap("#table-2 .box")
    tablet.tap("[data-key='2']")
    tablet.tap("#go")
    tablet.sees("Check the middle table.")
    assert night.round.number == 1
    tablet.go("See who moves")
    assert night.round.number == 2


def test_no_card_moves_when_a_guest_arrives_in_a_big_room(tablet, party):
    night = party(19).start()
    tablet.open(night.url).enter(21, 8)
    tablet.status(1).to_have_text("Saved")
    night.do(guests.arrive, "Zoë")
    tablet.sees("Zoë")
    assert [card.get_attribute("data-table") for card in tablet.page.locator(".card").all()] == list("12345")


def test_the_keypad_rests_when_another_way_of_scoring_takes_its_box_away(tablet, party):
    night = party(8).start()
    page = tablet.open(night.url).page
    expect(page.locator(".box--active")).to_have_count(1)
    night.do(planning.change_rules, {"entry": "winner_only"})
    expect(page.locator(".box")).to_have_count(0)
    night.record(1, winner=0)
    expect(page.locator("#needs")).to_have_text("Still needed: the low table’s winners.")
    assert tablet.errors == []
