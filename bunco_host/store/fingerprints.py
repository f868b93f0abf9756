"""Telling cheaply whether a night would add up as it did before."""

import hashlib
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, ScalarSelect, bindparam, func, select

from bunco_host.store.models import AwardRow, NightRow, PlayerRow


def _own_rows(model: type[PlayerRow | AwardRow]) -> ScalarSelect[Any]:
    """All that a night has in this table, as one text."""
    rows = func.group_concat(func.json_array(*model.__table__.columns))
    return select(rows).where(model.night_id == NightRow.id).scalar_subquery()


# A night's facts and tables never change without a new revision. The key and the time tell apart revisions
# that a backup brings back. Players and awards are few, and are read whole: merging two members, for one,
# changes players and no night.
_OF_NIGHTS = select(
    NightRow.id,
    func.json_array(NightRow.key, NightRow.revision, NightRow.changed_at),
    _own_rows(PlayerRow),
    _own_rows(AwardRow),
).where(NightRow.id.in_(bindparam("nights")))


class Fingerprints:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_nights(self, night_ids: Collection[int]) -> dict[int, bytes]:
        rows = self._connection.execute(_OF_NIGHTS, {"nights": list(night_ids)})
        return {
            night: hashlib.sha256(f"{version}{players}\n{awards}".encode()).digest()
            for night, version, players, awards in rows
        }
