"""Whom a paper names, and what has become of them since."""

from collections.abc import Iterator, Sequence

from bunco_host.rules.room import Seating, places
from bunco_host.rules.roster import Presence, Roster
from bunco_host.values.papers import Change, Named


def people(roster: Roster, seating: Seating) -> list[Named]:
    """Everyone but the no-shows, in the order in which they joined the list."""
    seats = places(seating)
    return [
        Named(player.id, player.name, *seats.get(player.id, ()))
        for player in roster.players.values()
        if player.presence is not Presence.NO_SHOW or player.id in seats
    ]


class Guests:
    """Those on a paper, beside those of the night. A name that is on both is one person, whatever her id."""

    def __init__(self, printed: Sequence[Named], roster: Roster, seating: Seating) -> None:
        now, by_name = people(roster, seating), {person.name: person for person in printed}
        names = {person.name for person in now}
        by_id = {person.id: person for person in printed if person.name not in names}
        pairs = [(by_name.get(person.name) or by_id.get(person.id), person) for person in now]
        self._printed, self._here = printed, set(roster.here)
        self._known = [(was, person) for was, person in pairs if was]
        self._new = [person for was, person in pairs if not was]

    def joined(self) -> Iterator[Change]:
        return (Change("joined", None, person.name) for person in self._new if person.id in self._here)

    def without_sheets(self, unnamed_sheets: int) -> Iterator[Change]:
        """The unnamed sheets went to the first who came, and one who has left again has used hers."""
        for person in self._new[unnamed_sheets:]:
            if person.id in self._here:
                yield Change("joined", None, person.name, spoils=False, player=person.id)

    def gone(self) -> Iterator[Change]:
        staying = {was for was, person in self._known if person.id in self._here}
        return (Change("gone", None, was.name) for was in self._printed if was.table and was not in staying)

    def respelled(self) -> Iterator[Change]:
        return (Change("respelled", was.name, now.name) for was, now in self._known if was.name != now.name)

    def moved(self) -> Iterator[Change]:
        for was, now in self._known:
            if now.table and (was.table, was.seat) != (now.table, now.seat):
                yield Change("moved", (was.table, was.seat), (now.name, now.table, now.seat))

    def changed_table(self) -> Iterator[Change]:
        """For a paper that gives tables and no seats."""
        return (move for move in self.moved() if move.then[0] not in (0, move.now[1]))
