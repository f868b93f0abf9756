"""A date on a group's schedule. A group has one at most on any day, and its night is the one on that day."""

import datetime as dt
from dataclasses import dataclass

MAX_BOOKINGS = 1000
MAX_PLACE = 120


@dataclass(frozen=True)
class Booking:
    date: dt.date
    #: A member's id.
    host: int | None = None
    place: str = ""
    #: By the clock at the party, in no time zone.
    time: dt.time | None = None
