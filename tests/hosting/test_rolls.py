"""A Bunco is saved when it is tapped, once, and for the person."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bunco_host.hosting import guests, moving, rolls, room, scoring, slips, who_sat
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.results import MAX_TALLY, decide
from bunco_host.rules.room import Ghost, Place, across, places
from tests.support.devices import Device, buncos, phone


def swap(night, one, other):
    where = places(night.round.seating)
    night.do(scoring.swap_players, night.round.number, {one: where[one], other: where[other]})


def test_resent_taps_count_once_and_two_devices_add_up(party):
    night = party().start()
    taps = [(phone(night, 2), "a"), (phone(night, 2), "b"), (Device(night, 2), "c")] * 4
    with ThreadPoolExecutor(4) as pool:
        [roller] = set(pool.map(lambda tap: tap[0].tap(key=tap[1]), taps))
    assert (buncos(night), night.table(2).result) == ({roller: 3}, None)
    night.play()
    taps[0][0].tap(key="a")
    assert buncos(night) == {roller: 3}


def test_a_score_and_a_tap_leave_each_other_alone(party):
    night = party().start()
    tablet, table = Device(night, 2), phone(night, 2)
    first = table.tap(0)
    tablet.hand_in([26, 9])
    second = table.tap(1)
    assert (buncos(night), night.table(2).result.points) == ({first: 1, second: 1}, (26, 9))
    tablet.look().send(slips.settle, "clear")
    assert (buncos(night), night.table(2).result) == ({first: 1, second: 1}, None)


@pytest.mark.parametrize("order", ["tap undo", "tap undo undo again tap", "undo", "undo tap undo"])
def test_an_undo_takes_back_its_own_tap_and_no_other(party, order):
    night = party().start()
    roller, table = Device(night, 2).tap(), phone(night, 2)
    for key in order.split():
        table.tap(key=key, **{} if key == "tap" else {"step": -1, "undoes": "tap"})
    assert buncos(night) == {roller: 1}


def test_a_count_stays_within_its_bounds(party):
    night = party().start()
    tablet = Device(night, 1)
    roller = tablet.tap(step=-1)
    assert buncos(night) == {}
    tablet.send(rolls.retype, roller, "buncos", MAX_TALLY)
    with pytest.raises(Invalid, match="Buncos"):
        tablet.tap()
    assert buncos(night) == {roller: MAX_TALLY}


CHANGES = {
    "latecomer": lambda night, her: night.do(guests.arrive, "Zoë"),
    "she leaves": lambda night, her: night.do(guests.leave, her),
    "her partner leaves": lambda night, her: night.do(guests.leave, night.table(3).seats[1]),
    "substitute": lambda night, her: night.do(guests.substitute, her, "Zoë"),
    "swap": lambda night, her: swap(night, her, night.table(1).seats[0]),
    "other partners": lambda night, her: phone(night, 3).send(
        slips.repartner, (*night.table(3).seats[:2], her, night.table(3).seats[2])
    ),
    "take back": lambda night, her: night.do(moving.take_back_move, 1),
    "undo start": lambda night, her: night.do(moving.undo_start, 2),
    "who sat": lambda night, her: night.do(
        who_sat.correct, 2, Place(3, 4), night.table(3).revision, night.table(1).seats[0]
    ),
    "she never sat": lambda night, her: night.do(
        who_sat.correct, 2, Place(3, 4), night.table(3).revision, "Zoë", "listed"
    ),
}


@pytest.mark.parametrize("arrives_late", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_a_bunco_follows_the_person(party, change, arrives_late):
    night = party().play().roll()
    tablet = Device(night, 3)
    her = tablet.seen.seats[3]
    if not arrives_late:
        tablet.tap(3, key="hers")
    CHANGES[change](night, her)
    tablet.tap(3, key="hers")
    assert buncos(night) == {her: 1}
    night.play(2).finish()
    assert (buncos(night), night.book.totals[her].last_bunco) == ({her: 1}, 2)
    assert night.book.awards[0].winners == (her,)


def test_a_bunco_outlasts_a_return_to_planning(party):
    night = party().start()
    her = phone(night, 3).tap(3)
    night.do(moving.undo_start, 1)
    night.do(guests.arrive, "Zoë")
    assert buncos(night.play()) == {her: 1}


@pytest.mark.parametrize("arrives_late", [False, True])
@pytest.mark.parametrize("change", ["latecomer", "substitute", "swap", "ghost swapped", "ghost elsewhere"])
def test_a_ghosts_bunco_stays_with_whoever_rolled_for_it(party, change, arrives_late):
    night = party(11).start()
    table = phone(night, 3)
    seat = table.seen.seats.index(Ghost(1))
    her, other = table.seen.seats[across(seat)], night.table(1).seats[0]
    if not arrives_late:
        table.tap(seat, key="ghost's")
    if change == "ghost elsewhere":
        night.do(guests.arrive, "Zoë")
        night.do(guests.leave, other)
        assert Ghost(1) in night.table(1).seats
    elif change == "ghost swapped":
        swap(night, Ghost(1), other)
    else:
        CHANGES[change](night, her)
    table.tap(seat, key="ghost's")
    assert buncos(night) == {her: 1}


def test_a_ghosts_bunco_goes_to_its_real_partner_when_the_partners_were_wrong(party):
    night = party(11).start()
    table = phone(night, 3)
    a, b, c, ghost = table.seen.seats
    table.tap(3)
    table.send(slips.repartner, (b, a, c, ghost))
    table.tap(3)
    assert buncos(night) == {a: 2}


def test_a_tap_that_cannot_count_is_refused(party):
    night = party(ghost_buncos="nobody", players=11).play().roll()
    tablet, table = Device(night, 3), phone(night, 3)
    zoe = night.do(guests.arrive, "Zoë").joining.id
    [ghosts_table] = [t for t in (1, 2, 3) if zoe in night.table(t).seats]
    hers = Device(night, ghosts_table)
    with pytest.raises(Conflict, match="ghost is no longer"):
        hers.send(rolls.tap, Ghost(1), "buncos", 1)
    night.do(guests.cancel_arrival, zoe)
    with pytest.raises(NotFound, match="no longer on"):
        hers.tap(hers.seen.seats.index(zoe))
    night.do(room.switch, phones=False)
    with pytest.raises(Conflict, match="phones off"):
        table.tap()
    night.finish()
    with pytest.raises(Conflict, match="left out"):
        tablet.tap()
    assert buncos(night) == {}


@pytest.mark.parametrize("choice", ["keep", "accept"])
def test_a_tap_stands_whichever_side_of_a_dispute_is_chosen(party, choice):
    night = party().start()
    table = phone(night, 2)
    first = table.tap(0)
    night.fill()
    table.hand_in([3, 21])
    second = table.tap(1)
    Device(night, 2).send(slips.settle, choice)
    assert buncos(night) == {first: 1, second: 1}


def test_a_programs_report_keeps_what_was_tapped_and_can_be_resent(party):
    night = party().start()
    seen, her = night.table(2), Device(night, 2).tap()
    for _ in range(2):
        night.do(scoring.report, 1, 2, seen.revision, seen.seats, decide([26, 9]))
    assert (buncos(night), night.table(2).result.points, night.table(2).claim) == ({her: 1}, (26, 9), None)
