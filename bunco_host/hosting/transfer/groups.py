"""Exporting and importing a group with all its nights."""

from dataclasses import dataclass, replace
from typing import Any

from bunco_host.hosting.groups import Group, group_name
from bunco_host.hosting.membership import Role, absorb, keep_names_apart
from bunco_host.hosting.night import OpenNight
from bunco_host.hosting.stationery import Stationery
from bunco_host.hosting.transfer import nights
from bunco_host.hosting.transfer.night_record import NightRecord, read_night
from bunco_host.hosting.transfer.nights import Imported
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
from bunco_host.rules.checks import members, one_of, yes_or_no
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import guest_name, repeated
from bunco_host.store import groups
from bunco_host.store.database import Database, Session
from bunco_host.store.models import GroupRow, MemberRow

_MOST = 10_000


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
        return fingerprint([self.name, self.rules.to_json(), self.stationery.to_json(), people])

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "rules": self.rules.to_json(),
            "stationery": self.stationery.to_json(),
            "members": [vars(member) for member in self.members],
            "nights": [night.to_json() for night in self.nights],
        }


def read_group(value: object) -> GroupRecord:
    given = members(
        value, "A group", ("key", "history", "name", "rules", "stationery", "members", "nights")
    ).get
    record = GroupRecord(
        read_key(given("key")),
        read_keys(given("history"), "The history"),
        group_name(given("name")),
        HouseRules().changed(given("rules")),
        Stationery().changed(given("stationery")),
        [_read_member(item) for item in items(given("members"), "The members", _MOST)],
        [read_night(item) for item in items(given("nights"), "The nights", _MOST)],
    )
    keys = [
        *(key for member in record.members for key in member.keys),
        *(night.key for night in record.nights),
    ]
    if repeated(member.name for member in record.members) or len(set(keys)) < len(keys):
        raise Invalid("The group lists a person or a night twice.")
    if any(night.group != record.key for night in record.nights):
        raise Invalid("One of the nights belongs to another group.")
    return record


def export_group(db: Database, group_id: int) -> GroupRecord:
    with db.writing() as session:
        row = groups.group_row(session, group_id)
        played = [
            nights.export(OpenNight(session, night, db.now())) for night in groups.nights_of(session, row.id)
        ]
        details = _details(row)
        row.history = advanced(row.history, details.fingerprint)
        return replace(details, history=row.history, nights=played)


def import_group(db: Database, record: GroupRecord, overwrite: bool = False) -> list[Imported]:
    """Takes whatever is new or later, and says what became of the group and then of each night.

    `overwrite` settles what changed on both computers. It never winds back what is simply newer here.
    """
    overruled = [Verdict.DIFFERENT] if overwrite else []
    with db.writing() as session:
        row = groups.group_with_key(session, record.key)
        ours = advanced(row.history, _details(row).fingerprint) if row else []
        verdict = compare(ours, theirs := advanced(record.history, record.fingerprint))
        row = row or GroupRow(key=record.key)
        taken = verdict not in KEPT_BACK or verdict in overruled
        if taken:
            row.name, row.rules, row.stationery = (
                record.name,
                record.rules.to_json(),
                record.stationery.to_json(),
            )
            row.history = after_taking(ours, theirs)
            session.add(row)
        _take_members(session, row, record.members, taken)
        session.flush()
        outcomes = [nights.take(db, session, night, overruled) for night in record.nights]
        return [Imported(row.id, row.name, verdict, taken), *outcomes]


def _read_member(value: object) -> MemberRecord:
    given = members(value, "A member", ("keys", "name", "role", "hosts_next")).get
    if not (keys := read_keys(given("keys"), "A member’s keys")):
        raise Invalid("A member needs a key.")
    role = one_of(Role, given("role"), "A member’s role")
    return MemberRecord(keys, guest_name(given("name")), role, yes_or_no(given("hosts_next"), "“hosts_next”"))


def _details(row: GroupRow) -> GroupRecord:
    group = Group.of(row)
    people = [MemberRecord(m.keys, m.name, Role(m.role), m.hosts_next) for m in row.members]
    return GroupRecord(row.key, row.history, group.name, group.rules, group.stationery, people, [])


def _take_members(session: Session, group: GroupRow, records: list[MemberRecord], theirs_win: bool) -> None:
    """People are only ever added or merged, so nobody's history is left without an owner."""
    by_key = {key: member for member in group.members for key in member.keys}
    known = {key for record in records for key in record.keys}
    # Someone who was added on both computers has two keys and one name.
    by_name = {m.name.casefold(): m for m in group.members if known.isdisjoint(m.keys)}
    for record in records:
        same = list(dict.fromkeys(by_key[key] for key in record.keys if key in by_key))
        same += [twin] if (twin := by_name.pop(record.name.casefold(), None)) else []
        if not same:
            group.members.append(MemberRow(**vars(record) | {"hosts_next": record.hosts_next and theirs_win}))
            continue
        member, *extras = same
        if theirs_win:
            for extra in extras:
                if not groups.played_together(session, extra.id, member.id):
                    absorb(session, group, extra, member)
                    by_key |= dict.fromkeys(extra.keys, member)
            member.name, member.role, member.hosts_next = record.name, record.role, record.hosts_next
        member.keys = [*member.keys, *(key for key in record.keys if key not in by_key)]
    keep_names_apart(group.members)
