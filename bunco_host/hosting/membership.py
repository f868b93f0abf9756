"""Who is who across nights. A *member* of a group is a person; a *player* is her part in one night."""

import secrets
from enum import StrEnum

from bunco_host.hosting.night import OpenNight, Status
from bunco_host.rules.names import MAX_NAME, same_name
from bunco_host.rules.roster import Presence
from bunco_host.store import groups
from bunco_host.store.database import Session
from bunco_host.store.models import GroupRow, MemberRow, PlayerRow


class Role(StrEnum):
    REGULAR = "regular"
    SUB = "sub"
    FORMER = "former"


def link_members(night: OpenNight) -> None:
    """Match players to members by name. Newcomers join only at the finish, so slips leave no trace."""
    if night.row.group_id is None:
        return
    group, players = groups.group_row(night.session, night.row.group_id), night.row.players
    taken = {player.member_id for player in players}
    free = {member.name.casefold(): member for member in group.members if member.id not in taken}
    for player in [player for player in players if player.member_id is None]:
        member = free.pop(player.name.casefold(), None)
        if member is None and night.status is Status.FINISHED and player.presence != Presence.NO_SHOW:
            group.members.append(member := new_member(player.name, Role.SUB))
            night.session.flush()
        player.member_id = member.id if member else None
    keep_names_apart(group.members)


def follow_rename(night: OpenNight, player: PlayerRow) -> None:
    """A player given another member's name is that member. Any other new name is only a respelling."""
    members = groups.group_row(night.session, night.row.group_id).members if night.row.group_id else []
    taken = {other.member_id for other in night.row.players}
    if member := next((m for m in members if same_name(m.name, player.name) and m.id not in taken), None):
        player.member_id = member.id


def absorb(session: Session, group: GroupRow, extra: MemberRow, kept: MemberRow) -> None:
    groups.move_history(session, extra.id, kept.id)
    kept.keys, kept.hosts_next = [*kept.keys, *extra.keys], kept.hosts_next or extra.hosts_next
    group.members.remove(extra)


def keep_names_apart(members: list[MemberRow]) -> None:
    """Renaming can leave two people with one name. The later gets a number."""
    taken: set[str] = set()
    for member in members:
        first, count = member.name, 1
        while member.name.casefold() in taken:
            count += 1
            member.name = f"{first[: MAX_NAME - 8]} ({count})"
        taken.add(member.name.casefold())


def new_member(name: str, role: Role) -> MemberRow:
    return MemberRow(keys=[secrets.token_hex(8)], name=name, role=role, hosts_next=False)
