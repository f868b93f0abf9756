"""The JSON columns that nights and groups share. What they hold is never judged again as input."""

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Label, String, type_coerce
from sqlalchemy.orm import InstrumentedAttribute

from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.values.bookkeeping import Bookkeeping
from bunco_host.values.night import Room
from bunco_host.values.stationery import Stationery

log = logging.getLogger(__name__)

_WRITERS: dict[str, Callable[[Any], object]] = {
    "rules": HouseRules.to_json,
    "stationery": Stationery.to_json,
    "room": vars,
    "bookkeeping": Bookkeeping.to_json,
    "ghost_names": lambda names: {str(number): name for number, name in names.items()},
}


def written(facts: Mapping[str, object]) -> dict[str, object]:
    """Values as their columns hold them."""
    return {name: _WRITERS[name](value) if name in _WRITERS else value for name, value in facts.items()}


def as_text(column: InstrumentedAttribute[Any]) -> Label[str]:
    """For JSON that is read often and seldom differs, and so is better looked up than parsed."""
    return type_coerce(column, String).label(column.key)


@lru_cache(maxsize=64)
def read_rules(text: str) -> HouseRules:
    def damaged(name: str) -> None:
        log.warning("The stored rule “%s” cannot be read, so its default is used.", name)

    return HouseRules.stored(_parsed(text), damaged)


@lru_cache(maxsize=64)
def read_stationery(text: str) -> Stationery:
    return Stationery.stored(_parsed(text))


@lru_cache(maxsize=64)
def read_room(text: str) -> Room:
    facts, known = _parsed(text), vars(Room())
    room = Room(**{name: facts[name] for name in known if name in facts})
    return replace(room, to_seat=tuple(room.to_seat))


@lru_cache(maxsize=64)
def read_bookkeeping(text: str) -> Bookkeeping:
    try:
        return Bookkeeping.stored(_parsed(text))
    except Invalid as error:
        log.warning("A night’s bookkeeping cannot be read: %s", error)
        return Bookkeeping()


def read_ghost_names(text: str) -> dict[int, str]:
    return {int(number): name for number, name in _parsed(text).items()}


def _parsed(text: str) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        if isinstance(found := json.loads(text), dict):
            return found
    log.warning("A stored setting cannot be read, so defaults are used: %.80r", text)
    return {}
