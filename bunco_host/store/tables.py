"""A table and its four seats: from rows to the rules' values, and back."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any

from sqlalchemy import select

from bunco_host.rules.counts import OWN_FIELDS
from bunco_host.rules.results import Result, Round, Table
from bunco_host.rules.room import SEATS, Ghost
from bunco_host.store.columns import as_text
from bunco_host.store.models import SeatRow, TableRow

#: A row for each seat, with its table's columns repeated.
SEAT_ROWS = (
    select(
        *(TableRow.night_id, TableRow.round_number, TableRow.number, TableRow.revision),
        *(TableRow.points_0, TableRow.points_1, TableRow.winner, TableRow.by_phone, as_text(TableRow.claim)),
        *(SeatRow.player_id, SeatRow.ghost, SeatRow.points, as_text(SeatRow.counts)),
    )
    .join_from(TableRow, SeatRow)
    .order_by(TableRow.night_id, TableRow.round_number, TableRow.number, SeatRow.number)
)


def rounds_from(rows: Iterable[Any]) -> list[Round]:
    by_round = groupby(tables_from(rows), lambda table: table.round_number)
    return [Round(number, tuple(tables)) for number, tables in by_round]


def tables_from(rows: Iterable[Any]) -> Iterator[Table]:
    for seats in zip(*[iter(rows)] * SEATS, strict=True):
        table = seats[0]
        yield Table(
            table.round_number,
            table.number,
            tuple([seat.player_id or Ghost(seat.ghost) for seat in seats]),
            _result(seats),
            table.revision,
            table.by_phone,
            table.claim and _claim(json.loads(table.claim)),
        )


def table_row(night_id: int, table: Table) -> dict[str, object]:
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


def seat_rows(night_id: int, table: Table) -> Iterator[dict[str, object]]:
    result = table.result or Result(None, None)
    tallies = result.tallies.items()
    for index, sitter in enumerate(table.seats):
        yield {
            "night_id": night_id,
            "round_number": table.round_number,
            "table_number": table.number,
            "number": index + 1,
            "player_id": None if isinstance(sitter, Ghost) else sitter,
            "ghost": sitter.number if isinstance(sitter, Ghost) else None,
            "points": result.player_points[index] if result.player_points else None,
            "counts": {name: by_seat[index] for name, by_seat in tallies if by_seat[index]} or None,
        }


def _result(seats: tuple[Any, ...]) -> Result | None:
    table = seats[0]
    points = None if table.points_0 is None else (table.points_0, table.points_1)
    if points is None and table.winner is None:
        return None
    own_points = None if table.points is None else tuple(seat.points for seat in seats)
    counted = _counted(tuple([seat.counts for seat in seats]))
    return Result(
        points, table.winner, counted.buncos, counted.minis, counted.wipeouts, own_points, counted.counts
    )


@lru_cache(maxsize=1024)
def _counted(by_seat: tuple[str | None, ...]) -> Result:
    """The tallies alone. A season has thousands of tables, and few different ways that they rolled."""
    counts = [json.loads(text or "{}") for text in by_seat]
    names = set().union(*counts)
    return Result(None, None).tallied({name: tuple(own.get(name, 0) for own in counts) for name in names})


def _claim(stored: Mapping[str, Any]) -> Result:
    points, own_points = (tuple(stored.get(name) or ()) or None for name in ("points", "player_points"))
    tallies = {name: stored[name] for name in OWN_FIELDS if name in stored} | stored.get("counts", {})
    return Result(points, stored.get("winner"), player_points=own_points).tallied(
        {name: tuple(by_seat) for name, by_seat in tallies.items()}
    )
