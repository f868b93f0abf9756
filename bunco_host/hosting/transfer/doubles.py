"""Dates and lines of the kitty that two hosts have each added, most likely for one and the same thing."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bunco_host.hosting.transfer import fact_words
from bunco_host.hosting.transfer.copies import Copies
from bunco_host.hosting.transfer.facts import Facts, key_in, kind_of, line_in, part_of
from bunco_host.hosting.transfer.questions import Question, key_for
from bunco_host.rules.dates import long_date

_SAME_WEEK, _FARTHEST_MOVE = 6, 21
_DATE_PARTS = ("host", "place", "time")


class Double(NamedTuple):
    #: Facts that the file has never heard of, and its own that we have never heard of.
    ours: list[str]
    theirs: list[str]
    question: Question


def doubles(copies: Copies, here: Facts, there: Facts) -> list[Double]:
    ours = [fact for fact in copies.was if fact not in copies.main]
    theirs = [fact for fact in copies.theirs if not copies.history(fact).heads]
    return [*_dates(ours, theirs, here, there), *_lines(ours, theirs, here, there)]


def if_moved(whole: str, remover: Facts) -> str:
    """A move is kept as one date removed and another added, so the host has to be told of the other."""
    near = [(gap, day) for day in _days(remover) if (gap := _apart(day, _day(whole))) <= _FARTHEST_MOVE]
    if not near:
        return ""
    return f"It may have been moved to {long_date(min(near)[1])}, which stays on the schedule either way."


def _dates(ours: list[str], theirs: list[str], here: Facts, there: Facts) -> Iterator[Double]:
    """Each with the nearest in its month or its week."""
    our_days, their_days = set(_days(ours)), set(_days(theirs))
    pairs = sorted(
        (_apart(one, other), one, other)
        for one in our_days
        for other in their_days.intersection(_around(one))
    )
    for _, one, other in pairs:
        if one in our_days and other in their_days:
            our_days.remove(one)
            their_days.remove(other)
            mine, hers = _with_parts(one, here), _with_parts(other, there)
            about = f"{long_date(one)} or {long_date(other)}"
            why = "One was put on the schedule here, and the other where the file came from."
            yield _double(mine, hers, about, _date_said(mine, here), _date_said(hers, there), why)


def _lines(ours: list[str], theirs: list[str], here: Facts, there: Facts) -> Iterator[Double]:
    for mine, hers in _alike(ours, theirs, here, there):
        said = _lines_said(mine, here), _lines_said(hers, there)
        if not line_in(mine[0], here[mine[0]]).is_count:
            why = "The same amount was added on both sides, for the same day."
            yield _double(mine, hers, "A line of the kitty", *said, why)
        # Counts that agree both stay, so the money that either of them held is not added again.
        elif set(said[0]) != set(said[1]):
            why = "It was counted on both sides that day. Keep the later count."
            yield _double(mine, hers, fact_words.title(mine[0], here), *said, why, both="")


def _double(
    ours: list[str],
    theirs: list[str],
    about: str,
    here: list[str],
    there: list[str],
    why: str,
    both: str = "Keep both",
) -> Double:
    key = key_for(ours, theirs, here, there)
    return Double(ours, theirs, Question(key, about, here, there, why, both=both))


def _alike(
    ours: list[str], theirs: list[str], here: Facts, there: Facts
) -> Iterator[tuple[list[str], list[str]]]:
    """Those with the same words pair off first, so one member's dues are not weighed against everyone's."""
    paired: set[str] = set()
    for by_label in (True, False):
        our_lines = _sorted_out(set(ours) - paired, here, by_label)
        their_lines = _sorted_out(set(theirs) - paired, there, by_label)
        for likeness, mine in our_lines.items():
            if hers := their_lines.get(likeness):
                paired.update(mine, hers)
                yield mine, hers


def _sorted_out(facts: set[str], values: Facts, by_label: bool) -> dict[object, list[str]]:
    found: dict[object, list[str]] = defaultdict(list)
    for fact in sorted(fact for fact in facts if kind_of(fact) == "kitty"):
        line = line_in(fact, values[fact])
        amount = None if line.is_count else line.cents
        found[line.date, amount, by_label and line.label.casefold()].append(fact)
    return found


def _lines_said(facts: list[str], values: Facts) -> list[str]:
    return [line for fact in facts for line in fact_words.said(fact, values[fact], values)]


def _date_said(facts: list[str], values: Facts) -> list[str]:
    whole, *parts = facts
    return [long_date(_day(whole)), *(fact_words.labeled(f, values[f], values, whole) for f in parts)]


def _with_parts(day: dt.date, facts: Facts) -> list[str]:
    return [f"date/{day}", *(fact for part in _DATE_PARTS if (fact := f"date/{day}/{part}") in facts)]


def _around(day: dt.date) -> Iterator[dt.date]:
    for number in range(max(day.toordinal() - 30, 1), min(day.toordinal() + 30, dt.date.max.toordinal()) + 1):
        other = dt.date.fromordinal(number)
        if other != day and (other.month == day.month or _apart(day, other) <= _SAME_WEEK):
            yield other


def _days(facts: Iterable[str]) -> list[dt.date]:
    return [_day(fact) for fact in facts if kind_of(fact) == "date" and not part_of(fact)]


def _day(fact: str) -> dt.date:
    return dt.date.fromisoformat(key_in(fact))


def _apart(one: dt.date, other: dt.date) -> int:
    return abs((one - other).days)
