"""What a prize can be for, and how each kind is won."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from bunco_host.rules.counts import COUNTS, own_count
from bunco_host.rules.names import counted

if TYPE_CHECKING:
    from bunco_host.rules.house_rules import HouseRules
    from bunco_host.rules.tally import Totals


class Need(NamedTuple):
    """What the house rules must allow for a prize to be won, and the words that follow “needs”."""

    met: Callable[["HouseRules"], bool]
    words: str


POINTS = Need(
    lambda rules: rules.enters_points,
    "points, but only the winners are being entered. Enter points, or choose another prize.",
)
WIPEOUTS = Need(lambda rules: rules.wipeouts, "wipeouts turned on in the house rules.")


@dataclass(frozen=True, kw_only=True)
class PrizeKind:
    title: str
    #: From her totals and the number of rounds played; None if she cannot win. Luck and the host need none.
    score: Callable[["Totals", int], int | None] | None
    #: Why the winner won, from her score.
    reason: Callable[[int], str]
    lowest_wins: bool = False
    needs: Need | None = None
    #: The count that the round screen must ask for.
    tally: str | None = None
    #: Whether the screens show who holds the traveling die.
    travels: bool = False
    #: Whether the host names its winners.
    picked: bool = False
    #: Whether it depends on when something was rolled, which a sheet's totals do not say.
    by_round: bool = False
    #: For a prize that names a count of the group's own: the kind that it is for that name.
    for_count: Callable[[str], "PrizeKind"] | None = None
    #: The first version of the night file that can hold it.
    since: int

    def __post_init__(self) -> None:
        if self.tally is not None and self.tally not in COUNTS:
            raise ValueError(f"{self.title} depends on {self.tally!r}, which is not in COUNTS")

    @property
    def by_points(self) -> bool:
        return self.needs is POINTS

    @property
    def drawn(self) -> bool:
        return self.score is None and not self.picked


def _most(total: str, one: str, several: str = "", *, needs: Need | None = None, since: int) -> PrizeKind:
    """For the highest of one total. A “most” of zero wins nothing."""
    return PrizeKind(
        title=f"Most {several or one + 's'}",
        score=lambda totals, _: totals.tally(total) or None,
        reason=lambda score: counted(score, one, several),
        needs=needs,
        tally=None if total in ("wins", "losses", "points") else total,
        since=since,
    )


def _rolled(title: str, count: str, last: bool) -> PrizeKind:
    return PrizeKind(
        title=title,
        score=lambda totals, _: totals.span(count)[last],
        reason=lambda score: f"Rolled in round {score}",
        lowest_wins=not last,
        tally=count if count in COUNTS else None,
        by_round=True,
        since=2,
    )


def _most_of(count: str) -> PrizeKind:
    return PrizeKind(
        title=f"Most {count}",
        score=lambda totals, _: totals.tally(count) or None,
        reason=own_count(count).of,
        since=2,
    )


def _own(for_count: Callable[[str], PrizeKind]) -> PrizeKind:
    return replace(for_count("of our own count"), for_count=lru_cache(64)(for_count))


def _off_even(totals: "Totals", rounds: int) -> int | None:
    """One win and one loss before going home is no feat."""
    return abs(totals.wins - totals.losses) if 2 * totals.played > rounds else None


class Category(StrEnum):
    """What a prize can be for: its name in the API and in files, then everything about it."""

    kind: PrizeKind

    def __new__(cls, value: str, kind: PrizeKind | None = None) -> Self:
        # The default is only there so that `Category("draw")` passes the type checker.
        if kind is None:
            raise TypeError(f"{value} needs a PrizeKind")
        member = str.__new__(cls, value)
        member._value_, member.kind = value, kind
        return member

    MOST_BUNCOS = "most_buncos", _most("buncos", "Bunco", since=1)
    MOST_WINS = "most_wins", _most("wins", "win", since=1)
    MOST_LOSSES = "most_losses", _most("losses", "loss", "losses", since=1)
    LAST_BUNCO = (
        "last_bunco",
        PrizeKind(
            title="Last Bunco",
            score=lambda totals, _: totals.last_bunco or None,
            reason=lambda score: f"Rolled in round {score}",
            tally="buncos",
            travels=True,
            by_round=True,
            since=1,
        ),
    )
    MOST_MINIS = "most_minis", _most("minis", "mini Bunco", since=1)
    MOST_WIPEOUTS = "most_wipeouts", _most("wipeouts", "wipeout", needs=WIPEOUTS, since=1)
    MOST_POINTS = "most_points", _most("points", "point", needs=POINTS, since=1)
    FEWEST_POINTS = (
        "fewest_points",
        PrizeKind(
            title="Fewest points",
            score=lambda totals, rounds: (
                totals.points if totals.played == rounds and not totals.points_missing else None
            ),
            reason=lambda score: counted(score, "point"),
            lowest_wins=True,
            needs=POINTS,
            since=1,
        ),
    )
    DRAW = (
        "draw",
        PrizeKind(
            title="Lucky draw", score=None, reason=lambda _: "Drawn from those who won nothing else", since=1
        ),
    )
    FIRST_BUNCO = "first_bunco", _rolled("First Bunco", "buncos", last=False)
    EVEN_RECORD = (
        "even_record",
        PrizeKind(
            title="The 50/50",
            score=_off_even,
            reason=lambda off: (
                f"Nearest to even: wins and losses {off} apart" if off else "As many wins as losses"
            ),
            lowest_wins=True,
            since=2,
        ),
    )
    HOST_PICKS = (
        "host_picks",
        PrizeKind(title="Host’s pick", score=None, reason=lambda _: "", picked=True, since=2),
    )
    MOST = "most", _own(_most_of)
    FIRST = "first", _own(lambda count: _rolled(f"First {count}", count, last=False))
    LAST = "last", _own(lambda count: _rolled(f"Last {count}", count, last=True))


KINDS: Mapping[Category, PrizeKind] = {category: category.kind for category in Category}
TITLES = {category: kind.title for category, kind in KINDS.items()}
