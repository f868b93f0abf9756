"""Groups: the same people month after month, with their own rules. A night needs no group."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from bunco_host.hosting.membership import absorb, link_members
from bunco_host.hosting.night import OpenNight, changing, looking_at
from bunco_host.rules.checks import one_of, short_text, whole_number
from bunco_host.rules.contact import read_email, read_phone
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import (
    MAX_NAME,
    MAX_PLAYERS,
    guest_list,
    guest_name,
    name_key,
    name_order,
    same_name,
)
from bunco_host.rules.roster import Presence
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.values.group import Group as Group
from bunco_host.values.group import Member as Member
from bunco_host.values.group import Role
from bunco_host.values.night import Night
from bunco_host.values.stationery import Stationery


def all_groups(db: Database) -> list[Group]:
    with db.reading() as work:
        return work.groups.all()


def get_group(db: Database, group_id: int) -> Group:
    with db.reading() as work:
        return work.groups.get(group_id)


def group_name_of(db: Database, night: Night) -> str:
    with db.reading() as work:
        return work.groups.name_of(night.group_id)


def start_group(db: Database, name: object, regulars: object, key: str) -> int:
    """The same `key` again gives the same group."""
    with db.writing() as work:
        if group := work.groups.with_key(key):
            return group.id
        work.space.require_room()
        group_id = work.groups.add(key, group_name(name), HouseRules(), Stationery())
        for person in guest_list(regulars):
            work.groups.add_member(group_id, person, Role.REGULAR)
        return group_id


def group_from_night(db: Database, night_id: int, name: object) -> int:
    """Its players become the regulars, its substitutes the subs, and its rules and theme the group's."""
    with changing(db, night_id) as night:
        if night.facts.group_id is not None:
            return night.facts.group_id
        night.work.space.require_room()
        groups, look = night.work.groups, night.facts.stationery.for_later_nights()
        group_id = groups.add(secrets.token_hex(16), group_name(name), night.rules, look)
        for player in night.roster().players.values():
            groups.add_member(group_id, player.name, Role.SUB if player.replaces else Role.REGULAR)
        return _join(night, group_id)


def add_night(db: Database, night_id: int, group_id: int) -> int:
    """Count a night that has no group in this one's season."""
    with changing(db, night_id) as night:
        return night.facts.group_id or _join(night, night.work.groups.get(group_id).id)


def change_group(
    db: Database,
    group_id: int,
    name: object = None,
    rules: object = None,
    stationery: object = None,
    next_host: int | None = None,
    season_starts: object = None,
) -> None:
    """Only what is given changes, and only for nights not yet planned. A `next_host` of 0 is nobody."""
    with db.writing() as work:
        group = work.groups.get(group_id)
        work.groups.change(
            group_id,
            name=group.name if name is None else group_name(name),
            rules=group.rules.changed(rules or {}),
            stationery=group.stationery.changed(stationery or {}),
        )
        if season_starts is not None:
            month = whole_number(season_starts, "The season’s first month", 1, 12, "season_starts")
            work.groups.change(group_id, season_starts=month)
        if next_host is not None:
            work.groups.save_members(replace(m, hosts_next=m.id == next_host) for m in group.members)


def add_members(db: Database, group_id: int, names: Iterable[object], role: object) -> None:
    """Someone who is already in the group stays as she is, unless she had left it."""
    with db.writing() as work:
        group, wanted = work.groups.get(group_id), one_of(Role, role, "The role", "role")
        known = {name_key(member.name): member for member in group.members}
        for name in [guest_name(name, "players") for name in names]:
            if (member := known.get(name_key(name))) is None:
                known[name_key(name)] = work.groups.add_member(group_id, name, wanted)
            elif member.role is Role.FORMER:
                work.groups.save_members([replace(member, role=wanted)])
            if len(known) > MAX_PLAYERS:
                raise Invalid(f"A group can have at most {MAX_PLAYERS:,} people.", "players")


def edit_member(
    db: Database,
    group_id: int,
    member_id: int,
    name: object,
    role: object,
    phone: object = None,
    email: object = None,
) -> None:
    """A phone number or address that is not given stays as it is."""
    with db.writing() as work:
        group = work.groups.get(group_id)
        member, new_name = group.member(member_id), guest_name(name)
        if any(other != member and same_name(other.name, new_name) for other in group.members):
            raise Conflict(f"{new_name} is already in the group. If they are one person, merge them.", "name")
        changed = replace(
            member,
            name=new_name,
            role=one_of(Role, role, "The role", "role"),
            phone=member.phone if phone in (None, member.phone) else read_phone(phone),
            email=member.email if email in (None, member.email) else read_email(email),
        )
        work.groups.save_members([changed])


def merge_members(db: Database, group_id: int, extra_id: int, kept_id: int) -> None:
    """Two entries are one person: `kept_id` takes over the other's history."""
    with db.writing() as work:
        group = work.groups.get(group_id)
        kept = group.member(kept_id)
        extra = next((member for member in group.members if member.id == extra_id), None)
        if extra is None or extra == kept:
            return
        if work.groups.played_together(extra_id, kept_id):
            raise Conflict(
                f"{extra.name} and {kept.name} played in the same round, so they are two people.", "kept"
            )
        backups.keep_first(db, backups.Reason.BEFORE_MERGE)
        absorb(work, extra, kept)


def delete_group(db: Database, group_id: int) -> None:
    """Its nights stay, as one-off nights."""
    with db.writing() as work:
        if work.groups.find(group_id):
            backups.keep_first(db, backups.Reason.BEFORE_DELETE)
            work.groups.remove(group_id)


def names_today(db: Database, night_id: int) -> list[str]:
    """Those who came to a night, as their group now calls them."""
    with looking_at(db, night_id) as night:
        group, members = night.work.groups.find(night.facts.group_id), night.work.players.members(night_id)
        known = {member.id: member.name for member in group.members} if group else {}
        came = [p for p in night.roster().players.values() if p.presence is not Presence.NO_SHOW]
        return sorted({known.get(members.get(p.id, 0), p.name) for p in came}, key=name_order)


def group_name(value: object) -> str:
    if name := short_text(value, "The group’s name", MAX_NAME, "name"):
        return name
    raise Invalid("Give the group a name, such as “Maple Street Bunco”.", "name")


def _join(night: OpenNight, group_id: int) -> int:
    if night.facts.demo:
        raise Conflict("A demo night cannot be part of a group.")
    night.change(group_id=group_id)
    link_members(night)
    return group_id
