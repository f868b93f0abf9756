"""Changing a group's schedule."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace

from bunco_host.hosting.night import OpenNight, changing
from bunco_host.rules.checks import likely_date, short_text
from bunco_host.rules.errors import Conflict
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.booking import MAX_BOOKINGS, MAX_PLACE, Booking
from bunco_host.values.night import usual_name

_CHANGED_SINCE = "The schedule has changed since you opened that page, so it was left as it is."


def book(
    db: Database, group_id: int, booking: Booking, was: dt.date | None = None, with_plans: bool = True
) -> None:
    """Add a date, or change the one that `was`, along with any night that is planned for it."""
    with db.writing() as work:
        booking, booked = _checked(work, group_id, booking), work.schedules.of_group(group_id)
        taken = booked.get(booking.date)
        if taken and booking.date != was and (taken != booking or was in booked):
            raise Conflict(
                "That date is already on the schedule. Choose another, or change that one.", "date"
            )
        if was and was != booking.date:
            work.schedules.remove(group_id, was)
            if with_plans:
                _move_plans(work, group_id, was, booking.date)
        _keep(work, group_id, [booking])


def book_all(db: Database, group_id: int, bookings: Iterable[Booking]) -> list[Booking]:
    """Gives those that were added. A date that is already on the schedule stays as it is."""
    with db.writing() as work:
        booked = work.schedules.of_group(group_id)
        added = [_checked(work, group_id, booking) for booking in bookings if booking.date not in booked]
        _keep(work, group_id, added)
        return added


def unbook(db: Database, group_id: int, dates: Iterable[dt.date]) -> None:
    """A night that is planned for one of them stays."""
    with db.writing() as work:
        work.groups.get(group_id)
        for date in dates:
            work.schedules.remove(group_id, date)


def move_to_night(db: Database, night_id: int, was: dt.date) -> None:
    """The night is the one that was scheduled for another day, so that day's host, place and time are its."""
    with changing(db, night_id) as night:
        booked = night.work.schedules.of_group(night.facts.group_id or 0)
        done_before = night.facts.date in booked and was not in booked
        if not (done_before or bring_booking(night, was)):
            raise Conflict(_CHANGED_SINCE)


def move_back(db: Database, night_id: int, was: dt.date, turn: int | None = None) -> None:
    """Undo `move_to_night`. `turn` is whoever was down to host next, if that date had no host."""
    with changing(db, night_id) as night:
        work, date = night.work, night.facts.date
        booked = work.schedules.of_group(night.facts.group_id or 0)
        if was in booked and date not in booked:
            return
        if was in booked or date not in booked:
            raise Conflict(_CHANGED_SINCE)
        group, booking = (
            work.groups.get(night.facts.group_id or 0),
            replace(booked[date], date=likely_date(was)),
        )
        if turn and booking.host == turn and not group.next_host:
            booking = replace(booking, host=None)
            work.groups.save_members([replace(group.member(turn), hosts_next=True)])
        work.schedules.remove(group.id, date)
        work.schedules.keep(group.id, booking)


def bring_booking(night: OpenNight, was: dt.date) -> bool:
    """Gives whether it moved. It replaces no other booking, and is taken from no other night."""
    work, group_id, date = night.work, night.facts.group_id or 0, night.facts.date
    booked = work.schedules.of_group(group_id)
    if date in booked or was not in booked or any(n.date == was for n in work.nights.of_group(group_id)):
        return False
    work.schedules.remove(group_id, was)
    work.schedules.keep(group_id, replace(booked[was], date=date))
    return True


def take_up_turn(db: Database, night_id: int) -> None:
    """Whoever was down to host next, with no date, hosts this night. Her turn then passes when it does."""
    with changing(db, night_id) as night:
        work, date = night.work, night.facts.date
        if not ((group := work.groups.find(night.facts.group_id)) and (host := group.next_host)):
            return
        booking = work.schedules.of_group(group.id).get(date, Booking(date))
        if (
            booking.host in (None, host.id)
            and sum(n.date == date for n in work.nights.of_group(group.id)) == 1
        ):
            _keep(work, group.id, [replace(booking, host=host.id)])
            work.groups.save_members([replace(host, hosts_next=False)])


def _checked(work: Work, group_id: int, booking: Booking) -> Booking:
    group = work.groups.get(group_id)
    if booking.host is not None and booking.host not in {member.id for member in group.members}:
        raise Conflict("That person is no longer in the group. Choose the host again.", "host")
    place = short_text(booking.place, "The place", MAX_PLACE, "place")
    time = booking.time and dt.time(booking.time.hour, booking.time.minute)
    return Booking(likely_date(booking.date), booking.host, place, time)


def _keep(work: Work, group_id: int, bookings: list[Booking]) -> None:
    if len({*work.schedules.of_group(group_id), *(booking.date for booking in bookings)}) > MAX_BOOKINGS:
        raise Conflict(f"A schedule can have at most {MAX_BOOKINGS:,} dates. Remove some earlier ones.")
    for booking in bookings:
        work.schedules.keep(group_id, booking)


def _move_plans(work: Work, group_id: int, was: dt.date, date: dt.date) -> None:
    for night in work.nights.of_group(group_id):
        if night.date == was and night.planning:
            name = usual_name(date) if night.name == usual_name(was) else night.name
            OpenNight(work, night).change(date=date, name=name)
