"""Guests side by side in a table, each with replies or payments of her own: “Name, RSVP, Name, RSVP”."""

from bisect import bisect_right

from bunco_host.files.guest_lists.headings import plain
from bunco_host.files.guest_lists.table import Row, Way


def counterparts(titles: Row, way: Way, ways: list[Way], width: int, *, untitled: bool) -> dict[int, int]:
    """Each column of another guest's, with the one of her own that has the same heading.

    `untitled` matches columns that have no heading too.
    """
    firsts = sorted({min(each) for each in (way, *ways)})
    if len(firsts) < 2:
        return {}
    lead = _lead(titles, *firsts[:2])
    blocks = [max(0, bisect_right(firsts, column + lead) - 1) for column in range(width)]
    own = bisect_right(firsts, max(way)) - 1

    def stem(column: int) -> str:
        """“Guest 2 RSVP” beside “Guest 2” is “rsvp”."""
        whose = plain(titles.cell(firsts[blocks[column]])).split()
        return " ".join(word for word in plain(titles.cell(column)).split() if word not in whose)

    hers = {stem(c): c for c in reversed(range(width)) if blocks[c] == own and c not in way}
    return {
        column: hers[stem(column)]
        for column in range(width)
        if blocks[column] != own and column not in way and stem(column) in hers and (untitled or stem(column))
    }


def _lead(titles: Row, first: int, second: int) -> int:
    """How many of a block's columns come before its names."""
    lead = 0
    while lead < min(first, second - first - 1) and titles.cell(first - lead - 1) == titles.cell(
        second - lead - 1
    ):
        lead += 1
    return lead if titles or lead == first else 0
