"""From a round's results to the next round's seats."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.movement import Partners, move, partnerships
from bunco_host.rules.reseating import fit, shifted, vacate
from bunco_host.rules.results import Round
from bunco_host.rules.room import Seating, Seats, across, live
from bunco_host.rules.roster import Roster


class NextSeating(NamedTuple):
    seating: Seating
    #: Players who were put somewhere unexpected, to fit a new head count.
    shifted: list[int]


def kept_chairs(last: Round, rules: HouseRules) -> tuple[int, ...]:
    """The head table's chairs whose team stays together after this round. A substitute inherits hers."""
    winner = last.tables[0].winner
    return (winner, across(winner)) if rules.keeps_head_partners and winner is not None else ()


def kept_chairs_now(last: Round, head: Seats, rules: HouseRules) -> tuple[int, ...]:
    """As `kept_chairs`, once the next round's `head` table has sat down, perhaps in other chairs."""
    kept, before = kept_chairs(last, rules), last.tables[0].seats
    # The winners, or, if their win has since been corrected, whoever stayed.
    stayers = live([*(before[chair] for chair in kept), *before]) if kept else []
    for player in stayers:
        if player in head:
            return head.index(player), across(head.index(player))
    return kept


def next_seating(
    played: Sequence[Round],
    roster: Roster,
    rules: HouseRules,
    rng: Random,
    history: Partners | None = None,
) -> NextSeating:
    """`played` is every round so far, the last of them complete. Given their `history`, the last will do."""
    last = played[-1]
    kept = kept_chairs(last, rules)
    # Leavers become ghosts before the move, so that the pairing itself keeps ghosts apart.
    moved = move(
        vacate(last.seating, roster.here, roster.substitutes),
        [table.winner or 0 for table in last.tables],
        rules.movement,
        history or partnerships(seats for round_ in played for seats in round_.seating),
        rng,
        kept,
    )
    seating = fit(moved, roster.here, kept=kept)
    return NextSeating(seating, shifted(moved, seating))
