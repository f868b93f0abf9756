"""Import-linter cannot see what a function hands out, so this looks at what the store lets others call."""

import importlib
import inspect
import re
import tomllib
from pathlib import Path

from bunco_host.store.work import Work

SETTINGS = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
INSIDE = re.compile(r"sqlalchemy|sqlite3|store\.models|typing\.Any")


def doors():
    [contract] = [c for c in SETTINGS["tool"]["importlinter"]["contracts"] if "ignored_imports" in c]
    return [importlib.import_module(line.split(" -> ")[1]) for line in contract["ignored_imports"]]


def public(thing):
    return {name: value for name, value in getattr(thing, "__dict__", {}).items() if not name.startswith("_")}


def test_nothing_that_others_can_reach_is_or_gives_a_row_or_a_connection(db):
    with db.reading() as work:
        reachable = [db, work, *public(work).values()]
    held = [value for thing in reachable for value in public(thing).values()]
    assert not [value for value in reachable + held if INSIDE.search(repr(type(value)))]

    own = [
        v for door in doors() for v in public(door).values() if getattr(v, "__module__", "") == door.__name__
    ]
    classes = [value for value in [*own, *map(type, reachable)] if inspect.isclass(value)]
    offered = own + [method for kind in classes for method in public(kind).values()]
    functions = [value for value in offered if inspect.isfunction(value)]
    assert Work in classes
    assert len(functions) > 60
    assert [f.__qualname__ for f in functions if INSIDE.search(repr(f.__annotations__["return"]))] == []
