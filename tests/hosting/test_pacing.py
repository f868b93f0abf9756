"""“Let the tables run it”, on a clock that the tests move."""

import datetime as dt

import pytest

from bunco_host.hosting import moving, pacing, planning, reading, room, slips
from bunco_host.hosting.scoring import MovedOn, Stale
from bunco_host.rules.errors import Conflict
from bunco_host.values.countdown import SECONDS, Countdown
from tests.support.devices import Device, phone

ON_HOLD = Countdown(None, "The move is on hold.", stopped=True)


@pytest.fixture
def night(db, party):
    now = [dt.datetime(2026, 12, 18, 19)]
    db.now = lambda: now[0]
    night = party(sets=1)
    night.do(room.switch, tables_run=True)

    def wait(seconds):
        """Then a device asks for the move. Gives the round that the room is in."""
        now[0] += dt.timedelta(seconds=seconds)
        night.do(pacing.move_if_due, night.round.number)
        return night.round.number

    night.wait = wait
    return night


def countdown(night):
    shown = night.do(reading.round_view).countdown
    assert night.do(room.phone_view, 2).countdown == shown
    return shown


def test_the_room_moves_once_when_all_are_in_and_the_servers_clock_says_so(night):
    night.start().record(1, [21, 8])
    assert (night.wait(60), countdown(night)) == (1, Countdown(None))
    assert countdown(night.fill()) == Countdown(SECONDS)
    assert (night.wait(SECONDS - 1), countdown(night)) == (1, Countdown(1))
    assert (night.wait(1), countdown(night)) == (2, Countdown(None))
    night.fill().wait(SECONDS - 1)
    night.do(pacing.move_if_due, 1)
    assert night.round.number == 2


@pytest.mark.parametrize("change", [lambda tablet: tablet.hand_in([22, 8]), lambda tablet: tablet.tap()])
def test_a_change_starts_the_countdown_over(night, change):
    night.start().fill().wait(6)
    night.do(room.ring, night.book.night.room.bells)
    assert countdown(night) == Countdown(SECONDS - 6)
    change(Device(night, 2))
    assert countdown(night) == Countdown(SECONDS)
    Device(night, 2).send(slips.settle, "clear")
    assert night.wait(60) == 1


def test_a_stop_holds_through_corrections_until_someone_carries_on(night):
    night.start().fill().wait(6)
    night.do(pacing.hold, 1)
    night.record(2, [22, 8])
    assert (night.wait(60), countdown(night)) == (1, ON_HOLD)
    night.do(pacing.carry_on, 1)
    night.wait(3)
    night.do(pacing.carry_on, 1)
    assert countdown(night) == Countdown(SECONDS - 3)
    assert night.wait(SECONDS) == 2
    with pytest.raises(MovedOn, match="too late"):
        night.do(pacing.hold, 1)
    assert night.fill().wait(SECONDS) == 3


@pytest.mark.parametrize(
    ("snag", "words", "answer"),
    [
        ([3, 21], "the host to choose the head table’s result", lambda d: d.send(slips.settle, "keep")),
        ([21, 21], "the head table’s roll-off", lambda d: d.hand_in([21, 21], winner=0)),
        ([12, 3], "the head table to check its points", lambda d: d.send(slips.vouch)),
    ],
)
def test_a_dispute_a_tie_or_a_question_waits_for_a_person(night, snag, words, answer):
    Device(night.start().fill(), 1, by_phone="choose" in words).hand_in(snag)
    assert (night.wait(60), countdown(night)) == (1, Countdown(None, f"Waiting for {words}."))
    answer(Device(night, 1))
    assert night.wait(SECONDS) == 2


def test_a_table_vouches_only_for_what_it_has_seen(night):
    table = phone(night.start(), 1)
    table.hand_in([12, 3])
    table.look().send(slips.vouch)
    table.look()
    Device(night.fill(), 1).tap(1)
    with pytest.raises(Stale):
        table.send(slips.vouch)
    assert "check its points" in countdown(night).words
    table.look().send(slips.vouch)
    assert countdown(night) == Countdown(SECONDS)


def test_the_last_round_finishes_the_night(night):
    night.play(5).fill().wait(SECONDS)
    assert (night.book.night.finished, countdown(night)) == (True, None)


def test_a_move_taken_back_holds_the_room_for_that_round_alone(night):
    night.start().fill().wait(SECONDS)
    night.do(moving.take_back_move, 1)
    assert (night.wait(60), countdown(night)) == (1, ON_HOLD)
    assert countdown(night.play().fill()) == Countdown(SECONDS)


@pytest.mark.parametrize("switch", ["tables_run", "phones"])
def test_switching_off_ends_the_countdown_and_the_head_tables_say(night, switch):
    night.start().fill().do(room.switch, **{switch: False})
    assert (night.wait(60), countdown(night)) == (1, None)
    with pytest.raises(Conflict, match="host starts each round"):
        night.do(pacing.start_from_head_table, 1)
    night.do(room.switch, **{switch: True})
    assert countdown(night) == Countdown(SECONDS)


def test_the_head_table_starts_each_round_once_and_only_its_own(night):
    def start(number):
        night.do(pacing.start_from_head_table, number)
        return night.book.night.room.bells, night.do(room.phone_view, 1).started

    assert [start(1), start(1)] == [(1, True)] * 2
    night.play()
    assert [start(1), start(3), start(2), start(2)] == [(1, False), (1, False), (2, True), (2, True)]
    night.play().finish()
    assert start(3) == (2, False)


def test_the_head_table_cannot_start_before_the_stars_are_seated(night):
    night.do(planning.choose_draw, stars=True)
    with pytest.raises(Conflict, match="still seating"):
        night.do(pacing.start_from_head_table, 1)
