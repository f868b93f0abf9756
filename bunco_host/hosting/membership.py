"""Who is who across nights: which member of its group each of a night's players is."""

from dataclasses import replace
from enum import StrEnum

from bunco_host.hosting.night import OpenNight
from bunco_host.rules.names import MAX_NAME, name_key, respellings, same_name
from bunco_host.rules.roster import Player, Presence
from bunco_host.store.work import Work
from bunco_host.values.group import Member, Role

__all__ = ["Role", "absorb", "follow_rename", "keep_names_apart", "link_members"]


class Renaming(StrEnum):
    """What a player's new name means for her group."""

    SAME_PERSON = "same_person"
    SOMEONE_ELSE = "someone_else"
    THIS_NIGHT = "this_night"


def link_members(night: OpenNight) -> None:
    """Match players to members by name. Newcomers join only at the finish, so slips leave no trace."""
    work = night.work
    if (group := work.groups.find(night.facts.group_id)) is None:
        return
    linked = work.players.members(night.id)
    taken = set(linked.values())
    free = {name_key(member.name): member for member in group.members if member.id not in taken}
    links = {}
    for player in [player for player in night.roster().players.values() if player.id not in linked]:
        member = free.pop(name_key(player.name), None)
        if member is None and night.facts.finished and player.presence is not Presence.NO_SHOW:
            member = work.groups.add_member(group.id, player.name, Role.SUB)
        if member:
            links[player.id] = member.id
    if links:
        work.players.link(links)
        keep_names_apart(work, group.id)


def left_behind(night: OpenNight, player_id: int, name: str) -> Member | None:
    """The member whose night this would still be, under another name, if a player were given this one."""
    group = night.work.groups.find(night.facts.group_id)
    if group is None or any(same_name(member.name, name) for member in group.members):
        return None
    linked = night.work.players.members(night.id).get(player_id)
    return next((member for member in group.members if member.id == linked), None)


def follow_rename(night: OpenNight, player: Player, renaming: Renaming | None = None) -> None:
    """A player given another member's name is that member. For any other name, `renaming` says who she is."""
    work = night.work
    if was := left_behind(night, player.id, player.name):
        renaming = renaming or _guess(night, was, player.name)
        if renaming is Renaming.SAME_PERSON:
            work.groups.save_members([replace(was, name=player.name)])
        elif renaming is Renaming.SOMEONE_ELSE:
            work.players.unlink(night.id, player.id)
            link_members(night)
    elif group := work.groups.find(night.facts.group_id):
        taken = set(work.players.members(night.id).values())
        for member in group.members:
            if same_name(member.name, player.name) and member.id not in taken:
                work.players.link({player.id: member.id})


def _guess(night: OpenNight, was: Member, name: str) -> Renaming:
    """For a program, which cannot be asked. No guess may change the name on any other night's results."""
    if not night.facts.finished:
        return Renaming.THIS_NIGHT
    only_here = night.work.groups.nights_by_member(night.facts.group_id or 0).get(was.id) == {night.id}
    if respellings([was.name], [name]):
        return Renaming.SAME_PERSON if only_here else Renaming.THIS_NIGHT
    return Renaming.SAME_PERSON if only_here and was.role is Role.SUB else Renaming.SOMEONE_ELSE


def absorb(work: Work, extra: Member, kept: Member) -> Member:
    """Two entries become one, which is given back."""
    kept = replace(kept, keys=kept.keys + extra.keys, hosts_next=kept.hosts_next or extra.hosts_next)
    kept = replace(kept, phone=kept.phone or extra.phone, email=kept.email or extra.email)
    work.groups.remove_member(extra.id, heir_id=kept.id)
    work.groups.save_members([kept])
    return kept


def keep_names_apart(work: Work, group_id: int) -> None:
    """Renaming can leave two people with one name. The later gets a number."""
    taken: set[str] = set()
    for member in work.groups.get(group_id).earliest_first:
        name, count = member.name, 1
        while name_key(name) in taken:
            count += 1
            name = f"{member.name[: MAX_NAME - 8]} ({count})"
        taken.add(name_key(name))
        if name != member.name:
            work.groups.save_members([replace(member, name=name)])
