"""What heads a printout, and the board."""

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


def own_headline(night: Night, stationery: Stationery, group_name: str) -> str:
    """Her own title leads, then the event's name, then the group's. There may be none of them."""
    return stationery.own_title or _event(night) or group_name


def masthead_of(night: Night, stationery: Stationery, group_name: str = "") -> Masthead:
    """The first name that is not the headline goes by the date."""
    headline = own_headline(night, stationery, group_name) or stationery.title
    under = [name for name in (_event(night), group_name, night.name) if name and name != headline]
    return Masthead(
        stationery.theme_on(night.date), headline, " · ".join([*under[:1], long_date(night.date)])
    )


def _event(night: Night) -> str:
    """Its name, if she gave it one. Any month's usual name is none, since it may outlast a change of date."""
    usual = {usual_name(night.date.replace(month=month, day=1)) for month in range(1, 13)}
    return "" if night.name in usual else night.name
