"""What a night has already been sent, so that a resend counts once."""

from sqlalchemy import Connection, bindparam, insert, select

from bunco_host.store.models import ReceiptRow
from bunco_host.store.prepared import Prepared
from bunco_host.values.night import Receipt

_FIND = Prepared(
    select(ReceiptRow.revision, ReceiptRow.disputed).where(
        ReceiptRow.night_id == bindparam("night"), ReceiptRow.key == bindparam("key")
    )
)
_ADD = Prepared(insert(ReceiptRow))


class Receipts:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def find(self, night_id: int, key: str) -> Receipt | None:
        row = _FIND.row(self._connection, night=night_id, key=key)
        return Receipt(*row) if row else None

    def add(self, night_id: int, key: str, receipt: Receipt) -> None:
        _ADD.write(self._connection, [{"night_id": night_id, "key": key, **receipt._asdict()}])
