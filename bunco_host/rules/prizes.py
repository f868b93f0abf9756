"""The prizes on offer: what each is for, and what it is worth."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Self

from bunco_host.rules.checks import LEEWAY, members, one_of, same_json, short_text, stored_text, whole_number
from bunco_host.rules.counts import COUNTS, MAX_COUNT_NAME, own_count
from bunco_host.rules.errors import Invalid
from bunco_host.rules.money import MAX_CENTS
from bunco_host.rules.names import counted, plural

if TYPE_CHECKING:
    from bunco_host.rules.house_rules import HouseRules
    from bunco_host.rules.tally import Totals

MAX_PRIZES = 200
MAX_WORDS = 60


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


@dataclass(frozen=True)
class Prize:
    """Worth at most one of a gift, a fixed sum and a percentage."""

    category: Category
    title: str = ""
    gift: str = ""
    cents: int | None = None
    percent: int | None = None
    #: Which of the group's own counts it is for.
    count: str = ""

    @property
    def kind(self) -> PrizeKind:
        kind = self.category.kind
        return kind.for_count(self.count) if kind.for_count else kind

    @property
    def contest(self) -> str:
        """The same for prizes that are places in one ranking."""
        return f"{self.category}:{self.count}" if self.count else self.category

    def to_json(self) -> dict[str, object]:
        rest = {"title": self.title, "gift": self.gift, "cents": self.cents, "percent": self.percent}
        rest["count"] = self.count
        return {"for": self.category.value} | {k: v for k, v in rest.items() if v not in (None, "")}


DEFAULT_PRIZES = (Prize(Category.MOST_BUNCOS), Prize(Category.MOST_WINS), Prize(Category.MOST_LOSSES))


def read_prizes(value: object, current: Sequence[Prize] = ()) -> tuple[Prize, ...]:
    """Whatever is carried over from the `current` prizes is not judged again."""
    if not isinstance(value, list | tuple) or len(value) > max(MAX_PRIZES, len(current)):
        raise Invalid(f"The prizes must be a list of at most {MAX_PRIZES}.", "prizes")
    held = [(prize.to_json(), prize) for prize in current]
    prizes = tuple(
        next((prize for json, prize in held if same_json(item, json)), None)
        or _read_prize(item, f"prizes-{index}")
        for index, item in enumerate(value)
    )
    shares = {index: prize.percent for index, prize in enumerate(prizes) if prize.percent}
    if (total := sum(shares.values())) > max(100, sum(prize.percent or 0 for prize in current)):
        raise Invalid(
            f"The percentages add up to {total}%. Bring them down to 100% or less.",
            f"prizes-{max(shares)}-worth",
        )
    return prizes


def _read_prize(value: object, field: str) -> Prize:
    given = members(value, "A prize", ("for", "title", "gift", "cents", "percent", "count"))
    given = {name: member for name, member in given.items() if member not in (None, "")}
    worth = f"{field}-worth"
    if len(given.keys() & {"gift", "cents", "percent"}) > 1:
        raise Invalid("A prize is a gift, a fixed amount or a percentage: give only one.", worth)
    cents, percent = given.get("cents"), given.get("percent")
    category = one_of(Category, given.get("for"), "What a prize is for", f"{field}-category")
    if ("count" in given) != bool(category.kind.for_count):
        raise Invalid(
            "A prize for most, first or last names a “count”, and no other does.", f"{field}-category"
        )
    return Prize(
        category,
        short_text(given.get("title", ""), "A prize’s title", MAX_WORDS, f"{field}-title"),
        short_text(given.get("gift", ""), "A gift", MAX_WORDS, worth),
        None if cents is None else whole_number(cents, "A prize in cents", 0, MAX_CENTS, worth),
        None if percent is None else whole_number(percent, "A percentage", 0, 100, worth),
        short_text(given.get("count", ""), "A count’s name", MAX_COUNT_NAME, f"{field}-category"),
    )


def stored_prizes(items: Sequence[object]) -> tuple[Prize, ...]:
    """Those that can still be played for, whatever today's limits are."""
    prizes = []
    for item in items[: MAX_PRIZES * LEEWAY]:
        with suppress(Invalid):
            prizes.append(_stored_prize(item))
    return tuple(prizes)


def _stored_prize(value: object) -> Prize:
    if not isinstance(value, Mapping):
        raise Invalid("A prize cannot be read.")
    given = {name: member for name, member in value.items() if member not in (None, "")}
    cents, percent = given.get("cents"), given.get("percent")
    category = one_of(Category, given.get("for"), "What a prize is for")
    return Prize(
        category,
        stored_text(given.get("title", ""), "A prize’s title", MAX_WORDS),
        stored_text(given.get("gift", ""), "A gift", MAX_WORDS),
        None if cents is None else whole_number(cents, "A prize in cents", 0, MAX_CENTS * LEEWAY),
        None if percent is None else whole_number(percent, "A percentage", 0, 100 * LEEWAY),
        stored_text(given.get("count"), "A count’s name", MAX_COUNT_NAME) if category.kind.for_count else "",
    )


def prize_places(prizes: Sequence[Prize]) -> list[int]:
    """1 for the first listing of a category, 2 for the next, and so on."""
    seen: Counter[str] = Counter()
    result = []
    for prize in prizes:
        seen[prize.contest] += 1
        result.append(seen[prize.contest])
    return result


def ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def standard_title(category: Category, place: int) -> str:
    return _placed(category.kind.title, category.kind, place)


def _placed(title: str, kind: PrizeKind, place: int) -> str:
    if place == 1:
        return title
    return f"{title}, {ordinal(place)} place" if kind.score else f"{title} {place}"


def kind_title(prize: Prize, mini: str = "") -> str:
    """`mini` is the group's own word for a mini Bunco."""
    return f"Most {plural(mini)}" if mini and prize.kind.tally == "minis" else prize.kind.title


def prize_titles(prizes: Sequence[Prize], mini: str = "") -> list[str]:
    return [
        prize.title or _placed(kind_title(prize, mini), prize.kind, place)
        for prize, place in zip(prizes, prize_places(prizes), strict=True)
    ]
