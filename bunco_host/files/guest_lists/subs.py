"""Substitutes who are named beside those whose places they take: “Ann, no, Beth Ray”."""

import re

from bunco_host.files.guest_lists.found import Entry, side_by_side
from bunco_host.files.guest_lists.people import MAX_ENTRY, mentioned, unsure
from bunco_host.files.guest_lists.replies import is_harmless, read_reply
from bunco_host.files.guest_lists.table import Row, Way

_STILL_WANTED = re.compile(r"(?i)(still |will )?(need|look|find|ask|want)(s|ed|ing)?\b|no(ne|body| )|na$")


def subs_in(row: Row, ways: list[Way], regular: str) -> list[Entry]:
    """Each starts unchecked, since the column may only say whom to call."""
    doubt = unsure(f"Named as a sub for {regular}" if regular else "Named as a sub", seated=False)
    return [
        Entry(sub.name, doubt, "" if cell == sub.name else side_by_side([cell]))
        for way in ways
        if (cell := row.joined(way)[:MAX_ENTRY])
        for sub in mentioned(cell)
        if (sub.doubt is None or sub.doubt.seated) and _names_someone(sub.name)
    ]


def _names_someone(text: str) -> bool:
    """The same column may hold “yes”, “sub” or “needed”."""
    return not (read_reply(text).understood or is_harmless(text) or _STILL_WANTED.match(text))
