"""Settled ties and lucky draws."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, insert, select

from bunco_host.rules.awards import Decision, PrizeKey
from bunco_host.rules.prizes import Category
from bunco_host.store.models import AwardRow

_OF_NIGHTS = select(
    AwardRow.night_id, AwardRow.category, AwardRow.place, AwardRow.player_id, AwardRow.won
).where(AwardRow.night_id.in_(bindparam("nights")), AwardRow.category.in_(list(Category)))
_CLEAR = delete(AwardRow).where(AwardRow.night_id == bindparam("night"))


class Decisions:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_night(self, night_id: int) -> dict[PrizeKey, Decision]:
        return self.of_nights([night_id])[night_id]

    def of_nights(self, night_ids: Collection[int]) -> dict[int, dict[PrizeKey, Decision]]:
        outcomes: dict[tuple[int, str, int], dict[int, bool]] = defaultdict(dict)
        for night, category, place, player, won in self._connection.execute(
            _OF_NIGHTS, {"nights": list(night_ids)}
        ):
            outcomes[night, category, place][player] = won
        found: dict[int, dict[PrizeKey, Decision]] = {night: {} for night in night_ids}
        for (night, category, place), among in outcomes.items():
            # Its winner may since have been taken off the list, which leaves nothing decided.
            if winners := frozenset(player for player in among if among[player]):
                found[night][Category(category), place] = Decision(frozenset(among), winners)
        return found

    def keep(self, night_id: int, key: PrizeKey, decision: Decision) -> None:
        """One with no winners forgets what was decided."""
        category, place = key
        this = _CLEAR.where(AwardRow.category == category, AwardRow.place == place)
        self._connection.execute(this, {"night": night_id})
        if decision.winners:
            prize = {"night_id": night_id, "category": category, "place": place}
            rows = [prize | {"player_id": p, "won": p in decision.winners} for p in decision.among]
            self._connection.execute(insert(AwardRow), rows)

    def clear(self, night_id: int) -> None:
        self._connection.execute(_CLEAR, {"night": night_id})
