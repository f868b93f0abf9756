"""Money that goes into or out of a group's kitty between nights."""

import datetime as dt
from typing import NamedTuple

MAX_KITTY_LINES = 2000
#: Of the line that brings the balance to what the host has counted.
COUNT_LABEL = "Difference from a count"


class KittyLine(NamedTuple):
    #: Chosen before it is stored, so that sending it twice makes one line.
    key: str
    date: dt.date
    label: str
    #: Less than nothing for money going out.
    cents: int
