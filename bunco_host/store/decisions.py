"""Settled ties, lucky draws and the host's picks."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select

from bunco_host.rules.decisions import Decision, PrizeKey, parts_of
from bunco_host.rules.prizes import Category
from bunco_host.store.models import AwardRow

_OF_NIGHTS = select(AwardRow).where(AwardRow.night_id.in_(bindparam("nights")))
_CLEAR = delete(AwardRow).where(AwardRow.night_id == bindparam("night"))
_KNOWN = frozenset(Category)


class Decisions:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_night(self, night_id: int) -> dict[PrizeKey, Decision]:
        return self.of_nights([night_id])[night_id]

    def of_nights(self, night_ids: Collection[int]) -> dict[int, dict[PrizeKey, Decision]]:
        rows = defaultdict(list)
        for row in self._connection.execute(_OF_NIGHTS, {"nights": list(night_ids)}):
            rows[row.night_id, row.category, row.place].append(row)
        found: dict[int, dict[PrizeKey, Decision]] = {night: {} for night in night_ids}
        for (night, contest, place), own in rows.items():
            # Its winner may since have been taken off the list, which leaves nothing decided.
            if parts_of(contest)[0] in _KNOWN and (decision := _decision(own)).stands:
                found[night][contest, place] = decision
        return found

    def keep(self, night_id: int, key: PrizeKey, decision: Decision | None) -> None:
        """With none, what was decided is forgotten."""
        contest, place = key
        this = _CLEAR.where(AwardRow.category == contest, AwardRow.place == place)
        self._connection.execute(this, {"night": night_id})
        if decision and decision.stands:
            prize = {"night_id": night_id, "category": contest, "place": place}
            prize |= {"picked": decision.picked, "title": decision.title}
            turns = {player: turn for turn, player in enumerate(decision.stand_ins)}
            rows = [
                prize | {"player_id": p, "won": p in decision.winners, "stand_in": turns.get(p)}
                for p in decision.among
            ]
            self._connection.execute(insert(AwardRow), rows)

    def replace(self, night_id: int, decisions: Mapping[PrizeKey, Decision]) -> None:
        self._connection.execute(_CLEAR, {"night": night_id})
        for key, decision in decisions.items():
            self.keep(night_id, key, decision)


def _decision(rows: list[Any]) -> Decision:
    in_turn = sorted((row.stand_in, row.player_id) for row in rows if row.stand_in is not None)
    return Decision(
        frozenset(row.player_id for row in rows),
        frozenset(row.player_id for row in rows if row.won),
        tuple(player for _, player in in_turn),
        rows[0].picked,
        rows[0].title,
    )
