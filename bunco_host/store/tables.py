"""A table and its four seats: from rows to the rules' values, and back."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any

from sqlalchemy import Select, literal_column, select
from sqlalchemy.orm import aliased

from bunco_host.rules.counts import OWN_FIELDS
from bunco_host.rules.results import Result, Round, Table
from bunco_host.rules.room import SEATS, Ghost
from bunco_host.store.columns import as_text
from bunco_host.store.models import SeatRow, TableRow


def _table_rows() -> Select[*tuple[Any, ...]]:
    """One row for a table, ending in its seats' players, then their ghosts, points and counts."""
    seats = [aliased(SeatRow) for _ in range(SEATS)]
    query = select(
        *(TableRow.night_id, TableRow.round_number, TableRow.number, TableRow.revision),
        *(TableRow.points_0, TableRow.points_1, TableRow.winner, TableRow.by_phone, as_text(TableRow.claim)),
        *(TableRow.score_revision, TableRow.checked),
        *(seat.player_id for seat in seats),
        *(seat.ghost for seat in seats),
        *(seat.points for seat in seats),
        *(as_text(seat.counts).label(f"counts_{index}") for index, seat in enumerate(seats)),
    ).select_from(TableRow)
    for number, seat in enumerate(seats, 1):
        at_table = (seat.night_id == TableRow.night_id) & (seat.round_number == TableRow.round_number)
        at_table &= seat.table_number == TableRow.number
        query = query.outerjoin(seat, at_table & (seat.number == literal_column(str(number))))
    return query.order_by(TableRow.night_id, TableRow.round_number, TableRow.number)


TABLE_ROWS = _table_rows()


def rounds_from(rows: Iterable[Any]) -> list[Round]:
    by_round = groupby(tables_from(rows), lambda table: table.round_number)
    return [Round(number, tuple(tables)) for number, tables in by_round]


def tables_from(rows: Iterable[Any]) -> Iterator[Table]:
    for _, round_number, number, revision, points_0, points_1, winner, by_phone, claim, *rest in rows:
        score_revision, checked, *by_seat = rest
        players, ghosts, own_points, counts = zip(*[iter(by_seat)] * SEATS, strict=True)
        seats = players
        if None in players:
            seats = tuple(player or Ghost(int(ghost)) for player, ghost in zip(players, ghosts, strict=True))
        points, result = None if points_0 is None else (points_0, points_1), None
        if points or winner is not None:
            result = _result(points, winner, None if None in own_points else own_points, counts)
        claim = claim and _claim(json.loads(claim))
        table = Table(
            round_number, number, seats, result, revision, by_phone, claim, (), score_revision, checked
        )
        yield table.tallied(_counted(counts).tallies) if result is None and any(counts) else table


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
        "score_revision": table.score_revision,
        "checked": table.checked,
    }


def seat_figures(table: Table) -> tuple[tuple[int, ...] | None, dict[str, tuple[int, ...]]]:
    """All that the seats' rows hold of a score: each player's own points, and what was rolled."""
    tallies = {name: by_seat for name, by_seat in table.tallies.items() if any(by_seat)}
    return table.result.player_points if table.result else None, tallies


def seat_rows(night_id: int, table: Table) -> Iterator[dict[str, object]]:
    own_points, tallies = seat_figures(table)
    for index, sitter in enumerate(table.seats):
        yield {
            "night_id": night_id,
            "round_number": table.round_number,
            "table_number": table.number,
            "number": index + 1,
            "player_id": None if isinstance(sitter, Ghost) else sitter,
            "ghost": sitter.number if isinstance(sitter, Ghost) else None,
            "points": own_points[index] if own_points else None,
            "counts": {name: by_seat[index] for name, by_seat in tallies.items() if by_seat[index]} or None,
        }


def _result(
    points: tuple[int, ...] | None,
    winner: int | None,
    own_points: tuple[int, ...] | None,
    counts: tuple[str | None, ...],
) -> Result:
    counted = _counted(counts)
    return Result(points, winner, counted.buncos, counted.minis, counted.wipeouts, own_points, counted.counts)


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
