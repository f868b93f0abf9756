"""Queries about nights and their players."""

import datetime as dt
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Connection, and_, bindparam, delete, func, select
from sqlalchemy.orm import Session

from bunco_host.rules.errors import NotFound
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.store.models import NightRow, PlayerRow, TableRow

_GONE = "There is no such night. It may have been deleted."
_NIGHT = select(NightRow).where(NightRow.id == bindparam("night"))
_PLAYERS = select(PlayerRow.id, PlayerRow.name, PlayerRow.presence, PlayerRow.paid, PlayerRow.replaces_id)
_NIGHTS_PLAYERS = _PLAYERS.where(PlayerRow.night_id == bindparam("night")).order_by(PlayerRow.id)
_SOME_PLAYERS = _PLAYERS.where(PlayerRow.id.in_(bindparam("ids"))).order_by(PlayerRow.id)
_PULSE = (
    select(NightRow.key, NightRow.room, NightRow.revision, NightRow.room_revision, TableRow.revision)
    .outerjoin(
        TableRow,
        and_(
            TableRow.night_id == NightRow.id,
            TableRow.round_number == NightRow.round_number,
            TableRow.number == bindparam("table"),
        ),
    )
    .where(NightRow.id == bindparam("night"))
)


def night_row(session: Session, night_id: int) -> NightRow:
    row = session.scalar(_NIGHT, {"night": night_id})
    if row is None:
        raise NotFound(_GONE)
    return row


def read_pulse(connection: Connection, night_id: int, table: int) -> Any:
    row = connection.execute(_PULSE, {"night": night_id, "table": table}).first()
    if row is None:
        raise NotFound(_GONE)
    return row


def night_with_key(session: Session, key: str) -> NightRow | None:
    return session.scalar(select(NightRow).where(NightRow.key == key))


def last_changed_night(session: Session) -> NightRow | None:
    return session.scalar(select(NightRow).order_by(NightRow.changed_at.desc()).limit(1))


def nights_with_head_counts(session: Session) -> list[tuple[NightRow, int]]:
    came = select(func.count()).where(
        PlayerRow.night_id == NightRow.id, PlayerRow.presence != Presence.NO_SHOW
    )
    query = select(NightRow, came.scalar_subquery()).order_by(NightRow.date.desc(), NightRow.id.desc())
    return [(night, count) for night, count in session.execute(query)]


def any_played_since(session: Session, since: dt.datetime) -> bool:
    playing = select(NightRow.id).where(NightRow.status == "playing", NightRow.changed_at > since)
    return session.scalar(playing.limit(1)) is not None


def remove_night(session: Session, night_id: int) -> None:
    session.execute(delete(NightRow).where(NightRow.id == night_id))


def read_roster(session: Session, night: NightRow, only: Collection[int] | None = None) -> Roster:
    if only is None:
        return roster_of(night, session.execute(_NIGHTS_PLAYERS, {"night": night.id}))
    return roster_of(night, session.connection().execute(_SOME_PLAYERS, {"ids": list(only)}))


def roster_of(night: NightRow, rows: Iterable[Any]) -> Roster:
    players = [Player(row.id, row.name, Presence(row.presence), row.paid, row.replaces_id) for row in rows]
    return Roster(players, {int(number): name for number, name in night.ghost_names.items()})
