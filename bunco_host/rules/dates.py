"""Dates as a host reads them."""

import datetime as dt


def long_date(date: dt.date) -> str:
    return f"{date:%B} {date.day}, {date.year}"
