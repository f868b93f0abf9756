"""Each night's list of players, and which member of a group each one is."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from bunco_host.rules.counts import Rolled
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.store.models import PlayerRow
from bunco_host.store.prepared import Prepared, any_of
from bunco_host.values.night import Night

_PLAYERS = select(
    PlayerRow.id,
    PlayerRow.name,
    PlayerRow.presence,
    PlayerRow.paid,
    PlayerRow.replaces_id,
    PlayerRow.unseated,
    PlayerRow.buy_in_of,
    PlayerRow.to_pot,
    PlayerRow.typed,
    PlayerRow.part_time,
).order_by(PlayerRow.id)
_IN_NIGHTS = PlayerRow.night_id.in_(bindparam("nights"))
_OF_NIGHT = _PLAYERS.where(PlayerRow.night_id == bindparam("night"))
_OF_NIGHTS = _PLAYERS.add_columns(PlayerRow.night_id).where(_IN_NIGHTS)
_UNSEATED = _OF_NIGHT.where(PlayerRow.unseated.is_not(None))
_SOME = Prepared(_PLAYERS.where(PlayerRow.id.in_(any_of("ids"))))
_MEMBERS = select(PlayerRow.id, PlayerRow.member_id).where(_IN_NIGHTS, PlayerRow.member_id.is_not(None))
_PRESENCES = {presence.value: presence for presence in Presence}
_CHANGE = update(PlayerRow).where(PlayerRow.id == bindparam("player"))


class Players:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def roster(self, night: Night, only: Collection[int] | None = None) -> Roster:
        if only is None:
            return _roster(night, self._connection.execute(_OF_NIGHT, {"night": night.id}))
        return _roster(night, _SOME.rows(self._connection, ids=list(only)))

    def with_unseated_rolls(self, night: Night) -> Roster:
        return _roster(night, self._connection.execute(_UNSEATED, {"night": night.id}))

    def rosters(self, nights: Collection[Night]) -> dict[int, Roster]:
        """By night, in one query however many there are."""
        rows = defaultdict(list)
        for row in self._connection.execute(_OF_NIGHTS, {"nights": [night.id for night in nights]}):
            rows[row.night_id].append(row)
        return {night.id: _roster(night, rows[night.id]) for night in nights}

    def members(self, *night_ids: int) -> dict[int, int]:
        """Members' ids by players', for those who are anyone in a group."""
        rows = self._connection.execute(_MEMBERS, {"nights": night_ids})
        return {player: member for player, member in rows if member}

    def unlink(self, night_id: int, only: int | None = None) -> None:
        whose = PlayerRow.night_id == night_id if only is None else PlayerRow.id == only
        self._connection.execute(update(PlayerRow).where(whose).values(member_id=None))

    def add(self, night_id: int, names: Sequence[str]) -> list[int]:
        """Gives their ids, in the same order."""
        if not names:
            return []
        self._connection.execute(insert(PlayerRow), [{"night_id": night_id, "name": name} for name in names])
        return list(self._connection.scalars(_OF_NIGHT, {"night": night_id}))[-len(names) :]

    def save(self, players: Iterable[Player]) -> None:
        self._change(
            {
                "player": p.id,
                "name": p.name,
                "presence": p.presence,
                "paid": p.paid,
                "replaces_id": p.replaces,
                "buy_in_of": p.buy_in_of,
                "to_pot": p.to_pot,
                "typed": dict(p.typed) or None,
                "part_time": p.part_time,
            }
            for p in players
        )

    def keep_unseated(self, rolled: Mapping[int, Iterable[Rolled]]) -> None:
        """Apart from `save`, so that a player who was read before seats changed cannot undo it."""
        self._change({"player": player, "unseated": sorted(own) or None} for player, own in rolled.items())

    def link(self, members: Mapping[int, int]) -> None:
        self._change({"player": player, "member_id": member} for player, member in members.items())

    def remove(self, player_ids: Collection[int]) -> None:
        self._connection.execute(delete(PlayerRow).where(PlayerRow.id.in_(player_ids)))

    def _change(self, changes: Iterable[Mapping[str, object]]) -> None:
        if rows := list(changes):
            self._connection.execute(_CHANGE, rows)


def _roster(night: Night, rows: Iterable[Any]) -> Roster:
    players = [
        Player(
            number,
            name,
            _PRESENCES[presence],
            paid,
            replaces,
            tuple(map(Rolled._make, rolled or ())),
            holder,
            to_pot,
            tuple(sorted(typed.items())) if typed else (),
            part_time,
        )
        for number, name, presence, paid, replaces, rolled, holder, to_pot, typed, part_time, *_ in rows
    ]
    return Roster(players, night.ghost_names)
