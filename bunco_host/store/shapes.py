"""Whether each JSON column holds what `models` says that it does. SQLite takes any text there."""

import json
import sqlite3
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from sqlalchemy import JSON

from bunco_host.store.models import Base
from bunco_host.values.night import Room


def all_fit(connection: sqlite3.Connection) -> bool:
    """Of a database with this release's schema."""
    for mapper in Base.registry.mappers:
        hints = get_type_hints(mapper.class_)
        for name in (column.name for column in mapper.columns if isinstance(column.type, JSON)):
            kind = Room if name == "room" else get_args(hints[name])[0]
            query = f'SELECT DISTINCT "{name}" FROM "{mapper.class_.__tablename__}" WHERE "{name}" NOT NULL'
            try:
                if not all(_fits(json.loads(text), kind) for (text,) in connection.execute(query)):
                    return False
            except (ValueError, TypeError, RecursionError):
                return False
    return True


def _fits(value: Any, kind: Any) -> bool:
    outer, inner = get_origin(kind), get_args(kind)
    if kind is Room:
        members = get_type_hints(Room).items()
        return isinstance(value, dict) and all(_fits(value[n], k) for n, k in members if n in value)
    if outer is UnionType:
        return any(_fits(value, each) for each in inner)
    if outer in (list, tuple):
        return isinstance(value, list) and all(_fits(item, inner[0]) for item in value)
    if outer is dict:
        return isinstance(value, dict) and all(_fits(item, inner[1]) for item in value.values())
    return kind is Any or isinstance(value, int | float if kind is float else kind)
