"""Contacts shared from a phone or an address book."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress

from bunco_host.files.guest_lists.found import LISTED, Entry, GuestList, quoted
from bunco_host.files.guest_lists.people import plain_name, unsure
from bunco_host.rules.errors import Invalid

#: A photo takes a line for each 75 letters, so the largest file that we take has about 70,000.
_MOST_LINES = 150_000
_PROPERTY = re.compile(r"(?i)\s*(?:[\w-]{1,40}\.)?(BEGIN|FN|N|ORG|EMAIL|TEL)[;:]")
_LONGEST_LINE = 2000


def is_vcard(text: str) -> bool:
    return bool(re.search(r"(?im)^\s?BEGIN:VCARD", text[:2000].lstrip()))


def read_vcards(text: str) -> GuestList:
    if text.count("\n") > _MOST_LINES:
        raise Invalid("That file of contacts is too long. Share only those who are coming.", "players")
    # A space before a fold is part of the name, unless every line has been given one.
    if re.search(r"(?i)BEGIN:VCARD[ \t]", text[:2000]):
        text = "\n".join(line.rstrip() for line in text.split("\n"))
    found = GuestList()
    for card in _cards(text):
        found.add(_entry(card))
    return found


def _cards(text: str) -> Iterator[dict[str, str]]:
    """The first line of each kind that we use. Parsing no other, a bad photo or birthday harms nothing."""
    from vobject.base import getLogicalLines

    card: dict[str, str] | None = None
    for line, _ in getLogicalLines(io.StringIO(text), allowQP=True):
        kind = match[1].upper() if (match := _PROPERTY.match(line)) else ""
        if kind == "BEGIN":
            if card is not None:
                yield card
            card = {}
        elif kind and card is not None:
            card.setdefault(kind, line.strip()[:_LONGEST_LINE])
    if card is not None:
        yield card


def _entry(card: dict[str, str]) -> Entry:
    family, given, *_ = [*_fields(card.get("N", "")), "", ""]
    shown, parts = ";".join(_fields(card.get("FN", ""))), f"{given} {family}".strip()
    # After a comma comes either her first name or her degree, and the name's parts tell which.
    name = plain_name(parts if parts and ("," in shown or "@" in shown or not shown.strip()) else shown)
    if "@" not in name and any(letter.isalpha() for letter in name):
        return Entry(quoted(name), LISTED)
    others = (" ".join(_fields(card.get(kind, ""))).strip() for kind in ("FN", "ORG", "EMAIL", "TEL"))
    return Entry(
        quoted(next(filter(None, others), "No name")), unsure("A contact with no name", seated=False)
    )


def _fields(line: str) -> list[str]:
    from vobject.base import VObjectError, textLineToContentLine
    from vobject.vcard import splitComponents

    with suppress(VObjectError, LookupError, ValueError):
        return list(splitComponents(textLineToContentLine(line).value))
    return []
