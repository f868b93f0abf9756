"""Substitutes who are named beside those whose places they take: “Ann, no, Beth Ray”."""

import re

from bunco_host.files.guest_lists.found import Entry, Verdict, side_by_side
from bunco_host.files.guest_lists.people import MAX_ENTRY, mentioned, unsure
from bunco_host.files.guest_lists.replies import Reply, is_excuse, is_harmless, read_reply
from bunco_host.files.guest_lists.table import Row, Way

_ANSWER = re.compile(r"(?i)^(yes|y|no)\s*[-–—,:(!.]\s*([^()]+)\)?$")
_NOBODY = re.compile(r"(?i)no(ne|body| )|not needed|(n/?a|1)$")
_STILL_WANTED = re.compile(r"(?i)(i |still |will |sub )*(need|look|find|ask|want)(s|ed|ing)?\b")


def sub_cells(row: Row, ways: list[Way]) -> list[str]:
    """Those that tell of a sub for her. A bare “yes” or “sub” may only mean that she is one."""
    cells = (_ANSWER.sub(r"\2", row.joined(way)[:MAX_ENTRY]) for way in ways)
    return [cell for cell in cells if not _is_only_an_answer(cell)]


def subs_in(cell: str, regular: str) -> list[Entry]:
    """Each starts unchecked, since the column may only say whom to call."""
    doubt = unsure(f"Named as a sub for {regular}" if regular else "Named as a sub", seated=False)
    return [
        Entry(sub.name, doubt, "" if cell == sub.name else side_by_side([cell]))
        for sub in mentioned(cell)
        if not (sub.doubt and sub.doubt.verdict is Verdict.NOT_A_NAME)
        and not (_STILL_WANTED.match(cell) or read_reply(sub.name).understood)
    ]


def _is_only_an_answer(cell: str) -> bool:
    # “Needs a sub” reads as a no, but not as a no to this column.
    is_answer = read_reply(cell) in (Reply.NONE, Reply.YES, Reply.NO) and not is_excuse(cell)
    return is_answer or is_harmless(cell) or bool(_NOBODY.match(cell))
