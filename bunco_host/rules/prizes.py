"""The prizes on offer: what each is for, and what it is worth."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bunco_host.rules.checks import members, one_of, short_text, whole_number
from bunco_host.rules.errors import Invalid
from bunco_host.rules.money import MAX_CENTS

MAX_PRIZES = 30
MAX_WORDS = 60


class Category(StrEnum):
    MOST_BUNCOS = "most_buncos"
    MOST_WINS = "most_wins"
    MOST_LOSSES = "most_losses"
    LAST_BUNCO = "last_bunco"
    MOST_MINIS = "most_minis"
    MOST_WIPEOUTS = "most_wipeouts"
    MOST_POINTS = "most_points"
    FEWEST_POINTS = "fewest_points"
    DRAW = "draw"


TITLES = {
    Category.MOST_BUNCOS: "Most Buncos",
    Category.MOST_WINS: "Most wins",
    Category.MOST_LOSSES: "Most losses",
    Category.LAST_BUNCO: "Last Bunco",
    Category.MOST_MINIS: "Most mini Buncos",
    Category.MOST_WIPEOUTS: "Most wipeouts",
    Category.MOST_POINTS: "Most points",
    Category.FEWEST_POINTS: "Fewest points",
    Category.DRAW: "Lucky draw",
}


@dataclass(frozen=True)
class Prize:
    """Worth at most one of a gift, a fixed sum and a percentage."""

    category: Category
    title: str = ""
    gift: str = ""
    cents: int | None = None
    percent: int | None = None

    def to_json(self) -> dict[str, object]:
        rest = {"title": self.title, "gift": self.gift, "cents": self.cents, "percent": self.percent}
        return {"for": self.category.value} | {k: v for k, v in rest.items() if v not in (None, "")}


DEFAULT_PRIZES = (Prize(Category.MOST_BUNCOS), Prize(Category.MOST_WINS), Prize(Category.MOST_LOSSES))


def read_prizes(value: object) -> tuple[Prize, ...]:
    if not isinstance(value, list | tuple) or len(value) > MAX_PRIZES:
        raise Invalid(f"The prizes must be a list of at most {MAX_PRIZES}.", "prizes")
    prizes = tuple(_read_prize(item, f"prizes-{index}") for index, item in enumerate(value))
    shares = {index: prize.percent for index, prize in enumerate(prizes) if prize.percent}
    if (total := sum(shares.values())) > 100:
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
    if category is Category.DRAW:
        return f"{TITLES[category]} {place}"
    suffix = "th" if 10 < place < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{TITLES[category]}, {place}{suffix} place"


def prize_titles(prizes: Sequence[Prize]) -> list[str]:
    return [
        prize.title or standard_title(prize.category, place)
        for prize, place in zip(prizes, prize_places(prizes), strict=True)
    ]
