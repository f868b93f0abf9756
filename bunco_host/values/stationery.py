"""How a night's printouts look."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from bunco_host.rules.checks import LEEWAY, members, one_of, short_text, stored_text, whole_number
from bunco_host.rules.errors import Invalid

MAX_TITLE = 30
MAX_SPARES = 40


class Paper(StrEnum):
    LETTER = "letter"
    A4 = "a4"


class Theme(StrEnum):
    CLASSIC = "classic"
    GARDEN = "garden"
    WINTER = "winter"
    INK_SAVER = "ink_saver"


THEME_NAMES = {
    Theme.CLASSIC: "Confetti",
    Theme.GARDEN: "Garden party",
    Theme.WINTER: "Winter holly",
    Theme.INK_SAVER: "Ink saver",
}


@dataclass(frozen=True)
class Stationery:
    paper: Paper = Paper.LETTER
    theme: Theme = Theme.CLASSIC
    title: str = "Bunco!"
    per_page: int = 4
    spares: int = 0

    @classmethod
    def stored(cls, settings: object) -> "Stationery":
        """A setting that is missing or cannot be printed with takes its default."""
        given, read = settings if isinstance(settings, Mapping) else {}, {}
        for name in given.keys() & _READERS.keys():
            with suppress(Invalid):
                read[name] = _STORED.get(name, _READERS[name])(given[name])
        return cls(**read)

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))

    def changed(self, settings: object) -> "Stationery":
        given = members(settings, "The print settings", _READERS)
        return replace(self, **{name: _READERS[name](value) for name, value in given.items()})


def _per_page(value: object) -> int:
    if value not in (2, 4):
        raise Invalid("Score sheets print 4 to a page, or 2 for large print.", "per_page")
    return 2 if value == 2 else 4


_READERS: dict[str, Callable[[object], Any]] = {
    "paper": lambda value: one_of(Paper, value, "The paper", "paper"),
    "theme": lambda value: one_of(Theme, value, "The theme", "theme"),
    "title": lambda value: short_text(value, "The title", MAX_TITLE, "title") or Stationery.title,
    "per_page": _per_page,
    "spares": lambda value: whole_number(value, "The number of spare sheets", 0, MAX_SPARES, "spares"),
}
_STORED: dict[str, Callable[[object], Any]] = {
    "title": lambda value: stored_text(value, "The title", MAX_TITLE),
    "spares": lambda value: whole_number(value, "The number of spare sheets", 0, LEEWAY * MAX_SPARES),
}
