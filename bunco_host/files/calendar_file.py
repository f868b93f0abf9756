"""A group's schedule as a calendar file."""

import datetime as dt
from hashlib import sha256

from icalendar import Calendar, Event

from bunco_host.hosting.outlook import Evening, Outlook

MIMETYPE = "text/calendar"
_LENGTH = dt.timedelta(hours=3)


def write_calendar(ahead: Outlook, now: dt.datetime) -> bytes:
    """Of the dates to come. Times are in no zone, so 7 PM stays 7 PM when the clocks change."""
    calendar = Calendar()
    calendar.add("prodid", "-//Bunco Host//Schedule//EN")
    calendar.add("version", "2.0")
    for evening in ahead.upcoming:
        calendar.add_component(_event(ahead, evening, now))
    return bytes(calendar.to_ical())


def _event(ahead: Outlook, evening: Evening, now: dt.datetime) -> Event:
    event = Event()
    # The same each time, so that opening a later file updates a date and does not double it.
    event.add("uid", sha256(f"{ahead.group.key}:{evening.date}".encode()).hexdigest()[:32])
    event.add("dtstamp", now)
    event.add("last-modified", now)
    event.add("summary", ahead.group.name + (f": {evening.host.name} hosts" if evening.host else ""))
    if evening.time:
        event.add("dtstart", start := dt.datetime.combine(evening.date, evening.time))
        event.add("dtend", start + _LENGTH)
    else:
        event.add("dtstart", evening.date)
        event.add("dtend", evening.date + dt.timedelta(days=1))
    if evening.place:
        event.add("location", evening.place)
    return event
