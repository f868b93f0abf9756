"""Whatever is entered is saved, or is shown as not saved on the device where it was entered."""

import re

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import guests, moving
from tests.support.touch import PHONE

PLACE = "button => button.getBoundingClientRect().top + scrollY"


@pytest.fixture
def phone_at(app, device):
    return lambda night, table: device(PHONE, host=False).open(night.link(app, table))


def teams(night, table):
    return night.book.roster.team_names(night.table(table).seats)


@pytest.mark.parametrize("leave", ["link", "back"])
def test_leaving_a_past_round_saves_the_correction(tablet, party, leave):
    night = party().play(3)
    tablet.open(f"{night.url}/scorebook").go("Round 2")
    tablet.tap("#table-3 .box")
    tablet.tap("[data-key='4']")
    tablet.tap("#table-3 .tally__more")
    if leave == "link":
        tablet.go("Back to round 4")
    else:
        tablet.page.go_back()
    expect(tablet.page.locator("#round")).to_have_count(0)
    result = night.table(3, 2).result
    assert (result.points, result.winner, result.buncos) == ((4, 8), 1, (1, 0, 0, 0))


def test_half_a_correction_is_shown_as_not_saved_until_dismissed(tablet, party):
    night = party().play(2)
    tablet.open(f"{night.url}/rounds/1").tap("#table-2 .box")
    tablet.enter(14)
    tablet.tap("[data-key=Erase]")
    tablet.go("Back to round 3")
    tablet.page.reload()
    one, other = night.book.roster.team_names(night.table(2, 1).seats)
    tablet.notices.to_contain_text(f"round 1, the middle table14 for {one}, nothing yet for {other}")
    tablet.answer("OK")
    tablet.page.reload()
    tablet.notices.to_be_empty()
    assert night.table(2, 1).result.points == (21, 8)


@pytest.mark.parametrize(("choice", "stored"), [("Keep the above", (26, 9)), ("Use the phone’s", (1, 2))])
def test_a_second_phones_tally_goes_to_the_host_and_is_told_her_choice(
    tablet, phone_at, party, choice, stored
):
    night = party().start()
    first, second = phone_at(night, 2), phone_at(night, 2)
    for target in ("[value=tally]", ".roll--plain[data-seat='0']", ".roll[data-seat='1'][data-points='2']"):
        second.tap(target)
    first.tap(".tally__more")
    first.enter(26, 9)
    second.sees("This table’s result is in: 26–9.")
    second.tap("#hand-in")
    second.status(2).to_have_text("With the host")
    tablet.open(night.url).tap(f"text={choice}")
    tablet.status(2).to_contain_text("Saved")
    assert (night.table(2).result.points, night.table(2).result.buncos) == (stored, (1, 0, 0, 0))
    if stored == (26, 9):
        second.notices.to_contain_text("The table’s result stands at 26–9.")
    else:
        second.status(2).to_contain_text("Saved")
        second.notices.to_be_empty()


def test_a_phone_may_hand_in_again_over_its_own_result(phone_at, party):
    night = party().start()
    phone = phone_at(night, 2)
    for total in (1, 2):
        for target in ("[value=tally]", ".roll--plain", "#hand-in"):
            phone.tap(target)
        expect(phone.page.locator(".box").first).to_have_value(str(total))
        phone.status(2).to_have_text("Saved")
        phone.settle()
    assert (night.table(2).result.points, night.table(2).claim) == ((2, 0), None)


def test_what_was_cut_off_when_the_night_finished_is_named(phone_at, party):
    night = party().start()
    roller, (one, other) = night.name(night.table(2).seats[0]), teams(night, 2)
    sent, tallying = phone_at(night, 2), phone_at(night, 3)
    sent.context.set_offline(True)
    sent.tap(".tally__more")
    sent.enter(26, 9)
    tallying.tap("[value=tally]")
    tallying.tap(".roll--plain")
    night.finish()
    sent.context.set_offline(False)
    sent.sees("That’s the night!")
    sent.notices.to_contain_text(f"1 Bunco for {roller}; 26 for {one}, 9 for {other}.The night has finished.")
    tallying.notices.to_contain_text(f"A tally of 1 for {teams(night, 3)[0]}")


def test_a_result_typed_after_the_host_moved_everyone_is_asked_about(phone_at, party):
    night = party().start()
    phone = phone_at(night, 2)
    night.play()
    phone.sees("Who goes where")
    phone.settle().tap("#early > summary")
    phone.sees("Points for")
    phone.enter(21, 8)
    phone.notices.to_contain_text("Round 2 has not been started, and round 1 is already in.")
    phone.answer("Forget it")
    night.do(moving.take_back_move, 1)
    assert night.round.number == 1


def test_no_roll_moves_when_the_wifi_comes_and_goes_and_three_of_a_kind_counts_once(phone_at, party):
    phone = phone_at(party().start(), 1)
    phone.tap("[value=tally]")
    plus_one = phone.page.locator(".roll--plain").first
    place = plus_one.evaluate(PLACE)
    phone.context.set_offline(True)
    phone.page.locator(".roll--buncos").first.dblclick()
    phone.page.locator(".roll--minis").last.dblclick()
    phone.sees("Not sent yet: 1 Bunco for")
    phone.sees("Bunco! Ring the bell.")
    assert plus_one.evaluate(PLACE) == place
    phone.context.set_offline(False)
    expect(phone.page.locator("#out-of-touch")).to_be_hidden()
    assert plus_one.evaluate(PLACE) == place
    expect(phone.page.locator("output")).to_have_text(["21", "5"])


def test_a_tallied_bunco_stays_hers_when_a_substitute_sits_down_and_undo_still_finds_her(phone_at, party):
    night = party().start()
    maria, phone = night.table(2).seats[0], phone_at(night, 2)
    phone.tap("[value=tally]")
    for _ in range(2):
        phone.tap(".roll--buncos[data-seat='0']")
        phone.page.wait_for_timeout(750)
    night.do(guests.substitute, maria, "Zoë")
    phone.sees("Zoë")
    phone.tap("#undo")
    phone.tap("#hand-in")
    phone.status(2).to_have_text("Saved")
    totals = night.book.totals
    assert (totals[maria].buncos, totals[night.id_of("Zoë")].buncos) == (1, 0)
    assert night.table(2).result.points == (21, 0)


def test_a_tally_never_comes_back_for_other_people(phone_at, party):
    night = party().play().roll()
    phone = phone_at(night, 2)
    phone.tap("[value=tally]")
    phone.tap(".roll--plain")
    night.do(moving.take_back_move, 1)
    phone.notices.to_contain_text("The move to that round was taken back.")
    night.record(1, [8, 21])
    night.play().roll()
    phone.sees("Rolling 2s")
    expect(phone.page.locator("output")).to_have_text(["0", "0"])


def test_a_table_can_give_just_its_winners(tablet, party):
    night = party().start()
    tablet.open(night.url).tap("#table-3 summary")
    tablet.tap("#table-3 >> text=Nobody remembers the points")
    tablet.tap(tablet.card(3).get_by_role("button", name=teams(night, 3)[1], exact=True))
    tablet.status(3).to_have_text("Saved, no points")
    assert (night.table(3).result.points, night.table(3).winner) == (None, 1)


def test_what_version_0_1_0_had_not_sent_is_shown(tablet, party):
    night = party().start()
    values = "t2-points=21&t2-points=8&t2-buncos=0&t2-buncos=1"
    tablet.page.evaluate(
        "([key, values]) => localStorage.setItem(key, JSON.stringify({ at: Date.now(), value: { values } }))",
        [f"draft/{night.book.night.key}/1/2", values],
    )
    tablet.open(night.url).notices.to_contain_text("round 1, table 221–8; 1 Bunco in seat 2.")


def test_a_result_hidden_beneath_her_unsent_points_has_not_been_seen(tablet, party):
    night = party().start()
    tablet.page.route("**/tables/1", lambda route: route.abort())
    tablet.open(night.url).enter(21, 8)
    tablet.status(1).to_have_text("Not sent yet")
    night.record(1, [30, 2])
    tablet.page.reload()
    tablet.settle().tap(".box")
    tablet.enter(22, 8)
    tablet.page.unroute("**/tables/1")
    tablet.notices.to_contain_text(re.compile("22 for .*got there first: 30–2"))
    assert night.table(1).result.points == (30, 2)
