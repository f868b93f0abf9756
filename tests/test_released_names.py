"""A program written against a release still finds its names where they were, and its calls still bind."""

import inspect
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import public_names

RELEASES = [Path(__file__).parent / "fixtures" / name for name in ("release-1",)]
PROMISES = [
    pytest.param(module, names, id=f"{release.name}-{module}")
    for release in RELEASES
    for module, names in public_names.read((release / "public-names.txt").read_text("utf-8")).items()
]


def broken(module, names):
    return {name: why for name, released in names.items() if (why := fault(module, name, released))}


def fault(module, name, released):
    outer, _, member = name.rpartition(".")
    owner = getattr(module, outer, None) if outer else module
    # A dataclass's field is no attribute of the class, unless it has a plain default.
    if not hasattr(owner, member) and member not in getattr(owner, "__dataclass_fields__", ()):
        return "is gone"
    value = getattr(owner, member, None)
    if released is None:
        return "has become a method" if outer and public_names.is_method(value) else None
    return misfit(released, inspect.signature(value)) if callable(value) else "cannot be called"


def misfit(released, now):
    was = released.parameters.values()
    in_order = [each.name for each in was if each.kind <= each.POSITIONAL_OR_KEYWORD]
    if list(now.parameters)[: len(in_order)] != in_order:
        return f"took {released} and now takes {now}"
    named = {each.name: each for each in was if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    required = {name: each for name, each in named.items() if each.default is each.empty}
    more = [each for each in was if each.kind is each.VAR_POSITIONAL]
    others = {f"any_{each.name}": each for each in was if each.kind is each.VAR_KEYWORD}
    unnamed = [name for name in in_order if name not in named]
    try:
        now.bind(*in_order, *more, **{name: None for name in named if name not in in_order}, **others)
        now.bind(*unnamed, **named)
        now.bind(*unnamed, **required)
    except TypeError as error:
        return str(error)
    return None


@pytest.mark.parametrize(("module", "names"), PROMISES)
def test_released_names_keep_working(module, names):
    assert broken(import_module(module), names) == {}


@pytest.mark.parametrize(
    ("deal", "kept"),
    [
        (lambda players, seed=1, *, fair=True: None, True),
        (lambda players=(), seed=1, tables=3, fair=True: None, True),
        (lambda players, tables=3, seed=1, *, fair=True: None, False),
        (lambda guests, seed=1, *, fair=True: None, False),
        (lambda players, seed, *, fair=True: None, False),
        (lambda players, *, seed=1, fair=True: None, False),
        (lambda players, /, seed=1, *, fair=True: None, False),
        (lambda players, seed=1, *, fair=True, tables: None, False),
        (lambda players, seed=1: None, False),
        (12, False),
    ],
)
def test_the_check_allows_only_additions(deal, kept):
    [names] = public_names.read("game\n    SEATS\n    deal(players, seed=..., *, fair=...)\n").values()
    assert set(broken(SimpleNamespace(deal=deal), names)) == ({"SEATS"} if kept else {"SEATS", "deal"})
