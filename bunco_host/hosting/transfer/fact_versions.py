"""Telling which of two values of one fact is the later.

A change is given a version when it is first noticed, by chance, so that two hosts' changes never share
one. The exception is what a group says when it is first handed over. Those *first versions* follow from
the values, so a file need not list them.
"""

import re
import secrets
from collections.abc import Iterable, Mapping

from bunco_host.hosting.transfer.facts import OUT, Facts, kind_of, mark_of
from bunco_host.hosting.transfer.formats import parts, read_date
from bunco_host.hosting.transfer.versions import MAX_HISTORY, Verdict, items, verdict_of
from bunco_host.rules.errors import Invalid
from bunco_host.values.digests import fingerprint
from bunco_host.values.history import MAX_FACTS, History

_FIRST = "f"
_KEY, _DATE = "[0-9A-Za-z]{1,64}", "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_FACT = re.compile(
    f"name|season|next_host|(rule|print)/[a-z_]{{1,64}}|(kitty|night)/{_KEY}"
    f"|person/{_KEY}(/(name|role|phone|email|reply/{_DATE}))?|date/{_DATE}(/(host|place|time))?"
)
_VERSION = re.compile("[0-9a-z]{1,16}")


def first(fact: str, mark: str) -> History:
    return History(mark, (_FIRST + fingerprint([fact, mark])[:11],))


def began_apart(ours: History, theirs: History) -> bool:
    """Whether each was first handed over with a different value, so that neither knows of the other."""
    firsts = (any(version.startswith(_FIRST) for version in each.versions) for each in (ours, theirs))
    return all(firsts) and set(ours.versions).isdisjoint(theirs.versions)


def changed_to(history: History, mark: str) -> History:
    return history if history.mark == mark else _history(mark, [_new_version()], history.versions)


def confirmed(history: History) -> History:
    """The same value chosen anew, so that it clashes with the other host's answer if that was to drop it."""
    return _history(history.mark, [_new_version()], history.versions)


def compare(ours: History, theirs: History) -> Verdict:
    if not ours.heads or not theirs.heads:
        return Verdict.NEW if theirs.heads else Verdict.EARLIER
    if ours.mark == theirs.mark:
        return Verdict.SAME
    we_saw = [head in ours.versions for head in theirs.heads]
    they_saw = [head in theirs.versions for head in ours.heads]
    verdict = verdict_of(all(we_saw), all(they_saw))
    # One who has replaced a value need not know that somebody else chose it too.
    return verdict_of(any(we_saw), any(they_saw)) if verdict is Verdict.DIFFERENT else verdict


def joined(winner: History, loser: History) -> History:
    """One history from two, with the winner's value."""
    heads = list(winner.heads)
    if winner.mark == loser.mark:
        heads += loser.heads
        heads = [head for head in heads if head not in (*winner.past, *loser.past)] or heads
    return _history(winner.mark, heads, loser.versions + winner.versions)


def settled(winner: History, loser: History) -> History:
    """As `joined`, but later than both, so that the other computer takes it without asking."""
    heads = [head for head in winner.heads if head not in loser.versions]
    return _history(winner.mark, [*heads, _new_version()], winner.versions + loser.versions)


def stated(facts: Facts, changes: Mapping[str, History]) -> dict[str, History]:
    """All of a file's histories, from its values and those that it lists."""
    marks = {fact: mark_of(fact, value) for fact, value in facts.items()}
    listed = {fact: history._replace(mark=marks.get(fact, history.mark)) for fact, history in changes.items()}
    return {fact: first(fact, mark) for fact, mark in marks.items()} | listed


def worth_listing(histories: Mapping[str, History]) -> dict[str, History]:
    """What `stated` needs. Of the marks, only that of a night taken out cannot be told from the values."""
    return {
        fact: history._replace(mark=OUT if kind_of(fact) == "night" and history.mark == OUT else "")
        for fact, history in sorted(histories.items())
        if _FACT.fullmatch(fact) and history != first(fact, history.mark)
    }


def changes_json(changes: Mapping[str, History]) -> dict[str, list[str]]:
    return {fact: [" ".join(heads), " ".join(past), mark] for fact, (mark, heads, past) in changes.items()}


def read_changes(value: object) -> dict[str, History]:
    """Any kind of fact that this release does not know is passed over."""
    if len(given := parts(value, "The changes")) > MAX_FACTS:
        raise Invalid(f"A group can have at most {MAX_FACTS:,} changes.")
    return {fact: _read(fact, history) for fact, history in given.items() if _FACT.fullmatch(fact)}


def _read(fact: str, value: object) -> History:
    heads, past, mark = [*items(value, "A change", 3), None, None, None][:3]
    for date in re.findall(_DATE, fact):
        read_date(date)
    marks = ("", OUT) if kind_of(fact) == "night" else ("",)
    if mark not in marks or not (now := _read_versions(heads)):
        raise Invalid("A change cannot be read.")
    return History(str(mark), now, _read_versions(past))


def _read_versions(value: object) -> tuple[str, ...]:
    versions = value.split(maxsplit=MAX_HISTORY) if isinstance(value, str) else [""]
    if len(versions) > MAX_HISTORY or not all(map(_VERSION.fullmatch, versions)):
        raise Invalid("A change’s versions cannot be read.")
    return tuple(versions)


def _new_version() -> str:
    return "v" + secrets.token_hex(5)


def _history(mark: str, heads: Iterable[str], others: Iterable[str]) -> History:
    now = tuple(dict.fromkeys(heads))[-MAX_HISTORY:]
    return History(mark, now, tuple(v for v in dict.fromkeys(others) if v not in now)[-MAX_HISTORY:])
