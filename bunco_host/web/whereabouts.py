"""Where the host is: beside the server, or online and in a time zone of her own."""

import datetime as dt
import re
from contextlib import suppress
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from flask import request, session

from bunco_host.web.site import site_if_any

#: static/js/page.js sets it to the zone's name, and how many minutes that is now ahead of UTC.
ZONE_COOKIE = "bunco_zone"
_ZONE = re.compile(r"(?P<name>[\w/+-]{0,64}):(?P<ahead>-?[0-9]{1,3})", re.ASCII)


def online() -> bool:
    found = site_if_any()
    return bool(found and found.online)


def today() -> dt.date:
    return her_time(dt.datetime.now()).date()


def her_time(moment: dt.datetime) -> dt.datetime:
    """What her clock showed when the server's showed this."""
    return moment.astimezone(_zone()).replace(tzinfo=None) if online() else moment


def _zone() -> dt.tzinfo:
    """UTC for a program, or for a browser that has never said."""
    # Safari drops a script's cookie after a week, and Bunco is monthly, so our own cookie remembers.
    told = _ZONE.fullmatch(request.cookies.get(ZONE_COOKIE, session.get("zone", "")))
    if not told:
        return dt.UTC
    if session and session.get("zone") != told[0]:
        session["zone"] = told[0]
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(told["name"])
    # Browsers know names that a server may not.
    return dt.timezone(dt.timedelta(minutes=int(told["ahead"])))
