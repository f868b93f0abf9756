"""The prizes on offer: what each is for, and what it is worth."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Self

from bunco_host.rules.checks import LEEWAY, members, one_of, same_json, short_text, stored_text, whole_number
from bunco_host.rules.counts import COUNTS
from bunco_host.rules.errors import Invalid
from bunco_host.rules.money import MAX_CENTS
from bunco_host.rules.names import counted

if TYPE_CHECKING:
    from bunco_host.rules.house_rules import HouseRules
    from bunco_host.rules.tally import Totals

MAX_PRIZES = 30
MAX_WORDS = 60


class Need(NamedTuple):
    """What the house rules must allow for a prize to be won, and the words that follow “needs”."""

    met: Callable[["HouseRules"], bool]
    words: str


POINTS = Need(
    lambda rules: rules.enters_points,
    "points, but only the winners are being entered. Enter points, or choose another prize.",
)
WIPEOUTS = Need(lambda rules: rules.wipeouts, "wipeouts switched on in the house rules.")


@dataclass(frozen=True, kw_only=True)
class PrizeKind:
    title: str
    #: From her totals and the number of rounds played; None if she cannot win. A drawn prize has no score.
    score: Callable[["Totals", int], int | None] | None
    #: Why the winner won, from her score.
    reason: Callable[[int], str]
    lowest_wins: bool = False
    needs: Need | None = None
    #: The count that the round screen must ask for.
    tally: str | None = None
    #: Whether the screens show who holds the traveling die.
    travels: bool = False
    #: The first version of the night file that can hold it.
    since: int

    def __post_init__(self) -> None:
        if self.tally is not None and self.tally not in COUNTS:
            raise ValueError(f"{self.title} depends on {self.tally!r}, which is not in COUNTS")

    @property
    def drawn(self) -> bool:
        return self.score is None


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

    @property
    def kind(self) -> PrizeKind:
        return self.category.kind

    def to_json(self) -> dict[str, object]:
        rest = {"title": self.title, "gift": self.gift, "cents": self.cents, "percent": self.percent}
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
    given = members(value, "A prize", ("for", "title", "gift", "cents", "percent"))
    given = {name: member for name, member in given.items() if member not in (None, "")}
    worth = f"{field}-worth"
    if len(given.keys() & {"gift", "cents", "percent"}) > 1:
        raise Invalid("A prize is a gift, a fixed sum or a percentage: give only one.", worth)
    cents, percent = given.get("cents"), given.get("percent")
    return Prize(
        one_of(Category, given.get("for"), "What a prize is for", f"{field}-category"),
        short_text(given.get("title", ""), "A prize’s title", MAX_WORDS, f"{field}-title"),
        short_text(given.get("gift", ""), "A gift", MAX_WORDS, worth),
        None if cents is None else whole_number(cents, "A prize in cents", 0, MAX_CENTS, worth),
        None if percent is None else whole_number(percent, "A percentage", 0, 100, worth),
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
    return Prize(
        one_of(Category, given.get("for"), "What a prize is for"),
        stored_text(given.get("title", ""), "A prize’s title", MAX_WORDS),
        stored_text(given.get("gift", ""), "A gift", MAX_WORDS),
        None if cents is None else whole_number(cents, "A prize in cents", 0, MAX_CENTS * LEEWAY),
        None if percent is None else whole_number(percent, "A percentage", 0, 100 * LEEWAY),
    )


def prize_places(prizes: Sequence[Prize]) -> list[int]:
    """1 for the first listing of a category, 2 for the next, and so on."""
    seen: Counter[Category] = Counter()
    result = []
    for prize in prizes:
        seen[prize.category] += 1
        result.append(seen[prize.category])
    return result


def standard_title(category: Category, place: int) -> str:
    if place == 1:
        return TITLES[category]
    if KINDS[category].drawn:
        return f"{TITLES[category]} {place}"
    suffix = "th" if 10 < place < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{TITLES[category]}, {place}{suffix} place"


def prize_titles(prizes: Sequence[Prize]) -> list[str]:
    return [
        prize.title or standard_title(prize.category, place)
        for prize, place in zip(prizes, prize_places(prizes), strict=True)
    ]
