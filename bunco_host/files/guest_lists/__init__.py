"""Guest lists as people keep them. A file becomes text; text is read as columns, or else as prose."""

import re

from bunco_host.files.guest_lists.columns import read_columns
from bunco_host.files.guest_lists.decoding import MAX_BYTES, MAX_LINES, open_list
from bunco_host.files.guest_lists.found import GuestList, WhichColumn
from bunco_host.files.guest_lists.prose import read_prose
from bunco_host.rules.errors import Invalid

__all__ = ["MAX_BYTES", "GuestList", "WhichColumn", "open_list", "read_file", "read_names"]


def read_file(data: bytes, column: str = "") -> GuestList:
    opened = open_list(data)
    found = read_names(opened.text, column)
    found.remarks += opened.remarks
    return found


def read_names(text: str, column: str = "") -> GuestList:
    """`column` answers an earlier `WhichColumn`. Only names are kept, and who has paid."""
    text = (
        re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", text.lstrip("\ufeff"))
        .replace("\0", "")
        .rstrip("\x1a")
    )
    if text.count("\n") > MAX_LINES:
        raise Invalid(f"That list is too long: it has more than {MAX_LINES:,} lines.", "players")
    if text.lstrip().upper().startswith("BEGIN:VCARD"):
        found = GuestList()
        for name in re.findall(r"(?im)^FN[^:\n]{0,80}:(.*)$", text.replace("\n ", "")):
            found.add(name.replace("\\,", ","))
        return found
    return read_columns(text, column) or read_prose(text.split("\n"))
