"""What is counted by player. A new count is one more entry in `COUNTS`, and needs no column."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from bunco_host.rules.names import counted, plural

Figure = TypeVar("Figure")


class Count(NamedTuple):
    one: str
    heading: str
    button: str

    def of(self, times: int) -> str:
        """“2 Buncos”. We cannot know the plural of a group's own word, so that is “Snake eyes × 2”."""
        return (
            f"{self.one} × {times:,}"
            if self.one == self.heading
            else counted(times, self.one, plural(self.one))
        )


class Rolled(NamedTuple):
    """So many of one count, by one player in one round."""

    round_number: int
    name: str
    times: int


COUNTS = {
    "buncos": Count("Bunco", "Buncos", "Bunco"),
    "minis": Count("mini Bunco", "Minis", "Mini"),
    "wipeouts": Count("wipeout", "Wipeouts", "Wipeout"),
}

MAX_OWN_COUNTS = 3
MAX_COUNT_NAME = 16

#: Programs know these as attributes of a result, a line and totals. Any other count is in their `counts`.
OWN_FIELDS = ("buncos", "minis", "wipeouts")

#: Figures by name, in name order and with no zeros, so that equal counts are equal values.
Counts = tuple[tuple[str, Figure], ...]


def own_count(name: str) -> Count:
    return Count(name, name, name)


def other_counts(tallies: Mapping[str, Figure], zero: Figure) -> Counts[Figure]:
    kept = ((name, figure) for name, figure in tallies.items() if name not in OWN_FIELDS and figure != zero)
    return tuple(sorted(kept, key=lambda count: count[0]))
