"""The prizes on offer: what each is worth, what it is called, and reading a list of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bunco_host.rules.checks import LEEWAY, members, one_of, same_json, short_text, stored_text, whole_number
from bunco_host.rules.counts import MAX_COUNT_NAME
from bunco_host.rules.errors import Invalid
from bunco_host.rules.money import MAX_CENTS
from bunco_host.rules.names import plural
from bunco_host.rules.prize_kinds import TITLES as TITLES
from bunco_host.rules.prize_kinds import Category as Category
from bunco_host.rules.prize_kinds import PrizeKind

MAX_PRIZES = 200
MAX_WORDS = 60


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
