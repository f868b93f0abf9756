from random import Random

import pytest

from bunco_host.rules.dice import Roll, score, simulate_round
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import Table, decide, questions, rearranged
from bunco_host.rules.room import Ghost
from bunco_host.rules.tally import lines

SEATS = (1, 2, 3, 4)


def asked(number, result, **rules):
    return questions(Table(1, number, SEATS, result), HouseRules().changed(rules), ["A & C", "B & D"])


@pytest.mark.parametrize(("points", "winner"), [([21, 8], 0), ([0, 1], 1), ([9, 9], None), ([0, 0], None)])
def test_more_points_wins_and_the_app_never_breaks_a_tie(points, winner):
    assert decide(points).winner == winner


def test_a_roll_off_leaves_the_points_as_they_were():
    result = decide([9, 9], winner=1)
    assert (result.points, result.winner) == ((9, 9), 1)


@pytest.mark.parametrize("points", [[-1, 3], [1000, 3], [2.5, 3], ["21", 3], [True, 3], [None, 3]])
def test_points_are_whole_numbers_up_to_999(points):
    with pytest.raises(Invalid, match="whole number from 0 to 999"):
        decide(points)


def test_a_named_winner_cannot_have_fewer_points():
    with pytest.raises(Invalid, match="fewer points"):
        decide([5, 21], winner=0)


def test_players_points_are_added_by_team():
    assert decide(player_points=[10, 3, 11, 4]).points == (21, 7)
    with pytest.raises(Invalid, match="do not add up"):
        decide([20, 7], player_points=[10, 3, 11, 4])


def test_a_head_table_short_of_the_target_is_questioned():
    assert asked(1, decide([20, 8])) == ["Neither team reached 21 or rolled a Bunco. Are these points right?"]
    assert not asked(2, decide([20, 8]))
    assert not asked(1, decide([20, 8]), minutes=5)
    assert not asked(1, decide([20, 8]), target=20)
    assert not asked(1, decide([6, 8], buncos=[1, 0, 0, 0]), bunco_points=6)


def test_a_bunco_without_its_points_is_questioned():
    result = decide([30, 20], buncos=[0, 0, 0, 1])
    assert asked(2, result) == ["B & D have 1 Bunco, worth 21, but only 20 points. Is that right?"]
    assert not asked(2, result, wipeouts=True)


def test_what_a_player_rolled_follows_her_to_another_chair():
    table = rearranged(
        Table(1, 1, SEATS, decide(player_points=[1, 2, 21, 4], buncos=[0, 0, 1, 0])), (1, 2, 4, 3)
    )
    assert (table.result.points, table.result.winner, table.result.buncos) == ((5, 23), 1, (0, 0, 0, 1))


@pytest.mark.parametrize(("rule", "credited"), [("partner", 2), ("nobody", 1)])
def test_a_ghosts_buncos(rule, credited):
    table = Table(1, 1, (1, 2, Ghost(1), 4), decide([42, 0], buncos=[1, 0, 1, 0]))
    found = lines(table, HouseRules().changed({"ghost_buncos": rule}))
    assert {line.player: line.buncos for line in found} == {1: credited, 2: 0, 4: 0}


@pytest.mark.parametrize(
    ("dice", "key", "expected"),
    [
        ((4, 1, 2), 4, (Roll.PLAIN, 1)),
        ((4, 1, 4), 4, (Roll.PLAIN, 2)),
        ((3, 1, 2), 4, (Roll.PLAIN, 0)),
        ((4, 4, 4), 4, (Roll.BUNCO, 21)),
        ((2, 2, 2), 4, (Roll.MINI, 5)),
        ((1, 1, 1), 4, (Roll.WIPEOUT, 0)),
        ((1, 1, 1), 1, (Roll.BUNCO, 21)),
    ],
)
def test_what_a_roll_is_worth(dice, key, expected):
    assert score(dice, key, HouseRules(wipeouts=True)) == expected


def test_simulated_rounds_are_ones_that_no_check_would_question():
    rng = Random(4)
    rounds = [simulate_round(3, key, HouseRules(), rng) for key in (1, 2, 3, 4, 5, 6) * 30]
    assert not [q for results in rounds for n, result in enumerate(results, 1) for q in asked(n, result)]
    assert any(result.level for results in rounds for result in results)
    assert any(any(result.buncos) for results in rounds for result in results)
