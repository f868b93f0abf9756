from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_host.rules.errors import Invalid
from bunco_host.rules.reseating import fit, shifted
from bunco_host.rules.room import (
    Ghost,
    chairs,
    has_ghost_team,
    in_fours,
    live,
    places,
    table_name,
    tables_for,
)
from bunco_host.rules.seating import app_draw, next_way, other_ways, spread_ghosts, star_draw, swap

G1, G2 = Ghost(1), Ghost(2)


def ghosts(seating):
    return [4 - len(live(seats)) for seats in seating]


@pytest.mark.parametrize(
    ("head_count", "expected"),
    [(2, [2]), (3, [1]), (5, [1, 2]), (6, [0, 2]), (9, [0, 1, 2]), (12, [0, 0, 0]), (13, [0, 1, 1, 1])],
)
def test_ghosts_start_at_the_lower_tables(head_count, expected):
    seating = app_draw(range(1, head_count + 1), Random(1))
    assert ghosts(seating) == expected
    assert not any(map(has_ghost_team, seating))


def test_those_who_drew_stars_get_the_head_table():
    assert set(star_draw(range(1, 12), [2, 5, 7, 11], Random(1))[0]) == {2, 5, 7, 11}


@pytest.mark.parametrize("starred", [[1, 2, 3], [1, 2, 3, 3], [1, 2, 3, 99], [1, 2, 3, 4, 5]])
def test_the_stars_must_be_four_of_the_guests(starred):
    with pytest.raises(Invalid, match="the 4 guests who drew a star"):
        star_draw(range(1, 13), starred, Random(1))


def test_a_swap_may_not_partner_two_ghosts():
    with pytest.raises(Invalid, match="two ghosts"):
        swap(((1, 2, 3, G1), (4, 5, 6, G2)), G1, 5)


def test_the_other_way_is_the_other_split_of_last_rounds_teams():
    came_from = places(((1, 7, 2, 8), (3, 5, 4, 6)))
    assert other_ways((1, 2, 3, 4), came_from) == [(1, 2, 4, 3), (1, 3, 2, 4)]
    assert other_ways((1, 4, 3, 2), came_from) == [(1, 3, 4, 2), (1, 4, 2, 3)]
    assert other_ways((1, 2, G1, G2), {}) == [(1, 2, G2, G1)]


def partner(seats, player=1):
    return seats[seats.index(player) ^ 2]


@pytest.mark.parametrize("last_round", [((1, 7, 2, 8), (3, 5, 4, 6)), ((1, 7, 2, 8),)])
@pytest.mark.parametrize("fourth", [4, G1])
def test_other_partners_goes_back_and_forth_between_the_two_splits(last_round, fourth):
    came_from = places(last_round)
    for seats in permutations((1, 2, 3, fourth)):
        once = next_way(seats, came_from)
        assert set(once) == set(seats)
        assert partner(once) not in (2, partner(seats))
        assert (next_way(once, came_from) == seats) == (partner(seats) != 2)


@pytest.mark.parametrize("fourth", [4, G1])
def test_with_no_old_teams_other_partners_goes_around_all_three(fourth):
    seen = [(1, 2, 3, fourth)]
    for _ in range(3):
        seen.append(next_way(seen[-1], {}))
    assert set(map(partner, seen)) == {2, 3, fourth}
    assert seen[-1] == seen[0]


def test_other_partners_parts_two_ghosts_and_never_joins_them():
    assert not has_ghost_team(next_way((1, G1, 2, G2), {}))
    assert next_way((1, 2, G1, G2), {}) is None
    assert next_way((1, G1, G2, Ghost(3)), {}) is None


@pytest.mark.parametrize(("players", "shifts"), [(11, 0), (13, 1), (14, 0), (16, 0), (8, 0), (10, 0), (9, 1)])
def test_a_new_head_count_shifts_as_few_as_possible(players, shifts):
    before = in_fours(range(1, 13))
    assert len(shifted(before, fit(before, range(1, players + 1)))) == shifts


def test_two_ghosts_are_parted_by_a_neighbour_changing_chairs():
    after = fit(in_fours(range(1, 13)), [2, *range(4, 13)])
    assert [set(live(seats)) for seats in after] == [{2, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}]


@given(st.integers(2, 30), st.sets(st.integers(1, 40), min_size=2))
def test_any_change_of_guests_gives_a_sound_seating(head_count, players):
    fitted = fit(app_draw(range(1, head_count + 1), Random(1)), sorted(players))
    spread = spread_ghosts(fitted)
    assert ghosts(spread) == ghosts(app_draw(sorted(players), Random(1)))
    for seating in (fitted, spread):
        assert sorted(live(chairs(seating))) == sorted(players)
        assert len(set(chairs(seating))) == 4 * tables_for(len(players))
        assert not any(map(has_ghost_team, seating))


def test_table_names():
    assert [table_name(n, 3) for n in (1, 2, 3)] == ["Head table", "Middle table", "Low table"]
    assert [table_name(n, 4) for n in (2, 3, 4)] == ["Table 2", "Table 3", "Low table"]
    assert table_name(1, 1) == "Head table"
