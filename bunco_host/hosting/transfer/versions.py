"""Telling which of two copies is the later.

A copy's *fingerprint* sums up what it says. Its *history* is the fingerprints that it has had when
exported or imported. Clocks are not trusted, since two laptops' may disagree.
"""

import hashlib
import json
from collections.abc import Sequence
from enum import Enum, auto

from bunco_host.rules.errors import Invalid

MAX_HISTORY = 200


class Verdict(Enum):
    """How a file's copy stands to ours."""

    NEW = auto()
    SAME = auto()
    #: It carries on from ours, so taking it loses nothing.
    LATER = auto()
    EARLIER = auto()
    #: Each has changes that the other lacks.
    DIFFERENT = auto()


def fingerprint(content: object) -> str:
    """Of the meaning, so that spacing, line ends and the order of members make no difference."""
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def compare(ours: str, our_history: Sequence[str], theirs: str, their_history: Sequence[str]) -> Verdict:
    if theirs == ours:
        return Verdict.SAME
    if theirs in our_history:
        return Verdict.EARLIER
    return Verdict.LATER if ours in their_history else Verdict.DIFFERENT


def remember(*fingerprints: str) -> list[str]:
    return list(dict.fromkeys(fingerprints))[-MAX_HISTORY:]


def items(value: object, label: str, most: int) -> list[object]:
    if not isinstance(value, list) or len(value) > most:
        raise Invalid(f"{label} must be a list of at most {most:,}.")
    return value


def read_key(value: object) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= 64 or not (value.isascii() and value.isalnum()):
        raise Invalid("A key must be up to 64 letters and digits.")
    return value


def read_keys(value: object, label: str) -> list[str]:
    return [read_key(key) for key in items(value, label, MAX_HISTORY)]
