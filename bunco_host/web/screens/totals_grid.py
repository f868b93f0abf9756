"""What the grid of typed totals shows. The page is drawn from it, and its script is sent the same."""

from typing import Any, NamedTuple

from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules.typed_totals import Doubt, headings, most_typed

#: The longest word that fits over a column.
_HEADING_LETTERS = 9


class Column(NamedTuple):
    name: str
    heading: str
    digits: int


def columns(book: Scorebook) -> list[Column]:
    """With any that is no longer asked for but has figures, so that those can be cleared."""
    wanted = book.typed.in_use
    return [
        Column(name, heading, len(str(most_typed(name))))
        for name, heading in headings(book.night.rules).items()
        if name in wanted
    ]


def layout(shown: list[Column]) -> str:
    """The most columns that each of the stylesheet's layouts holds."""
    if len(shown) > 5 or any(len(column.heading) > _HEADING_LETTERS for column in shown):
        return "many"
    return "three" if len(shown) == 3 else "five"


def grid(book: Scorebook) -> dict[str, Any]:
    typed, names = book.typed, [column.name for column in columns(book)]
    awaited = {*typed.missing, *typed.left_with_no_sheet} if typed.beyond_the_counted else set()
    doubts: dict[int | None, list[Doubt]] = {}
    for doubt in typed.doubts:
        doubts.setdefault(doubt.player, []).append(doubt)
    rows = {
        str(player): {
            "typed": [typed.figures.get(player, {}).get(name) for name in names],
            "standing": [_standing(book, player, name) for name in names],
            "rounds": typed.rounds_for(player) if typed.rounds_known(player) else None,
            "awaited": player in awaited,
            "brief": doubts[player][0].brief if player in doubts else "",
            "doubt": doubts[player][0].sentence if player in doubts else "",
        }
        for player in book.totals
    }
    return {
        "rows": rows,
        "rounds": {
            "typed": [typed.rounds_told],
            "standing": [None if typed.rounds_unknown else typed.rounds],
        },
        "doubt": " ".join(doubt.sentence for doubt in doubts.get(None, ())),
    }


def _standing(book: Scorebook, player: int, name: str) -> int | None:
    """What was counted, which stands while the box is empty."""
    counted = book.typed.counted[player]
    return counted.tally(name) if counted.played or counted.tally(name) else None


def worked_out(row: dict[str, Any], index: int) -> int | None:
    """What an empty box shows. Losses, the second column, follow from the wins if her rounds are known."""
    wins, rounds = row["typed"][0], row["rounds"]
    follows = index == 1 and None not in (wins, rounds)
    figure: int | None = max(rounds - wins, 0) if follows else row["standing"][index]
    return figure
