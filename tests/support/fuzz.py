"""Seeded damage, for files and for JSON."""

import copy

JUNK = [
    None,
    True,
    -1,
    0,
    10**30,
    1.5,
    "",
    "x" * 5000,
    "\0\ud800",
    "<b>",
    "٣",
    [],
    [None],
    [[]],
    [1] * 4,
    {},
    {"": 1},
]


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.randbytes(2), b'"', b"\n", b"\t", b",", data[at // 2 : at // 2 + 20]])
        data[at : at + rng.choice([0, 1, 9])] = piece
    return bytes(data)


def paths(value, path=()):
    """The way to every member of some JSON, and to the first two of each list."""
    inside = (
        value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    )
    for key, member in inside:
        yield (*path, key)
        yield from paths(member, (*path, key))


def with_member(value, path, member):
    inner = value = copy.deepcopy(value)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = member
    return value
