"""What a table's card sends: a score, a tap on a count, or an answer.

A slip may come twice, or late, or from a device that has missed something. It counts once, and touches
nothing that it is not about: a score leaves the Buncos alone, and a Bunco the score.
"""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bunco_host.hosting import scoring
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.reading import TableView, table_view
from bunco_host.hosting.scoring import Stale
from bunco_host.rules.errors import Conflict
from bunco_host.rules.results import Result, Table
from bunco_host.rules.room import Seats, Sitter
from bunco_host.store.database import Database
from bunco_host.values.night import Receipt

#: Winners alone repeat by chance every other round, so they are doubted only this soon after the start.
_TOO_SOON = dt.timedelta(minutes=1)


@dataclass(frozen=True)
class Slip:
    round_number: int
    table: int
    #: The table as the device last saw it.
    revision: int
    seats: Seats
    #: The same key again is a resend.
    key: str = ""
    by_phone: bool = False


@dataclass(frozen=True)
class Signed:
    """A slip's receipt."""

    revision: int
    disputed: bool = False
    #: The table as the slip left it, which spares a second transaction. None for a resend.
    view: TableView | None = field(default=None, compare=False)


class GotThereFirst(Stale):
    """The same four have a score that this device has not seen."""


class Doubted(Conflict):
    """It may be the last round's score. The table can say that it is not."""


def hand_in(db: Database, night_id: int, slip: Slip, score: Result, sure: bool = False) -> Signed:
    """Record the points or the winners. `sure` answers `Doubted`."""
    with changing(db, night_id) as night:
        if receipt := night.receipt(slip.key):
            return _host_chose(night, slip, score, receipt) if receipt.disputed else Signed(*receipt)
        table = night.find_table(slip.round_number, slip.table)
        seen = table is not None and _has_seen(slip, table)
        # Agreeing is harmless however late it comes. Having seen a dispute, it settles that.
        if (
            table
            and table.seats == slip.seats
            and score.scores_as(table.result)
            and not (table.claim and seen)
        ):
            return _signed(night, slip, table)
        table = _open_table(night, slip, table)
        result = score.tallied(table.tallies)
        if slip.by_phone:
            if not (sure or table.result):
                _doubt(night, table, score)
            table = scoring.take_report(night, table, result, seen)
            return _signed(night, slip, table, disputed=table.claim == result)
        if not seen:
            raise GotThereFirst(table_view(night, table))
        return _signed(night, slip, scoring.amend(night, table, table.decided(result)))


def repartner(
    db: Database, night_id: int, slip: Slip, seats: Sequence[Sitter], winner: object = None
) -> Signed:
    def change(night: OpenNight, table: Table) -> Table:
        return scoring.repartner(night, table, table.revision, seats, winner, slip.by_phone)

    return _answer(db, night_id, slip, change)


def settle(db: Database, night_id: int, slip: Slip, choice: Literal["clear", "keep", "accept"]) -> Signed:
    """The host clears a score, or chooses between hers and a phone's. Clearing keeps what was rolled."""

    def change(night: OpenNight, table: Table) -> Table:
        chosen = {"clear": None, "keep": table.result, "accept": table.claim or table.result}[choice]
        amended = table.decided(chosen) if chosen else table.decided(None).tallied(table.tallies)
        return scoring.amend(night, table, amended)

    return _answer(db, night_id, slip, change)


def vouch(db: Database, night_id: int, slip: Slip) -> Signed:
    """The table says that its questioned result is right."""

    def change(night: OpenNight, table: Table) -> Table:
        # Any Bunco tapped since may be the very thing in question.
        if slip.revision != table.revision:
            raise Stale(table_view(night, table))
        return night.put([replace(table, checked=True)], one_table=True, same_score=True)[0]

    return _answer(db, night_id, slip, change)


def _answer(db: Database, night_id: int, slip: Slip, change: Callable[[OpenNight, Table], Table]) -> Signed:
    with changing(db, night_id) as night:
        if receipt := night.receipt(slip.key):
            return Signed(*receipt)
        table = _open_table(night, slip, night.find_table(slip.round_number, slip.table))
        if not _has_seen(slip, table):
            raise Stale(table_view(night, table))
        return _signed(night, slip, change(night, table))


def _open_table(night: OpenNight, slip: Slip, table: Table | None) -> Table:
    if slip.by_phone:
        scoring.check_phone_may_write(night, slip.round_number)
    night.require(Status.PLAYING, Status.FINISHED)
    if slip.round_number > night.round_number:
        raise Conflict(f"The move to round {slip.round_number} was taken back.")
    if table is None:
        raise Conflict("That table is no longer in use.")
    if table.seats != slip.seats:
        raise Conflict("The seats at that table changed. Check the names, and enter it again.")
    return table


def _has_seen(slip: Slip, table: Table) -> bool:
    return slip.revision >= table.score_revision or not (table.result or table.claim)


def _signed(night: OpenNight, slip: Slip, table: Table, disputed: bool = False) -> Signed:
    night.give_receipt(slip.key, Receipt(table.revision, disputed))
    return Signed(table.revision, disputed, table_view(night, table))


def _host_chose(night: OpenNight, slip: Slip, score: Result, receipt: Receipt) -> Signed:
    """A phone asks what became of the score that it disputed."""
    table = night.find_table(slip.round_number, slip.table)
    if table and score.scores_as(table.result):
        return Signed(receipt.revision)
    if table and score.scores_as(table.claim):
        if night.is_on(slip.round_number):
            return Signed(*receipt)
        raise Conflict("The night finished before the host chose.")
    kept = table and table.result and table.result.points
    raise Conflict(
        f"The table’s result stands at {kept[0]}–{kept[1]}." if kept else "The host turned it down."
    )


def _doubt(night: OpenNight, table: Table, score: Result) -> None:
    """Whoever keeps a table's phone may not know that the host has entered its round and moved everyone."""
    number, started_at = table.round_number, night.started_at()
    if started_at is None:
        raise Doubted(f"Round {number} has not been started, and round {number - 1} is already in.")
    last = night.find_table(number - 1, table.number)
    repeated = last and not last.by_phone and score.scores_as(last.result)
    if repeated and (score.points or night.now - started_at < _TOO_SOON):
        raise Doubted(f"The host has already entered that for round {number - 1}.")
