"""Which names may be one person's, written another way."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from bunco_host.rules.names import name_key, respellings, unaccented

_MOST_OFFERED = 3


def plain_name(name: str) -> str:
    """“Lopez, María” is “maria lopez”."""
    last, _, first = unaccented(name_key(name)).partition(",")
    return " ".join(re.findall(r"[\w']+", f"{first} {last}")) or name


def alike(name: str, others: Mapping[str, str]) -> list[str]:
    """`name` is plain, and `others` gives each full name's plain one."""
    close = get_close_matches(name, set(others.values()), 2 * _MOST_OFFERED, cutoff=0.6)
    first = name.partition(" ")[0]
    starting = [other for other in others.values() if other.startswith(first) or first.startswith(other)]
    likely = [
        other
        for other in dict.fromkeys([*close, *starting[: 2 * _MOST_OFFERED]])
        if respellings([name], [other]) or other.startswith(name) or name.startswith(other)
    ]
    return [full for other in likely for full, plain in others.items() if plain == other][:_MOST_OFFERED]
