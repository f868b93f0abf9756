"""Groups: the same people month after month, with their own rules. A night needs no group."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bunco_host.hosting.membership import Role, absorb, link_members, new_member
from bunco_host.hosting.night import OpenNight, changing, looking_at, stored_rules
from bunco_host.hosting.stationery import Stationery
from bunco_host.rules.checks import one_of, short_text
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MAX_NAME, MAX_PLAYERS, guest_list, guest_name, name_order, same_name
from bunco_host.rules.roster import Presence
from bunco_host.store import groups
from bunco_host.store.database import Database
from bunco_host.store.models import GroupRow

Person = TypeVar("Person")


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    role: Role
    hosts_next: bool


@dataclass(frozen=True)
class Group:
    id: int
    name: str
    rules: HouseRules
    stationery: Stationery
    #: In name order.
    members: list[Member]

    @classmethod
    def of(cls, row: GroupRow) -> "Group":
        members = [Member(m.id, m.name, Role(m.role), m.hosts_next) for m in row.members]
        members.sort(key=lambda member: name_order(member.name))
        return cls(row.id, row.name, stored_rules(row.rules), Stationery().changed(row.stationery), members)

    @property
    def next_host(self) -> Member | None:
        return next((member for member in self.members if member.hosts_next), None)

    def with_role(self, role: str) -> list[Member]:
        return [member for member in self.members if member.role == role]

    def member(self, member_id: int) -> Member:
        return _only(member for member in self.members if member.id == member_id)


def all_groups(db: Database) -> list[Group]:
    with db.reading() as session:
        return [Group.of(row) for row in groups.group_rows(session)]


def get_group(db: Database, group_id: int) -> Group:
    with db.reading() as session:
        return Group.of(groups.group_row(session, group_id))


def start_group(db: Database, name: object, regulars: object, key: str) -> int:
    """The same `key` again gives the same group."""
    with db.writing() as session:
        if (row := groups.group_with_key(session, key)) is None:
            row = GroupRow(key=key, name=group_name(name), rules=HouseRules().to_json(), stationery={})
            row.members = [new_member(person, Role.REGULAR) for person in guest_list(regulars)]
            session.add(row)
            session.flush()
        return row.id


def group_from_night(db: Database, night_id: int, name: object) -> int:
    """Its players become the regulars, its substitutes the subs, and its rules and theme the group's."""
    with changing(db, night_id) as night:
        if night.row.group_id is None:
            source = night.row
            row = GroupRow(
                key=secrets.token_hex(16),
                name=group_name(name),
                rules=source.rules,
                stationery=source.stationery,
            )
            row.members = [
                new_member(p.name, Role.SUB if p.replaces_id else Role.REGULAR) for p in source.players
            ]
            night.session.add(row)
            night.session.flush()
            return _join(night, row.id)
        return night.row.group_id


def add_night(db: Database, night_id: int, group_id: int) -> int:
    """Count a night that has no group in this one's season."""
    with changing(db, night_id) as night:
        return night.row.group_id or _join(night, groups.group_row(night.session, group_id).id)


def change_group(
    db: Database,
    group_id: int,
    name: object = None,
    rules: object = None,
    stationery: object = None,
    next_host: int | None = None,
) -> None:
    """Only what is given changes, and only for nights not yet planned. A `next_host` of 0 is nobody."""
    with db.writing() as session:
        row = groups.group_row(session, group_id)
        group = Group.of(row)
        row.name = row.name if name is None else group_name(name)
        row.rules = group.rules.changed(rules or {}).to_json()
        row.stationery = group.stationery.changed(stationery or {}).to_json()
        for member in row.members if next_host is not None else ():
            member.hosts_next = member.id == next_host


def add_members(db: Database, group_id: int, names: Iterable[object], role: object) -> None:
    """Someone who is already in the group stays as she is, unless she had left it."""
    with db.writing() as session:
        row, wanted = groups.group_row(session, group_id), one_of(Role, role, "The role", "role")
        known = {member.name.casefold(): member for member in row.members}
        for name in [guest_name(name, "players") for name in names]:
            if name.casefold() not in known:
                row.members.append(known.setdefault(name.casefold(), new_member(name, wanted)))
            elif known[name.casefold()].role == Role.FORMER:
                known[name.casefold()].role = wanted
        if len(row.members) > MAX_PLAYERS:
            raise Invalid(f"A group can have at most {MAX_PLAYERS:,} people.", "players")


def edit_member(db: Database, group_id: int, member_id: int, name: object, role: object) -> None:
    with db.writing() as session:
        members = groups.group_row(session, group_id).members
        member, new_name = _only(m for m in members if m.id == member_id), guest_name(name)
        if any(other is not member and same_name(other.name, new_name) for other in members):
            raise Conflict(f"{new_name} is already in the group. If they are one person, merge them.", "name")
        member.name, member.role = new_name, one_of(Role, role, "The role", "role")


def merge_members(db: Database, group_id: int, extra_id: int, kept_id: int) -> None:
    """Two entries are one person: `kept_id` takes over the other's history."""
    with db.writing() as session:
        row = groups.group_row(session, group_id)
        kept = _only(member for member in row.members if member.id == kept_id)
        extra = next((member for member in row.members if member.id == extra_id), None)
        if extra is None or extra is kept:
            return
        if groups.played_together(session, extra_id, kept_id):
            raise Conflict(
                f"{extra.name} and {kept.name} played in the same round, so they are two people.", "kept"
            )
        absorb(session, row, extra, kept)


def delete_group(db: Database, group_id: int) -> None:
    """Its nights stay, as one-off nights."""
    with db.writing() as session:
        groups.remove_group(session, group_id)


def names_today(db: Database, night_id: int) -> list[str]:
    """Those who came to a night, as their group now calls them."""
    with looking_at(db, night_id) as night:
        group_id = night.row.group_id
        known = {m.id: m.name for m in groups.group_row(night.session, group_id).members} if group_id else {}
        came = [player for player in night.row.players if player.presence != Presence.NO_SHOW]
        return sorted({known.get(player.member_id or 0, player.name) for player in came}, key=name_order)


def group_name(value: object) -> str:
    if name := short_text(value, "The group’s name", MAX_NAME, "name"):
        return name
    raise Invalid("Give the group a name, such as “Maple Street Bunco”.", "name")


def _join(night: OpenNight, group_id: int) -> int:
    if night.row.demo:
        raise Conflict("A demo night cannot be part of a group.")
    night.row.group_id = group_id
    link_members(night)
    return group_id


def _only(found: Iterable[Person]) -> Person:
    for member in found:
        return member
    raise NotFound("That person is no longer in the group.")
