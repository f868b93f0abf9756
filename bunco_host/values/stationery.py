"""How a night's printouts look."""

import datetime as dt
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
    #: No choice made: whichever belongs to the night's month.
    MONTHLY = "monthly"
    SNOW = "snow"
    VALENTINE = "valentine"
    SHAMROCK = "shamrock"
    SHOWERS = "showers"
    GARDEN = "garden"
    PICNIC = "picnic"
    JULY_FOURTH = "july_fourth"
    BEACH = "beach"
    APPLES = "apples"
    HALLOWEEN = "halloween"
    THANKSGIVING = "thanksgiving"
    WINTER = "winter"
    CLASSIC = "classic"
    INK_SAVER = "ink_saver"


_MONTHS = {
    Theme.SNOW: "Snow day",
    Theme.VALENTINE: "Valentines",
    Theme.SHAMROCK: "Shamrocks",
    Theme.SHOWERS: "April showers",
    Theme.GARDEN: "Garden party",
    Theme.PICNIC: "Summer picnic",
    Theme.JULY_FOURTH: "Fourth of July",
    Theme.BEACH: "Beach day",
    Theme.APPLES: "Apple harvest",
    Theme.HALLOWEEN: "Halloween",
    Theme.THANKSGIVING: "Thanksgiving",
    Theme.WINTER: "Winter holly",
}
#: From January on.
MONTH_THEMES = tuple(_MONTHS)
THEME_NAMES = {
    Theme.MONTHLY: "Match the month",
    **_MONTHS,
    Theme.CLASSIC: "Confetti",
    Theme.INK_SAVER: "Ink saver",
}
_ALL_YEAR = (Theme.CLASSIC, Theme.GARDEN, Theme.INK_SAVER)


@dataclass(frozen=True)
class Stationery:
    paper: Paper = Paper.LETTER
    theme: Theme = Theme.MONTHLY
    #: Left like this, it gives way to the event's name or the group's.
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

    @property
    def own_title(self) -> str:
        return "" if self.title == Stationery.title else self.title

    def theme_on(self, date: dt.date) -> Theme:
        return MONTH_THEMES[date.month - 1] if self.theme is Theme.MONTHLY else self.theme

    def for_later_nights(self) -> "Stationery":
        """A title, or a holiday's theme, was chosen for one night."""
        return replace(
            self, title=Stationery.title, theme=self.theme if self.theme in _ALL_YEAR else Theme.MONTHLY
        )

    def after(self, latest: "Stationery") -> "Stationery":
        """The paper and the saving of ink are about the printer, so they carry on from the latest night."""
        saving = self.theme is Theme.MONTHLY and latest.theme is Theme.INK_SAVER
        return replace(self, paper=latest.paper, theme=latest.theme if saving else self.theme)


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
