"""Undoing a start, taking back a move, and carrying on a night that was finished early."""

from dataclasses import replace

import pytest

from bunco_host.hosting import demo, guests, moving, reading, scoring
from bunco_host.hosting.night import changing
from bunco_host.hosting.taking_back import undone_changes
from bunco_host.rules.errors import Conflict
from bunco_host.rules.results import decide
from bunco_host.rules.room import places
from bunco_host.rules.roster import Presence
from tests.support.nights import summary


def swap(night, one, other):
    where = places(night.round.seating)
    night.do(scoring.swap_players, night.round.number, {one: where[one], other: where[other]})


def other_partners(night, number):
    table = night.table(number)
    a, b, c, d = table.seats
    night.do(scoring.rearrange, table.round_number, number, table.revision, (a, b, d, c))


def tap_bunco(night, player):
    table = night.table(places(night.round.seating)[player].table)
    with changing(night.db, night.id) as open_night:
        open_night.put([table.tallied({"buncos": tuple(int(seat == player) for seat in table.seats)})])


def buncos(night):
    tables = night.round.tables
    return {
        who: n for table in tables for who, n in zip(table.seats, table.tally("buncos"), strict=True) if n
    }


def move_again(night, meanwhile=lambda: None):
    closed = night.round.number - 1
    night.do(moving.take_back_move, closed)
    meanwhile()
    night.do(moving.close_round, closed)


def dispute(night, number):
    table = night.table(number)
    night.do(scoring.report, table.round_number, number, 0, table.seats, decide([3, 21]))


def test_undoing_the_first_start_returns_to_planning(party):
    night = party().start()
    seating, roller = night.round.seating, night.seated[5]
    tap_bunco(night, roller)
    for _ in range(2):
        night.do(moving.undo_start, 1)
    view = night.do(reading.round_view)
    assert (view.night.planning, view.started_at, view.round.seating) == (True, None, seating)
    assert buncos(night.start()) == {roller: 1}
    assert night.book.night.room.bells == 2


def test_back_in_planning_those_who_are_here_have_seats_and_nobody_else(party):
    night = party(11).start()
    gone, going, replaced, *others = night.seated
    tap_bunco(night, gone)
    night.do(guests.leave, gone)
    night.do(guests.leave, going, now=False)
    night.do(guests.arrive, "Zoë", now=False)
    night.do(guests.substitute, replaced, "Sue", now=False)
    night.do(moving.undo_start, 1)
    assert set(night.seated) == {*others, night.id_of("Zoë"), night.id_of("Sue")}
    assert {night.book.roster[player].presence for player in (going, replaced)} == {Presence.NO_SHOW}
    assert night.book.roster[gone].presence is Presence.LEFT
    night.do(guests.come_back, gone)
    assert buncos(night) == {gone: 1}


def test_undoing_a_later_start_stops_the_timer(host, party):
    night = party(minutes=5).play()
    page = host.open(night.url).press("Start rolling").follow("More")
    for tab in (page.tab(), page):
        assert "Find your seat" in tab.press("Undo the start").text
    view = night.do(reading.round_view)
    assert (view.night.playing, view.round.number, view.seconds_left) == (True, 2, None)
    assert "Undo the start" not in host.follow("More").text


def test_a_start_is_not_undone_over_a_result(api, host, party):
    night = party().start()
    old = host.open(f"{night.url}/more").tab()
    night.record(1, [21, 8])
    assert "Clear them first" in old.tab().press("Undo the start").text
    night.play().do(moving.start_round, 2)
    assert "Round 1 already has results" in old.press("Undo the start").text
    api("POST", f"/{night.id}/rounds/1/undo-start", status=409)
    assert night.do(reading.round_view).started_at
    api("POST", f"/{night.id}/rounds/2/undo-start")
    assert night.do(reading.round_view).started_at is None
    with pytest.raises(Conflict, match="finished"):
        night.finish().do(moving.undo_start, 2)


def test_beginning_rings_once_for_each_round(party):
    night = party()
    for number in (1, 2):
        for _ in range(2):
            with changing(night.db, night.id) as open_night:
                moving.begin(open_night)
        assert night.book.night.room.bells == number
        night.play()


@pytest.mark.parametrize("players", [12, 14])
def test_seat_changes_and_buncos_outlast_taking_the_move_back(party, players):
    night = party(players).play(2)
    roller = night.seated[0]
    tap_bunco(night, roller)
    swap(night, roller, night.seated[-1])
    other_partners(night, 2)
    changed = night.round.seating
    for _ in range(2):
        move_again(night)
        assert (night.round.seating, buncos(night)) == (changed, {roller: 1})
        assert night.do(undone_changes) == []


def test_a_latecomer_does_not_cost_the_host_her_swap(party):
    night = party(11).play()
    night.do(guests.arrive, "Zoë")
    swap(night, night.id_of("Zoë"), night.seated[0])
    changed = night.round.seating
    move_again(night)
    assert night.round.seating == changed


@pytest.mark.parametrize("seat", range(4))
def test_a_move_made_again_with_a_substitute_is_as_if_made_once(party, seat):
    night, plain = (party(4).play(2).fill() for _ in range(2))
    night.play().do(moving.take_back_move, 3)
    for one in (night, plain):
        one.do(guests.substitute, one.seated[seat], "Zoë")
        one.do(guests.leave, one.seated[seat - 1])
    assert summary(night.play().book) == summary(plain.play().book)


@pytest.mark.parametrize("corrected_first", [False, True])
def test_a_correction_undoes_only_the_swaps_that_it_touches_and_says_so(host, party, corrected_first):
    night, plain = party(24).play(), party(24).play()
    lost = night.table(3).seats[0], night.table(6).seats[0]
    swap(night, night.table(1).seats[0], night.table(2).seats[0])
    swap(night, *lost)
    changed = night.round.seating
    for one in (night, plain):
        if corrected_first:
            one.record(6, [8, 21], round_number=1)
        move_again(one, lambda one=one: one.record(6, [8, 21]))

    def named(one):
        return [list(map(one.name, seats)) for seats in one.round.seating[2:]]

    assert (night.round.seating[:2], named(night)) == (changed[:2], named(plain))
    notice = host.open(night.url).page.select_one(".notice--attention").text
    assert night.name(lost[1]) in notice
    assert night.name(changed[0][0]) not in notice


def test_a_set_added_over_a_dispute_lands_where_it_can_be_chosen(host, party):
    night = party(sets=1).start().fill()
    dispute(night, 3)
    host.open(f"{night.url}/finish")
    assert "The phone at the low table gives another result: 3–21" in host.text
    host.press("Finish and see").follow("More").press("Add a set")
    assert "The night now has 2 sets. The phone at the low table" in host.text
    assert (host.url, night.book.night.playing) == (f"{night.url}/rounds/1", True)
    assert night.table(3).claim


def test_finishing_early_names_the_buncos_that_it_leaves_out(host, party):
    night = party().start()
    counts = night.name(night.record(1, [21, 8], buncos=[1, 0, 0, 0]).table.seats[0])
    roller = next(player for player in night.play().seated if night.name(player) != counts)
    tap_bunco(night, roller)
    left_out = f"Rolled in round 2, and not counted if you finish now: 1 Bunco for {night.name(roller)}."
    assert left_out in host.open(f"{night.url}/finish").text
    night.do(moving.take_back_move, 1)
    assert left_out in host.open(f"{night.url}/finish").text
    assert f"for {counts}" not in host.text


def test_a_reopened_night_does_not_move_by_itself(party):
    night = party().start().fill().finish()
    with changing(night.db, night.id) as open_night:
        open_night.change(room=replace(open_night.room, tables_run=True))
    night.do(moving.reopen)
    assert night.do(reading.round_view).countdown.stopped


def test_a_demo_keeps_a_bunco_tapped_before_its_dice_are_rolled(party):
    tapped, plain = party().start(), party().start()
    tap_bunco(tapped, tapped.seated[0])
    for night in (tapped, plain):
        with changing(night.db, night.id) as open_night:
            open_night.change(demo=True)
        night.do(demo.roll_round, 1)
    assert tapped.table(1).tally("buncos")[0] == plain.table(1).tally("buncos")[0] + 1
