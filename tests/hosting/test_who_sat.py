from contextlib import suppress
from random import Random

import pytest

from bunco_host.hosting import guests, moving, scoring, who_sat
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer.nights import export_night, import_night
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.room import Ghost, Place, has_ghost_team, is_ghost, places
from tests.support.nights import eventful_night, summary


def correct(night, table, seat, who, rolled_by=None, number=1, revision=None):
    revision = night.table(table, number).revision if revision is None else revision
    return night.do(who_sat.correct, number, Place(table, seat), revision, who, rolled_by)


def score(night, player):
    own = night.book.totals[player]
    return own.wins, own.losses, own.buncos


@pytest.fixture
def night(party):
    """One round is over. Seat 1 at the head table won it with a Bunco, and the low table had a ghost."""
    night = party(11, buy_in=500, prizes=[{"for": "most_buncos"}, {"for": "draw"}]).start()
    night.record(1, [30, 8], buncos=[1, 0, 0, 0])
    return night.play()


def test_two_at_each_others_tables_trade_results_and_keep_their_buncos(night):
    winner, loser = night.table(1, 1).seats[0], night.table(2, 1).seats[1]
    before, revision = night.book, night.table(1, 1).revision
    for _ in range(2):
        correct(night, 1, 1, loser, revision=revision)
        assert (score(night, winner), score(night, loser)) == ((0, 1, 1), (1, 0, 0))
    assert night.round == before.rounds[1]
    correct(night, 1, 1, winner)
    with pytest.raises(scoring.Stale):
        correct(night, 1, 1, loser, revision=revision)
    assert summary(night.book) == summary(before)


@pytest.mark.parametrize(("rolled_by", "hers", "zoes"), [("listed", 1, 0), ("sitter", 0, 1)])
def test_the_host_says_whose_bunco_it_was_and_can_take_it_all_back(night, rolled_by, hers, zoes):
    listed, before = night.table(1, 1).seats[0], summary(night.book)
    with pytest.raises(who_sat.WhoRolled):
        correct(night, 1, 1, "Zoë")
    assert summary(night.book) == before
    zoe = correct(night, 1, 1, "Zoë", rolled_by).sitter
    assert (score(night, listed), score(night, zoe)) == ((0, 0, hers), (1, 0, zoes))
    assert (night.book.pot.total, zoe in night.book.roster.here) == (5500, False)
    correct(night, 1, 1, listed, "sitter")
    assert summary(night.book) == before


def test_someone_in_a_ghosts_chair_has_its_rolls_and_a_buy_in_of_her_own(night):
    night.record(3, [8, 30], round_number=1, buncos=[0, 0, 0, 1])
    before = summary(night.book)
    zoe = correct(night, 3, 4, "Zoë").sitter
    assert (score(night, zoe), night.book.pot.total) == ((1, 0, 1), 6000)
    correct(night, 3, 4, None, "sitter")
    assert summary(night.book) == before


def test_a_ghosts_rolls_do_not_follow_it_to_another_table(night):
    night.record(3, [8, 30], round_number=1, buncos=[0, 0, 0, 1])
    player = night.table(1, 1).seats[0]
    correct(night, 3, 4, player)
    assert (night.table(1, 1).seats[0], score(night, player)) == (Ghost(1), (1, 0, 2))
    assert not any(night.table(1, 1).tally("buncos"))


def test_a_ghost_cannot_be_left_without_a_partner(night):
    with pytest.raises(Invalid, match="two ghosts partners"):
        correct(night, 3, 2, None)


def test_a_no_show_did_come_if_she_had_a_chair(party):
    night = party()
    night.do(guests.leave, omar := night.id_of("Omar"))
    before = summary(night.play().book)
    correct(night, *places(night.book.rounds[0].seating)[Ghost(1)], omar)
    assert night.book.totals[omar].played == 1
    correct(night, *places(night.book.rounds[0].seating)[omar], None)
    assert summary(night.book) == before


def test_a_finished_nights_prizes_are_recounted(night):
    correct(night.finish(), 1, 1, "Zoë", "sitter")
    assert night.book.awards[0].winners == (night.id_of("Zoë"),)


def test_a_round_that_was_left_out_cannot_be_corrected(night):
    night.record(1, [21, 8])
    with pytest.raises(Conflict, match="left out"):
        correct(night.finish(), 1, 1, "Zoë", number=2)


def test_the_move_goes_by_who_really_sat_in_the_current_round(party):
    night = party().start().fill()
    low = night.table(3).seats[1]
    correct(night, 1, 1, low)
    night.do(moving.close_round, 1)
    assert low in night.table(1).seats


@pytest.mark.parametrize("seed", range(4))
def test_any_corrections_lose_no_roll_and_leave_a_night_that_travels(db, other_db, seed):
    rng, night = Random(seed), eventful_night(db, seed, players=10, rounds=5 + seed % 2)

    def buncos(book):
        seated = sum(sum(table.tally("buncos")) for round_ in book.rounds for table in round_.tables)
        return seated + sum(
            r.times for p in book.roster.players.values() for r in p.unseated if r.name == "buncos"
        )

    changes = 0
    for step in range(25):
        before, number, table, seat = night.book, rng.randint(1, 5), rng.randint(1, 3), rng.randint(1, 4)
        who = rng.choice([None, f"New{step}", *rng.sample(sorted(before.roster.players), 3)])
        with suppress(Invalid):
            sitter = correct(night, table, seat, who, rng.choice(["listed", "sitter"]), number).sitter
            assert (night.table(table, number).seats[seat - 1], is_ghost(sitter)) == (sitter, who is None)
        after = night.book
        changes += after.rounds != before.rounds
        assert buncos(after) == buncos(before)
        for old, new in zip(before.rounds, after.rounds, strict=True):
            assert [t.winner for t in old.tables] == [t.winner for t in new.tables]
            assert old == new or old.number == number
            assert not any(map(has_ghost_team, new.seating))
    assert changes > 12
    copy = import_night(other_db, night.do(export_night))
    assert summary(scorebook(other_db, copy.id)) == summary(night.book)
