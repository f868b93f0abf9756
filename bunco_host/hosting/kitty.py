"""A group's kitty: what each finished night leaves, the lines that the host adds, and her counts."""

import datetime as dt
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from bunco_host.hosting.summaries import Money, summaries
from bunco_host.rules.checks import likely_date, whole_number
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.jar import read_line
from bunco_host.rules.money import MAX_CENTS
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.group import Group
from bunco_host.values.kitty_line import MAX_KITTY_LINES, KittyLine
from bunco_host.values.night import Night

#: A count lists what it held from this far back, since a wrong date may yet be put right to the count's day.
_LATELY = dt.timedelta(days=45)


class NightMoney(NamedTuple):
    night: Night
    jar: Money


class Entry(NamedTuple):
    date: dt.date
    #: For a count, the difference that it makes.
    cents: int
    source: NightMoney | KittyLine

    @property
    def key(self) -> str:
        return self.source.key if isinstance(self.source, KittyLine) else self.source.night.key

    @property
    def count_made(self) -> KittyLine | None:
        return self.source if isinstance(self.source, KittyLine) and self.source.is_count else None


@dataclass(frozen=True)
class Kitty:
    group: Group
    #: The earliest first.
    entries: list[Entry]
    #: Nights that left money in another currency than the group's, which cannot be added in.
    foreign: list[NightMoney]

    def line(self, key: str | None) -> KittyLine | None:
        lines = (entry.source for entry in self.entries if isinstance(entry.source, KittyLine))
        return next((line for line in lines if line.key == key), None)

    @property
    def counts(self) -> list[KittyLine]:
        """The earliest first."""
        return [entry.count_made for entry in self.entries if entry.count_made]

    def count_holding(self, key: str, date: dt.date) -> KittyLine | None:
        """The latest count, if it is why that night or line makes no difference to the balance."""
        counts = self.counts
        return counts[-1] if any(count.holds(key, date) for count in counts) else None

    def balance_without(self, key: str) -> int:
        """If that night, line or count were gone."""
        others = [entry for entry in self.entries if entry.key != key]
        return sum(entry.cents for entry in _in_order(others))

    @property
    def balances(self) -> list[int]:
        """After each entry."""
        return list(accumulate(entry.cents for entry in self.entries))

    @property
    def in_use(self) -> bool:
        """Whether she has shown that she keeps one. Many groups never tell the app where the pot went."""
        return any(
            isinstance(source, KittyLine) or (source.jar.kept_back and not source.night.rules.kept_for)
            for _, _, source in self.entries
        )

    @property
    def balance(self) -> int:
        return sum(entry.cents for entry in self.entries)


def kitty(db: Database, group_id: int) -> Kitty:
    with db.reading() as work:
        group = work.groups.get(group_id)
        entries, foreign = _entries(db, work, group)
    shown = [entry for entry in entries if entry.cents or isinstance(entry.source, KittyLine)]
    return Kitty(group, _in_order(shown), [one for one in foreign if one.jar.for_kitty])


def keep_kitty_line(db: Database, group_id: int, line: KittyLine) -> None:
    """In place of any with its key."""
    key, label, cents, _ = read_line(line.key, line.label, line.cents)
    if line.is_count:
        raise Invalid("A count cannot be changed. Set the balance again.")
    with db.writing() as work:
        _keep(work, work.groups.get(group_id), KittyLine(key, likely_date(line.date), label, cents))


def count_kitty(db: Database, group_id: int, cents: int, today: dt.date) -> None:
    """The balance starts again from `cents`, whatever is later done to the past. A day has one count."""
    cents = whole_number(cents, "The amount, in cents,", 0, MAX_CENTS, "counted")
    with db.writing() as work:
        group, since = work.groups.get(group_id), today - _LATELY
        # Nights in other money too, since the group's currency may be what is wrong.
        held = [night.key for night in work.nights.counted(group_id) if night.date >= since]
        for line in work.kitties.lines(group_id):
            if line.is_count and line.date >= today:
                work.kitties.remove(group_id, line.key)
            elif not line.is_count and line.date >= since:
                held.append(line.key)
        _keep(work, group, KittyLine.of_count(likely_date(today), cents, held))


def remove_kitty_line(db: Database, group_id: int, key: str) -> None:
    with db.writing() as work:
        work.kitties.remove(work.groups.get(group_id).id, key)


def _keep(work: Work, group: Group, line: KittyLine) -> None:
    keys = {old.key for old in work.kitties.lines(group.id)}
    if line.key not in keys and len(keys) >= MAX_KITTY_LINES:
        raise Conflict(f"A kitty can have at most {MAX_KITTY_LINES:,} lines. Add some of them together.")
    work.kitties.keep(group.id, line)


def _entries(db: Database, work: Work, group: Group) -> tuple[list[Entry], list[NightMoney]]:
    """Every finished night and then every line, and apart from those, the nights in another currency."""
    summed = summaries(db, work, work.nights.counted(group.id))
    every = [NightMoney(night, summary.money) for night, summary in summed]
    ours = [one for one in every if one.night.rules.currency == group.rules.currency]
    entries = [Entry(one.night.date, one.jar.for_kitty, one) for one in ours]
    entries += [Entry(line.date, line.cents, line) for line in work.kitties.lines(group.id)]
    return entries, [one for one in every if one.night.rules.currency != group.rules.currency]


def _in_order(entries: list[Entry]) -> list[Entry]:
    """Each count comes after all that it held, and makes up the difference from that."""
    rest = sorted((entry for entry in entries if not entry.count_made), key=lambda entry: entry.date)
    # Two hosts may have counted on one day. The count that held more is the later.
    made = filter(None, (entry.count_made for entry in entries))
    counts = sorted(made, key=lambda count: (count.date, len(count.held or ()), count.key))
    ordered: list[Entry] = []
    balance = 0
    for count in counts:
        held = [entry for entry in rest if count.holds(entry.key, entry.date)]
        ordered += [*held, Entry(count.date, count.cents - balance - sum(e.cents for e in held), count)]
        keys = {entry.key for entry in held}
        rest, balance = [entry for entry in rest if entry.key not in keys], count.cents
    return ordered + rest
