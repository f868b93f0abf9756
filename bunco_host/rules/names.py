"""Guests' names: what is allowed, when two are the same, and their order."""

import unicodedata
from collections.abc import Iterable, Sequence

from bunco_host.rules.checks import short_text
from bunco_host.rules.errors import Invalid

MIN_PLAYERS = 2
MAX_PLAYERS = 1000
MAX_NAME = 60


def guest_name(value: object, field: str = "name") -> str:
    name = short_text(value, "A name", MAX_NAME, field)
    if not name:
        raise Invalid("A name cannot be blank.", field)
    return name


def guest_list(values: object) -> list[str]:
    if not isinstance(values, list | tuple):
        raise Invalid("The players must be a list of names.", "players")
    check_head_count(len(values))
    names = [guest_name(value, "players") for value in values]
    if twice := repeated(names):
        who = listed([f"“{name}”" for name in twice[:5]])
        verb = "is" if len(twice) == 1 else "are"
        raise Invalid(
            f"{who} {verb} on the list more than once. Add an initial to tell them apart, or remove one.",
            "players",
        )
    return names


def check_head_count(count: int) -> None:
    if count < MIN_PLAYERS:
        raise Invalid(f"Bunco needs at least {MIN_PLAYERS} players. Give one name on each line.", "players")
    if count > MAX_PLAYERS:
        raise Invalid(f"A night can have at most {MAX_PLAYERS:,} players, and this is {count:,}.", "players")


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def repeated(names: Iterable[str]) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(name.casefold(), []).append(name)
    return [same[0] for same in spellings.values() if len(same) > 1]


def name_order(name: str) -> tuple[str, str]:
    """A sort key that files Élise under E."""
    return unaccented(name), name


def unaccented(text: str) -> str:
    """In lower case too."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def first_names(names: Sequence[str]) -> list[str]:
    """For a small button. The whole names, if first names would not tell these people apart."""
    firsts = [name.partition(" ")[0] for name in names]
    return list(names) if repeated(firsts) else firsts


def listed(words: Sequence[str]) -> str:
    """“Bev”, “Bev and Dee”, “Bev, Dee and Noor”."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, one: str, many: str = "") -> str:
    """“1 ghost”, “2 ghosts”."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
