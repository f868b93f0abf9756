"""Laying out a run of dates for the schedule, with the regulars taking turns to host."""

import datetime as dt
from dataclasses import replace
from enum import StrEnum
from itertools import cycle

from dateutil import rrule

from bunco_host.hosting.outlook import Outlook
from bunco_host.rules.checks import likely_date, whole_number
from bunco_host.rules.errors import Invalid
from bunco_host.values.booking import Booking
from bunco_host.values.group import Member, Role

MOST_AT_ONCE = 53


class Repeat(StrEnum):
    #: On the same weekday of the same week, such as the second Friday.
    MONTHLY = "monthly"
    MONTHS_END = "months_end"
    FOUR_WEEKS = "four_weeks"
    TWO_WEEKS = "two_weeks"
    WEEKLY = "weekly"
    NEVER = "never"


_WEEKS = {Repeat.FOUR_WEEKS: 4, Repeat.TWO_WEEKS: 2, Repeat.WEEKLY: 1}


def run_of_dates(first: dt.date, repeat: Repeat, count: object) -> list[dt.date]:
    likely_date(first)
    if repeat is Repeat.NEVER:
        return [first]
    count = whole_number(count, "The number of dates", 1, MOST_AT_ONCE, "count")
    if repeat in _WEEKS:
        return [first + dt.timedelta(weeks=_WEEKS[repeat] * step) for step in range(count)]
    nth = (first.day + 6) // 7
    if repeat is Repeat.MONTHS_END and (first + dt.timedelta(weeks=1)).month == first.month:
        raise Invalid(f"That date is not the last {first:%A} of its month.", "date")
    # Most months have no fifth Friday, so a fifth is taken for the last.
    weekday = rrule.weekday(first.weekday(), -1 if nth == 5 or repeat is Repeat.MONTHS_END else nth)
    return [moment.date() for moment in rrule.rrule(rrule.MONTHLY, first, count=count, byweekday=weekday)]


def bookings_for(ahead: Outlook, dates: list[dt.date], like: Booking, in_turns: bool) -> list[Booking]:
    """For those of the dates that are free."""
    free = [date for date in dates if not ((evening := ahead.on(date)) and evening.booked)]
    turns = [member.id for member in _whose_turn(ahead)] if in_turns else []
    return [replace(like, date=date, host=host) for date, host in zip(free, cycle(turns or [like.host]))]


def _whose_turn(ahead: Outlook) -> list[Member]:
    """Whoever has gone longest without hosting comes first, after one who is scheduled to host next."""
    last = {evening.host.id: evening.date for evening in ahead.evenings if evening.host}
    booked = {evening.host.id for evening in ahead.upcoming if evening.host}
    return sorted(
        ahead.group.with_role(Role.REGULAR),
        key=lambda member: (member.id in booked or not member.hosts_next, last.get(member.id, dt.date.min)),
    )
