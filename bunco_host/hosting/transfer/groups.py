"""Exporting and importing a group with all its nights."""

from dataclasses import dataclass, replace
from typing import Any

from bunco_host.hosting.membership import absorb, keep_names_apart
from bunco_host.hosting.night import OpenNight
from bunco_host.hosting.transfer import formats, nights
from bunco_host.hosting.transfer.formats import parts, read_text
from bunco_host.hosting.transfer.night_record import NightRecord, read_night
from bunco_host.hosting.transfer.nights import Imported, SafetyNet
from bunco_host.hosting.transfer.versions import (
    KEPT_BACK,
    Verdict,
    advanced,
    after_taking,
    compare,
    fingerprint,
    items,
    read_key,
    read_keys,
)
from bunco_host.rules.checks import one_of, yes_or_no
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MAX_NAME
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.group import Group, Role
from bunco_host.values.stationery import Stationery

TOO_LARGE_FOR_A_FILE = "This group is too large for one file. Use a whole backup instead."

_MOST = 10_000
_BYTES_A_SEAT = 20


@dataclass(frozen=True)
class MemberRecord:
    keys: list[str]
    name: str
    role: Role
    hosts_next: bool


@dataclass(frozen=True)
class GroupRecord:
    key: str
    history: list[str]
    name: str
    rules: HouseRules
    stationery: Stationery
    members: list[MemberRecord]
    nights: list[NightRecord]

    @property
    def fingerprint(self) -> str:
        """Of the group's own details. Each night has its own."""
        people = sorted((member.name, member.role, member.hosts_next) for member in self.members)
        rules, stationery = formats.rules_json(self.rules), formats.stationery_json(self.stationery)
        return fingerprint([self.name, rules, stationery, people])

    @property
    def version(self) -> int:
        """The oldest file that can hold it."""
        return max([formats.version_for(self.rules), *(night.version for night in self.nights)])

    def to_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "history": self.history,
            "name": self.name,
            "rules": formats.rules_json(self.rules),
            "stationery": formats.stationery_json(self.stationery),
            "members": [
                {"keys": m.keys, "name": m.name, "role": m.role, "hosts_next": m.hosts_next}
                for m in self.members
            ],
            "nights": [night.to_json() for night in self.nights],
        }


def read_group(value: object) -> GroupRecord:
    given = parts(value, "A group").get
    record = GroupRecord(
        read_key(given("key")),
        read_keys(given("history"), "The history"),
        read_text(given("name"), "The group’s name", MAX_NAME),
        formats.read_rules(given("rules")),
        Stationery.stored(given("stationery")),
        [_read_member(item) for item in items(given("members"), "The members", _MOST)],
        [read_night(item) for item in items(given("nights"), "The nights", _MOST)],
    )
    keys = [
        *(key for member in record.members for key in member.keys),
        *(night.key for night in record.nights),
    ]
    if len({m.name.casefold() for m in record.members}) < len(record.members) or len(set(keys)) < len(keys):
        raise Invalid("The group lists a person or a night twice.")
    if any(night.group != record.key for night in record.nights):
        raise Invalid("One of the nights belongs to another group.")
    return record


def export_group(db: Database, group_id: int) -> GroupRecord:
    with db.long_job(_file_bytes(db, group_id)), db.reading() as work:
        stored = _details(work, work.groups.get(group_id))
        played = [nights.record_of(OpenNight(work, night)) for night in work.nights.of_group(group_id)]
    history = advanced(stored.history, stored.fingerprint)
    record = replace(stored, history=history, nights=list(map(nights.as_sent, played)))
    newer = [(old, new) for old, new in zip(played, record.nights, strict=True) if old.history != new.history]
    if newer or history != stored.history:
        with nights.if_it_can_be_written(), db.writing() as work:
            if work.groups.history(group_id) == stored.history:
                work.groups.change(group_id, history=history)
            for old, new in newer:
                nights.note_sent(work, old, new)
    return record


def import_group(db: Database, record: GroupRecord, overwrite: bool = False) -> list[Imported]:
    """Takes whatever is new or later, and says what became of the group and then of each night.

    `overwrite` settles what changed on both computers. It never winds back what is simply newer here.
    Each night has a transaction of its own, so a party can play on. Importing again finishes the job.
    """
    overruled, net = [Verdict.DIFFERENT] if overwrite else [], SafetyNet(db)
    with db.writing() as work:
        outcomes = [_take_details(work, record, overruled, net)]
    check_time = db.time_limit()
    for night in record.nights:
        try:
            check_time()
            with db.writing_in_turns() as work:
                outcomes.append(nights.take(work, night, overruled, net))
        except Unavailable as error:
            done = f"{len(outcomes) - 1} of {len(record.nights)}"
            so_far = f"So far {done} nights are in. Open the file again for the rest."
            raise error.within("{} " + so_far) from error
    return outcomes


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


def _read_member(value: object) -> MemberRecord:
    given = parts(value, "A member").get
    if not (keys := read_keys(given("keys"), "A member’s keys")):
        raise Invalid("A member needs a key.")
    name, role = read_text(given("name"), "A name", MAX_NAME), one_of(Role, given("role"), "A member’s role")
    return MemberRecord(keys, name, role, yes_or_no(given("hosts_next"), "“hosts_next”"))


def _details(work: Work, group: Group) -> GroupRecord:
    people = [MemberRecord(list(m.keys), m.name, m.role, m.hosts_next) for m in group.earliest_first]
    history = work.groups.history(group.id)
    return GroupRecord(group.key, history, group.name, group.rules, group.stationery, people, [])


def _take_details(work: Work, record: GroupRecord, overruled: list[Verdict], net: SafetyNet) -> Imported:
    details: dict[str, Any] = {"name": record.name, "rules": record.rules, "stationery": record.stationery}
    if found := work.groups.with_key(record.key):
        stored = _details(work, found)
        group_id, ours = found.id, advanced(stored.history, stored.fingerprint)
    else:
        work.space.require_room()
        group_id, ours = work.groups.add(record.key, **details), []
    verdict = compare(ours, theirs := advanced(record.history, record.fingerprint))
    if verdict in overruled:
        net.back_up(work)
    if taken := verdict not in KEPT_BACK or verdict in overruled:
        work.groups.change(group_id, history=after_taking(ours, theirs), **details)
    _take_members(work, group := work.groups.get(group_id), record.members, taken)
    return Imported(group_id, group.name, verdict, taken)


def _take_members(work: Work, group: Group, records: list[MemberRecord], theirs_win: bool) -> None:
    """People are only ever added or merged, so nobody's history is left without an owner."""
    ours = {member.id: member for member in group.members}
    by_key = {key: member.id for member in group.members for key in member.keys}
    known = {key for record in records for key in record.keys}
    # Someone who was added on both computers has two keys and one name.
    by_name = {m.name.casefold(): m.id for m in group.members if known.isdisjoint(m.keys)}
    for record in records:
        same = list(dict.fromkeys(by_key[key] for key in record.keys if key in by_key))
        same += [twin] if (twin := by_name.pop(record.name.casefold(), None)) else []
        if not same:
            hosts_next = record.hosts_next and theirs_win
            work.groups.add_member(group.id, record.name, record.role, hosts_next, record.keys)
            continue
        member, *extras = map(ours.__getitem__, same)
        if theirs_win:
            for extra in extras:
                if not work.groups.played_together(extra.id, member.id):
                    member = absorb(work, extra, member)
                    by_key |= dict.fromkeys(extra.keys, member.id)
            member = replace(member, name=record.name, role=record.role, hosts_next=record.hosts_next)
        new_keys = tuple(key for key in record.keys if key not in by_key)
        ours[member.id] = replace(member, keys=member.keys + new_keys)
        work.groups.save_members([ours[member.id]])
    keep_names_apart(work, group.id)
