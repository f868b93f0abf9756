"""Headings with the shape of a name, such as “Snowbirds”.

Layout alone never shows one: Rhonda, who needs no last name, stands at the top of a block just as often.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bunco_host.files.guest_lists.found import Judgment, quoted
from bunco_host.files.guest_lists.known_names import is_surname
from bunco_host.files.guest_lists.people import is_whole_name, unsure
from bunco_host.files.guest_lists.replies import MONTH, read_reply
from bunco_host.files.guest_lists.sections import is_title, section_in

MAY_BE_A_HEADING = unsure("May be a heading", seated=False)

_WORD = re.compile(r"[\W_]{0,4}([^\W\d_]{3,30})[\W_]{0,4}")
_ONLY_A_DATE = re.compile(
    rf"(?i)(?!(jan|mar|april|may|june?|august)$){MONTH}|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
_GROUP = re.compile(
    # A plural, but not Grams, Phyllis, Gladys or Frances.
    r"(?i)\w{4,}([^aeiosuy]|[ie]e)s|moms|gals|girls|nurses|church|choir|work|school|office|family|neighborhood"
    r"|golf|tennis|pickleball|gym|new|other|extra|florida|arizona|texas|traveling|moved|gone"
)
#: Each is a name too, so it takes the month beside it.
_MONTHS_IN_A_ROW = [
    {"march", "april"},
    {"april", "may"},
    {"may", "june"},
    {"june", "july"},
    {"july", "august"},
]


class Line(NamedTuple):
    #: Without its number or bullet.
    text: str
    #: Whether the layout shows that something new begins here, as a blank line above it does.
    set_off: bool = False


def bare_headings(lines: Sequence[Line]) -> set[int]:
    """Their places."""
    words = {
        at: match[1]
        for at, line in enumerate(lines[:-1])
        if (match := _WORD.fullmatch(line.text))
        and not (is_title(line.text) or section_in(line.text, first=False))
    }
    # Double spacing sets nothing apart.
    is_double_spaced = all(line.set_off for line in lines[1:])
    leading = {at for at in words if not at or (lines[at].set_off and not is_double_spaced)}
    leads = {words[at].lower() for at in leading}
    months = {month for pair in _MONTHS_IN_A_ROW if pair <= leads for month in pair}

    def is_one(at: int, word: str) -> bool:
        below = lines[at + 1].text
        if _GROUP.fullmatch(word) and not is_surname(word):
            return at in leading or is_whole_name(below)
        # Among first names, ANA or MJB is one more.
        may_be_a_guest = len(word) < 5 and not is_whole_name(below)
        stands_out = word.lower() in months or (word.isupper() and not (below.isupper() or may_be_a_guest))
        return bool(_ONLY_A_DATE.fullmatch(word)) or (at in leading and stands_out)

    return {at for at, word in words.items() if is_one(at, word)}


def under(heading: str) -> Judgment:
    """The doubt about those below it, who may be away, or be another month's."""
    reason = f"Under “{quoted(heading)[:40]}”, which may be a heading"
    return unsure(reason, seated=not read_reply(heading).holds_back)
