"""The room: tables, seats and who is in them.

A table has four seats, 1 to 4 clockwise, held here at indexes 0 to 3. Partners sit across, so
indexes 0 and 2 are team 0. Table 1 is the head table and the last is the low table. A *sitter* is a
player's id or a ghost; a *seating* is every table's seats, head table first.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

SEATS = 4
TEAMS = (0, 1)
HEAD = 1


@dataclass(frozen=True)
class Ghost:
    """Fills an empty seat. The number lets one ghost be followed round the room, and named."""

    number: int


Sitter = int | Ghost
Seats = tuple[Sitter, ...]
Seating = tuple[Seats, ...]


class Place(NamedTuple):
    """A table's number and a seat's, both counted from 1."""

    table: int
    seat: int


def tables_for(head_count: int) -> int:
    return -(-head_count // SEATS)


def ghosts_for(head_count: int) -> int:
    return -head_count % SEATS


def team(seats: Seats, number: int) -> Seats:
    return seats[number::2]


def across(index: int) -> int:
    """The partner's index, among one table's seats or the whole room's laid end to end."""
    return index ^ 2


def is_ghost(sitter: Sitter) -> bool:
    return isinstance(sitter, Ghost)


def live(sitters: Iterable[Sitter]) -> list[int]:
    return [sitter for sitter in sitters if isinstance(sitter, int)]


def has_ghost_team(seats: Seats) -> bool:
    return any(not live(team(seats, number)) for number in TEAMS)


def chairs(seating: Seating) -> list[Sitter]:
    """Every seat in the room, laid end to end."""
    return [sitter for seats in seating for sitter in seats]


def in_fours(sitters: Sequence[Sitter]) -> Seating:
    return tuple(tuple(sitters[start : start + SEATS]) for start in range(0, len(sitters), SEATS))


def places(seating: Seating) -> dict[Sitter, Place]:
    return {
        sitter: Place(table, seat)
        for table, seats in enumerate(seating, 1)
        for seat, sitter in enumerate(seats, 1)
    }


def new_ghosts(sitters: Collection[Sitter] = ()) -> Iterator[Ghost]:
    """Ghosts who are not yet among these sitters."""
    taken = set(sitters)
    return (Ghost(number) for number in count(1) if Ghost(number) not in taken)


def table_word(number: int, table_count: int) -> str:
    """“head”, “middle”, “low” or “table 4”, as in “up from low”."""
    if number == HEAD:
        return "head"
    if number == table_count:
        return "low"
    return "middle" if (number, table_count) == (2, 3) else f"table {number}"


def table_name(number: int, table_count: int) -> str:
    word = table_word(number, table_count)
    return (word if word.startswith("table") else f"{word} table").capitalize()


def the_table(number: int, table_count: int) -> str:
    """The name within a sentence: “the low table”, “table 4”."""
    name = table_name(number, table_count).lower()
    return name if name.startswith("table") else f"the {name}"


def sitter_code(sitter: Sitter) -> int:
    """One number for JSON and forms: a player's id, or minus a ghost's number."""
    return -sitter.number if isinstance(sitter, Ghost) else sitter


def from_code(code: int) -> Sitter:
    return Ghost(-code) if code < 0 else code


def to_codes(seating: Seating) -> list[int]:
    return [sitter_code(sitter) for sitter in chairs(seating)]


def from_codes(codes: Sequence[int]) -> Seating:
    return in_fours([from_code(code) for code in codes])
