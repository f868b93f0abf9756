"""The move counts partners in the store, and must seat everyone as the rules alone would."""

from itertools import combinations

import pytest

from bunco_host.hosting import guests, moving
from bunco_host.rules.movement import Movement, Partners, partnerships
from bunco_host.rules.next_round import next_seating


@pytest.mark.parametrize("movement", list(Movement))
def test_the_move_is_the_one_that_every_round_gives(db, party, movement):
    party().play(2)
    night = party(14, movement=movement).start()
    for number in range(1, 10):
        if number == 5:
            night.do(guests.arrive, "Latecomer")
        book = night.fill().book
        with db.reading() as work:
            counted = work.rounds.partners(night.id)
        in_full = partnerships(seats for round_ in book.rounds for seats in round_.seating)
        pairs = list(map(frozenset, combinations([*book.roster.players, None], 2)))
        assert [counted[pair] for pair in pairs] == [in_full[pair] for pair in pairs]
        night.do(moving.close_round, number)
        luck = book.night.luck(f"move:{number}")
        assert night.round.seating == next_seating(book.rounds, book.roster, book.night.rules, luck).seating


def test_a_team_of_two_ghosts_counts_once():
    assert Partners([None, 1, None, 2])[frozenset([None])] == 1
