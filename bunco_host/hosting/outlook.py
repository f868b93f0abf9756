"""What lies ahead of a group: its schedule and its nights laid side by side, and who has answered."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.booking import Booking
from bunco_host.values.group import Group, Member, Role
from bunco_host.values.night import Night

_LATELY, _NEARBY = dt.timedelta(days=14), dt.timedelta(days=45)


@dataclass(frozen=True)
class Evening:
    """A date that is on the schedule, or has a night, or both."""

    date: dt.date
    host: Member | None = None
    place: str = ""
    time: dt.time | None = None
    night: Night | None = None
    booked: bool = False

    def is_over(self, today: dt.date) -> bool:
        """A party may go on past midnight."""
        if self.night and self.night.playing:
            return (today - self.date).days > 1
        return self.date < today or bool(self.night and self.night.finished)

    @property
    def takes_replies(self) -> bool:
        return self.night is None or self.night.planning


@dataclass(frozen=True)
class Outlook:
    group: Group
    today: dt.date
    #: The earliest first.
    evenings: list[Evening]
    #: For each date that is not long past, whether each member who has answered is coming.
    replies: Mapping[dt.date, Mapping[int, bool]] = field(default_factory=dict)

    @cached_property
    def upcoming(self) -> list[Evening]:
        return [evening for evening in self.evenings if not evening.is_over(self.today)]

    @property
    def earlier(self) -> list[Evening]:
        return [evening for evening in self.evenings if evening.is_over(self.today)]

    @property
    def next(self) -> Evening | None:
        return next(iter(self.upcoming), None)

    @property
    def next_host(self) -> Member | None:
        """One who was chosen with no date is for the next night to be planned."""
        return self.next.host if self.next and (self.next.host or self.next.night) else self.group.next_host

    @property
    def missed(self) -> Evening | None:
        """A date that has just gone by with no night. It may have been played on paper."""
        last = next(reversed(self.earlier), None)
        return last if last and not last.night and self.today - last.date <= _LATELY else None

    @property
    def left_open(self) -> list[Night]:
        """Unfinished nights that are not the next one: those whose date has gone by, then later ones."""
        return [e.night for e in self.evenings if e.night and not e.night.finished and e != self.next]

    @property
    def to_plan(self) -> Evening:
        """The first date that has no night. With none: today, or else four weeks after the latest night."""
        if free := next((evening for evening in self.upcoming if not evening.night), None):
            return free
        latest = max((evening.date for evening in self.evenings), default=dt.date.min)
        return Evening(latest + dt.timedelta(weeks=4) if latest >= self.today else self.today)

    def on(self, date: dt.date) -> Evening | None:
        return next((evening for evening in self.evenings if evening.date == date), None)

    def dated(self, typed: str) -> Evening | None:
        return next((evening for evening in self.evenings if evening.date.isoformat() == typed), None)

    def turns_of(self, member: Member) -> list[dt.date]:
        return [evening.date for evening in self.upcoming if evening.host == member]

    def has_plans_for(self, member: Member) -> bool:
        """Whether there is more to her than a name."""
        answered = any(member.id in answers for answers in self.replies.values())
        return answered or member.hosts_next or member.can_be_reached or bool(self.turns_of(member))

    def might_be(self, date: dt.date, was: str = "") -> list[Evening]:
        """If this day is not on the schedule, those with no night: the one that it `was`, and the nearest."""
        if (evening := self.on(date)) and evening.booked:
            return []
        old = self.dated(was)
        free = [e for e in self.evenings if not e.night and (e == old or abs(e.date - date) <= _NEARBY)]
        likeliest = sorted(free, key=lambda each: (each != old, abs(each.date - date)))[:3]
        return sorted(likeliest, key=lambda each: each.date)

    def answers(self, date: dt.date) -> dict[int, bool]:
        """By member, leaving out anyone who has since stopped playing."""
        playing = {member.id for member in self.group.members if member.role is not Role.FORMER}
        return {member: coming for member, coming in self.replies.get(date, {}).items() if member in playing}

    def expected(self, date: dt.date) -> list[Member]:
        """A regular comes unless she has said no, and a sub only if she has said yes."""
        answers = self.answers(date)
        return [
            member for member in self.group.members if answers.get(member.id, member.role is Role.REGULAR)
        ]


def outlook(db: Database, group_id: int, today: dt.date) -> Outlook:
    with db.reading() as work:
        return outlook_of(work, work.groups.get(group_id), today)


def outlooks(db: Database, today: dt.date) -> list[Outlook]:
    with db.reading() as work:
        return [outlook_of(work, group, today) for group in work.groups.all()]


def outlook_of(work: Work, group: Group, today: dt.date) -> Outlook:
    booked, members = work.schedules.of_group(group.id), {member.id: member for member in group.members}
    # Of two nights on one day, the one that is still to be played stands for it.
    nights = {n.date: n for n in sorted(work.nights.of_group(group.id), key=lambda night: not night.finished)}
    evenings = []
    for date in sorted({*booked, *nights}):
        booking = booked.get(date, Booking(date))
        host = members.get(booking.host or 0)
        evenings.append(Evening(date, host, booking.place, booking.time, nights.get(date), date in booked))
    return Outlook(group, today, evenings, work.schedules.replies(group.id, today - _NEARBY))
