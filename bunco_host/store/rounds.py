"""Rounds and their tables."""

import datetime as dt
import json
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from bunco_host.rules.movement import Partners
from bunco_host.rules.results import Round, Table
from bunco_host.rules.room import Place, Seating, Sitter, from_codes, to_codes
from bunco_host.store.models import Base, RoundRow, SeatRow, TableRow
from bunco_host.store.prepared import Prepared, any_of
from bunco_host.store.tables import TABLE_ROWS, rounds_from, seat_figures, seat_rows, table_row, tables_from

# Built once: composing a statement costs more than SQLite takes to run it.
_IN_ROUND = and_(TableRow.night_id == bindparam("night"), TableRow.round_number == bindparam("round"))
_THIS_TABLE = and_(_IN_ROUND, TableRow.number == bindparam("table"))
_THIS_ROUND = and_(RoundRow.night_id == bindparam("night"), RoundRow.number == bindparam("round"))
_NIGHT = TABLE_ROWS.where(TableRow.night_id == bindparam("night"))
_NIGHTS = TABLE_ROWS.where(TableRow.night_id.in_(bindparam("nights")))
_ROUND = TABLE_ROWS.where(_IN_ROUND)
_TABLE = Prepared(TABLE_ROWS.where(_THIS_TABLE))
_TABLE_COUNT = Prepared(select(func.max(TableRow.number)).where(_IN_ROUND))
_PLACES = Prepared(
    select(SeatRow.player_id, SeatRow.table_number, SeatRow.number).where(
        SeatRow.player_id.in_(any_of("players")), SeatRow.round_number == bindparam("round")
    )
)
_CHAIRS = (
    select(SeatRow.player_id)
    .where(SeatRow.night_id == bindparam("night"))
    .order_by(SeatRow.round_number, SeatRow.table_number, SeatRow.number)
    .subquery()
)
_EVERY_CHAIR = select(func.json_group_array(_CHAIRS.c.player_id))
_STARTED_AT = Prepared(select(RoundRow.started_at).where(_THIS_ROUND))
_SHIFTED = select(RoundRow.shifted).where(_THIS_ROUND)
_EARLIER_SEATS = select(RoundRow.earlier_seats).where(_THIS_ROUND)
_CHANGE_ROUND = update(RoundRow).where(_THIS_ROUND)
_DELETE_TABLE = delete(TableRow).where(_THIS_TABLE)
_INSERT_ROUND, _INSERT_TABLE, _INSERT_SEAT = insert(RoundRow), insert(TableRow), insert(SeatRow)


def _rewriting(rows: type[Base]) -> Prepared:
    """Sets the rest of the row whose key it is given."""
    columns = rows.__table__.columns
    keys = (column == bindparam(column.key) for column in columns if column.primary_key)
    return Prepared(update(rows).where(*keys), [column.key for column in columns if not column.primary_key])


_REWRITE_TABLE, _REWRITE_SEAT = _rewriting(TableRow), _rewriting(SeatRow)


class Rounds:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_night(self, night_id: int) -> list[Round]:
        return rounds_from(self._connection.execute(_NIGHT, {"night": night_id}))

    def of_nights(self, night_ids: Collection[int]) -> Iterator[tuple[int, list[Round]]]:
        """Many nights in one query, given one at a time so that they need not all be in memory."""
        rows = self._connection.execute(_NIGHTS, {"nights": list(night_ids)})
        return ((night_id, rounds_from(own)) for night_id, own in groupby(rows, lambda row: row.night_id))

    def get(self, night_id: int, number: int) -> Round:
        rows = self._connection.execute(_ROUND, {"night": night_id, "round": number})
        return Round(number, tuple(tables_from(rows.all())))

    def partners(self, night_id: int) -> Partners:
        """In every round. Its seats come as one list, since a big night has 60,000 of them."""
        return Partners(json.loads(self._connection.execute(_EVERY_CHAIR, {"night": night_id}).scalar_one()))

    def counting(self, night_id: int, name: str) -> Iterator[Round]:
        """Those in which anyone has this count, the latest first, each read only when it is wanted."""
        numbers = select(SeatRow.round_number).distinct().order_by(SeatRow.round_number.desc())
        numbers = numbers.where(SeatRow.night_id == night_id, SeatRow.counts[name].as_integer() > 0)
        return (self.get(night_id, number) for number in self._connection.scalars(numbers).all())

    def table(self, night_id: int, round_number: int, number: int) -> Table | None:
        rows = _TABLE.rows(self._connection, night=night_id, round=round_number, table=number)
        return next(tables_from(rows), None)

    def table_count(self, night_id: int, number: int) -> int:
        return _TABLE_COUNT.value(self._connection, night=night_id, round=number) or 0

    def places(self, number: int, players: Sequence[int]) -> dict[Sitter, Place]:
        rows = _PLACES.rows(self._connection, round=number, players=players)
        return {player: Place(table, seat) for player, table, seat in rows if player}

    def seated_before(self, night_id: int, number: int) -> set[int]:
        seats = select(SeatRow.player_id).where(SeatRow.night_id == night_id, SeatRow.round_number < number)
        return {player for player in self._connection.scalars(seats.distinct()) if player is not None}

    def started_at(self, night_id: int, number: int) -> dt.datetime | None:
        started_at: dt.datetime | None = _STARTED_AT.value(self._connection, night=night_id, round=number)
        return started_at

    def shifted(self, night_id: int, number: int) -> list[int]:
        return self._connection.scalar(_SHIFTED, {"night": night_id, "round": number}) or []

    def earlier_seats(self, night_id: int, number: int) -> list[Seating]:
        stored = self._connection.scalar(_EARLIER_SEATS, {"night": night_id, "round": number})
        return list(map(from_codes, stored or []))

    def taken_back(self, night_id: int, number: int) -> list[Seating]:
        query = select(RoundRow.taken_back).where(_THIS_ROUND)
        return list(
            map(from_codes, self._connection.scalar(query, {"night": night_id, "round": number}) or [])
        )

    def add(
        self, night_id: int, number: int, started_at: dt.datetime | None = None, shifted: Sequence[int] = ()
    ) -> None:
        row = {"night_id": night_id, "number": number, "started_at": started_at, "shifted": shifted}
        self._connection.execute(_INSERT_ROUND, row)

    def start(self, night_id: int, number: int, now: dt.datetime | None) -> None:
        self._connection.execute(_CHANGE_ROUND, {"night": night_id, "round": number, "started_at": now})

    def remember_seats(self, night_id: int, number: int, seatings: Sequence[Seating]) -> None:
        codes = list(map(to_codes, seatings))
        self._connection.execute(_CHANGE_ROUND, {"night": night_id, "round": number, "earlier_seats": codes})

    def keep_taken_back(self, night_id: int, number: int, seatings: Sequence[Seating]) -> None:
        codes = list(map(to_codes, seatings)) or None
        self._connection.execute(_CHANGE_ROUND, {"night": night_id, "round": number, "taken_back": codes})

    def remove_from(self, night_id: int, number: int) -> None:
        """This round and every later one."""
        self._connection.execute(
            delete(RoundRow).where(RoundRow.night_id == night_id, RoundRow.number >= number)
        )

    def save_tables(self, night_id: int, tables: Sequence[Table]) -> None:
        """Replace these tables, and touch no others."""
        if not tables:
            return
        # All go before any comes back, or a player changing tables would briefly have two seats.
        self.remove_tables(night_id, tables)
        self._connection.execute(_INSERT_TABLE, [table_row(night_id, table) for table in tables])
        self._connection.execute(
            _INSERT_SEAT, [row for table in tables for row in seat_rows(night_id, table)]
        )

    def save_in_place(self, night_id: int, table: Table, was: Table | None = None) -> None:
        """For a table where nobody has changed seats. It leaves fewer pages to sync than `save_tables`."""
        _REWRITE_TABLE.write(self._connection, [table_row(night_id, table)])
        if was is None or seat_figures(was) != seat_figures(table):
            _REWRITE_SEAT.write(self._connection, seat_rows(night_id, table))

    def remove_tables(self, night_id: int, tables: Sequence[Table]) -> None:
        keys = [{"night": night_id, "round": table.round_number, "table": table.number} for table in tables]
        if keys:
            self._connection.execute(_DELETE_TABLE, keys)
