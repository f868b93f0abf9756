"""A group's finished nights, added up by person."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from bunco_host.hosting.honors import Honor, champions, honors
from bunco_host.hosting.summaries import summaries
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.group import Group
from bunco_host.values.night import Night
from bunco_host.values.season_record import Record as Record
from bunco_host.values.span import Span as Span


@dataclass(frozen=True)
class Season:
    group: Group
    #: None unless it is one calendar year.
    year: int | None
    years: list[int]
    #: Each night's date by its id, earliest first.
    nights: dict[int, dt.date]
    #: The most wins first.
    records: list[Record]
    span: Span = field(default_factory=Span)
    #: The group's own seasons that have a night, the latest first.
    seasons: list[Span] = field(default_factory=list)
    #: Whether its last day has passed.
    over: bool = False
    #: The currency and cents that open ties and picks have yet to pay, under each such night's id.
    unsettled: dict[int, tuple[str, int]] = field(default_factory=dict)
    #: Nights that are left out for now, since they would give away winners who are still covered.
    covered: list[Night] = field(default_factory=list)
    #: Earlier nights, of any date, whose sheets she has not finished typing in.
    unfinished: list[Night] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.span.title

    @property
    def champions(self) -> list[Record]:
        return champions(self.records)

    @cached_property
    def honors(self) -> list[Honor]:
        return honors(self.records, self.nights)

    def place(self, record: Record) -> int:
        """Those with as many wins share a place."""
        return self._wins.index(record.wins) + 1

    @cached_property
    def _wins(self) -> list[int]:
        return [record.wins for record in self.records]


def season(db: Database, group_id: int, year: int | None = None) -> Season:
    """A calendar year, or all time."""
    return season_over(db, group_id, Span() if year is None else Span.twelve_months(year))


def season_over(db: Database, group_id: int, span: Span, today: dt.date | None = None) -> Season:
    """Given `today`, it leaves out a night whose winners are about to be revealed."""
    with db.reading() as work:
        return _add_up(db, work, work.groups.get(group_id), work.nights.counted(group_id), span, today)


def current_season(db: Database, group_id: int, today: dt.date) -> Season:
    """The one that `today` is in or, if that has no night yet, the latest that has."""
    with db.reading() as work:
        group, finished = work.groups.get(group_id), work.nights.counted(group_id)
        span = Span.season_of(today, group.season_starts)
        if played := _seasons(group, (night for night in finished if not night.is_secret_on(today))):
            span = next((earlier for earlier in played if earlier.first <= today), played[0])
        return _add_up(db, work, group, finished, span, today)


def _seasons(group: Group, nights: Iterable[Night]) -> list[Span]:
    spans = {Span.season_of(date, group.season_starts) for date in {night.date for night in nights}}
    return sorted(spans, key=lambda span: span.first, reverse=True)


def _add_up(
    db: Database, work: Work, group: Group, finished: list[Night], span: Span, today: dt.date | None
) -> Season:
    within = [night for night in finished if night.date in span]
    nights = {night.id: night for night in within if not (today and night.is_secret_on(today))}
    records = {member.id: Record(member) for member in group.members}
    unsettled = {}
    for night, summary in summaries(db, work, list(nights.values())):
        for member, share in summary.shares.items():
            if member in records:
                records[member].add(night.id, night.rules.currency, share)
        if summary.money.prizes_held:
            unsettled[night.id] = night.rules.currency, summary.money.prizes_held
    return Season(
        group,
        span.first.year if span == Span.twelve_months(span.first.year) else None,
        sorted({night.date.year for night in finished}, reverse=True),
        {night.id: night.date for night in nights.values()},
        sorted((r for r in records.values() if r.results or r.winnings), key=lambda r: (-r.wins, r.losses)),
        span,
        _seasons(group, finished),
        over=span.last < (today or work.now.date()),
        unsettled=unsettled,
        covered=[night for night in within if night.id not in nights],
        unfinished=[night for night in work.nights.unfinished(group.id) if night.added_later],
    )
