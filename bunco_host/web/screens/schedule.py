"""A group's schedule: adding and changing dates, and taking it away on paper or in a calendar."""

import datetime as dt
from collections.abc import Iterable

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, Form, SelectField, StringField

from bunco_host.files import calendar_file
from bunco_host.hosting import booking, planning
from bunco_host.hosting.outlook import Evening, Outlook, outlook
from bunco_host.hosting.reading import all_nights
from bunco_host.hosting.taking_turns import Repeat, bookings_for, run_of_dates
from bunco_host.printing.schedule_sheet import ScheduleSheet
from bunco_host.rules.checks import clock_reading, iso_date, one_of, typed_number
from bunco_host.rules.dates import day
from bunco_host.rules.errors import Conflict
from bunco_host.rules.names import counted
from bunco_host.values.booking import Booking
from bunco_host.values.digests import digest
from bunco_host.values.group import Group, Role
from bunco_host.web.access import Audience, Routes
from bunco_host.web.downloads import download
from bunco_host.web.forms import HostForm, go_to, options, say, signed_number, typed
from bunco_host.web.pdf import nightless_pdf
from bunco_host.web.print_answers import Ways, pages_answer
from bunco_host.web.screens.edit_form import EditForm
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("schedule", Audience.HOST, "/groups/<int:group_id>")

_IN_TURNS, _NOBODY = "turns", "0"
_REPEATS = {
    Repeat.MONTHLY: "Monthly, such as every second Friday",
    Repeat.MONTHS_END: "Monthly, such as every last Friday",
    Repeat.FOUR_WEEKS: "Every four weeks",
    Repeat.TWO_WEEKS: "Every two weeks",
    Repeat.WEEKLY: "Every week",
    Repeat.NEVER: "Just this one date",
}


class BookingFields(Form):
    date = StringField("Date")
    time = StringField("Time")
    host = SelectField("Who hosts")
    place = StringField("Where")

    def offer_hosts(self, group: Group, first: dict[str, str], held: int = 0) -> None:
        """`held` stays on offer even if she no longer plays."""
        members = [m for m in group.members if m.role is not Role.FORMER or m.id == held]
        self.host.choices = options(first | {_NOBODY: "Not decided"} | {str(m.id): m.name for m in members})

    def read(self) -> Booking:
        host = 0 if self.host.data == _IN_TURNS else signed_number(typed(self.host))
        date, time = iso_date(typed(self.date), "date"), clock_reading(typed(self.time), "time")
        return Booking(date, host or None, typed(self.place), time)


class DatesForm(BookingFields, HostForm):
    repeat = SelectField("How often", choices=options(_REPEATS))
    count = StringField("How many dates")


class DateForm(BookingFields, EditForm):
    night_stays = BooleanField("Leave the night on this date")


@routes.route("/schedule", methods=["GET", "POST"])
def show(group_id: int) -> ResponseReturnValue:
    ahead = outlook(db(), group_id, today())
    booked = [evening for evening in ahead.evenings if evening.booked]
    form = DatesForm(
        host=_IN_TURNS,
        time=_as_typed(booked[-1])[1] if booked else "19:00",
        repeat=Repeat.NEVER if any(evening.booked for evening in ahead.upcoming) else Repeat.MONTHLY,
        count="12",
    )
    form.offer_hosts(ahead.group, {_IN_TURNS: "The regulars, in turn"})
    if form.saving:
        with form.catching():
            return _add(ahead, form)
    return render_template(
        "schedule.html",
        group=ahead.group,
        ahead=ahead,
        form=form,
        ways=_ways(group_id),
        added=_just_added(ahead),
    ), form.status


@routes.post("/schedule/undo")
def undo(group_id: int) -> ResponseReturnValue:
    ahead = outlook(db(), group_id, today())
    if added := _just_added(ahead):
        booking.unbook(db(), group_id, [evening.date for evening in added])
    elif _named(ahead):
        say("Those dates have been changed since, so they were kept. Tap a date to remove it.", "problem")
    return go_to(".show", group_id=group_id)


@routes.route("/schedule/<date>", methods=["GET", "POST"])
def one(group_id: int, date: str) -> ResponseReturnValue:
    ahead = outlook(db(), group_id, today())
    evening = ahead.dated(date)
    if evening is None:
        _say_it_has_gone(ahead)
        return go_to(".show", group_id=group_id)
    stored = _as_typed(evening)
    form = DateForm(data=dict(zip(("date", "time", "host", "place"), stored, strict=True)))
    form.offer_hosts(ahead.group, {}, evening.host.id if evening.host else 0)
    form.note_stored(stored)
    if form.saving:
        with form.catching():
            if "remove" in request.form:
                _call_off(ahead, evening)
            else:
                _change(ahead, evening, form)
            return go_to(".show", group_id=group_id)
    return render_template(
        "schedule_date.html", group=ahead.group, ahead=ahead, evening=evening, form=form
    ), form.status


@routes.get("/schedule.ics")
def calendar(group_id: int) -> Response:
    return calendar_download(outlook(db(), group_id, today()))


@routes.get("/schedule.pdf")
def pdf(group_id: int) -> ResponseReturnValue:
    sheet = _sheet(group_id)
    return nightless_pdf(sheet, f"{sheet.ahead.group.name} schedule", _ways(group_id))


@routes.get("/schedule.html")
def pages(group_id: int) -> ResponseReturnValue:
    sheet = _sheet(group_id)
    return pages_answer(sheet, "schedule", list(sheet.pages()), _ways(group_id).back)


def calendar_download(ahead: Outlook) -> Response:
    if not ahead.upcoming:
        raise Conflict("There are no dates on the schedule yet.")
    data = calendar_file.write_calendar(ahead, dt.datetime.now(dt.UTC))
    return download(data, calendar_file.MIMETYPE, f"{ahead.group.name} schedule", "ics")


def _add(ahead: Outlook, form: DatesForm) -> ResponseReturnValue:
    like, repeat = form.read(), one_of(Repeat, form.repeat.data, "How often", "repeat")
    dates = run_of_dates(like.date, repeat, typed_number(typed(form.count)))
    wanted = bookings_for(ahead, dates, like, in_turns=form.host.data == _IN_TURNS)
    added = {each.date for each in booking.book_all(db(), ahead.group.id, wanted)}
    if kept := len(dates) - len(added):
        say(f"Already on the schedule, and kept as before: {counted(kept, 'date')}.", "attention")
    stored = [each for each in outlook(db(), ahead.group.id, ahead.today).evenings if each.date in added]
    undoing = {"added": ",".join(str(each.date) for each in stored), "mark": _mark(stored)} if stored else {}
    return go_to(".show", group_id=ahead.group.id, **undoing)


def _change(ahead: Outlook, evening: Evening, form: DateForm) -> None:
    wanted = form.read()
    form.ask_before_undoing(_fields(wanted))
    booking.book(db(), ahead.group.id, wanted, evening.date, with_plans=not form.night_stays.data)
    if wanted.date != evening.date and ahead.answers(evening.date) and not form.night_stays.data:
        say(f"Members’ replies were for {day(evening.date, ahead.today)}, so ask them to answer again.")
    if evening.host and wanted.host != evening.host.id and evening.place and wanted.place == evening.place:
        say(f"It has another host, and is still at {evening.place}.", "attention")


def _call_off(ahead: Outlook, evening: Evening) -> None:
    """Its plan goes too, if that is what her button said."""
    night = evening.night
    if night and not night.finished and not (night.planning and request.form["remove"] == night.key):
        raise Conflict(f"{night.name} is on that date now, so nothing was removed.")
    if night and night.planning:
        planning.delete_night(db(), night.id)
    booking.unbook(db(), ahead.group.id, [evening.date])
    say(f"{day(evening.date, ahead.today)} is off the schedule.")


def _say_it_has_gone(ahead: Outlook) -> None:
    """Unless this is the second tap of the move or removal that took it away."""
    if request.method != "POST" or "remove" in request.form:
        return
    sent = tuple(" ".join(request.form.get(name, "").split()) for name in ("date", "time", "host", "place"))
    if sent not in map(_as_typed, ahead.evenings):
        say("That date has been moved or removed, so your change was not saved.", "problem")


def _named(ahead: Outlook) -> list[Evening]:
    dates = set(request.values.get("added", "").split(","))
    return [evening for evening in ahead.evenings if evening.booked and str(evening.date) in dates]


def _just_added(ahead: Outlook) -> list[Evening]:
    """The dates that Undo would take off, if they are still as they were added."""
    named = _named(ahead)
    return named if request.values.get("mark") == _mark(named) else []


def _mark(evenings: Iterable[Evening]) -> str:
    return digest(list(map(_as_typed, evenings)))


def _as_typed(evening: Evening) -> tuple[str, ...]:
    host = evening.host.id if evening.host else None
    return _fields(Booking(evening.date, host, evening.place, evening.time))


def _fields(held: Booking) -> tuple[str, ...]:
    time = f"{held.time:%H:%M}" if held.time else ""
    return held.date.isoformat(), time, str(held.host or _NOBODY), " ".join(held.place.split())


def _sheet(group_id: int) -> ScheduleSheet:
    ahead = outlook(db(), group_id, today())
    latest = next((night.stationery for night, _ in all_nights(db())), ahead.group.stationery)
    return ScheduleSheet(ahead, latest.paper)


def _ways(group_id: int) -> Ways:
    pages_url = url_for(".pages", group_id=group_id)
    back = url_for(".show", group_id=group_id)
    return Ways(url_for(".pdf", group_id=group_id), pages_url, f"{pages_url}?no_pango=1", back)
