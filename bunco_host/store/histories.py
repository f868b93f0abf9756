"""The histories of groups' facts, which outlast what they are about."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, delete, insert, select

from bunco_host.store.models import FactRow
from bunco_host.values.history import History

_OF_GROUP = select(FactRow.fact, FactRow.mark, FactRow.heads, FactRow.past).where(
    FactRow.group_id == bindparam("group")
)
_ONE = _OF_GROUP.where(FactRow.fact == bindparam("which"))
_FORGET = delete(FactRow).where(FactRow.group_id == bindparam("group"), FactRow.fact == bindparam("which"))


class Histories:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_group(self, group_id: int) -> dict[str, History]:
        rows = self._connection.execute(_OF_GROUP, {"group": group_id})
        return {fact: _history(*rest) for fact, *rest in rows}

    def of_fact(self, group_id: int, fact: str) -> History:
        """Empty if it has none."""
        row = self._connection.execute(_ONE, {"group": group_id, "which": fact}).first()
        return _history(*row[1:]) if row else History()

    def keep(self, group_id: int, histories: Mapping[str, History]) -> None:
        rows = [
            {
                "group_id": group_id,
                "fact": fact,
                "mark": mark,
                "heads": " ".join(heads),
                "past": " ".join(past),
            }
            for fact, (mark, heads, past) in histories.items()
        ]
        if rows:
            self._connection.execute(insert(FactRow).prefix_with("OR REPLACE"), rows)

    def forget(self, group_id: int, facts: Collection[str]) -> None:
        if facts:
            self._connection.execute(_FORGET, [{"group": group_id, "which": fact} for fact in facts])


def _history(mark: str, heads: str, past: str) -> History:
    return History(mark, tuple(heads.split()), tuple(past.split()))
