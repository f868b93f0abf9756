"""A group's kitty: what each finished night leaves, and the lines that the host adds."""

import datetime as dt
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from bunco_host.hosting.scorebook import Scorebook, books_of
from bunco_host.rules.checks import likely_date
from bunco_host.rules.errors import Conflict
from bunco_host.rules.jar import read_line
from bunco_host.store.database import Database
from bunco_host.values.group import Group
from bunco_host.values.kitty_line import MAX_KITTY_LINES, KittyLine


class Entry(NamedTuple):
    date: dt.date
    cents: int
    source: Scorebook | KittyLine


@dataclass(frozen=True)
class Kitty:
    group: Group
    #: The earliest first.
    entries: list[Entry]
    #: Nights that left money in another currency than the group's, which cannot be added in.
    foreign: list[Scorebook]

    def line(self, key: str | None) -> KittyLine | None:
        lines = (entry.source for entry in self.entries if isinstance(entry.source, KittyLine))
        return next((line for line in lines if line.key == key), None)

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
        group, lines = work.groups.get(group_id), work.kitties.lines(group_id)
        played = books_of(work, work.nights.counted(group_id))
        books = [book for book in played if book.jar.for_kitty]
    books.sort(key=lambda book: (book.night.date, book.night.id))
    ours = [book for book in books if book.night.rules.currency == group.rules.currency]
    foreign = [book for book in books if book.night.rules.currency != group.rules.currency]
    entries = [Entry(book.night.date, book.jar.for_kitty, book) for book in ours]
    entries += [Entry(line.date, line.cents, line) for line in lines]
    return Kitty(group, sorted(entries, key=lambda entry: entry.date), foreign)


def keep_kitty_line(db: Database, group_id: int, line: KittyLine) -> None:
    """In place of any with its key."""
    key, label, cents, _ = read_line(line.key, line.label, line.cents)
    with db.writing() as work:
        keys = {old.key for old in work.kitties.lines(work.groups.get(group_id).id)}
        if key not in keys and len(keys) >= MAX_KITTY_LINES:
            raise Conflict(f"A kitty can have at most {MAX_KITTY_LINES:,} lines. Add some of them together.")
        work.kitties.keep(group_id, KittyLine(key, likely_date(line.date), label, cents))


def remove_kitty_line(db: Database, group_id: int, key: str) -> None:
    with db.writing() as work:
        work.kitties.remove(work.groups.get(group_id).id, key)
