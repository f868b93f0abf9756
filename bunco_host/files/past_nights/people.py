"""Who in a spreadsheet is new to the group, and who may only be spelled another way."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bunco_host.rules.dates import long_date
from bunco_host.rules.errors import Invalid
from bunco_host.rules.likeness import alike, plain_name
from bunco_host.rules.names import name_key, repeated
from bunco_host.values.group import Group
from bunco_host.values.past_night import PastNight


class Newcomer(NamedTuple):
    name: str
    nights: int
    #: Members, and commoner names in the spreadsheet, that she may be.
    like: list[str]


def newcomers(nights: Sequence[PastNight], group: Group) -> list[Newcomer]:
    """Those with most nights first, so that a rare spelling is offered the usual one."""
    dates = defaultdict(set)
    spelled: dict[str, str] = {}
    for night in nights:
        for score in night.scores:
            dates[name_key(score.name)].add(night.date)
            spelled.setdefault(name_key(score.name), score.name)
    known = {name_key(member.name): member.name for member in group.members}
    plain, found = {key: plain_name(name) for key, name in (known | spelled).items()}, []
    for key in sorted((key for key in spelled if key not in known), key=lambda key: -len(dates[key])):
        # Two who played on the same night are two people.
        apart = {name: plain[other] for other, name in known.items() if dates[key].isdisjoint(dates[other])}
        found.append(Newcomer(spelled[key], len(dates[key]), alike(plain[key], apart)))
        known[key] = spelled[key]
    return found


def respelled(nights: Sequence[PastNight], same_as: Mapping[str, str]) -> list[PastNight]:
    """`same_as` is in the order of `newcomers`, so a name is settled before any that leads to it."""
    final: dict[str, str] = {}
    for name, other in same_as.items():
        final[name_key(name)] = final.get(name_key(other), other)
    changed = [
        PastNight(date, tuple(s._replace(name=final.get(name_key(s.name), s.name)) for s in scores))
        for date, scores in nights
    ]
    for date, scores in changed:
        if twice := repeated(score.name for score in scores):
            raise Invalid(
                f"Two who played on {long_date(date)} cannot both be {twice[0]}. Change one answer."
            )
    return changed
