"""Members' answers for a coming night, and the link by which they give them."""

import datetime as dt
from typing import NamedTuple

from bunco_host.hosting.night import looking_at
from bunco_host.hosting.outlook import outlook_of
from bunco_host.rules.errors import Conflict
from bunco_host.rules.names import name_key
from bunco_host.rules.room import ghosts_for
from bunco_host.rules.roster import Player
from bunco_host.store.database import Database
from bunco_host.values.group import Member, Role


class LateReplies(NamedTuple):
    """Where the answers differ from the list of a night that is planned."""

    cannot_come: list[Player]
    #: Each with her place on the list, if she is there as not coming.
    can_come: list[tuple[Member, Player | None]]


def reply(
    db: Database,
    group_id: int,
    member_id: int,
    date: dt.date,
    coming: bool | None,
    today: dt.date = dt.date.min,
) -> None:
    """An answer is for one date, so it says nothing about a night that has been moved. None takes it back."""
    with db.writing() as work:
        group = work.groups.get(group_id)
        if (member := group.member(member_id)).role is Role.FORMER:
            raise Conflict(f"{member.name} is no longer on the group’s list. Ask the host.")
        if (evening := outlook_of(work, group, work.now.date()).on(date)) is None:
            raise Conflict("That night has been moved or canceled.")
        if evening.date < today or not evening.takes_replies:
            raise Conflict("That night has already begun, or is over.")
        work.schedules.reply(member.id, date, coming)


def late_replies(db: Database, night_id: int) -> LateReplies:
    with looking_at(db, night_id) as night:
        work, date = night.work, night.facts.date
        group = work.groups.find(night.facts.group_id)
        if not (group and night.facts.planning):
            return LateReplies([], [])
        if not (answers := work.schedules.replies(group.id, date).get(date)):
            return LateReplies([], [])
        linked, players = work.players.members(night_id), night.roster().a_to_z
    # Someone who was added after the draw is not linked yet.
    by_name = {name_key(player.name): player for player in players if player.id not in linked}
    by_member = {linked[player.id]: player for player in players if player.id in linked}
    late = LateReplies([], [])
    # A willing sub is no news while every chair is spoken for.
    declined = {
        by_member[member].id for member, coming in answers.items() if not coming and member in by_member
    }
    here = {player.id for player in players if player.here}
    short = bool(declined & here or ghosts_for(len(here)))
    for member in (m for m in group.members if m.id in answers and m.role is not Role.FORMER):
        player = by_member.get(member.id) or by_name.get(name_key(member.name))
        if player and player.here and not answers[member.id]:
            late.cannot_come.append(player)
        elif answers[member.id] and not (player and player.here) and (short or member.role is Role.REGULAR):
            late.can_come.append((member, player))
    return late


def renew_members_link(db: Database, group_id: int, old: int) -> None:
    """`old` is the group's `links` as her page had it, so that a double tap renews once."""
    with db.writing() as work:
        if (group := work.groups.get(group_id)).links == old:
            work.groups.change(group_id, links=old + 1)
            work.ledger.note_group(group.key, old + 1)
