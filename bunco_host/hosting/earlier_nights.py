"""Nights that were played before the group had the app.

Each is a night on paper with no buy-in and no prizes, since today's rules say nothing about its money.
The nights of one spreadsheet are a *batch*, which can be taken out together. Such a night's key is made from
the group's and the date, so two computers that read the same spreadsheet have the same nights.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from bunco_host.hosting.membership import link_members
from bunco_host.hosting.moving import leave_planning
from bunco_host.hosting.night import OpenNight, remove_night
from bunco_host.hosting.outlook import Outlook, outlook_of
from bunco_host.hosting.planning import new_night, read_plan
from bunco_host.hosting.rule_changes import adopt
from bunco_host.hosting.scorebook import Scorebook, books_of
from bunco_host.rules.decisions import Decision
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.likeness import alike, plain_name
from bunco_host.rules.money import Share
from bunco_host.rules.names import MAX_PLAYERS, guest_name, name_key
from bunco_host.rules.prizes import Category, Prize
from bunco_host.rules.typed_totals import read_figure
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.digests import fingerprint
from bunco_host.values.group import Group, Member, Role
from bunco_host.values.night import EARLIER, Night, Status
from bunco_host.values.past_night import MAX_PAST_NIGHTS, MAX_PEOPLE, PastNight, PastScore

_FROM_SHEET = f"{EARLIER}sheet"


class DateTaken(Conflict):
    """The group already has a night that day, which is most likely the same one."""

    def __init__(self, night: Night) -> None:
        super().__init__(f"The group already has a night on that date: {night.name}.", "date")
        self.night = night


class Clash(NamedTuple):
    """A night that the group already has on a date."""

    night: Night
    #: Whether it has the very people, figures and winnings that would be added.
    same: bool

    @property
    def replaceable(self) -> bool:
        """One that was read from a spreadsheet gives way to a corrected one."""
        return self.night.key.startswith(_FROM_SHEET)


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
                remove_night(work, other)
            elif other.date == date and not second:
                raise DateTaken(other)
        night = _open(work, group, date, names, own_key)
        night.keep_books(as_recorded=as_recorded)
        night.check()
        return night.id


def clashes(db: Database, group_id: int, nights: Sequence[PastNight]) -> dict[dt.date, Clash]:
    with db.reading() as work:
        return _clashes(work, work.groups.get(group_id), nights)


def add_batch(
    db: Database,
    group_id: int,
    nights: Sequence[PastNight],
    key: str,
    second: Collection[dt.date] = (),
    replacing: Collection[dt.date] = (),
    today: dt.date | None = None,
) -> Batch:
    """All of them or none, but for any that is already here.

    Only the dates in `second` may have a night, and those in `replacing` one from a spreadsheet, which goes.
    """
    if len(nights) > MAX_PAST_NIGHTS or any(len(night.scores) > MAX_PEOPLE for night in nights):
        raise Invalid(f"At most {MAX_PAST_NIGHTS} nights of {MAX_PEOPLE} people can be added at once.")
    batch = fingerprint([key, [night.date.isoformat() for night in nights]])[:16]
    in_time = db.time_limit()
    with db.writing() as work:
        # Sent again, it must not undo what she has corrected since.
        if made := _batch(work, group_id, batch):
            return made
        group = work.groups.get(group_id)
        found = _clashes(work, group, nights)
        wanted = [night for night in nights if not (night.date in found and found[night.date].same)]
        taken = {night.date: found[night.date] for night in wanted if night.date in found}
        old = {date: clash.night for date, clash in taken.items() if clash.replaceable and date in replacing}
        if unasked := [date for date in taken if date not in old and date not in second]:
            raise DateTaken(taken[unasked[0]].night)
        if old:
            backups.keep_first(db, backups.Reason.BEFORE_IMPORT)
        listed = set(work.groups.nights_by_member(group_id))
        _add_people(work, group, (score.name for night in wanted for score in night.scores), batch)
        for night in wanted:
            in_time()
            _add(work, group, night, batch, old.get(night.date))
        _let_go(work, group, listed, today)
        return _batch(work, group_id, batch) or Batch(batch, [])


def batches(db: Database, group_id: int) -> list[Batch]:
    """The latest to be added first."""
    with db.reading() as work:
        return _batches(work, group_id)


def remove_batch(db: Database, group_id: int, key: str, today: dt.date | None = None) -> int:
    """Gives how many nights went. Anyone whom the group knows only from them goes too."""
    with db.writing() as work:
        group = work.groups.get(group_id)
        if not (batch := _batch(work, group_id, key)):
            return 0
        backups.keep_first(db, backups.Reason.BEFORE_DELETE)
        listed = set(work.groups.nights_by_member(group_id))
        for night in batch.nights:
            remove_night(work, night)
        _let_go(work, group, listed, today)
        return len(batch.nights)


def _open(work: Work, group: Group, date: dt.date, names: Sequence[str], key: str) -> OpenNight:
    rules = replace(group.rules, entry=Entry.TOTALS, buy_in=0, prizes=(), kept_back=Share(), counts=())
    plan = replace(read_plan(names, date, rules=rules), stationery=group.stationery, group_id=group.id)
    night = new_night(work, plan, date.toordinal(), key)
    leave_planning(night)
    return night


def _sheet_key(group: Group, date: dt.date, nth: int = 0) -> str:
    return _FROM_SHEET + fingerprint([group.key, date.isoformat(), nth])[:32]


def _add(work: Work, group: Group, past: PastNight, batch: str, old: Night | None) -> None:
    """In place of `old` it takes its key and history, so that another computer sees a later copy."""
    history = work.nights.history(old.id) if old else []
    if old:
        remove_night(work, old)
    keys = (_sheet_key(group, past.date, nth) for nth in count())
    key = old.key if old else next(key for key in keys if not work.nights.with_key(key))
    night = _open(work, group, past.date, [score.name for score in past.scores], key)
    work.nights.change(night.id, history=history)
    # The key may have been here before, and no link from then may open it.
    night.set_room(batch=batch, links=work.ledger.entry(key).links + 1)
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
    """Each sum is a prize that was picked for her."""
    if not winnings:
        return
    most_first = sorted(winnings, key=lambda player: -winnings[player])
    prizes = [Prize(Category.HOST_PICKS, "Winnings", cents=winnings[p]).to_json() for p in most_first]
    adopt(night, night.rules.changed({"prizes": prizes}))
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


def _let_go(work: Work, group: Group, listed: set[int], today: dt.date | None) -> None:
    """Those who were `listed` on a night and now are on none, if they were never more than a name."""
    only_there = listed.difference(work.groups.nights_by_member(group.id))
    ahead = outlook_of(work, group, today or work.now.date())
    for member in group.members:
        if member.id in only_there and _only_from_a_sheet(member, ahead):
            work.groups.remove_member(member.id)


def _only_from_a_sheet(member: Member, ahead: Outlook) -> bool:
    """Not once the host has made anything more of her."""
    hosted = any(evening.host == member for evening in ahead.evenings)
    made_more = member.role is Role.REGULAR or hosted or ahead.has_plans_for(member)
    return not made_more and all(key.startswith(_FROM_SHEET) for key in member.keys)


def _clashes(work: Work, group: Group, nights: Sequence[PastNight]) -> dict[dt.date, Clash]:
    by_date = {night.date: night for night in nights}
    # A night keeps its key when she corrects its date.
    by_key = {_sheet_key(group, night.date): night for night in nights}
    here = [night for night in work.nights.of_group(group.id) if night.date in by_date or night.key in by_key]
    members = {member.id: name_key(member.name) for member in group.members}
    whose = {p: members[m] for p, m in work.players.members(*(n.id for n in here)).items() if m in members}
    found = []
    for book in books_of(work, here):
        for past in filter(None, {by_date.get(book.night.date), by_key.get(book.night.key)}):
            same = _is_same(past, book, whose, members.values())
            if same or past.date == book.night.date:
                found.append((past.date, Clash(book.night, same)))
    return dict(sorted(found, key=lambda item: (item[1].same, item[1].replaceable, item[1].night.id)))


def _is_same(past: PastNight, book: Scorebook, whose: dict[int, str], members: Collection[str]) -> bool:
    """A name that the group does not have may be one that she said is another spelling."""
    left = {p.id: (p.typed, book.winnings(p.id)) for p in book.roster.players.values()}
    if Counter(left.values()) != Counter((score.figures, score.cents or 0) for score in past.scores):
        return False
    ids = {whose[p]: p for p in left if p in whose} | {name_key(book.roster.name(p)): p for p in left}
    for score in sorted(past.scores, key=lambda score: name_key(score.name) not in ids):
        key, own = name_key(score.name), (score.figures, score.cents or 0)
        equals = {book.roster.name(p): p for p in left if left[p] == own}
        if key in ids or key in members:
            player = ids.get(key)
        else:
            like = alike(plain_name(score.name), {name: plain_name(name) for name in equals})
            player = equals[like[0]] if like else None
        if player is None or left.pop(player, None) != own:
            return False
    return True


def _batch(work: Work, group_id: int, key: str) -> Batch | None:
    return next((batch for batch in _batches(work, group_id) if batch.key == key), None)


def _batches(work: Work, group_id: int) -> list[Batch]:
    nights = defaultdict(list)
    for night in work.nights.of_group(group_id):
        if night.room.batch:
            nights[night.room.batch].append(night)
    return sorted(map(Batch._make, nights.items()), key=lambda batch: -max(n.id for n in batch.nights))
