"""Guest lists as people keep them. A file becomes text, which is read as contacts, columns or prose."""

import re
from collections.abc import Collection
from dataclasses import replace

from bunco_host.files.guest_lists.columns import read_columns
from bunco_host.files.guest_lists.decoding import MAX_BYTES, open_list
from bunco_host.files.guest_lists.found import MAX_LINES, Entry, GuestList, Judgment, Verdict, WhichColumn
from bunco_host.files.guest_lists.payments import Payment
from bunco_host.files.guest_lists.prose import read_prose
from bunco_host.files.guest_lists.replies import SAID_YES
from bunco_host.files.guest_lists.sections import is_heading
from bunco_host.files.guest_lists.stacked import unstacked
from bunco_host.files.guest_lists.vcards import is_vcard, read_vcards
from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import name_key

__all__ = [
    "MAX_BYTES",
    "MAX_LINES",
    "Entry",
    "GuestList",
    "Judgment",
    "Payment",
    "Verdict",
    "WhichColumn",
    "is_heading",
    "is_vcard",
    "open_list",
    "read_file",
    "read_names",
    "unstacked",
]


def read_file(data: bytes, column: str = "") -> GuestList:
    opened = open_list(data, marked=True)
    found = read_names(opened.text, column)
    found.remarks += opened.remarks
    return found


def read_names(text: str, column: str = "", known: Collection[str] = ()) -> GuestList:
    """`column` answers an earlier `WhichColumn`. The `known` lines are names as they stand."""
    text = (
        re.sub("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text.lstrip("\ufeff"))
        .replace("\0", "")
        .rstrip("\x1a")
    )
    if is_vcard(text):
        return read_vcards(text)
    if text.count("\n") > MAX_LINES:
        raise Invalid(f"That list is too long: it has more than {MAX_LINES:,} lines.", "players")
    found = read_columns(text, column) or read_prose(text.split("\n"), known)
    _doubt_those_listed_both_ways(found)
    return found


def _doubt_those_listed_both_ways(found: GuestList) -> None:
    """She may have changed her mind, or have a namesake."""
    declined = {name_key(entry.name) for entry in found.given(Verdict.NOT_COMING)}
    found.entries = [
        replace(
            entry,
            judgment=entry.judgment.doubted("Also listed as not coming", seated=entry.judgment == SAID_YES),
        )
        if name_key(entry.name) in declined
        else entry
        for entry in found.entries
    ]
