"""The dates that a season covers."""

import datetime as dt
from dataclasses import dataclass

from bunco_host.rules.dates import short_date
from bunco_host.rules.errors import Invalid


@dataclass(frozen=True)
class Span:
    """Both days are included. With neither, it is all time."""

    first: dt.date = dt.date.min
    last: dt.date = dt.date.max

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise Invalid("The last day is before the first. Check the two dates.", "last")

    @classmethod
    def twelve_months(cls, year: int, month: int = 1) -> "Span":
        # Kept inside the calendar. No night is near its ends, so such a year stays empty.
        year = min(max(year, dt.MINYEAR), dt.MAXYEAR - 1)
        return cls(dt.date(year, month, 1), dt.date(year + 1, month, 1) - dt.timedelta(days=1))

    @classmethod
    def season_of(cls, date: dt.date, first_month: int) -> "Span":
        return cls.twelve_months(date.year - (date.month < first_month), first_month)

    def __contains__(self, date: dt.date) -> bool:
        return self.first <= date <= self.last

    @property
    def all_time(self) -> bool:
        return self == Span()

    @property
    def is_twelve_months(self) -> bool:
        return not self.all_time and self == Span.twelve_months(self.first.year, self.first.month)

    @property
    def title(self) -> str:
        """“2026”, “2026–27”, “All time”, or the two dates."""
        if self.is_twelve_months:
            return str(self.first.year) + (f"–{self.last.year % 100:02}" if self.first.month > 1 else "")
        first, last = short_date(self.first), short_date(self.last)
        if self.last == dt.date.max:
            return "All time" if self.all_time else f"Since {first}"
        return f"Up to {last}" if self.first == dt.date.min else f"{first} to {last}"
