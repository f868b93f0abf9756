"""Lists with each reply on the line under its name, where it could be taken for the next name's heading."""

from typing import NamedTuple

from bunco_host.files.guest_lists.people import looks_like_a_name
from bunco_host.files.guest_lists.replies import Reply, read_reply
from bunco_host.files.guest_lists.sections import is_heading, is_reply, is_title


class Unstacked(NamedTuple):
    lines: list[str]
    #: Whether the replies could as well be about the names on their other side.
    either_way: bool = False


def unstacked(lines: list[str]) -> Unstacked:
    """With each such reply moved up beside its name."""
    places = [at for at, line in enumerate(lines) if is_reply(line)]
    if not places or not places[0]:
        return Unstacked(lines)
    names = [at for at, line in enumerate(lines) if _is_name(line)]
    if not names or names[0] > places[0]:
        return Unstacked(lines)
    # A heading has names under it, and is not given twice.
    ends_with_one = places[-1] > names[-1]
    if not ends_with_one and any(map(is_heading, lines[: places[0]])):
        return Unstacked(lines)
    if ends_with_one or len({lines[at].casefold() for at in places}) < len(places):
        moved, under = list(lines), {at + 1 for at in names}
        for at in under.intersection(places):
            moved[at - 1], moved[at] = f"{lines[at - 1]} - {lines[at]}", ""
        alternate = places[0] == names[0] + 1 and 2 * len(places) > len(names)
        return Unstacked(
            [line for line in moved if line], not (ends_with_one and alternate and under >= {*places})
        )
    # Names with no heading come before those who are out, but hardly before those who are in.
    has_yes = any(read_reply(lines[at]) is Reply.YES for at in places)
    under_a_title = places[0] == names[0] + 1 and {places[0] + step for step in (1, 2, 3)} <= {*names}
    return Unstacked(lines, has_yes and not under_a_title)


def _is_name(line: str) -> bool:
    bare = looks_like_a_name(line.title() if line.islower() and line.count(" ") < 2 else line)
    return bare and line[-1] not in ":!," and not is_reply(line) and not is_title(line)
