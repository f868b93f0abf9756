"""What is remembered of a move, so that the host's seat changes outlast taking it back.

It is kept on the round that the move closed, as seatings. The first is always what the move last gave.
While it is taken back, one more follows: the seats as the host left them. Once it has been made again,
two may: what it gave the time before, and what she had made of that.
"""

from bunco_host.hosting.night import OpenNight, looking_at
from bunco_host.rules.moving_again import keep_changes, lost_changes
from bunco_host.rules.next_round import NextSeating
from bunco_host.rules.reseating import shifted, vacate
from bunco_host.rules.roster import Roster
from bunco_host.store.database import Database


def set_seats_aside(night: OpenNight) -> None:
    """Before the current round is dropped."""
    rounds, closed = night.work.rounds, night.round_number - 1
    # A night that came from a file does not say what its last move gave.
    if remembered := rounds.taken_back(night.id, closed):
        rounds.keep_taken_back(night.id, closed, [remembered[0], night.round().seating])


def with_her_changes(night: OpenNight, roster: Roster, move: NextSeating) -> NextSeating:
    """The seats to follow the current round, given where this move would put everyone."""
    rounds, seating, remembered = night.work.rounds, move.seating, [move.seating]
    match rounds.taken_back(night.id, night.round_number):
        case [first, changed] if changed != first:
            seating = keep_changes(first, vacate(changed, roster.here, roster.substitutes), move.seating)
            remembered += [first, changed] if lost_changes(first, changed, seating) else []
    rounds.keep_taken_back(night.id, night.round_number, remembered)
    by_hand = set(shifted(move.seating, seating))
    return NextSeating(seating, [player for player in move.shifted if player not in by_hand])


def undone_changes(db: Database, night_id: int) -> list[int]:
    """Those whom the host had reseated in this round before its move came out differently."""
    with looking_at(db, night_id) as night:
        match night.work.rounds.taken_back(night_id, night.round_number - 1):
            case [_, first, changed]:
                return lost_changes(first, changed, night.round().seating)
        return []
