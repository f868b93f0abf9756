"""Exporting and importing a group with all its nights."""

import re
from dataclasses import replace
from functools import cache, partial

from bunco_host.hosting.night import OpenNight
from bunco_host.hosting.transfer import fact_versions, merging, nights, noting
from bunco_host.hosting.transfer.facts import facts_of, store
from bunco_host.hosting.transfer.group_record import MOST_REPLIES, details_of
from bunco_host.hosting.transfer.group_record import GroupRecord as GroupRecord
from bunco_host.hosting.transfer.group_record import MemberRecord as MemberRecord
from bunco_host.hosting.transfer.group_record import read_group as read_group
from bunco_host.hosting.transfer.loose_ends import loose_ends, new_loose_ends
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.night_storing import record_of
from bunco_host.hosting.transfer.nights import Handover, Imported, SafetyNet
from bunco_host.hosting.transfer.places import Place, Places
from bunco_host.hosting.transfer.questions import Answers, Question
from bunco_host.hosting.transfer.versions import Verdict, advanced
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.rules.names import counted, listed
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.history import MAX_FACTS

TOO_LARGE_FOR_A_FILE = "This group is too large for one file. Use a whole backup instead."

_BYTES_A_SEAT = 20
_MOST_NAMED = 4


def export_group(db: Database, group_id: int) -> GroupRecord:
    with db.long_job(_file_bytes(db, group_id)), db.reading() as work:
        noted = noting.look_at(work, group_id)
        played = [record_of(OpenNight(work, night)) for night in work.nights.of_group(group_id)]
    stored, changes = noted.record, fact_versions.worth_listing(noted.histories)
    if len(changes) > MAX_FACTS or stored.reply_count > MOST_REPLIES:
        raise Invalid(TOO_LARGE_FOR_A_FILE)
    history = advanced(stored.history, stored.fingerprint)
    record = replace(stored, history=history, nights=list(map(nights.as_sent, played)), changes=changes)
    newer = [(old, new) for old, new in zip(played, record.nights, strict=True) if old.history != new.history]
    if newer or history != stored.history or noted.histories != noted.stored:
        with nights.if_it_can_be_written(), db.writing() as work:
            if work.groups.find(group_id) and noting.as_stored(work, group_id) == noted.stored:
                noting.keep(work, group_id, noted.stored, noted.histories)
            if work.groups.history(group_id) == stored.history:
                work.groups.change(group_id, history=history)
            for old, new in newer:
                nights.note_sent(work, old, new)
    return record


def import_group(db: Database, record: GroupRecord, overwrite: bool = False) -> list[Imported]:
    """Takes whatever is new or later, and says what became of the group and then of each night.

    `overwrite` settles what changed on both computers. It never winds back what is simply newer here.
    A night that stays deleted has the id 0.
    """
    return take_over_group(db, record, Answers.of_a_program(overwrite)).outcomes


def take_over_group(db: Database, record: GroupRecord, answers: Answers) -> Handover:
    """Merges what does not clash, and gives the questions that `answers` leaves open.

    Each night has a transaction of its own, so a party can play on. Importing again finishes the job.
    """
    net = SafetyNet(db)
    with db.writing() as work:
        found = work.groups.with_key(record.key)
        loose = loose_ends(work, record.key)
        group_id = found.id if found else _add(work, record)
        places = Places(group_id, record, answers, work.ledger.read() if found else {})
        first = _merge(work, group_id, record, answers, places, net)
        places.follow_departures(work, net)
    outcomes: list[Imported] = []
    questions: list[Question] = []
    news: list[str] = []
    check_time = db.time_limit()
    for night in record.nights:
        try:
            check_time()
            with db.writing_in_turns() as work:
                taken = _take_night(work, night, answers, places, net)
        except Unavailable as error:
            so_far = f"So far {len(outcomes)} of {len(record.nights)} nights are in."
            raise error.within(f"{{}} {so_far} Open the file again for the rest.") from error
        outcomes += taken.outcomes
        questions += taken.questions
        news += taken.news
    # Whether someone can be removed, or two people merged, depends on the nights as they now stand.
    with db.writing() as work:
        last = _merge(work, group_id, record, answers, places, net)
        name = work.groups.get(group_id).name
        loose = new_loose_ends(work, record.key, loose, places.kept_both) if found else []
    merged = last._replace(taken=first.taken + last.taken, replaced=first.replaced or last.replaced)
    group = Imported(group_id, name, *(_verdict(merged) if found else (Verdict.NEW, True)))
    news = [f"Changed by the file: {_named(merged.taken)}."] * bool(merged.taken) + places.news + news
    # What needs her attention comes first, since a screen has room for only a few.
    news = [*first.warnings, *last.warnings, *loose, *news]
    return Handover([group, *outcomes], [*merged.questions, *places.questions, *questions], news)


def _file_bytes(db: Database, group_id: int) -> int:
    """A guess, by which a shared server refuses a file that would take too much of its memory."""
    if not db.allowance:
        return 0
    with db.reading() as work:
        played = work.nights.with_head_counts()
    seats = sum(heads * night.round_number for night, heads in played if night.group_id == group_id)
    if (size := seats * _BYTES_A_SEAT) > db.allowance.file_bytes:
        raise Invalid(TOO_LARGE_FOR_A_FILE)
    return size


def _add(work: Work, record: GroupRecord) -> int:
    """With the histories of all but its nights, each of which brings its own."""
    work.space.require_room()
    group_id, facts = (
        work.groups.add(record.key, record.name, record.rules, record.stationery),
        facts_of(record, ()),
    )
    was = facts_of(details_of(work, work.groups.get(group_id)), ())
    store(work, group_id, was, facts, [member.keys for member in record.members])
    work.groups.change(group_id, history=advanced(record.history, record.fingerprint))
    histories = fact_versions.stated(facts, record.changes)
    work.histories.keep(group_id, {f: h for f, h in histories.items() if not f.startswith("night/")})
    return group_id


def _merge(
    work: Work, group_id: int, record: GroupRecord, answers: Answers, places: Places, net: SafetyNet
) -> merging.Merged:
    known: dict[str, bool] = {}

    def coming(night: NightRecord) -> bool:
        if night.key not in known:
            known[night.key] = places.of(work, night) is Place.IN_THE_GROUP and nights.may_take(
                work, night, answers
            )
        return known[night.key]

    return merging.merge(work, group_id, record, answers, coming, cache(partial(net.back_up, work)))


def _take_night(work: Work, night: NightRecord, answers: Answers, places: Places, net: SafetyNet) -> Handover:
    place, waiting = places.settle(work, night, net)
    if place is Place.NOWHERE:
        return Handover(
            [Imported(0, night.name, Verdict.DIFFERENT if waiting else Verdict.EARLIER, False)], [], []
        )
    return nights.meet(work, night, answers, net, join_group=place is Place.IN_THE_GROUP)


def _verdict(merged: merging.Merged) -> tuple[Verdict, bool]:
    if merged.questions or merged.replaced:
        return Verdict.DIFFERENT, not merged.questions
    if merged.taken:
        return Verdict.LATER, True
    return (Verdict.EARLIER, False) if merged.ahead else (Verdict.SAME, True)


def _named(things: list[str]) -> str:
    things = [re.sub("^(The|Who) ", lambda word: word[0].lower(), thing) for thing in dict.fromkeys(things)]
    rest = [counted(len(things) - _MOST_NAMED, "other thing")] if len(things) > _MOST_NAMED else []
    return listed(things[:_MOST_NAMED] + rest)
