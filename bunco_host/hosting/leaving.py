"""Taking a night, or a person who has played none, out of a group."""

from collections.abc import Collection

from bunco_host.hosting.night import OpenNight, changing, looking_at
from bunco_host.hosting.transfer.noting import note
from bunco_host.rules.errors import Conflict
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.values.group import ROLE_NAMES, Member, Role


def only_in(db: Database, night_id: int) -> list[Member]:
    """The people of its group who have been on the list for this night and no other."""
    with looking_at(db, night_id) as night:
        return _only_in(night)


def take_night_out(db: Database, night_id: int, along: Collection[int] = ()) -> None:
    """It becomes a one-off night. Members named in `along` leave too, unless they have another night."""
    with changing(db, night_id) as night:
        if night.facts.group_id is None:
            return
        if going := [member.id for member in _only_in(night) if member.id in along]:
            backups.keep_first(db, backups.Reason.BEFORE_DELETE)
        note(night.work, night.facts.group_id)
        night.work.players.unlink(night_id)
        night.change(group_id=None)
        for member_id in going:
            night.work.groups.remove_member(member_id)


def nights_of(db: Database, group_id: int, member_id: int) -> int:
    """How many nights have her on their list."""
    with db.reading() as work:
        return len(work.groups.nights_by_member(group_id).get(member_id, ()))


def remove_member(db: Database, group_id: int, member_id: int) -> None:
    with db.writing() as work:
        if member := next((m for m in work.groups.get(group_id).members if m.id == member_id), None):
            if member_id in work.groups.nights_by_member(group_id):
                raise Conflict(
                    f"{member.name} is on the list for one of the group’s nights, so she cannot be removed. "
                    f"Choose “{ROLE_NAMES[Role.FORMER]}” instead."
                )
            backups.keep_first(db, backups.Reason.BEFORE_DELETE)
            note(work, group_id)
            work.groups.remove_member(member_id)


def _only_in(night: OpenNight) -> list[Member]:
    if (group := night.work.groups.find(night.facts.group_id)) is None:
        return []
    nights = night.work.groups.nights_by_member(group.id)
    return [member for member in group.members if nights.get(member.id) == {night.id}]
