"""What heads a printout."""

from typing import NamedTuple

from bunco_host.rules.dates import long_date
from bunco_host.values.night import Night, usual_name
from bunco_host.values.stationery import Stationery, Theme


class Masthead(NamedTuple):
    #: Never the one that only stands for the month's.
    theme: Theme
    headline: str
    #: The line under it, which may be empty.
    occasion: str = ""


def masthead_of(night: Night, stationery: Stationery, group_name: str = "") -> Masthead:
    """Her own title leads, then the event's name, then the group's. The next of them goes by the date."""
    # Any month's, since a name may stay behind when the date is changed.
    usual = {usual_name(night.date.replace(month=month, day=1)) for month in range(1, 13)}
    event = "" if night.name in usual else night.name
    headline = stationery.own_title or event or group_name or stationery.title
    under = [name for name in (event, group_name, night.name) if name and name != headline]
    return Masthead(
        stationery.theme_on(night.date), headline, " · ".join([*under[:1], long_date(night.date)])
    )
