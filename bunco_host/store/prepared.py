"""The statements of a save and a poll, which SQLAlchemy compiles once and SQLite is then given directly.

SQLAlchemy takes several times as long to run such a statement as SQLite does, and a save has a dozen.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import JSON, Connection, Insert, Select, Update, bindparam, func, select
from sqlalchemy.dialects import sqlite

from bunco_host.store.connections import begun

_DIALECT = sqlite.dialect(paramstyle="named")


class Prepared:
    """Values are converted by their columns' types, as usual. No column's Python default is applied."""

    def __init__(
        self, statement: Select[*tuple[Any, ...]] | Insert | Update, setting: Sequence[str] | None = None
    ) -> None:
        """`setting` names the columns that it writes, if not all."""
        compiled = statement.compile(dialect=_DIALECT, column_keys=setting)
        self._sql = compiled.string
        self._constants = {
            name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
        }
        self._writers = [
            (name, write)
            for bind, name in compiled.bind_names.items()
            if (write := bind.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
        ]
        self._readers = [
            (index, read)
            for index, column in enumerate(statement.exported_columns)
            if (read := column.type.dialect_impl(_DIALECT).result_processor(_DIALECT, None))
        ]

    def rows(self, connection: Connection, **values: object) -> Sequence[Sequence[Any]]:
        rows = begun(connection).execute(self._sql, self._written(values)).fetchall()
        return list(map(self._read, rows)) if self._readers else rows

    def row(self, connection: Connection, **values: object) -> Sequence[Any] | None:
        return next(iter(self.rows(connection, **values)), None)

    def value(self, connection: Connection, **values: object) -> Any:
        return row[0] if (row := self.row(connection, **values)) else None

    def write(self, connection: Connection, rows: Iterable[Mapping[str, object]]) -> None:
        begun(connection).executemany(self._sql, map(self._written, rows))

    def _written(self, values: Mapping[str, object]) -> dict[str, object]:
        written = {**self._constants, **values}
        for name, write in self._writers:
            written[name] = write(written[name])
        return written

    def _read(self, stored: Sequence[Any]) -> list[Any]:
        row = list(stored)
        for index, read in self._readers:
            row[index] = read(row[index])
        return row


def any_of(name: str) -> Select[Any]:
    """For `in_`, given a list. The usual way needs other SQL for each length of list."""
    return select(func.json_each(bindparam(name, type_=JSON)).table_valued("value").c.value)
