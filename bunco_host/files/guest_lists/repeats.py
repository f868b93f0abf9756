"""A name on more than one row of a table, which may be one person or two."""

import re
from dataclasses import replace

from bunco_host.files.guest_lists.found import Entry, side_by_side
from bunco_host.files.guest_lists.payments import Payment
from bunco_host.files.guest_lists.people import unsure
from bunco_host.files.guest_lists.table import Row

_PHONE = re.compile(r"[0-9+(). -]{0,12}([0-9]{3})[-. ]([0-9]{4})")
_STAMP = re.compile(
    r"([0-9]{1,4})[-/]([0-9]{1,2})[-/]([0-9]{1,4})\D*(?:([0-9]{1,2}):([0-9:]{2,5}) ?([AP]M)?)?"
)


def addresses_in(row: Row) -> frozenset[str]:
    """What tells namesakes apart: email addresses, or else phone numbers."""
    phones = (match[1] + match[2] for cell in row if (match := _PHONE.fullmatch(cell)))
    return frozenset(cell.casefold() for cell in row if "@" in cell) or frozenset(phones)


def is_earlier(stamp: str, other: str) -> bool:
    """False where there is no telling, which leaves the rows in their order."""
    one, two = _STAMP.match(stamp.upper()), _STAMP.match(other.upper())
    if not (one and two):
        return False
    day_first = max(int(one[1]), int(two[1])) > 12

    def moment(match: re.Match[str]) -> tuple[tuple[int, ...], int, str]:
        a, b, c, hour = (int(match[group] or 0) for group in (1, 2, 3, 4))
        day = (a, b, c) if a > 31 else (c, b, a) if day_first else (c, a, b)
        return day, hour % 12 + 12 * (match[6] == "PM") if match[6] else hour, match[5] or ""

    return moment(one) < moment(two)


def as_replied_again(earlier: Entry, later: Entry, *, has_address: bool) -> Entry:
    if has_address or " " in later.name or earlier.judgment.verdict is later.judgment.verdict:
        return replace(later, note="Replied more than once, and the last reply counts")
    doubt = unsure("Changed her reply, or two people have this name", seated=later.judgment.seated)
    return replace(later, judgment=doubt, said=side_by_side([earlier.said, later.said]))


def as_one(first: Entry, second: Entry) -> Entry:
    judgment = first.judgment
    if judgment.verdict is not second.judgment.verdict:
        seated = judgment.seated or second.judgment.seated
        judgment = unsure("Has more than one row, and they differ", seated=seated)
    paid = second.payment if first.payment is Payment.NOT_PAID else first.payment
    said = side_by_side(dict.fromkeys([first.said, second.said]))
    return Entry(first.name, judgment, said, "Has more than one row, and is counted once", paid)


def as_namesake(first: Entry, second: Entry) -> Entry:
    """The second, when there is no address to go by."""
    if first.judgment.seated and second.judgment.seated:
        return replace(second, judgment=second.judgment.doubted("Same name as an earlier row", seated=False))
    return second
