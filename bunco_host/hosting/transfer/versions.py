"""Telling which of two copies is the later.

A copy's *fingerprint* sums up what it says. Its *history* names each version that it has been exported
or imported as, the latest last. A version's name covers the one before it too, so a correction that
restores an old score is still a new version. Clocks are not trusted, since two laptops' may disagree.
"""

from collections.abc import Sequence
from enum import Enum, auto

from bunco_host.rules.errors import Invalid
from bunco_host.values.digests import fingerprint

MAX_HISTORY = 200
_LOST = "lost"


class Verdict(Enum):
    """How a file's copy stands to ours."""

    NEW = auto()
    SAME = auto()
    #: It carries on from ours, so taking it loses nothing.
    LATER = auto()
    EARLIER = auto()
    #: Each has changes that the other lacks.
    DIFFERENT = auto()


#: Taking such a copy loses nothing.
TAKEN = {Verdict.NEW, Verdict.LATER}
#: Taking such a copy would lose something, so it needs the host's word.
KEPT_BACK = (Verdict.EARLIER, Verdict.DIFFERENT)


def advanced(history: Sequence[str], now: str) -> list[str]:
    """The history of a copy whose fingerprint is `now`."""
    if history and history[-1].startswith(now[:32]):
        return list(history)
    return [*history, now[:32] + fingerprint([history[-1:], now])[:32]][-MAX_HISTORY:]


def compare(ours: Sequence[str], theirs: Sequence[str]) -> Verdict:
    """Of two histories that are up to date. Ours is empty if we have no copy."""
    if not ours:
        return Verdict.NEW
    if ours[-1][:32] == theirs[-1][:32]:
        return Verdict.SAME
    return verdict_of(we_saw_theirs=theirs[-1] in ours, they_saw_ours=ours[-1] in theirs)


def verdict_of(we_saw_theirs: bool, they_saw_ours: bool) -> Verdict:
    """Of two copies that differ. Each has seen the other if their hosts gave opposite answers."""
    if we_saw_theirs == they_saw_ours:
        return Verdict.DIFFERENT
    return Verdict.EARLIER if we_saw_theirs else Verdict.LATER


def after_taking(ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """Of a copy that is later or the same. A file that carries on from either carries on from ours."""
    return followed_by(theirs, ours) if theirs[-1] in ours else followed_by(ours, theirs)


def followed_by(earlier: Sequence[str], later: Sequence[str]) -> list[str]:
    """One history from two, which ends as `later` does."""
    before = [version for version in dict.fromkeys([*earlier, *later]) if version != later[-1]]
    return [*before, later[-1]][-MAX_HISTORY:]


def overruling(loser: Sequence[str], winner: Sequence[str]) -> list[str]:
    """After a host has given up her copy. Whoever still has that one can tell that it lost."""
    return followed_by([*loser, _lost(loser)], winner)


def prevailing(ours: Sequence[str], theirs: Sequence[str], now: str) -> list[str]:
    """After a host has kept her own copy. It gains a version, which the other's cannot have seen."""
    return advanced([*followed_by(theirs, ours), _lost(theirs)], now)


def was_overruled(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    return bool(ours) and _lost(ours) in theirs


def last_shared(ours: Sequence[str], theirs: Sequence[str]) -> str | None:
    """The start of the fingerprint of the version where the two parted, if they agree which that was."""
    shared = {version for version in ours if version in theirs and not version.startswith(_LOST)}
    latest = {next((v for v in reversed(history) if v in shared), None) for history in (ours, theirs)}
    return version[:32] if len(latest) == 1 and (version := latest.pop()) else None


def _lost(history: Sequence[str]) -> str:
    return _LOST + fingerprint(history[-1])[:28]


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
