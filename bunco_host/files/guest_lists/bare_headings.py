"""Headings with the shape of a name, such as “Snowbirds”, which only their place in the list gives away."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bunco_host.files.guest_lists.found import Judgment, quoted
from bunco_host.files.guest_lists.known_names import is_first_name
from bunco_host.files.guest_lists.people import is_whole_name, unsure
from bunco_host.files.guest_lists.replies import MONTH, read_reply
from bunco_host.files.guest_lists.sections import is_title, section_in

MAY_BE_A_HEADING = unsure("May be a heading", seated=False)

_WORD = re.compile(r"[\W_]{0,4}([^\W\d_]{3,30})[\W_]{0,4}")
_ONLY_A_DATE = re.compile(
    rf"(?i)(?!(jan|mar|april|may|june?|august)$){MONTH}|(mon|tues|wednes|thurs|fri|satur|sun)day"
)
#: Not Doris, Gladys, Frances, Tess or Babs.
_PLURAL = re.compile(r"(?i)\w{3,}([^aeiosuy]|[ie]e)s")


class Line(NamedTuple):
    #: Without its number or bullet.
    text: str
    #: Whether the layout shows that something new begins here, as a blank line above it does.
    set_off: bool = False


def bare_headings(lines: Sequence[Line]) -> set[int]:
    """Their places. One guest with no last name is not among them, nor is June in a list of first names."""
    words = {
        at: match[1]
        for at, line in enumerate(lines[:-1])
        if (match := _WORD.fullmatch(line.text))
        and not (is_first_name(match[1]) or is_title(line.text) or section_in(line.text, first=False))
    }
    heads, apart = _over_whole_names(lines, words), _apart(lines).intersection(words)
    months = {at for at in words if (at in apart or not at) and re.fullmatch(MONTH, words[at].lower())}
    marked = {
        at
        for at, word in words.items()
        if _PLURAL.fullmatch(word) or (word.isupper() and not lines[at + 1].text.isupper())
    }
    # Each sign alone could be a guest, so it takes two.
    found = (heads & apart) | (marked & (heads | apart))
    if len(heads) > 1 and not any(is_whole_name(line.text) for line in lines[: min(heads)]):
        found |= heads
    if len(months) > 1:
        found |= months
    return found | {at for at, word in words.items() if _ONLY_A_DATE.fullmatch(word)}


def under(heading: str) -> Judgment:
    """The doubt about those below it, who may be away, or be another month's."""
    reason = f"Under “{quoted(heading)[:40]}”, which may be a heading"
    return unsure(reason, seated=not read_reply(heading).holds_back)


def _over_whole_names(lines: Sequence[Line], words: Collection[int]) -> set[int]:
    heads = {at for at in words if is_whole_name(lines[at + 1].text)}
    first_names = sum(" " not in line.text for at, line in enumerate(lines) if at not in heads)
    # Where many go by first names, some are bound to stand over a whole name.
    return set() if 4 * first_names > len(lines) else heads


def _apart(lines: Sequence[Line]) -> set[int]:
    """Those that begin a block, or stand alone at the top. Double spacing sets nothing apart."""
    places = {at for at, line in enumerate(lines) if line.set_off}
    if len(places - {0}) == len(lines) - 1:
        return set()
    return places | {0} if 1 in places else places
