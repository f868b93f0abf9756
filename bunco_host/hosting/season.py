"""A group's finished nights, added up by person."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from bunco_host.hosting.scorebook import Scorebook, books_of
from bunco_host.rules.tally import Totals
from bunco_host.store.database import Database
from bunco_host.values.group import Group, Member


@dataclass
class Record:
    member: Member
    #: Her wins (True) and losses, round by round, under each night's id.
    results: dict[int, list[bool]] = field(default_factory=dict)
    buncos: int = 0
    #: Cents, by currency symbol.
    winnings: Counter[str] = field(default_factory=Counter)
    #: Her wins and losses from nights whose sheets were typed in, which do not say in what order they came.
    typed: dict[int, tuple[int, int]] = field(default_factory=dict)

    @property
    def nights(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(night.count(True) for night in self.results.values()) + sum(
            wins for wins, _ in self.typed.values()
        )

    @property
    def losses(self) -> int:
        return sum(night.count(False) for night in self.results.values()) + sum(
            lost for _, lost in self.typed.values()
        )

    @property
    def win_rate(self) -> float:
        return self.wins / (self.wins + self.losses or 1)

    @property
    def has_streaks(self) -> bool:
        """Not if all that she played was on paper."""
        return any(own for night, own in self.results.items() if night not in self.typed)

    def streak(self, won: bool) -> int:
        """The most rounds in a row. A run carries on to her next night, unless that is on paper."""
        nights = ([None] if night in self.typed else own for night, own in self.results.items())
        runs = groupby(result for night in nights for result in night)
        return max((len(list(run)) for result, run in runs if result is won), default=0)


@dataclass(frozen=True)
class Season:
    group: Group
    #: None for all time.
    year: int | None
    years: list[int]
    #: Each night's date by its id, earliest first.
    nights: dict[int, dt.date]
    #: The most wins first.
    records: list[Record]


def season(db: Database, group_id: int, year: int | None = None) -> Season:
    with db.reading() as work:
        group = work.groups.get(group_id)
        finished = work.nights.counted(group_id)
        nights = {night.id: night for night in finished if year in (None, night.date.year)}
        records = {member.id: Record(member) for member in group.members}
        whose = {p: records[m] for p, m in work.players.members(*nights).items() if m in records}
        for book in books_of(work, nights.values()):
            _count(book, whose)
    years = sorted({night.date.year for night in finished}, reverse=True)
    dates = {night.id: night.date for night in nights.values()}
    for record in records.values():
        record.results = {night: record.results[night] for night in dates if night in record.results}
    ranked = sorted(
        (r for r in records.values() if r.results or r.winnings), key=lambda r: (-r.wins, r.losses)
    )
    return Season(group, year, years, dates, ranked)


def _count(book: Scorebook, whose: dict[int, Record]) -> None:
    # One person can be two of a night's players, if she came back under another spelling.
    people = {player: whose[player] for player in book.roster.players if player in whose}
    typed = {p for p in people if not {"wins", "losses"}.isdisjoint(dict(book.roster[p].typed))}
    lines = [
        line for player in people if player not in typed for line in book.sheets.get(player, {}).values()
    ]
    for line in sorted(lines, key=lambda line: line.round_number):
        results = people[line.player].results.setdefault(book.night.id, [])
        results += [] if line.won is None else [line.won]
    for player, record in people.items():
        totals = book.totals.get(player, Totals())
        record.buncos += totals.buncos
        if player in typed and totals.played:
            wins, losses = record.typed.get(book.night.id, (0, 0))
            record.typed[book.night.id] = wins + totals.wins, losses + totals.losses
            record.results.setdefault(book.night.id, [])
        if cents := book.winnings(player):
            record.winnings[book.night.rules.currency] += cents
