from random import Random

import pytest

from bunco_host.hosting import guests, moving, planning, reading
from bunco_host.hosting.forecast import SOMEONE, what_if
from bunco_host.hosting.night import changing
from bunco_host.rules.errors import Conflict
from bunco_host.rules.reseating import shifted
from bunco_host.rules.room import Ghost, has_ghost_team, is_ghost, live, places, to_codes
from tests.support.party import DATE, names


def printed(night):
    night.do(planning.note_printed, to_codes(night.round.seating))
    return night.round.seating


def test_a_latecomer_takes_the_ghosts_seat_and_no_past_results(party):
    night = party(11).play(2)
    ghost_seat = places(night.round.seating)[Ghost(1)]
    change = night.do(guests.arrive, "Zoë")
    assert (places(change.after)[change.joining.id], change.shifted) == (ghost_seat, [])
    assert night.play().book.totals[change.joining.id].played == 1


def test_a_latecomer_waits_if_the_ghosts_table_has_a_result(party):
    night = party(11).start()
    night.record(3, [5, 6])
    late = night.do(guests.arrive, "Zoë").joining.id
    assert late not in night.seated
    assert late in night.play().seated


def test_a_thirteenth_adds_a_table_at_once_or_at_the_move(party):
    at_once, later = party().start(), party().start()
    change = at_once.do(guests.arrive, "Zoë")
    assert (len(change.after), len(change.shifted)) == (4, 1)
    assert len(later.do(guests.arrive, "Zoë", now=False).after) == 3
    view = later.play().do(reading.round_view)
    assert (len(view.round.tables), len(view.shifted)) == (4, 1)


def test_cancelling_an_arrival_puts_everyone_back(party):
    night = party().play()
    before = night.round.seating
    late = night.do(guests.arrive, "Zoë").joining.id
    night.do(guests.cancel_arrival, late)
    assert night.round.seating == before
    assert late not in night.book.totals


def test_a_leaver_keeps_her_results_and_coming_straight_back_restores_every_seat(party):
    night = party(13).play(2)
    before, leaver = night.round.seating, night.seated[0]
    assert len(night.do(guests.leave, leaver).after) == 3
    assert night.book.totals[leaver].played == 2
    with pytest.raises(Conflict, match="must stay on the list"):
        night.do(guests.cancel_arrival, leaver)
    assert night.do(guests.come_back, leaver).after == before


def test_a_leaver_whose_table_has_reported_plays_that_round(party):
    night = party().start()
    leaver = night.record(1, [21, 8]).table.seats[0]
    night.do(guests.leave, leaver)
    assert night.play(2).book.totals[leaver].played == 1


def test_a_table_that_everyone_has_left_holds_nobody_up(party):
    night = party().start()
    night.record(1, [21, 8])
    for player in night.table(2).seats:
        night.do(guests.leave, player)
    assert len(night.play().round.tables) == 2


def test_a_substitute_has_the_seat_and_buy_in_but_her_own_record(party):
    night = party(buy_in=500).play(2)
    original = night.table(2).seats[1]
    for _ in range(2):
        sub = night.do(guests.substitute, original, "Zoë").joining.id
    assert night.table(2).seats[1] == sub
    book = night.play().book
    assert (book.totals[original].played, book.totals[sub].played, book.pot.total) == (2, 1, 6000)
    seat = places(night.round.seating)[sub]
    assert places(night.do(guests.substitute, sub, night.name(original)).after)[original] == seat


def test_cancelling_a_substitute_gives_the_seat_back(party):
    night = party().play()
    before = night.round.seating
    night.do(guests.cancel_arrival, night.do(guests.substitute, night.seated[0], "Zoë").joining.id)
    assert night.round.seating == before


def test_the_pot_counts_everyone_who_played_and_nobody_else(party):
    night = party(buy_in=500)
    night.do(guests.leave, night.seated[0])
    night.play().do(guests.leave, night.seated[0])
    night.do(guests.arrive, "Too late", now=False)
    assert night.finish().book.pot.total == 11 * 500


def test_a_no_show_after_printing_disturbs_nobody_if_a_ghost_will_do(party):
    night = party()
    paper = printed(night)
    change = night.do(guests.leave, paper[0][0])
    assert change.shifted == []
    assert is_ghost(change.after[0][0])


def test_before_printing_a_no_show_leaves_no_ghost_at_the_head_table(party):
    night = party()
    assert len(live(night.do(guests.leave, night.seated[0]).after[0])) == 4


def test_no_shows_can_come_back_in_any_order_to_the_printed_seats(party):
    night = party(14)
    paper = printed(night)
    absent = [paper[0][0], paper[1][1]]
    for player in absent:
        night.do(guests.leave, player)
    assert set(shifted(paper, night.round.seating)) == set(live(paper[3]))
    for player in absent:
        night.do(guests.come_back, player)
    assert night.round.seating == paper


def test_respelling_a_name_in_the_plan_keeps_every_seat(party):
    night = party(13)
    before = [[night.name(sitter) for sitter in seats] for seats in night.round.seating]
    night.do(planning.edit_plan, planning.read_plan(["Mariah", *names(13)[1:]], DATE))
    after = [
        [night.name(sitter).replace("Mariah", "Maria") for sitter in seats] for seats in night.round.seating
    ]
    assert after == before


def test_a_star_draw_must_be_entered_before_play(party):
    night = party()
    night.do(planning.choose_draw, stars=True)
    with pytest.raises(Conflict, match="who drew the stars"):
        night.do(moving.start)
    starred = night.seated[-4:]
    night.do(planning.seat_stars, starred)
    assert set(night.start().table(1).seats) == set(starred)


def test_nobody_gets_a_name_that_is_taken(party):
    night = party(11)
    for attempt in (
        lambda: night.do(guests.arrive, "maria"),
        lambda: night.do(guests.edit_player, night.id_of("Bev"), name="MARIA"),
        lambda: night.do(guests.name_ghost, 1, "Maria"),
    ):
        with pytest.raises(Conflict, match="Maria is already on tonight’s list"):
            attempt()


def test_the_last_two_cannot_leave(party):
    night = party(2).start()
    with pytest.raises(Conflict, match="at least 2"):
        night.do(guests.leave, night.seated[0])
    assert len(night.book.roster.here) == 2


def test_a_no_show_who_turns_up_as_a_substitute_plays_on_the_others_buy_in(party):
    night = party(13, buy_in=500)
    night.do(guests.leave, night.id_of("Omar"))
    night.play().do(guests.substitute, night.id_of("Maria"), "Omar")
    assert night.play().finish().book.pot.total == 12 * 500


def test_someone_who_played_no_counted_round_is_not_ranked(party):
    night = party(11).play()
    late = night.do(guests.arrive, "Zoë").joining
    assert late not in [player for player, _ in night.finish().book.standings]


def with_heir(seating, leaver, heir):
    return tuple(tuple(heir if sitter == leaver else sitter for sitter in seats) for seats in seating)


@pytest.mark.parametrize("players", [10, 12, 13])
def test_a_substitute_for_someone_already_gone_gets_her_seat_and_buy_in(party, players):
    night = party(players, buy_in=500).play()
    before, leaver = night.round.seating, night.seated[5]
    night.do(guests.leave, leaver)
    for _ in range(2):
        sub = night.do(guests.substitute, leaver, "Zoë").joining.id
        assert night.round.seating == with_heir(before, leaver, sub)
    assert night.play().book.pot.total == players * 500


def test_a_dropped_table_comes_back_unless_a_result_is_in_the_way(party):
    clear, blocked = party(13, buy_in=500).start(), party(13, buy_in=500).start()
    before, leaver = clear.round.seating, clear.table(2).seats[0]
    clear.do(guests.leave, leaver)
    clear.record(1, [21, 8])
    sub = clear.do(guests.substitute, leaver, "Zoë").joining.id
    assert clear.round.seating == with_heir(before, leaver, sub)

    blocked.do(guests.leave, leaver := blocked.table(2).seats[0])
    blocked.record(2, [9, 8])
    change = blocked.do(guests.substitute, leaver, "Zoë")
    assert change.after == change.before
    assert change.joining.id in blocked.play().seated
    assert blocked.book.pot.total == 13 * 500


@pytest.mark.parametrize("players", [12, 14])
def test_a_substitute_gets_the_seat_although_another_has_left_since(party, players):
    night = party(players).start()
    before, (leaver, other) = night.round.seating, night.table(1).seats[:2]
    night.do(guests.leave, leaver)
    night.do(guests.leave, other)
    change = night.do(guests.substitute, leaver, "Zoë")
    assert places(change.after)[change.joining.id] == places(before)[leaver]
    assert shifted(before, change.after) == []


def test_a_seat_has_one_substitute_at_a_time(party):
    night = party(13, buy_in=500).play()
    before, leaver = night.round.seating, night.seated[0]
    first = night.do(guests.substitute, leaver, "Zoë").joining.id
    with pytest.raises(Conflict, match="Hand it on from Zoë"):
        night.do(guests.substitute, leaver, "Yan")
    night.do(guests.leave, first)
    second = night.do(guests.substitute, leaver, "Yan").joining.id
    assert night.round.seating == with_heir(before, leaver, second)
    assert night.book.pot.total == 13 * 500


def test_a_substitute_who_left_gets_the_seat_that_she_is_named_for(party):
    night = party().start()
    first, second = night.seated[0], night.seated[5]
    sub = night.do(guests.substitute, first, "Zoë").joining.id
    before = night.play().round.seating
    night.do(guests.leave, second)
    night.do(guests.come_back, second)
    night.do(guests.leave, sub)
    change = night.do(guests.substitute, second, "Zoë")
    assert places(change.after)[sub] == places(before)[second]


def test_two_ghosts_are_split_although_another_table_has_its_result(party):
    night = party(11).start()
    night.record(1, [21, 8])
    before = night.round.seating
    change = night.do(guests.leave, before[2][1])
    assert (change.after[:2], len(change.shifted)) == (before[:2], 1)
    assert not has_ghost_team(change.after[2])
    assert night.do(guests.come_back, before[2][1]).after == before


def test_someone_with_nobody_left_to_play_sits_out_until_somebody_comes(party):
    night = party(6).start()
    night.record(1, [21, 8])
    before, (stayer, leaver) = night.round.seating, live(night.table(2).seats)
    assert night.do(guests.leave, leaver).sitting_out == [stayer]
    assert night.round.complete
    change = night.do(guests.substitute, leaver, "Zoë")
    assert (change.after, change.called_in) == (with_heir(before, leaver, change.joining.id), [stayer])
    night.do(guests.leave, change.joining.id)
    assert stayer in night.play().seated
    assert night.book.totals[stayer].played == 0


@pytest.mark.parametrize("seed", range(12))
def test_whoever_comes_and_goes_ghosts_are_split_buncos_are_kept_and_the_forecast_holds(party, seed):
    rng = Random(seed)
    night = party(rng.randint(6, 15)).start()
    with changing(night.db, night.id) as open_night:
        tables = open_night.round().tables
        open_night.put(
            [t.tallied({"buncos": tuple(0 if is_ghost(s) else s for s in t.seats)}) for t in tables]
        )
    rolled = {player: player for player in night.seated}
    for step in range(20):
        before, roster = night.round, night.book.roster
        player = roster[rng.choice([*night.seated, *roster.players])]
        open_tables = [table.number for table in before.tables if table.owes]
        if step % 7 == 1 and len(open_tables) > 1:
            number = rng.choice(open_tables)
            night.record(number, [21, 8], buncos=night.table(number).tally("buncos"))
            continue
        if rng.random() < 0.25 and player.id not in roster.substitutes:
            movers, action = (SOMEONE, player), (guests.substitute, player.id, f"Sub{step}")
        elif player.here and len(roster.here) > 2:
            movers, action = (None, player), (guests.leave, player.id)
        else:
            movers, action = (player, None), (guests.come_back, player.id)
        forecast = night.do(what_if, *movers).after
        change = night.do(*action)
        assert change.after == with_heir(forecast, SOMEONE.id, change.joining and change.joining.id)
        assert not any(live(seats) and has_ghost_team(seats) for seats in change.after)
        assert all(night.round.tables[t.number - 1] == t for t in before.tables if t.result)
        assert not change.sitting_out or night.round.complete
        assert {player: own.buncos for player, own in night.book.totals.items() if own.buncos} == rolled


def test_a_bunco_keeps_someone_on_the_list(party):
    night = party(11).start()
    late = night.do(guests.arrive, "Zoë").joining.id
    with changing(night.db, night.id) as open_night:
        open_night.put([night.table(3).tallied({"buncos": (0, 0, 0, 1)})])
    for _ in ("seated", "gone"):
        with pytest.raises(Conflict, match="Zoë has 1 Bunco"):
            night.do(guests.cancel_arrival, late)
        night.do(guests.leave, late)
    assert night.do(guests.substitute, night.seated[0], "Zoë").joining.id == late
    assert night.book.totals[late].buncos == 1


@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_bunco_still_counts_when_the_start_is_undone_and_she_goes(party, leaves_first):
    night = party().start()
    roller = night.seated[0]
    with changing(night.db, night.id) as open_night:
        open_night.put([night.table(1).tallied({"buncos": (1, 0, 0, 0)})])
    if leaves_first:
        night.do(guests.leave, roller)
    night.do(moving.undo_start, 1)
    if not leaves_first:
        without_her = planning.read_plan([night.name(player) for player in night.seated[1:]], DATE)
        with pytest.raises(Conflict, match="has 1 Bunco"):
            night.do(planning.edit_plan, without_her)
        night.do(guests.leave, roller)
    assert night.play().finish().book.totals[roller].buncos == 1
