"""Nights' own facts."""

import datetime as dt
from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, or_, select, update

from bunco_host.rules.errors import NotFound
from bunco_host.rules.room import Seating, from_codes
from bunco_host.rules.roster import Presence
from bunco_host.store.columns import (
    as_text,
    read_bookkeeping,
    read_ghost_names,
    read_room,
    read_rules,
    read_stationery,
    written,
)
from bunco_host.store.ledger import Entry
from bunco_host.store.models import NightRow, PlayerRow, SeatRow, TableRow
from bunco_host.store.prepared import Prepared
from bunco_host.values.night import Draw, Night, Pulse, Status

_GONE = "There is no such night. It may have been deleted."

# Built once: composing a statement costs more than SQLite takes to run it.
_THIS = NightRow.id == bindparam("night")
_NIGHTS = select(
    *(NightRow.id, NightRow.key, NightRow.group_id, NightRow.name, NightRow.date, NightRow.demo),
    *(
        NightRow.status,
        NightRow.draw,
        as_text(NightRow.rules),
        as_text(NightRow.stationery),
        as_text(NightRow.room),
    ),
    *(NightRow.round_number, NightRow.revision, NightRow.seed, as_text(NightRow.ghost_names)),
    as_text(NightRow.bookkeeping),
)
_NIGHT = Prepared(_NIGHTS.where(_THIS))
_WITH_KEY = _NIGHTS.where(NightRow.key == bindparam("key"))
_OF_GROUP = _NIGHTS.where(NightRow.group_id == bindparam("group"), ~NightRow.demo).order_by(
    NightRow.date, NightRow.id
)
_UNFINISHED = _OF_GROUP.where(NightRow.status != Status.FINISHED)
_HISTORY = select(NightRow.history).where(_THIS)
_PRINTED = select(NightRow.printed_seats).where(_THIS)
_ITS_TABLE = and_(
    TableRow.night_id == NightRow.id,
    TableRow.round_number == NightRow.round_number,
    TableRow.number == bindparam("table"),
)
_PULSE = Prepared(
    select(NightRow.key, as_text(NightRow.room), NightRow.revision, NightRow.room_revision, TableRow.revision)
    .outerjoin(TableRow, _ITS_TABLE)
    .where(_THIS)
)


class Nights:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, night_id: int) -> Night:
        if night := self.find(night_id):
            return night
        raise NotFound(_GONE)

    def find(self, night_id: int) -> Night | None:
        row = _NIGHT.row(self._connection, night=night_id)
        return _night(row) if row else None

    def with_key(self, key: str) -> Night | None:
        row = self._connection.execute(_WITH_KEY, {"key": key}).first()
        return _night(row) if row else None

    def last_changed(self) -> Night | None:
        row = self._connection.execute(_NIGHTS.order_by(NightRow.changed_at.desc()).limit(1)).first()
        return _night(row) if row else None

    def all(self) -> list[Night]:
        return list(map(_night, self._connection.execute(_NIGHTS)))

    def with_head_counts(self) -> list[tuple[Night, int]]:
        """The latest first."""
        came = select(func.count()).where(
            PlayerRow.night_id == NightRow.id, PlayerRow.presence != Presence.NO_SHOW
        )
        query = _NIGHTS.add_columns(came.scalar_subquery().label("came"))
        rows = self._connection.execute(query.order_by(NightRow.date.desc(), NightRow.id.desc()))
        return [(_night(row), row.came) for row in rows]

    def of_group(self, group_id: int) -> list[Night]:
        """The earliest first."""
        return list(map(_night, self._connection.execute(_OF_GROUP, {"group": group_id})))

    def unfinished(self, group_id: int) -> list[Night]:
        """The earliest first."""
        return list(map(_night, self._connection.execute(_UNFINISHED, {"group": group_id})))

    def counted(self, group_id: int) -> list[Night]:
        """Those that count toward a group's season and kitty, the earliest first."""
        played = self._with_play(group_id)
        return [night for night in self.of_group(group_id) if night.finished and night.id in played]

    def _with_play(self, group_id: int) -> set[int]:
        """Those of a group's nights that got through their first round, or have a sheet typed in."""
        first = select(TableRow.number).where(TableRow.night_id == NightRow.id, TableRow.round_number == 1)
        # A table that everyone has left owes no result.
        anyone = select(SeatRow.number).where(
            SeatRow.night_id == TableRow.night_id,
            SeatRow.round_number == 1,
            SeatRow.table_number == TableRow.number,
            SeatRow.player_id.is_not(None),
        )
        whole = and_(first.exists(), ~first.where(TableRow.winner.is_(None), anyone.exists()).exists())
        typed = select(PlayerRow.id).where(PlayerRow.night_id == NightRow.id, PlayerRow.typed.is_not(None))
        played = or_(NightRow.round_number > 1, whole, typed.exists())
        return set(self._connection.scalars(select(NightRow.id).where(NightRow.group_id == group_id, played)))

    def any_played_since(self, since: dt.datetime) -> bool:
        playing = select(NightRow.id).where(NightRow.status == Status.PLAYING, NightRow.changed_at > since)
        return self._connection.scalar(playing.limit(1)) is not None

    def pulse(self, night_id: int, table: int) -> Pulse:
        row = _PULSE.row(self._connection, night=night_id, table=table)
        if row is None:
            raise NotFound(_GONE)
        key, room, revision, room_revision, table_revision = row
        return Pulse(key, read_room(room), revision, max(room_revision, table_revision or 0))

    def ledger_entries(self) -> dict[str, Entry]:
        """By key. It reads as little as it can, so that a damaged night does not stand in a restore's way."""
        rows = self._connection.execute(select(NightRow.key, as_text(NightRow.room), NightRow.revision))
        rooms = ((key, read_room(room), revision) for key, room, revision in rows)
        return {key: Entry(room.links, room.phones, revision) for key, room, revision in rooms}

    def history(self, night_id: int) -> list[str]:
        return self._connection.scalar(_HISTORY, {"night": night_id}) or []

    def printed_seats(self, night_id: int) -> Seating:
        """The first seating as last printed, or none."""
        return from_codes(self._connection.scalar(_PRINTED, {"night": night_id}) or [])

    def add(self, now: dt.datetime, **facts: object) -> Night:
        """With no players or rounds yet."""
        fresh = {"round_number": 0, "revision": 0, "room_revision": 0, "changed_at": now}
        return self.get(self._connection.execute(insert(NightRow), fresh | written(facts)).lastrowid)

    def change(self, night_id: int, **facts: object) -> None:
        _changing(*facts).write(self._connection, [{"night": night_id, **written(facts)}])

    def remove(self, night_id: int) -> None:
        self._connection.execute(delete(NightRow).where(_THIS), {"night": night_id})


@cache
def _changing(*columns: str) -> Prepared:
    return Prepared(update(NightRow).where(_THIS), columns)


def _night(row: Sequence[Any]) -> Night:
    night_id, key, group_id, name, date, demo, status, draw, rules, stationery, room, *rest = row
    round_number, revision, seed, ghost_names, bookkeeping, *_ = rest
    return Night(
        id=night_id,
        key=key,
        group_id=group_id,
        name=name,
        date=date,
        demo=demo,
        status=Status(status),
        draw=Draw(draw),
        rules=read_rules(rules),
        stationery=read_stationery(stationery),
        room=read_room(room),
        round_number=round_number,
        revision=revision,
        seed=seed,
        ghost_names=read_ghost_names(ghost_names),
        bookkeeping=read_bookkeeping(bookkeeping),
    )
