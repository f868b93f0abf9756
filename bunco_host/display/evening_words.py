"""A date on the schedule, and a short list for it, in words."""

import datetime as dt

from bunco_host.hosting.outlook import Evening
from bunco_host.rules.names import counted
from bunco_host.rules.room import SEATS, tables_for
from bunco_host.values.group import Member


def day(date: dt.date, today: dt.date | None = None) -> str:
    """“Friday, January 15”, with the year unless it is within six months of `today`."""
    near = today and abs((date - today).days) <= 183
    return f"{date:%A}, {date:%B} {date.day}" + ("" if near else f", {date.year}")


def hour(time: dt.time) -> str:
    return f"{time:%I:%M %p}".lstrip("0")


def when_and_where(evening: Evening, host: Member | None, today: dt.date) -> str:
    when = day(evening.date, today) + (f" at {hour(evening.time)}" if evening.time else "")
    hosting = f" {host.name} hosts." if host else ""
    return f"{when}.{hosting}" + (f"\n📍 {evening.place}" if evening.place else "")


def subs_needed(coming: int, regulars: int) -> str:
    """To fill the tables that these need, and those that the group usually has if that is more."""
    tables, usual = tables_for(coming), tables_for(regulars)
    short, short_of_usual = SEATS * tables - coming, SEATS * usual - coming
    if usual > tables:
        fewer = f", or {short or 'none'} for {tables}" if coming >= SEATS // 2 else ""
        return f"You need {counted(short_of_usual, 'sub')} for your usual {counted(usual, 'table')}{fewer}."
    fewer = f", or {counted(SEATS - short, 'fewer player')} for {tables - 1}" if tables > usual > 0 else ""
    return f"You need {counted(short, 'sub')} to fill {counted(tables, 'table')}{fewer}." if short else ""
