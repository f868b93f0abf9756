"""Dates as people write them. Whatever a date leaves open is asked."""

import calendar
import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bunco_host.files.past_nights.questions import Questions
from bunco_host.rules.dates import long_date
from bunco_host.values.span import Span

_MONTHS = {
    name.lower(): n
    for names in (calendar.month_name, calendar.month_abbr)
    for n, name in enumerate(names)
    if n
}
_MONTHS["sept"] = 9
_WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b")
_TIME = re.compile(r"[t ]\s*(at )?\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s*([ap]\.?m\.?)?(z|[+-]\d\d:?\d\d)?$")
_NUMBERS = re.compile(r"(\d{1,4}) ?([-/.]) ?(\d{1,2})(?: ?\2 ?(\d{1,4}))?")
_YEAR = re.compile(r"\b(19|20)\d\d\b")
#: Excel's own count of days, for 1982 to 2091.
_SERIALS, _DAY_ZERO = range(30_000, 70_000), dt.date(1899, 12, 30)
_EARLIEST, _YEARS_OFFERED = 1950, 15


class Written(NamedTuple):
    year: int | None
    month: int
    day: int
    #: Whether the month and the day are both numbers, which some write the other way around.
    either_way: bool = False

    @property
    def swapped(self) -> "Written":
        return self._replace(month=self.day, day=self.month) if self.either_way else self

    def date(self, span: Span | None = None) -> dt.date | None:
        """With no year, it is the one that falls in `span`."""
        for year in [self.year] if self.year else [span.first.year, span.last.year] if span else []:
            with suppress(ValueError):
                date = dt.date(year, self.month, self.day)
                if self.year or (span and date in span):
                    return date
        return None


class When(NamedTuple):
    """A date as it is written."""

    text: str
    #: For one with no year, the tab or season that it is under. Each may be of another year.
    under: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({self.under})" if self.under else self.text

    @classmethod
    def of(cls, text: str, year: str, under: str) -> "When":
        """`year` is what a column of years says."""
        found = written(text)
        if (found and found.year) or (not found and _YEAR.search(text)):
            return cls(text)
        if not _YEAR.fullmatch(year):
            return cls(text, year or under)
        numbers = _NUMBERS.fullmatch(text)
        return cls(f"{text}{numbers[2] if numbers else ' '}{year}")


def written(text: str) -> Written | None:
    plain = _WEEKDAY.sub("", _TIME.sub("", text.casefold())).strip(" ,.:-()'")
    if serial := re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", plain):
        date = _DAY_ZERO + dt.timedelta(days=int(serial[1]))
        return Written(date.year, date.month, date.day) if int(serial[1]) in _SERIALS else None
    if compact := re.fullmatch("((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})", plain):
        return Written(int(compact[1]), int(compact[2]), int(compact[3]))
    if numbers := _NUMBERS.fullmatch(plain):
        first, _, second, third = numbers.groups()
        if len(first) == 4:
            return Written(int(first), int(second), int(third)) if third else None
        return Written(_year(third), int(first), int(second), either_way=True)
    return _in_words(plain)


def may_name_a_night(text: str) -> bool:
    """April, May and June are names too, so those need a number beside them."""
    months = _MONTHS.keys() & re.findall("[a-z]+", text.casefold())
    dated = re.search(r"\d[-/.]\d", text) or (months and re.search(r"\d", text))
    return bool(dated or months - {"jan", "april", "may", "june", "mar"})


def is_only_words(text: str) -> bool:
    """Such as a place or a theme."""
    return not re.search(r"\d", text) and _MONTHS.keys().isdisjoint(re.findall("[a-z]+", text.casefold()))


def _in_words(plain: str) -> Written | None:
    words = [w for w in re.findall(r"[^\W\d]+|\d+", plain) if w not in ("st", "nd", "rd", "th", "of", "the")]
    months, numbers = [_MONTHS[w] for w in words if w in _MONTHS], [w for w in words if w.isdecimal()]
    if len(months) != 1 or len(numbers) not in (1, 2) or len(words) != len(numbers) + 1:
        return None
    # “Jan-26” is how Excel shows January 2026, so it may name no day at all.
    if re.fullmatch(r"[a-z]+ ?[-'’]\d\d", plain):
        return None
    day, *year = sorted(numbers, key=lambda number: len(number) > 2)
    return Written(_year("".join(year)), months[0], int(day)) if len(day) <= 2 else None


def _year(digits: str | None) -> int | None:
    if not digits:
        return None
    return (
        dt.datetime.strptime(digits, "%y").year if len(digits) == 2 and digits.isascii() else int(digits) or 1
    )


class Calendar:
    """Reads all of a spreadsheet's dates alike."""

    def __init__(self, dates: Iterable[When], questions: Questions, today: dt.date, first_month: int) -> None:
        self._questions, self._today = questions, today
        self.remarks: list[str] = []
        self._written = {when: found for when in dates if (found := written(when.text))}
        if self._is_day_first():
            self._written = {when: found.swapped for when, found in self._written.items()}
        examples: dict[str, When] = {}
        for when, found in self._written.items():
            if found.year is None and 0 < found.month <= 12:
                examples.setdefault(when.under, when)
        self._spans = {under: self._ask_year(when, first_month) for under, when in examples.items()}

    def read(self, when: When) -> dt.date | None:
        """By itself. None if it names no day that has come."""
        found = self._written.get(when)
        return self._likely(found and found.date(self._spans.get(when.under)))

    def told(self, when: When) -> dt.date | None:
        """What the host has said that it means."""
        with suppress(ValueError):
            return self._likely(dt.date.fromisoformat(self._questions.answers.get(f"day:{when}", "").strip()))
        return None

    def _likely(self, date: dt.date | None) -> dt.date | None:
        return date if date and date.year >= _EARLIEST and date <= self._today else None

    def _is_day_first(self) -> bool:
        numeric = {when.text: found for when, found in self._written.items() if found.either_way}
        month_first = any(found.month <= 12 < found.day for found in numeric.values())
        day_first = [text for text, found in numeric.items() if found.day <= 12 < found.month]
        either = [t for t, w in numeric.items() if w.month != w.day and 0 < w.month <= 12 and 0 < w.day <= 12]
        if not either or (month_first and not day_first):
            if swap := bool(day_first) and not month_first:
                self.remarks.append(f"Dates are read with the day first, as in {day_first[0]}.")
            return swap
        example = numeric[either[0]]
        choices = {"month": _spelled_out(example), "day": _spelled_out(example.swapped)}
        hint = "The other dates will be read the same way."
        return self._questions.ask("order", f"Which day is “{either[0]}”?", choices, hint) == "day"

    def _ask_year(self, example: When, first_month: int) -> Span | None:
        months = sorted({1, first_month, self._written[example].month}, reverse=True)
        years = range(self._today.year, self._today.year - _YEARS_OFFERED, -1)
        spans = {f"{year}-{month}": Span.twelve_months(year, month) for year in years for month in months}
        choices = {
            k: f"{s.first:%B %Y} to {s.last:%B %Y}" for k, s in spans.items() if s.first <= self._today
        }
        which = f"Under “{example.under}”, dates" if example.under else "Dates"
        words = f"{which} such as “{example.text}” have no year. When were they?"
        return spans.get(self._questions.ask(f"year:{example.under}".rstrip(":"), words, choices))


def _spelled_out(found: Written) -> str:
    date = found.date()
    return long_date(date) if date else f"{calendar.month_name[found.month]} {found.day}"
