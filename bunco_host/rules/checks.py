"""Turn values of unknown origin into numbers, choices and text, or say what is wrong with them."""

import datetime as dt
import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

from bunco_host.rules.errors import Invalid

Choice = TypeVar("Choice", bound=StrEnum)

#: The largest whole number that can be stored.
LARGEST = 2**63 - 1
#: What is stored may date from other limits, so it is only absurd at this many times today's.
LEEWAY = 10

# Controls, surrogates, and the invisible marks that ride along with pasted text.
# The two joiners stay, since emoji and several scripts are spelled with them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_DIGITS = re.compile("[0-9]{1,18}")
_UNWRITABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def whole_number(value: object, label: str, low: int, high: int, field: str | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise Invalid(f"{label} must be a whole number from {low:,} to {high:,}.", field)
    return value


def typed_number(typed: str) -> int | str:
    """The number that plain digits spell. Anything else comes back as it is, to be refused by name."""
    digits = unicodedata.normalize("NFKC", typed).strip()
    return int(digits) if _DIGITS.fullmatch(digits) else typed


def one_of(options: type[Choice], value: object, label: str, field: str | None = None) -> Choice:
    if not isinstance(value, str) or value not in list(options):
        raise Invalid(f"{label} must be one of: {', '.join(options)}.", field)
    return options(value)


def yes_or_no(value: object, label: str, field: str | None = None) -> bool:
    if not isinstance(value, bool) and value not in ("on", "off"):
        raise Invalid(f"{label} must be true or false.", field)
    return value in (True, "on")


def iso_date(value: object, field: str | None = None) -> dt.date:
    try:
        return dt.date.fromisoformat(str(value).strip())
    except ValueError:
        raise Invalid("Give the date as year-month-day, such as 2027-01-15.", field) from None


def clock_reading(typed: str, field: str | None = None) -> dt.time | None:
    """As a browser's time box sends it, or as it is typed where there is none. Blank is no time."""
    if not (text := tidy(typed[:40]).upper().replace(" ", "").replace(".", "")):
        return None
    for form in ("%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p"):
        with suppress(ValueError):
            return dt.datetime.strptime(text, form).time()
    raise Invalid("Give the time like this: 7:00 PM.", field)


def likely_date(date: dt.date) -> dt.date:
    if not 1900 <= date.year <= 2200:
        raise Invalid("Check the date’s year.", "date")
    return date


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub("", text).split()))


def short_text(value: object, label: str, limit: int, field: str | None = None) -> str:
    if not isinstance(value, str):
        raise Invalid(f"{label} must be text.", field)
    # The first test spares us tidying megabytes that could never fit.
    if len(value) > 50 * limit or len(text := tidy(value)) > limit:
        opening = tidy(value[:24])
        raise Invalid(f"{label} can have at most {limit} characters. Shorten “{opening}…”.", field)
    return text


def stored_text(value: object, label: str, limit: int) -> str:
    """Text exactly as it was stored, if it can be saved, printed and put in a spreadsheet."""
    if not isinstance(value, str) or len(value) > limit * LEEWAY or _UNWRITABLE.search(value):
        raise Invalid(f"{label} cannot be read.")
    return value


def same_json(given: object, held: object) -> bool:
    """Equal, but without Python's view that `true`, `1` and `1.0` are one value."""
    if isinstance(given, Mapping) and isinstance(held, Mapping):
        return given.keys() == held.keys() and all(same_json(given[name], held[name]) for name in held)
    if isinstance(given, list) and isinstance(held, list):
        return len(given) == len(held) and all(map(same_json, given, held))
    return given == held and (isinstance(held, str) or type(given) is type(held))


def members(value: object, label: str, known: Collection[str]) -> Mapping[str, object]:
    """An object's members. A misspelled one is refused, because ignoring it would change the game."""
    if not isinstance(value, Mapping):
        raise Invalid(f"{label} must be an object with members from: {', '.join(known)}.")
    for name in value:
        if name not in known:
            raise Invalid(f"{label} cannot have “{tidy(str(name)[:40])}”. Use: {', '.join(known)}.")
    return value
