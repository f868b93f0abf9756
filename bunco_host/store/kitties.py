"""The lines that hosts add to their groups' kitties."""

from sqlalchemy import Connection, delete, insert, select

from bunco_host.store.models import KittyLineRow
from bunco_host.values.kitty_line import KittyLine

_LINES = select(
    KittyLineRow.key, KittyLineRow.date, KittyLineRow.label, KittyLineRow.cents, KittyLineRow.held
).order_by(KittyLineRow.date, KittyLineRow.cents.desc(), KittyLineRow.key)


class Kitties:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def lines(self, group_id: int) -> list[KittyLine]:
        """The earliest first. On one day, money comes in before it goes out."""
        rows = self._connection.execute(_LINES.where(KittyLineRow.group_id == group_id))
        return [
            KittyLine(key, date, label, cents, None if held is None else tuple(held))
            for key, date, label, cents, held in rows
        ]

    def keep(self, group_id: int, line: KittyLine) -> None:
        """In place of any with its key."""
        row = {"group_id": group_id, **line._asdict()}
        self._connection.execute(insert(KittyLineRow).prefix_with("OR REPLACE"), row)

    def remove(self, group_id: int, key: str) -> None:
        self._connection.execute(
            delete(KittyLineRow).where(KittyLineRow.group_id == group_id, KittyLineRow.key == key)
        )
