"""Exporting one night, and deciding what becomes of a file's copy of it."""

from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import NamedTuple

from bunco_host.hosting.night import OpenNight, looking_at
from bunco_host.hosting.transfer import night_words
from bunco_host.hosting.transfer.loose_ends import loose_ends, new_loose_ends
from bunco_host.hosting.transfer.night_merging import merged
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.night_storing import blank_for, file_in_group, record_of, store
from bunco_host.hosting.transfer.questions import Answers, Question, key_for
from bunco_host.hosting.transfer.versions import (
    KEPT_BACK,
    Verdict,
    advanced,
    after_taking,
    compare,
    overruling,
    prevailing,
    was_overruled,
)
from bunco_host.rules.errors import Unavailable
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.night import Night

_BOTH_CHANGED = "This night has changed both here and in the file."
_UNSEEN = "They differ only in smaller things, such as later seats or ghosts’ names."


class Imported(NamedTuple):
    id: int
    name: str
    verdict: Verdict
    #: Whether the file's copy is now the one here.
    taken: bool


class Handover(NamedTuple):
    #: What became of the night, or of the group and then each of its nights.
    outcomes: list[Imported]
    questions: list[Question]
    #: Sentences about whatever else was done.
    news: list[str]


class SafetyNet:
    """Backs up before play is overwritten: once for a whole file, and again if more was saved since."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._revisions: dict[int, int] = {}

    def back_up(self, work: Work, night_id: int | None = None) -> None:
        if night_id is None or self._revisions.get(night_id) != work.nights.get(night_id).revision:
            backups.keep_first(self._db, backups.Reason.BEFORE_IMPORT)
            self._revisions = {night.id: night.revision for night in work.nights.all()}


def export_night(db: Database, night_id: int) -> NightRecord:
    with looking_at(db, night_id) as night:
        stored = record_of(night)
    record = as_sent(stored)
    if record.history != stored.history:
        with if_it_can_be_written(), db.writing() as work:
            note_sent(work, stored, record)
    return record


def if_it_can_be_written() -> AbstractContextManager[None]:
    """A full disk is just when a file is needed. With no note of it, a later import may have to ask."""
    return suppress(Unavailable)


def as_sent(stored: NightRecord) -> NightRecord:
    return replace(stored, history=advanced(stored.history, stored.fingerprint))


def note_sent(work: Work, stored: NightRecord, sent: NightRecord) -> None:
    night = work.nights.with_key(stored.key)
    if night and work.nights.history(night.id) == stored.history:
        work.nights.change(night.id, history=sent.history)


def import_night(db: Database, record: NightRecord, overwrite: bool = False) -> Imported:
    """Play that only this computer has is kept, unless `overwrite`."""
    return take_over_night(db, record, Answers(otherwise=overwrite or None)).outcomes[0]


def take_over_night(db: Database, record: NightRecord, answers: Answers) -> Handover:
    """A night's own file is opened on purpose, so even an earlier copy is offered."""
    with db.writing() as work:
        loose = loose_ends(work, record.group)
        met = meet(work, record, answers, SafetyNet(db), _still_in_group(work, record), KEPT_BACK)
        return met._replace(news=new_loose_ends(work, record.group, loose) + met.news)


def meet(
    work: Work,
    record: NightRecord,
    answers: Answers,
    net: SafetyNet,
    join_group: bool,
    asked: Collection[Verdict] = (Verdict.DIFFERENT,),
) -> Handover:
    """Take the file's copy, merge it with ours, or ask."""
    theirs, found = as_sent(record), work.nights.with_key(record.key)
    if found is None:
        return Handover([_taken(_new_here(work, record), theirs, Verdict.NEW, join_group)], [], [])
    ours = as_sent(record_of(night := OpenNight(work, found)))
    verdict = compare(ours.history, theirs.history)
    if verdict is Verdict.DIFFERENT and (both := merged(ours, theirs)):
        if replace(ours, name=both.name, date=both.date).fingerprint != both.fingerprint:
            return Handover([_taken(night, both, Verdict.LATER, join_group)], [], [])
        night.change(name=both.name, date=both.date)
        work.nights.change(night.id, history=both.history)
        _rejoin(night, ours, theirs, join_group)
        return Handover([Imported(night.id, both.name, Verdict.LATER, True)], [], [])
    if verdict in asked:
        return _ask(night, ours, theirs, answers, net, join_group)
    if verdict is Verdict.EARLIER:
        _rejoin(night, ours, theirs, join_group)
        return Handover([Imported(night.id, found.name, verdict, False)], [], [])
    news = []
    if verdict is Verdict.LATER and was_overruled(ours.history, theirs.history):
        net.back_up(work, night.id)
        news = [f"The other host chose her copy of “{theirs.name}”. Yours is in the automatic backups."]
    theirs = replace(theirs, history=after_taking(ours.history, theirs.history))
    return Handover([_taken(night, theirs, verdict, join_group)], [], news)


def may_take(work: Work, record: NightRecord, answers: Answers) -> bool:
    """False if `meet` is sure to keep our copy instead."""
    if (found := work.nights.with_key(record.key)) is None:
        return True
    ours, theirs = as_sent(record_of(OpenNight(work, found))), as_sent(record)
    verdict = compare(ours.history, theirs.history)
    if verdict is Verdict.DIFFERENT and (both := merged(ours, theirs)):
        return both.players == theirs.players
    return bool(answers.to(_key(ours, theirs))) if verdict is Verdict.DIFFERENT else verdict not in KEPT_BACK


def put_back(work: Work, record: NightRecord, was: Night, net: SafetyNet) -> None:
    """In place of any copy here. `was` is the night as a damaged database in this folder had it."""
    if not work.nights.with_key(record.key):
        _taken(blank_for(work, record, was), record, Verdict.NEW, join_group=True)
    else:
        meet(work, record, Answers(otherwise=True), net, join_group=True, asked=KEPT_BACK)


def _new_here(work: Work, record: NightRecord) -> OpenNight:
    work.space.require_room()
    return blank_for(work, record, None)


def _ask(
    night: OpenNight,
    ours: NightRecord,
    theirs: NightRecord,
    answers: Answers,
    net: SafetyNet,
    join_group: bool,
) -> Handover:
    verdict = compare(ours.history, theirs.history)
    clash, theirs_win = verdict is Verdict.DIFFERENT, answers.to(_key(ours, theirs))
    if theirs_win:
        net.back_up(night.work, night.id)
        history = overruling(ours.history, theirs.history) if clash else theirs.history
        return Handover([_taken(night, replace(theirs, history=history), verdict, join_group)], [], [])
    _rejoin(night, ours, theirs, join_group)
    if theirs_win is None:
        here, there = night_words.differences(ours, theirs), night_words.differences(theirs, ours)
        why = " ".join([_BOTH_CHANGED] * clash + [_UNSEEN] * (here == there))
        question = Question(_key(ours, theirs), night_words.named(ours), here, there, why)
        return Handover([Imported(night.id, ours.name, verdict, False)], [question], [])
    if clash:
        night.work.nights.change(night.id, history=prevailing(ours.history, theirs.history, ours.fingerprint))
    return Handover([Imported(night.id, ours.name, Verdict.EARLIER, False)], [], [])


def _key(ours: NightRecord, theirs: NightRecord) -> str:
    return key_for(ours.key, ours.fingerprint, theirs.fingerprint)


def _taken(night: OpenNight, record: NightRecord, verdict: Verdict, join_group: bool) -> Imported:
    night.work.nights.change(night.id, history=record.history)
    if verdict is not Verdict.SAME:
        store(night, record)
    file_in_group(night, record, join_group)
    return Imported(night.id, night.facts.name, verdict, True)


def _rejoin(night: OpenNight, ours: NightRecord, theirs: NightRecord, join_group: bool) -> None:
    """Our copy's play is kept, but only the file says whose night it is."""
    if join_group and night.facts.group_id is None:
        keys = {player.name: key for player, key in zip(theirs.players, theirs.members, strict=True)}
        members = [keys.get(player.name) for player in ours.players]
        file_in_group(night, replace(ours, group=theirs.group, members=members), join=True)


def _still_in_group(work: Work, record: NightRecord) -> bool:
    """False if it has been taken out of its group here, which its own file says nothing about."""
    group, night = work.groups.with_key(record.group), work.nights.with_key(record.key)
    return not (group and night and work.histories.of_fact(group.id, f"night/{record.key}").heads)
