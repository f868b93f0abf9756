"""A night from before the app, as a host's own spreadsheet records it."""

import datetime as dt
from typing import NamedTuple

MAX_PAST_NIGHTS = 300
#: In one spreadsheet. Each can then have a prize of her own for what she won.
MAX_PEOPLE = 200


class PastScore(NamedTuple):
    """None where the spreadsheet does not say."""

    name: str
    wins: int | None = None
    losses: int | None = None
    buncos: int | None = None
    cents: int | None = None

    @property
    def figures(self) -> tuple[tuple[str, int], ...]:
        """As a player's typed totals are kept."""
        given = {"buncos": self.buncos, "losses": self.losses, "wins": self.wins}
        return tuple((name, figure) for name, figure in given.items() if figure is not None)


class PastNight(NamedTuple):
    date: dt.date
    scores: tuple[PastScore, ...]
