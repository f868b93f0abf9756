"""The house rule that keeps the head table's winners together."""

from itertools import combinations, product
from random import Random

import pytest

from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.movement import Movement
from bunco_host.rules.next_round import next_seating
from bunco_host.rules.results import Result, Round, Table
from bunco_host.rules.room import Ghost, chairs, has_ghost_team, in_fours, live, tables_for, team
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.rules.wording import how_we_play, partners_line, way_of_moving

WINNERS_STAY = [movement for movement in Movement if movement != "winners_move"]


def rules(movement="ladder", on=True):
    return HouseRules().changed({"movement": movement, "head_partners_stay": on})


def after(seating, winners, house, gone=(), joining=(), rng=None):
    tables = (
        Table(round_number=1, number=number, seats=seats, revision=0, result=Result(None, winner))
        for number, (seats, winner) in enumerate(zip(seating, winners, strict=True), 1)
    )
    players = [
        Player(p, str(p), Presence.LEFT if p in gone else Presence.HERE) for p in live(chairs(seating))
    ]
    played = [Round(number=1, tables=tuple(tables))]
    return next_seating(played, Roster([*players, *joining], {}), house, rng or Random(1)).seating


def full_room(tables):
    return in_fours(range(1, 4 * tables + 1))


def teams(seating):
    return {frozenset(team(seats, number)) for seats in seating for number in (0, 1)}


@pytest.mark.parametrize("movement", WINNERS_STAY)
@pytest.mark.parametrize("tables", range(2, 6))
def test_the_winners_keep_their_chairs_and_no_other_table_or_later_luck_is_touched(movement, tables):
    seating = full_room(tables)
    for seed, winners in enumerate(product((0, 1), repeat=tables)):
        luck, usual_luck = Random(seed), Random(seed)
        moved = after(seating, winners, rules(movement), rng=luck)
        usual = after(seating, winners, rules(movement, on=False), rng=usual_luck)
        assert team(moved[0], winners[0]) == team(seating[0], winners[0])
        assert set(moved[0]) == set(usual[0])
        assert moved[1:] == usual[1:]
        assert luck.getstate() == usual_luck.getstate()


@pytest.mark.parametrize("tables", [1, 2, 3])
def test_where_the_winners_move_it_does_nothing_and_promises_nothing(tables):
    on, off = rules("winners_move"), rules("winners_move", on=False)
    assert after(full_room(tables), [0] * tables, on) == after(full_room(tables), [0] * tables, off)
    assert (how_we_play(on), way_of_moving(on)) == (how_we_play(off), way_of_moving(off))
    assert partners_line(on, 1, tables) == partners_line(off, 1, tables)


@pytest.mark.parametrize("winner", [0, 1])
def test_at_one_table_nobody_moves(winner):
    assert after(full_room(1), [winner], rules()) == full_room(1)
    assert "same partner" in partners_line(rules(), 1, 1)


def test_a_ghost_stays_a_winners_partner_while_a_latecomer_has_another_seat():
    seating = ((Ghost(1), 2, 3, 4), (5, 6, Ghost(2), 8))
    head, _ = after(seating, [0, 0], rules(), joining=[Player(9, "Late")])
    assert (team(head, 0), set(team(head, 1))) == ((Ghost(1), 3), {5, 9})


def test_a_substitute_takes_over_a_winners_chair_and_partner():
    head, _ = after(full_room(2), [1, 0], rules(), gone=[2], joining=[Player(9, "Sub", replaces=2)])
    assert team(head, 1) == (9, 4)


def test_when_both_winners_have_gone_the_table_is_paired_as_usual():
    moved, usual = (after(full_room(3), [0, 0, 0], rules(on=on), gone=[1, 3]) for on in (True, False))
    assert moved == usual


@pytest.mark.parametrize("movement", WINNERS_STAY)
@pytest.mark.parametrize("tables", [1, 2, 3])
def test_whoever_comes_and_goes_the_winners_are_split_only_as_the_last_two(movement, tables):
    seating = full_room(tables)
    for winner, leavers, latecomers in product((0, 1), range(5), (0, 1, 2, 5)):
        pair = team(seating[0], winner)
        joining = [Player(100 + number, "Late") for number in range(latecomers)]
        for gone in combinations(sorted(set(chairs(seating)) - set(pair)), leavers):
            here = {*chairs(seating), *(player.id for player in joining)} - set(gone)
            moved = after(seating, [winner] * tables, rules(movement), gone, joining)
            assert sorted(live(chairs(moved))) == sorted(here)
            assert len(moved) == tables_for(len(here))
            assert not any(map(has_ghost_team, moved))
            assert (team(moved[0], winner) == pair) == (len(here) > 2)


@pytest.mark.parametrize("movement", WINNERS_STAY)
@pytest.mark.parametrize("tables", range(2, 6))
def test_a_sign_says_that_partners_stay_just_where_some_do(movement, tables):
    seating = full_room(tables)
    together = teams(after(seating, [0] * tables, rules(movement)))
    for number, seats in enumerate(seating, 1):
        says_so = "stay partners" in partners_line(rules(movement), number, tables)
        assert says_so == bool(teams([seats]) & together)


def test_the_explanation_follows_the_rule():
    assert "Head-table winners stay partners" in dict(how_we_play(rules()))["Moving"]
    assert "Everyone gets a new partner" in dict(how_we_play(rules(on=False)))["Moving"]
    assert way_of_moving(rules(on=False)) == "ladder" != way_of_moving(rules())
