"""Members' answers for a coming night."""

import datetime as dt

from bunco_host.rules.errors import Conflict
from bunco_host.store.database import Database


def reply(db: Database, group_id: int, member_id: int, date: dt.date, coming: bool | None) -> None:
    """An answer is for one date, so it says nothing about a night that has been moved. None takes it back."""
    with db.writing() as work:
        member = work.groups.get(group_id).member(member_id)
        nights = [night for night in work.nights.of_group(group_id) if night.date == date]
        if not nights and date not in work.schedules.of_group(group_id):
            raise Conflict("That date is no longer on the schedule.")
        work.schedules.reply(member.id, date, coming)
