"""Groups' schedules, and their members' replies."""

import datetime as dt
from collections import defaultdict

from sqlalchemy import Connection, delete, insert, select

from bunco_host.store.models import BookingRow, MemberRow, ReplyRow
from bunco_host.values.booking import Booking


class Schedules:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of_group(self, group_id: int) -> dict[dt.date, Booking]:
        """The earliest first."""
        query = select(BookingRow.date, BookingRow.host_id, BookingRow.place, BookingRow.minutes)
        rows = self._connection.execute(
            query.where(BookingRow.group_id == group_id).order_by(BookingRow.date)
        )
        return {
            date: Booking(date, host, place, None if minutes is None else dt.time(*divmod(minutes, 60)))
            for date, host, place, minutes in rows
        }

    def keep(self, group_id: int, booking: Booking) -> None:
        """In place of any on its date."""
        minutes = None if booking.time is None else 60 * booking.time.hour + booking.time.minute
        row = {"date": booking.date, "host_id": booking.host, "place": booking.place, "minutes": minutes}
        self._connection.execute(insert(BookingRow).prefix_with("OR REPLACE"), {"group_id": group_id, **row})

    def remove(self, group_id: int, date: dt.date) -> None:
        """Its replies stay, so that putting the date back brings them back."""
        self._connection.execute(
            delete(BookingRow).where(BookingRow.group_id == group_id, BookingRow.date == date)
        )

    def replies(self, group_id: int, since: dt.date = dt.date.min) -> dict[dt.date, dict[int, bool]]:
        """For each date, whether each member who has answered is coming."""
        query = select(ReplyRow.date, ReplyRow.member_id, ReplyRow.coming).join(MemberRow)
        replies: dict[dt.date, dict[int, bool]] = defaultdict(dict)
        for date, member, coming in self._connection.execute(
            query.where(MemberRow.group_id == group_id, ReplyRow.date >= since)
        ):
            replies[date][member] = coming
        return dict(replies)

    def reply(self, member_id: int, date: dt.date, coming: bool | None) -> None:
        """None takes her answer back."""
        self._connection.execute(
            delete(ReplyRow).where(ReplyRow.member_id == member_id, ReplyRow.date == date)
        )
        if coming is not None:
            self._connection.execute(
                insert(ReplyRow), {"member_id": member_id, "date": date, "coming": coming}
            )
