"""A group's finished nights, added up by person."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from bunco_host.hosting.groups import Group, Member
from bunco_host.hosting.night import Status
from bunco_host.hosting.scorebook import Scorebook, add_up_rows
from bunco_host.store import groups, nights, rounds
from bunco_host.store.database import Database
from bunco_host.store.models import NightRow


@dataclass
class Record:
    member: Member
    #: Her wins (True) and losses, round by round, under each night's id.
    results: dict[int, list[bool]] = field(default_factory=dict)
    buncos: int = 0
    #: Cents, by currency symbol.
    winnings: Counter[str] = field(default_factory=Counter)

    @property
    def nights(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(night.count(True) for night in self.results.values())

    @property
    def losses(self) -> int:
        return sum(night.count(False) for night in self.results.values())

    @property
    def win_rate(self) -> float:
        return self.wins / (self.wins + self.losses)

    def streak(self, won: bool) -> int:
        """The most rounds in a row. A run carries on to the next night that she plays."""
        runs = groupby(result for night in self.results.values() for result in night)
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
    with db.reading() as session:
        group = Group.of(groups.group_row(session, group_id))
        finished = [row for row in groups.nights_of(session, group_id) if row.status == Status.FINISHED]
        rows = {row.id: row for row in finished if year in (None, row.date.year)}
        records = {member.id: Record(member) for member in group.members}
        for night_id, played in rounds.read_rounds_of(session, list(rows)):
            row = rows[night_id]
            _count(add_up_rows(row, nights.roster_of(row, row.players), played), row, records)
        years = sorted({row.date.year for row in finished}, reverse=True)
        dates = {night_id: row.date for night_id, row in rows.items()}
    for record in records.values():
        record.results = {night: record.results[night] for night in dates if night in record.results}
    ranked = sorted((r for r in records.values() if r.results), key=lambda r: (-r.wins, r.losses))
    return Season(group, year, years, dates, ranked)


def _count(book: Scorebook, row: NightRow, records: dict[int, Record]) -> None:
    # One person can be two of a night's players, if she came back under another spelling.
    people = {player.id: records[player.member_id] for player in row.players if player.member_id in records}
    lines = [line for player in people for line in book.sheets.get(player, {}).values()]
    for line in sorted(lines, key=lambda line: line.round_number):
        people[line.player].results.setdefault(row.id, []).append(bool(line.won))
        people[line.player].buncos += line.buncos
    for player, record in people.items():
        if cents := book.winnings(player):
            record.winnings[book.night.rules.currency] += cents
