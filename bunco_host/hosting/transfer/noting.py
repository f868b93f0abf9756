"""Noticing what has changed in a group since it was last looked at, so that no other change need say so."""

from collections import defaultdict
from dataclasses import dataclass

from bunco_host.hosting.transfer import fact_versions
from bunco_host.hosting.transfer.facts import (
    IN,
    OUT,
    Aliases,
    Facts,
    aliases_of,
    facts_of,
    key_in,
    kind_of,
    mark_of,
    names_a_person,
    refiled,
)
from bunco_host.hosting.transfer.group_record import GroupRecord, details_of
from bunco_host.store.work import Work
from bunco_host.values.history import History

#: The kind of a history that is no fact's: that of a deleted night, as the host last turned it down.
DECLINED = "declined"


@dataclass(frozen=True)
class Noted:
    record: GroupRecord
    facts: Facts
    #: Up to date with the facts.
    histories: dict[str, History]
    stored: dict[str, History]


def look_at(work: Work, group_id: int) -> Noted:
    record, stored = details_of(work, work.groups.get(group_id)), as_stored(work, group_id)
    facts = facts_of(record, (night.key for night in work.nights.of_group(group_id)))
    marks = {fact: mark_of(fact, value) for fact, value in facts.items()}
    if not stored:
        return Noted(
            record, facts, {fact: fact_versions.first(fact, mark) for fact, mark in marks.items()}, {}
        )
    histories = _gathered(stored, aliases_of(member.keys for member in record.members), marks)
    for fact in histories.keys() | marks.keys():
        history, mark = histories.get(fact, History()), marks.get(fact, "")
        if kind_of(fact) == "night" and not mark:
            mark = history.mark if history.mark != IN else OUT if work.nights.with_key(key_in(fact)) else ""
        histories[fact] = fact_versions.changed_to(history, mark)
    return Noted(record, facts, histories, stored)


def as_stored(work: Work, group_id: int) -> dict[str, History]:
    return {fact: h for fact, h in work.histories.of_group(group_id).items() if kind_of(fact) != DECLINED}


def keep(work: Work, group_id: int, stored: dict[str, History], histories: dict[str, History]) -> None:
    work.histories.forget(group_id, stored.keys() - histories.keys())
    work.histories.keep(group_id, {fact: h for fact, h in histories.items() if h != stored.get(fact)})


def note(work: Work, group_id: int) -> None:
    """Call it before something leaves a group: it may have gone out in a file that left no history here."""
    noted = look_at(work, group_id)
    keep(work, group_id, noted.stored, noted.histories)


def following(fact: str, history: History, aliases: Aliases) -> History:
    """One that names a person names her by the key that she has now."""
    return history._replace(mark=aliases.get(history.mark, history.mark)) if names_a_person(fact) else history


def _gathered(stored: dict[str, History], aliases: Aliases, marks: dict[str, str]) -> dict[str, History]:
    """When two people have been merged, what was kept of each is later than what was dropped."""
    found = defaultdict(list)
    for fact, history in stored.items():
        found[refiled(fact, aliases)].append(following(fact, history, aliases))
    histories = {}
    for fact, several in found.items():
        kept, *dropped = sorted(several, key=lambda history: history.mark != marks.get(fact, ""))
        for history in dropped:
            kept = fact_versions.joined(kept, history)
        histories[fact] = kept
    return histories
