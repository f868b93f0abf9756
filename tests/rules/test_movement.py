from itertools import product
from random import Random
from statistics import mean

import pytest

from bunco_host.rules.movement import Movement, direction, move, partnerships
from bunco_host.rules.room import Place, chairs, has_ghost_team, in_fours, places
from bunco_host.rules.seating import app_draw

NO_HISTORY = partnerships([])


def goes_to(movement, table, low, won):
    """The table of movements, written out apart from the code under test."""
    head_winners, head_losers, winners, losers = {
        "ladder": (1, 2, table - 1, min(table + 1, low)),
        "circle": (1, 2, 1 if table == low else table + 1, table),
        "climb": (1, low, table - 1, table),
        "losers_move": (1, low, table, table - 1),
        "winners_move": (low, 1, table - 1, table),
    }[movement]
    if table == 1:
        return min(head_winners if won else head_losers, low)
    return winners if won else losers


@pytest.mark.parametrize(
    ("movement", "tables"),
    [
        ("ladder", "ABEF CDIJ GHKL"),
        ("circle", "ABIJ CDGH EFKL"),
        ("climb", "ABEF GHIJ CDKL"),
        ("losers_move", "ABGH EFKL CDIJ"),
        ("winners_move", "CDEF GHIJ ABKL"),
    ],
)
def test_three_tables_move_as_in_the_worked_example(movement, tables):
    seating = in_fours([ord(letter) for letter in "ACBDEGFHIKJL"])
    moved = move(seating, [0, 0, 0], Movement(movement), NO_HISTORY, Random(1))
    assert " ".join("".join(map(chr, sorted(seats))) for seats in moved) == tables


@pytest.mark.parametrize("movement", Movement)
@pytest.mark.parametrize("tables", range(1, 9))
def test_every_win_pattern_seats_everyone_once_at_the_right_table_with_a_new_partner(movement, tables):
    seating, rng = in_fours(range(1, 4 * tables + 1)), Random(tables)
    for winners in product((0, 1), repeat=tables):
        moved = move(seating, winners, movement, NO_HISTORY, rng)
        assert sorted(chairs(moved)) == chairs(seating)
        assert not partnerships(moved).keys() & partnerships(seating).keys()
        now = places(moved)
        for player, was in places(seating).items():
            won = (was.seat - 1) % 2 == winners[was.table - 1]
            assert now[player].table == goes_to(movement, was.table, tables, won)


@pytest.mark.parametrize("movement", Movement)
def test_of_a_team_that_stays_one_keeps_her_chair_and_the_other_moves_left(movement):
    seating = in_fours(range(1, 13))
    for winners in product((0, 1), repeat=3):
        was, now = places(seating), places(move(seating, winners, movement, NO_HISTORY, Random(1)))
        for one, other in partnerships(seating):
            if was[one].table == now[one].table:
                assert {(now[player].seat - was[player].seat) % 4 for player in (one, other)} == {0, 1}


def test_at_a_single_table_two_neighbours_swap():
    outcomes = {
        move(((1, 2, 3, 4),), [0], Movement.LADDER, NO_HISTORY, Random(seed))[0] for seed in range(20)
    }
    assert outcomes == {(1, 2, 4, 3), (1, 3, 2, 4)}


@pytest.mark.parametrize("movement", Movement)
@pytest.mark.parametrize("head_count", [2, 3, 5, 6, 9, 10, 13])
def test_ghosts_are_never_partners(movement, head_count):
    for seating in simulated_night(head_count, movement, Random(head_count), rounds=60):
        assert not any(map(has_ghost_team, seating))


def test_over_500_nights_partners_are_well_mixed():
    rng = Random(2026)
    nights = [
        partnerships(seats for seating in simulated_night(12, Movement.LADDER, rng) for seats in seating)
        for _ in range(500)
    ]
    assert mean(2 * len(pairs) / 12 for pairs in nights) >= 10.85
    assert mean(max(pairs.values()) for pairs in nights) <= 3.6


@pytest.mark.parametrize(
    ("before", "now", "words"),
    [
        (Place(1, 1), Place(1, 1), "same chair"),
        (Place(1, 4), Place(1, 1), "one to the left"),
        (Place(1, 3), Place(1, 2), "one to the right"),
        (Place(2, 1), Place(1, 2), "up from middle"),
        (Place(1, 1), Place(3, 2), "down from head"),
        (Place(4, 1), Place(3, 2), "up from table 4"),
        (None, Place(3, 2), "joining in"),
    ],
)
def test_directions(before, now, words):
    assert direction(before, now, 3) == words


def simulated_night(head_count, movement, rng, rounds=24):
    played = [app_draw(range(1, head_count + 1), rng)]
    history = partnerships(played[0])
    while len(played) < rounds:
        played.append(move(played[-1], [rng.randrange(2) for _ in played[-1]], movement, history, rng))
        history += partnerships(played[-1])
    return played
