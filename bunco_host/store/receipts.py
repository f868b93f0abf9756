"""What a night has already been sent, so that a resend counts once."""

from sqlalchemy import Connection, bindparam, insert, select

from bunco_host.store.models import ReceiptRow
from bunco_host.values.night import Receipt

_FIND = select(ReceiptRow.revision, ReceiptRow.disputed).where(
    ReceiptRow.night_id == bindparam("night"), ReceiptRow.key == bindparam("key")
)
_ADD = insert(ReceiptRow)


class Receipts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def find(self, night_id: int, key: str) -> Receipt | None:
        row = self._connection.execute(_FIND, {"night": night_id, "key": key}).first()
        return Receipt(*row) if row else None

    def add(self, night_id: int, key: str, receipt: Receipt) -> None:
        self._connection.execute(_ADD, {"night_id": night_id, "key": key, **receipt._asdict()})
