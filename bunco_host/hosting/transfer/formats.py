"""What each version of the night and group files can say.

Whatever came after version 1 is written only when it is not at its default. So a night that uses nothing
new has the fingerprint that the first release gave it, and that release can still open its file.
"""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from bunco_host.rules.checks import iso_date, stored_text
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import SETTINGS, HouseRules
from bunco_host.rules.prize_kinds import KINDS
from bunco_host.values.stationery import Stationery, Theme

#: The first version that can have counts beyond Buncos, minis and wipeouts, or any outside a result.
COUNTS_SINCE = 2
#: The first that can have typed totals, other money, buy-ins apart from seats, picks, and draws made again.
BOOKS_SINCE = 2
#: The first that can have a schedule, replies, a kitty, a season's first month, or how to reach people.
BETWEEN_NIGHTS_SINCE = 2
#: The first that can name a theme beyond the first four.
THEMES_SINCE = 2
_FIRST_MOST_PRIZES = 30
NEWEST = max(
    COUNTS_SINCE,
    BOOKS_SINCE,
    BETWEEN_NIGHTS_SINCE,
    THEMES_SINCE,
    *(rule.since for rule in SETTINGS.values()),
    *(kind.since for kind in KINDS.values()),
)

# Released, and so frozen.
_FIRST_RULES = frozenset(
    {
        *(
            "movement",
            "sets",
            "keys",
            "entry",
            "target",
            "bunco_points",
            "mini_points",
            "minutes",
            "wipeouts",
        ),
        *("roll_off", "ghost_buncos", "buy_in", "currency", "one_prize_each", "prizes"),
    }
)
_FIRST_STATIONERY = frozenset({"paper", "theme", "title", "per_page", "spares"})
_FIRST_THEMES = frozenset({Theme.CLASSIC, Theme.GARDEN, Theme.WINTER, Theme.INK_SAVER})


def rules_json(rules: HouseRules) -> dict[str, Any]:
    return _sparse(rules.to_json(), HouseRules().to_json(), _FIRST_RULES)


def stationery_json(stationery: Stationery) -> dict[str, Any]:
    """With no theme if it follows the month. The first release always names one, but can do without."""
    return _sparse(stationery.to_json(), Stationery().to_json(), _FIRST_STATIONERY - {"theme"})


def stationery_as_first_read(stationery: Stationery) -> dict[str, Any]:
    """For a fingerprint, which both releases must agree on. The first takes no theme to mean Confetti."""
    return {"theme": Theme.CLASSIC} | stationery_json(stationery)


def version_for_stationery(stationery: Stationery) -> int:
    return 1 if stationery_as_first_read(stationery)["theme"] in _FIRST_THEMES else THEMES_SINCE


def version_for(rules: HouseRules) -> int:
    """The oldest that can hold them. An older release would play by other rules, so it must refuse."""
    used = [SETTINGS[name].since for name in rules_json(rules)]
    used += [BOOKS_SINCE] if rules.on_paper or len(rules.prizes) > _FIRST_MOST_PRIZES else []
    return max(used + [prize.kind.since for prize in rules.prizes])


def read_rules(value: object) -> HouseRules:
    def damaged(name: str) -> None:
        raise Invalid(f"Its rule “{name}” cannot be read.")

    return HouseRules.stored(parts(value, "The rules"), damaged)


def read_text(value: object, label: str, limit: int) -> str:
    """As it was saved. Tidying it would change the fingerprint."""
    if not (text := stored_text(value, label, limit)).strip():
        raise Invalid(f"{label} is blank.")
    return text


def read_date(value: object) -> dt.date:
    # Nearer the calendar's ends, the next night's date could not be worked out.
    if not 1000 <= (date := iso_date(value)).year <= 9000:
        raise Invalid("The date’s year cannot be right.")
    return date


def parts(value: object, label: str) -> Mapping[str, object]:
    """An object's members. Any that this version does not know are passed over."""
    if not isinstance(value, Mapping):
        raise Invalid(f"{label} must be an object.")
    return value


def _sparse(given: Mapping[str, Any], defaults: Mapping[str, Any], always: frozenset[str]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name in always or value != defaults[name]}
