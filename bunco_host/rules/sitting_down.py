"""After a star draw the other guests choose their own tables, and the host says who sat where.

Everyone has a seat all along, so that play can start at any moment. Those not yet named are only being
held in the *open* chairs, and are dealt out again after each answer. Chairs are the whole room's, laid
end to end.
"""

from collections.abc import Collection
from dataclasses import dataclass

from bunco_host.rules.errors import Invalid
from bunco_host.rules.room import SEATS, Place, Seating, Sitter, across, chairs, in_fours, is_ghost, live

#: Someone and her partner, then someone else and hers.
_AT_A_TABLE = (0, 2, 1, 3)


@dataclass(frozen=True)
class SittingDown:
    seating: Seating
    #: In the order that they are asked about. The first always holds a player.
    open: tuple[int, ...] = ()

    @classmethod
    def begun(cls, seating: Seating) -> "SittingDown":
        """With only the head table known."""
        return _dealt(seating, _asking_order(seating))

    @classmethod
    def resumed(cls, seating: Seating, waiting: Collection[int], last_seen: Seating) -> "SittingDown":
        """`last_seen` is the seating after the last answer. Guests may have come or gone since."""
        room, seen, order = chairs(seating), chairs(last_seen), _asking_order(last_seen)
        first = next((n for n, chair in enumerate(order) if seen[chair] in waiting), None)
        if first is None:
            return cls(seating)
        was_open = {chair for chair in order[first:] if seen[chair] in waiting or is_ghost(seen[chair])}
        still_open = [
            chair
            for chair in _asking_order(seating)
            if chair in was_open or chair >= len(seen) or room[chair] in waiting
        ]
        return _dealt(seating, still_open)

    @property
    def waiting(self) -> list[int]:
        room = chairs(self.seating)
        return live(room[chair] for chair in self.open)

    @property
    def asked(self) -> Place | None:
        """The chair to be named next, until everyone has one."""
        return _place(self.open[0]) if self.open else None

    @property
    def partner(self) -> Sitter | None:
        """Whoever is known to sit across from that chair."""
        known = self.open and across(self.open[0]) not in self.open
        return chairs(self.seating)[across(self.open[0])] if known else None

    @property
    def may_be_empty(self) -> bool:
        """Whether that chair could be a ghost's."""
        return isinstance(self.partner, int) and len(self.waiting) < len(self.open)

    @property
    def last_answered(self) -> Place | None:
        earlier = self._before_last_answer()
        return earlier.asked if earlier else None

    def is_open(self, place: Place) -> bool:
        return (place.table - 1) * SEATS + place.seat - 1 in self.open

    def answered(self, player: int | None) -> "SittingDown":
        """She is in the chair that was asked about. None means that it was left empty."""
        if not (self.may_be_empty if player is None else player in self.waiting):
            raise Invalid("Choose someone who has no seat yet.")
        room = chairs(self.seating)
        asked, *rest = self.open
        held = next(chair for chair in self.open if _is(room[chair], player))
        room[asked], room[held] = room[held], room[asked]
        return _dealt(in_fours(room), rest)

    def undone(self) -> "SittingDown":
        """Without the last answer, and whatever followed from it."""
        return self._before_last_answer() or self

    def _before_last_answer(self) -> "SittingDown | None":
        order = _asking_order(self.seating)
        known = order.index(self.open[0]) if self.open else max(len(order) - SEATS, 0)
        for first in reversed(range(known)):
            earlier = _dealt(self.seating, [*order[first:known], *(self.open or order[known:])])
            if earlier.open[:1] == (order[first],):
                return earlier
        return None


def _dealt(seating: Seating, open_chairs: list[int]) -> SittingDown:
    """Ghosts are held one to a team, at the lower tables. What can only go one way is not asked."""
    room = chairs(seating)
    players = live(room[chair] for chair in open_chairs)
    ghosts = [room[chair] for chair in open_chairs if is_ghost(room[chair])]

    def may_be_empty(chair: int) -> bool:
        return chair > across(chair) if across(chair) in open_chairs else not is_ghost(room[across(chair)])

    def preference(chair: int) -> tuple[bool, ...]:
        return may_be_empty(chair), chair != open_chairs[0], chair % SEATS == SEATS - 1

    empty = sorted(open_chairs, key=lambda chair: (preference(chair), chair), reverse=True)[: len(ghosts)]
    for chair in open_chairs:
        room[chair] = ghosts.pop(0) if chair in empty else players.pop(0)
    first = next((n for n, chair in enumerate(open_chairs) if chair not in empty), len(open_chairs))
    to_ask = tuple(open_chairs[first:])
    only_the_low_table = all(chair >= len(room) - SEATS for chair in to_ask)
    return SittingDown(in_fours(room), () if only_the_low_table else to_ask)


def _asking_order(seating: Seating) -> list[int]:
    return [table * SEATS + seat for table in range(1, len(seating)) for seat in _AT_A_TABLE]


def _place(chair: int) -> Place:
    return Place(chair // SEATS + 1, chair % SEATS + 1)


def _is(sitter: Sitter, player: int | None) -> bool:
    return is_ghost(sitter) if player is None else sitter == player
