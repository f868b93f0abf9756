"""Dates and times as a host reads them."""

import datetime as dt


def long_date(date: dt.date) -> str:
    return f"{date:%B} {date.day}, {date.year}"


def short_date(date: dt.date) -> str:
    return f"{date:%b} {date.day}, {date.year}"


def day(date: dt.date, today: dt.date | None = None) -> str:
    """“Friday, January 15”, with the year unless it is within six months of `today`."""
    near = today and abs((date - today).days) <= 183
    return f"{date:%A}, {date:%B} {date.day}" if near else f"{date:%A}, {long_date(date)}"


def clock_time(moment: dt.datetime | dt.time) -> str:
    return f"{moment:%I:%M %p}".lstrip("0")


def date_and_time(moment: dt.datetime) -> str:
    return f"{long_date(moment)}, {clock_time(moment)}"
