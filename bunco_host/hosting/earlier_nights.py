"""Nights that were played before the group had the app.

Each is a night on paper with no buy-in and no prizes, since today's rules say nothing about its money.
The nights of one spreadsheet are a *batch*. Their keys begin alike, so they can be taken out together.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bunco_host.hosting.membership import link_members
from bunco_host.hosting.moving import leave_planning
from bunco_host.hosting.night import OpenNight
from bunco_host.hosting.planning import new_night, read_plan
from bunco_host.hosting.transfer.versions import fingerprint
from bunco_host.rules.decisions import Decision
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.jar import read_line
from bunco_host.rules.money import Share
from bunco_host.rules.names import MAX_PLAYERS, guest_name, name_key
from bunco_host.rules.prizes import Category, Prize
from bunco_host.rules.typed_totals import read_figure
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.group import Group, Member, Role
from bunco_host.values.night import EARLIER, Night, Status
from bunco_host.values.past_night import MAX_PAST_NIGHTS, MAX_PEOPLE, PastNight, PastScore

_FROM_SHEET = f"{EARLIER}sheet"
_BATCH = slice(len(_FROM_SHEET), len(_FROM_SHEET) + 16)


class DateTaken(Conflict):
    """The group already has a night that day, which is most likely the same one."""

    def __init__(self, night: Night) -> None:
        super().__init__(f"The group already has a night on that date: {night.name}.", "date")
        self.night = night


class Clash(NamedTuple):
    """A night that the group already has on a date."""

    night: Night
    #: Whether it has the very figures that would be added.
    same: bool


class Batch(NamedTuple):
    key: str
    #: The earliest first.
    nights: list[Night]


def begin_earlier_night(
    db: Database,
    group_id: int,
    date: dt.date,
    names: Sequence[str],
    key: str,
    today: dt.date,
    as_recorded: bool = False,
    second: bool = False,
) -> int:
    """Ready for its sheets to be typed in. `second` says that the date may already have a night.

    The same `key` again gives the same night. With other facts it replaces that one, unless it has scores.
    """
    if date > today:
        raise Invalid("That date has not come yet. Give the date on which you played.", "date")
    form = f"{EARLIER}{fingerprint(key)[:16]}"
    own_key = form + fingerprint([date.isoformat(), sorted(names), as_recorded])[:16]
    with db.writing() as work:
        if made := work.nights.with_key(own_key):
            return made.id
        group = work.groups.get(group_id)
        for other in work.nights.of_group(group_id):
            if other.key.startswith(form) and not work.players.roster(other).has_typed_totals:
                _remove(work, other)
            elif other.date == date and not second:
                raise DateTaken(other)
        night = _open(work, group, date, names, own_key)
        night.keep_books(as_recorded=as_recorded)
        night.check()
        return night.id


def clashes(db: Database, group_id: int, nights: Sequence[PastNight]) -> dict[dt.date, Clash]:
    with db.reading() as work:
        return _clashes(work, group_id, nights)


def add_batch(
    db: Database, group_id: int, nights: Sequence[PastNight], key: str, second: Collection[dt.date] = ()
) -> Batch:
    """All of them or none, but for any that is already here. Only the dates in `second` may have a night."""
    if len(nights) > MAX_PAST_NIGHTS or any(len(night.scores) > MAX_PEOPLE for night in nights):
        raise Invalid(f"At most {MAX_PAST_NIGHTS} nights of {MAX_PEOPLE} people can be added at once.")
    batch, in_time = fingerprint(key)[:16], db.time_limit()
    with db.writing() as work:
        group, found = work.groups.get(group_id), _clashes(work, group_id, nights)
        wanted = [night for night in nights if not (night.date in found and found[night.date].same)]
        if taken := [night.date for night in wanted if night.date in found and night.date not in second]:
            raise DateTaken(found[taken[0]].night)
        _add_people(work, group, (score.name for night in wanted for score in night.scores), batch)
        for night in wanted:
            in_time()
            own_key = f"{_FROM_SHEET}{batch}{fingerprint([group.key, str(night.date), night.scores])[:16]}"
            # It may have been corrected since, and so no longer look the same.
            if not work.nights.with_key(own_key):
                _add(work, group, night, own_key)
        return next((made for made in _batches(work, group_id) if made.key == batch), Batch(batch, []))


def batches(db: Database, group_id: int) -> list[Batch]:
    """The latest to be added first."""
    with db.reading() as work:
        return _batches(work, group_id)


def remove_batch(db: Database, group_id: int, key: str) -> int:
    """Gives how many nights went. Anyone whom the group knows only from them goes too."""
    with db.writing() as work:
        group = work.groups.get(group_id)
        nights = [night for batch in _batches(work, group_id) if batch.key == key for night in batch.nights]
        if not nights:
            return 0
        backups.keep_first(db, backups.Reason.BEFORE_DELETE)
        listed = work.groups.nights_by_member(group_id)
        for night in nights:
            _remove(work, night)
        only_there = listed.keys() - work.groups.nights_by_member(group_id).keys()
        for member in group.members:
            if member.id in only_there and _only_from_a_sheet(member):
                work.groups.remove_member(member.id)
        return len(nights)


def _open(work: Work, group: Group, date: dt.date, names: Sequence[str], key: str) -> OpenNight:
    rules = replace(group.rules, entry=Entry.TOTALS, buy_in=0, prizes=(), kept_back=Share(), counts=())
    plan = replace(read_plan(names, date, rules=rules), stationery=group.stationery, group_id=group.id)
    night = new_night(work, plan, date.toordinal(), key)
    leave_planning(night)
    return night


def _add(work: Work, group: Group, past: PastNight, key: str) -> None:
    night = _open(work, group, past.date, [score.name for score in past.scores], key)
    players = list(night.roster().players.values())
    scores = {player.id: score for player, score in zip(players, past.scores, strict=True)}
    night.save_players(*(replace(player, typed=_checked(scores[player.id])) for player in players))
    night.keep_books(as_recorded=True)
    _pay(night, {player: score.cents for player, score in scores.items() if score.cents})
    night.change(status=Status.FINISHED)
    link_members(night)
    night.check()


def _checked(score: PastScore) -> tuple[tuple[str, int], ...]:
    return tuple(
        (name, read_figure(name, n, f"{name.title()} for {score.name}")) for name, n in score.figures
    )


def _pay(night: OpenNight, winnings: dict[int, int]) -> None:
    """Each sum is a prize that was picked for her. The pot is their total, so the kitty gets nothing."""
    if not winnings:
        return
    most_first = sorted(winnings, key=lambda player: -winnings[player])
    prizes = [Prize(Category.HOST_PICKS, "Winnings", cents=winnings[p]).to_json() for p in most_first]
    night.set_rules(night.rules.changed({"prizes": prizes}))
    night.keep_books(lines=(read_line("winnings", "Prize money", sum(winnings.values()), pot=True),))
    for place, player in enumerate(most_first, 1):
        decision = Decision(frozenset([player]), frozenset([player]), picked=True)
        night.work.decisions.keep(night.id, (Category.HOST_PICKS.value, place), decision)


def _add_people(work: Work, group: Group, names: Iterable[str], batch: str) -> None:
    known = {name_key(member.name) for member in group.members}
    for name in names:
        if name_key(name) not in known:
            known.add(name_key(name))
            key = f"{_FROM_SHEET}{fingerprint([batch, group.key, name])[:16]}"
            work.groups.add_member(group.id, guest_name(name), Role.SUB, keys=[key])
    if len(known) > max(MAX_PLAYERS, len(group.members)):
        raise Invalid(f"A group can have at most {MAX_PLAYERS:,} people.")


def _only_from_a_sheet(member: Member) -> bool:
    """Not once the host has made anything more of her."""
    untouched = member.role is not Role.REGULAR and not (member.phone or member.email or member.hosts_next)
    return untouched and all(key.startswith(_FROM_SHEET) for key in member.keys)


def _remove(work: Work, night: Night) -> None:
    work.ledger.note(night)
    work.nights.remove(night.id)


def _clashes(work: Work, group_id: int, nights: Sequence[PastNight]) -> dict[dt.date, Clash]:
    """Names are not compared, since she may have respelled or merged them since."""
    figures = {night.date: sorted(score.figures for score in night.scores) for night in nights}
    here = [night for night in work.nights.of_group(group_id) if night.date in figures]
    rosters = work.players.rosters(here)
    found = (
        Clash(night, sorted(p.typed for p in rosters[night.id].players.values()) == figures[night.date])
        for night in here
    )
    return {clash.night.date: clash for clash in sorted(found, key=lambda clash: clash.same)}


def _batches(work: Work, group_id: int) -> list[Batch]:
    nights = defaultdict(list)
    for night in work.nights.of_group(group_id):
        if night.key.startswith(_FROM_SHEET):
            nights[night.key[_BATCH]].append(night)
    return sorted(map(Batch._make, nights.items()), key=lambda batch: -max(n.id for n in batch.nights))
