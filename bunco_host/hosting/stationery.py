"""How a night's printouts look."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from bunco_host.rules.checks import members, one_of, short_text, whole_number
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


@dataclass(frozen=True)
class Stationery:
    paper: Paper = Paper.LETTER
    theme: Theme = Theme.CLASSIC
    title: str = "Bunco!"
    per_page: int = 4
    spares: int = 0

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))

    def changed(self, settings: object) -> "Stationery":
        given = self.to_json() | dict(members(settings, "The print settings", vars(self)))
        if given["per_page"] not in (2, 4):
            raise Invalid("Score sheets print 4 to a page, or 2 for large print.", "per_page")
        return replace(
            self,
            paper=one_of(Paper, given["paper"], "The paper", "paper"),
            theme=one_of(Theme, given["theme"], "The theme", "theme"),
            title=short_text(given["title"], "The title", MAX_TITLE, "title") or Stationery.title,
            per_page=int(given["per_page"]),
            spares=whole_number(given["spares"], "The number of spare sheets", 0, MAX_SPARES, "spares"),
        )
