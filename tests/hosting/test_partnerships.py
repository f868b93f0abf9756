"""The move counts partners in the store, and must seat everyone as the rules alone would."""

import pytest

from bunco_host.hosting import guests, moving
from bunco_host.rules.movement import Movement, partnerships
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
            counted = work.rounds.partnerships(night.id)
        assert counted == partnerships(seats for round_ in book.rounds for seats in round_.seating)
        night.do(moving.close_round, number)
        luck = book.night.luck(f"move:{number}")
        assert night.round.seating == next_seating(book.rounds, book.roster, book.night.rules, luck).seating
