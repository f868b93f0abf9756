"""Guests' names: what is allowed, when two are the same, and their order."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from bunco_host.rules.checks import short_text
from bunco_host.rules.errors import Invalid

MIN_PLAYERS = 2
MAX_PLAYERS = 1000
MAX_NAME = 60
#: As many names as anyone would read within a sentence.
MOST_LISTED = 4

# A tablet curls an apostrophe that a laptop leaves straight.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2019\u2018\u02bc`\xb4\u2032", "'") | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)
# Unicode does not count a stroke as an accent, and has no plain spelling for these other letters.
_PLAIN_LETTERS = str.maketrans(
    dict(zip("łøđðħŧƀɨʉǥƶıŋəɛɔɓɗƙ", "loddhtbiugzineeobdk", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
# Hawaiian and Arabic names may begin with one of these, and are filed under the next letter.
_UNFILED = "'\u2018\u2019\u02bb\u02bc\u02be\u02bf"
#: How much two spellings must have in common to be of one name, and the most that are compared.
_ALIKE, _MOST_COMPARED = 0.7, 50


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
    return name_key(one) == name_key(other)


def name_key(name: str) -> str:
    """Equal for names that a guest could not tell apart on her sheet."""
    return name.casefold().translate(_LOOK_ALIKES)


def respellings(gone: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Which of the names that are gone live on in a new spelling, such as “Ann” in “Anne” or “Ann B.”"""

    def likeness(one: str, other: str) -> float:
        one, other = unaccented(name_key(one)), unaccented(name_key(other))
        # Only the words that differ can tell: Mary Johnson is not Kathy Johnson.
        shared = set(one.split()).intersection(other.split())
        rests = (" ".join(word for word in name.split() if word not in shared) for name in (one, other))
        shorter, longer = sorted(rests, key=len)
        spelled_out = bool(shared) and longer.startswith(shorter.rstrip("."))
        if spelled_out or SequenceMatcher(None, shorter, longer).ratio() >= _ALIKE:
            return max(SequenceMatcher(None, one, other).ratio(), _ALIKE)
        return 0

    pairs = [(likeness(a, b), a, b) for a in gone[:_MOST_COMPARED] for b in new[:_MOST_COMPARED]]
    found: dict[str, str] = {}
    for alike, old, spelling in sorted(pairs, key=lambda pair: -pair[0]):
        if alike >= _ALIKE and old not in found and spelling not in found.values():
            found[old] = spelling
    return found


def repeated(names: Iterable[str]) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(name_key(name), []).append(name)
    return [same[0] for same in spellings.values() if len(same) > 1]


def name_order(name: str) -> tuple[str, str]:
    """A sort key that files Élise under E, and Łucja under L."""
    return unaccented(name).lstrip(_UNFILED), name


def unaccented(text: str) -> str:
    """In lower case too."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(
        _PLAIN_LETTERS
    )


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


def listed_or_counted(words: Sequence[str], one: str, most: int = MOST_LISTED) -> str:
    """“Bev and Dee”, or “9 players” if there are more than `most`."""
    return listed(words) if len(words) <= most else counted(len(words), one)


def plural(word: str) -> str:
    """As English most often makes it."""
    if word[-1:] in "yY" and word[-2:-1].lower() not in "aeiou":
        return f"{word[:-1]}ies"
    return word if word[-1:] in "sS" else f"{word}s"
