"""Exporting and importing one night."""

import secrets
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import NamedTuple

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.membership import link_members
from bunco_host.hosting.night import OpenNight, looking_at
from bunco_host.hosting.papers import renumber
from bunco_host.hosting.transfer import night_words
from bunco_host.hosting.transfer.loose_ends import loose_ends, new_loose_ends
from bunco_host.hosting.transfer.night_merging import merged
from bunco_host.hosting.transfer.night_record import NightRecord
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
from bunco_host.rules.awards import Decision
from bunco_host.rules.errors import Unavailable
from bunco_host.rules.results import Round
from bunco_host.rules.roster import Player
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.countdown import at_rest
from bunco_host.values.night import Night, Room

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
        _taken(_blank(work, record, was), record, Verdict.NEW, join_group=True)
    else:
        meet(work, record, Answers(otherwise=True), net, join_group=True, asked=KEPT_BACK)


def _new_here(work: Work, record: NightRecord) -> OpenNight:
    work.space.require_room()
    return _blank(work, record, None)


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
        _store(night, record)
    _file_in_group(night, record, join_group)
    return Imported(night.id, night.facts.name, verdict, True)


def _rejoin(night: OpenNight, ours: NightRecord, theirs: NightRecord, join_group: bool) -> None:
    """Our copy's play is kept, but only the file says whose night it is."""
    if join_group and night.facts.group_id is None:
        keys = {player.name: key for player, key in zip(theirs.players, theirs.members, strict=True)}
        members = [keys.get(player.name) for player in ours.players]
        _file_in_group(night, replace(ours, group=theirs.group, members=members), join=True)


def _still_in_group(work: Work, record: NightRecord) -> bool:
    """False if it has been taken out of its group here, which its own file says nothing about."""
    group, night = work.groups.with_key(record.group), work.nights.with_key(record.key)
    return not (group and night and work.histories.of_fact(group.id, f"night/{record.key}").heads)


def record_of(opened: OpenNight) -> NightRecord:
    work, night, roster = opened.work, opened.facts, opened.roster()
    number = {player: index for index, player in enumerate(roster.players, 1)}.__getitem__
    group, members = work.groups.find(night.group_id), work.players.members(night.id)
    member_keys = {member.id: member.keys[0] for member in group.members} if group else {}
    return NightRecord(
        key=night.key,
        history=work.nights.history(night.id),
        group=group.key if group else None,
        members=[member_keys.get(members.get(player, 0)) for player in roster.players],
        name=night.name,
        date=night.date,
        demo=night.demo,
        seed=night.seed,
        status=night.status,
        draw=night.draw,
        rules=night.rules,
        stationery=night.stationery,
        ghosts=roster.ghost_names,
        players=[_relisted(player, number) for player in roster.players.values()],
        rounds=[_renumbered(round_, number) for round_ in opened.rounds()],
        started=opened.started_at() is not None,
        decisions={key: _redecided(d, number) for key, d in work.decisions.of_night(night.id).items()},
        bookkeeping=night.bookkeeping,
    )


def _relisted(player: Player, number: Callable[[int], int]) -> Player:
    replaces, holder = (other and number(other) for other in (player.replaces, player.buy_in_of))
    return replace(player, id=number(player.id), replaces=replaces, buy_in_of=holder)


def _renumbered(round_: Round, number: Callable[[int], int]) -> Round:
    tables = (
        replace(table, seats=tuple(number(s) if isinstance(s, int) else s for s in table.seats), revision=0)
        for table in round_.tables
    )
    return Round(round_.number, tuple(tables))


def _redecided(decision: Decision, number: Callable[[int], int]) -> Decision:
    among, winners = (frozenset(map(number, players)) for players in (decision.among, decision.winners))
    return replace(decision, among=among, winners=winners, stand_ins=tuple(map(number, decision.stand_ins)))


def _own_facts(record: NightRecord) -> dict[str, object]:
    names = ("name", "date", "demo", "seed", "status", "draw", "rules", "stationery", "bookkeeping")
    return {name: getattr(record, name) for name in names} | {"ghost_names": record.ghosts}


def _blank(work: Work, record: NightRecord, was: Night | None) -> OpenNight:
    if was and not work.nights.find(was.id):
        # At its old address, so that the tablet and the table signs still find it.
        room = Room(phones=was.room.phones, links=was.room.links)
        place = {"id": was.id, "room": room, "revision": was.revision, "room_revision": was.revision}
        return OpenNight(work, work.nights.add(work.now, key=record.key, **place, **_own_facts(record)))
    # It may have been here before, even without the ledger knowing. No link from then may open it.
    last = work.ledger.entry(record.key)
    room = Room(phones=last.phones, links=last.links + 1 + secrets.randbelow(2**30))
    return OpenNight(work, work.nights.add(work.now, key=record.key, room=room, **_own_facts(record)))


def _store(night: OpenNight, record: NightRecord) -> None:
    """In place of whatever the night held, under the same id and newer revisions."""
    work, names = night.work, [player.name for player in record.players]
    old_ids, old_members = _ids_here(night, names), work.players.members(night.id)
    # Who a renamed player is, a file that knows the group says for itself.
    carried = {player.name for player in night.roster().players.values()} if record.group else names
    members = {name: old_members.get(player) for name, player in old_ids.items() if name in carried}
    work.rounds.remove_from(night.id, 1)
    work.players.remove(list(night.roster().players))
    night.change(round_number=len(record.rounds), **_own_facts(record))
    night.change(room=replace(at_rest(night.room), to_seat=()))
    night.hold_the_room()
    ids = dict(enumerate(night.add_players(names), 1))
    renumber(night, {old_ids[p.name]: ids[p.id] for p in record.players if p.name in old_ids})
    night.save_players(*(_relisted(player, ids.__getitem__) for player in record.players))
    work.players.keep_unseated({ids[p.id]: p.unseated for p in record.players if p.unseated})
    work.players.link({ids[p.id]: member for p in record.players if (member := members.get(p.name))})
    for round_ in record.rounds:
        begun = record.started or round_ is not record.rounds[-1]
        work.rounds.add(night.id, round_.number, night.now if begun else None)
    night.put([table for round_ in record.rounds for table in _renumbered(round_, ids.__getitem__).tables])
    for key, decision in record.decisions.items():
        work.decisions.keep(night.id, key, _redecided(decision, ids.__getitem__))
    keep_draws(night)


def _ids_here(night: OpenNight, names: list[str]) -> dict[str, int]:
    """Who these people are in our copy. A name changed where it stood is a respelling."""
    ours = night.roster().players.values()
    respelled = {new: old.id for old, new in zip(ours, names, strict=False) if old.name not in names}
    return respelled | {player.name: player.id for player in ours}


def _file_in_group(night: OpenNight, record: NightRecord, join: bool) -> None:
    group = night.work.groups.with_key(record.group)
    if (
        group
        and (night.facts.group_id == group.id or (join and night.facts.group_id is None))
        and not record.demo
    ):
        if night.facts.group_id is None:
            night.change(group_id=group.id)
        by_key = {key: member.id for member in group.members for key in member.keys}
        whose = zip(night.roster().players, record.members, strict=True)
        night.work.players.link({player: by_key[key] for player, key in whose if key and key in by_key})
    link_members(night)
