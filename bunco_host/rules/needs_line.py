"""The line that says what stands between a round and the move.

Its words are patterns, so that the round screen's script can fill them in too: only the device knows
what is typed and not yet sent, and it may be offline.
"""

from collections.abc import Sequence

from bunco_host.rules.names import listed

NEEDED = "Still needed: {tables}."
OWED = "{table}’s {what}"

#: By length, up to the longest that is given in full.
_LISTS = [listed([f"{{{index}}}" for index in range(length)]) for length in range(4)]
#: Any longer list names this many tables, and counts the rest.
_NAMED = 2
_LONG_LIST = listed(["{0}", "{1}", "{more} more tables"])


def list_tables(words: Sequence[str]) -> str:
    pattern = _LISTS[len(words)] if len(words) < len(_LISTS) else _LONG_LIST
    return pattern.format(*words, more=len(words) - _NAMED)


def patterns() -> dict[str, object]:
    """All that the script needs."""
    return {
        "needed": NEEDED,
        "questioned": "Check {tables}. If it is right, go ahead.",
        "allIn": "Every table is in.",
        "owed": {
            "unsent": "{table} to be sent",
            "disputed": "a look at {table}",
            "typing": OWED.format(table="{table}", what="points"),
        },
        "lists": _LISTS,
        "longList": _LONG_LIST,
        "named": _NAMED,
    }
