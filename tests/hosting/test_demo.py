"""The demo has what a real night has."""

import pytest

from bunco_host.hosting import demo, reading
from bunco_host.hosting.demo_guests import guest_names
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.names import MAX_PLAYERS, guest_list
from bunco_host.rules.results import questions
from tests.support.party import DATE


def test_the_largest_demo_has_full_names_that_all_differ():
    names = guest_names(MAX_PLAYERS)
    assert len(set(guest_list(names))) == MAX_PLAYERS
    assert all(" " in name and not any(map(str.isdigit, name)) for name in names)
    assert len({name.split()[0] for name in names[:48]}) == 48


@pytest.mark.parametrize("players", [4, 13])
def test_everyone_has_paid_and_the_prizes_take_the_whole_pot(db, players):
    book = scorebook(db, demo.demo_night(db, DATE, 1, "key", players, demo.RULES.changed({"sets": 1}), None))
    assert (book.unpaid, book.pot.total) == ([], 1000 * players)
    assert sum(award.money for award in book.awards) == book.pot.total


@pytest.mark.parametrize("entry", ["team_points", "player_points"])
@pytest.mark.parametrize("players", [4, 12])
def test_one_table_is_left_tied_and_rolling_again_only_rolls_it_off(db, entry, players):
    rules = demo.RULES.changed({"entry": entry})
    night = demo.demo_night(db, DATE, 1, "key", players, rules, 1)
    demo.roll_round(db, night, 2, leave_tie=True)
    (tied,) = [table for table in reading.round_view(db, night).round.tables if table.owes]
    assert tied.result.level
    assert questions(tied, rules, ["Us", "Them"]) == []
    if by_seat := tied.result.player_points:
        assert (sum(by_seat[::2]), sum(by_seat[1::2])) == tied.result.points
    demo.roll_round(db, night, 2, leave_tie=True)
    after = reading.round_view(db, night).round
    assert after.complete
    settled = after.tables[tied.number - 1]
    assert (settled.result.points, settled.tallies) == (tied.result.points, tied.tallies)
