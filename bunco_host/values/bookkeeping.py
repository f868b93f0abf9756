"""What the host has told us about a night, beyond its players and rounds."""

from collections.abc import Mapping
from dataclasses import dataclass

from bunco_host.rules.checks import LEEWAY, stored_text, whole_number, yes_or_no
from bunco_host.rules.counts import MAX_COUNT_NAME, Counts
from bunco_host.rules.errors import Invalid
from bunco_host.rules.jar import MAX_LINES, MoneyLine, read_line
from bunco_host.rules.typed_totals import MAX_TYPED


@dataclass(frozen=True)
class Bookkeeping:
    #: How many rounds the paper sheets cover, if she has said.
    rounds: int | None = None
    lines: tuple[MoneyLine, ...] = ()
    #: For each count that was taken up in mid-night, how many rounds had gone by without it.
    missed: Counts[int] = ()
    #: For an earlier night of which there is only a record: nothing is worked out from its figures.
    as_recorded: bool = False

    def to_json(self) -> dict[str, object]:
        lines = [line._asdict() for line in self.lines]
        parts = {"rounds": self.rounds, "lines": lines, "missed": dict(self.missed)}
        parts |= {"as_recorded": self.as_recorded}
        return {name: part for name, part in parts.items() if part}

    @classmethod
    def stored(cls, given: object) -> "Bookkeeping":
        """Raises `Invalid` if it cannot be read."""
        if not isinstance(given, Mapping):
            raise Invalid("The night’s bookkeeping must be an object.")
        rounds, lines, missed = given.get("rounds"), given.get("lines", []), given.get("missed", {})
        if not (isinstance(lines, list) and len(lines) <= MAX_LINES * LEEWAY):
            raise Invalid("The money lines cannot be read.")
        return cls(
            None if rounds is None else whole_number(rounds, "The rounds played", 1, MAX_TYPED),
            tuple(map(_line, lines)),
            stored_figures(missed, "The rounds that a count missed", MAX_TYPED),
            yes_or_no(given.get("as_recorded", False), "“as_recorded”"),
        )


def _line(given: object) -> MoneyLine:
    if not isinstance(given, Mapping):
        raise Invalid("A money line cannot be read.")
    return read_line(given.get("key"), given.get("label"), given.get("cents"), given.get("pot", False))


def stored_figures(given: object, label: str, most: int) -> Counts[int]:
    if not isinstance(given, Mapping) or len(given) > LEEWAY * LEEWAY:
        raise Invalid(f"{label} cannot be read.")
    figures = (
        (stored_text(name, label, MAX_COUNT_NAME), whole_number(n, label, 0, most))
        for name, n in given.items()
    )
    return tuple(sorted(figures))
