"""Rounds, tables and seats: rows in, the rules' values out, and back again."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import and_, bindparam, delete, func, insert, select
from sqlalchemy.orm import Session

from bunco_host.rules.results import Result, Round, Table, decide
from bunco_host.rules.room import SEATS, Ghost, Place, Sitter
from bunco_host.store.models import RoundRow, SeatRow, TableRow

# Built once: composing a statement costs more than SQLite takes to run it.
_SEATS = (
    select(
        *(TableRow.round_number, TableRow.number, TableRow.revision),
        *(TableRow.points_0, TableRow.points_1, TableRow.winner, TableRow.by_phone, TableRow.claim),
        *(SeatRow.player_id, SeatRow.ghost, SeatRow.points, SeatRow.buncos, SeatRow.minis, SeatRow.wipeouts),
        TableRow.night_id,
    )
    .join_from(TableRow, SeatRow)
    .order_by(TableRow.night_id, TableRow.round_number, TableRow.number, SeatRow.number)
)
_NIGHT = _SEATS.where(TableRow.night_id == bindparam("night"))
_NIGHTS = _SEATS.where(TableRow.night_id.in_(bindparam("nights")))
_IN_ROUND = and_(TableRow.night_id == bindparam("night"), TableRow.round_number == bindparam("round"))
_ROUND = _NIGHT.where(TableRow.round_number == bindparam("round"))
_TABLE = _ROUND.where(TableRow.number == bindparam("table"))
_TABLE_COUNT = select(func.max(TableRow.number)).where(_IN_ROUND)
_PLACES = select(SeatRow.player_id, SeatRow.table_number, SeatRow.number).where(
    SeatRow.player_id.in_(bindparam("players")), SeatRow.round_number == bindparam("round")
)
_STARTED = select(RoundRow.started_at.is_not(None)).where(
    RoundRow.night_id == bindparam("night"), RoundRow.number == bindparam("round")
)
_DELETE_TABLE = delete(TableRow).where(_IN_ROUND, TableRow.number == bindparam("table"))
_INSERT_TABLE, _INSERT_SEAT = insert(TableRow), insert(SeatRow)


def read_rounds(session: Session, night_id: int) -> list[Round]:
    return _rounds(session.connection().execute(_NIGHT, {"night": night_id}))


def read_rounds_of(session: Session, night_ids: Sequence[int]) -> Iterator[tuple[int, list[Round]]]:
    """Many nights in one query, given one at a time so that they need not all be in memory."""
    rows = session.connection().execute(_NIGHTS, {"nights": night_ids})
    return ((night_id, _rounds(own)) for night_id, own in groupby(rows, lambda row: row[-1]))


def read_round(session: Session, night_id: int, number: int) -> Round:
    rows = session.connection().execute(_ROUND, {"night": night_id, "round": number})
    return Round(number, tuple(_tables(rows)))


def read_table(session: Session, night_id: int, round_number: int, number: int) -> Table | None:
    rows = session.connection().execute(_TABLE, {"night": night_id, "round": round_number, "table": number})
    return next(_tables(rows.all()), None)


def count_tables(session: Session, night_id: int, round_number: int) -> int:
    return session.connection().scalar(_TABLE_COUNT, {"night": night_id, "round": round_number}) or 0


def read_places(session: Session, round_number: int, players: Sequence[int]) -> dict[Sitter, Place]:
    rows = session.connection().execute(_PLACES, {"round": round_number, "players": players})
    return {player: Place(table, seat) for player, table, seat in rows if player}


def write_tables(session: Session, night_id: int, tables: Sequence[Table]) -> None:
    """Replace these tables, and touch no others."""
    if not tables:
        return
    # All go before any comes back, or a player changing tables would briefly have two seats.
    delete_tables(session, night_id, tables)
    session.connection().execute(_INSERT_TABLE, [_table_row(night_id, table) for table in tables])
    session.connection().execute(
        _INSERT_SEAT, [row for table in tables for row in _seat_rows(night_id, table)]
    )


def delete_tables(session: Session, night_id: int, tables: Sequence[Table]) -> None:
    keys = [{"night": night_id, "round": table.round_number, "table": table.number} for table in tables]
    if keys:
        session.connection().execute(_DELETE_TABLE, keys)


def add_round(session: Session, night_id: int, number: int, started_at: dt.datetime | None = None) -> None:
    session.add(RoundRow(night_id=night_id, number=number, started_at=started_at))
    session.flush()


def delete_rounds(session: Session, night_id: int) -> None:
    session.execute(delete(RoundRow).where(RoundRow.night_id == night_id))


def has_started(session: Session, night_id: int, number: int) -> bool:
    return bool(session.connection().scalar(_STARTED, {"night": night_id, "round": number}))


def round_row(session: Session, night_id: int, number: int) -> RoundRow:
    return session.get_one(RoundRow, (night_id, number))


def last_round_with_bunco(session: Session, night_id: int, before: int) -> int | None:
    rolled = select(func.max(SeatRow.round_number)).where(SeatRow.night_id == night_id, SeatRow.buncos > 0)
    return session.scalar(rolled.where(SeatRow.round_number < before))


def seated_before(session: Session, night_id: int, round_number: int) -> set[int]:
    seats = select(SeatRow.player_id).where(SeatRow.night_id == night_id, SeatRow.round_number < round_number)
    return {player for player in session.scalars(seats.distinct()) if player is not None}


def _rounds(rows: Iterable[Any]) -> list[Round]:
    by_round = groupby(_tables(rows), lambda table: table.round_number)
    return [Round(number, tuple(tables)) for number, tables in by_round]


def _tables(rows: Iterable[Any]) -> Iterator[Table]:
    for four in zip(*[iter(rows)] * SEATS, strict=True):
        round_number, number, revision, points_0, points_1, winner, by_phone, claim = four[0][:8]
        players, ghosts, points, buncos, minis, wipeouts = list(zip(*four, strict=True))[8:-1]
        seats = tuple(player or Ghost(ghost) for player, ghost in zip(players, ghosts, strict=True))
        by_team = None if points_0 is None else (points_0, points_1)
        result = None
        if by_team or winner is not None:
            result = Result(by_team, winner, buncos, minis, wipeouts, None if None in points else points)
        yield Table(round_number, number, seats, result, revision, by_phone, claim and decide(**claim))


def _table_row(night_id: int, table: Table) -> dict[str, object]:
    points = table.result.points if table.result else None
    return {
        "night_id": night_id,
        "round_number": table.round_number,
        "number": table.number,
        "points_0": points[0] if points else None,
        "points_1": points[1] if points else None,
        "winner": table.winner,
        "by_phone": table.by_phone,
        "claim": table.claim and table.claim.to_json(),
        "revision": table.revision,
    }


def _seat_rows(night_id: int, table: Table) -> Iterator[dict[str, int | None]]:
    result = table.result or Result(None, None)
    for index, sitter in enumerate(table.seats):
        yield {
            "night_id": night_id,
            "round_number": table.round_number,
            "table_number": table.number,
            "number": index + 1,
            "player_id": None if isinstance(sitter, Ghost) else sitter,
            "ghost": sitter.number if isinstance(sitter, Ghost) else None,
            "points": result.player_points[index] if result.player_points else None,
            "buncos": result.buncos[index],
            "minis": result.minis[index],
            "wipeouts": result.wipeouts[index],
        }
