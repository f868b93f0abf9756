"""After a group's night takes a date that is not on the schedule: is it one of those that are?"""

import datetime as dt

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.hosting import booking
from bunco_host.hosting.outlook import Outlook, outlook
from bunco_host.hosting.reading import get_night
from bunco_host.rules.checks import iso_date
from bunco_host.rules.dates import day
from bunco_host.rules.errors import Conflict
from bunco_host.values.night import Night
from bunco_host.web.access import night_routes
from bunco_host.web.forms import asked_number, go_to, say
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = night_routes("which_date")


def after_dating(night_id: int, was: dt.date | None = None) -> Response:
    """Where to go once a night has been planned, or given another date than it `was` on."""
    night = get_night(db(), night_id)
    if night.group_id and outlook(db(), night.group_id, today()).might_be(night.date, str(was)):
        return go_to("which_date.ask", night_id=night_id, was=was)
    return _go_on(night)


@routes.route("/which-date", methods=["GET", "POST"])
def ask(night_id: int) -> ResponseReturnValue:
    night = get_night(db(), night_id)
    if (ahead := _ahead_of(night)) and request.method == "POST":
        return _answer(ahead, night)
    if ahead and (evenings := ahead.might_be(night.date, request.args.get("was", ""))):
        return render_template("which_date.html", night=night, ahead=ahead, evenings=evenings)
    return go_to("night.resume")


@routes.route("/which-date/<date>", methods=["GET", "POST"])
def moved(night_id: int, date: str) -> ResponseReturnValue:
    """Says that `date` has moved to the night's, and takes that back."""
    night, old = get_night(db(), night_id), iso_date(date)
    if (ahead := _ahead_of(night)) and request.method == "POST":
        _check_page_is_for(night)
        booking.move_back(db(), night_id, old, asked_number("turn"))
        say(f"{day(old, ahead.today)} is back on the schedule.")
    elif ahead and _has_moved(ahead, old, night):
        return render_template("which_date_moved.html", night=night, ahead=ahead, old=old)
    return go_to(".ask", was=date)


def _answer(ahead: Outlook, night: Night) -> Response:
    _check_page_is_for(night)
    if "replaces" in request.form:
        booking.move_to_night(db(), night.id, old := iso_date(request.form["replaces"]))
        _take_up_turn(night)
        return _show_move(old)
    # She may have said yes, gone Back, and said no, so she is led to Undo.
    for old in map(iso_date, request.form.getlist("offered")):
        if _has_moved(ahead, old, night):
            say(
                "This question was answered with a yes before. To make it an extra night, tap Undo.",
                "attention",
            )
            return _show_move(old)
    return _go_on(night)


def _ahead_of(night: Night) -> Outlook | None:
    return outlook(db(), night.group_id, today()) if night.group_id else None


def _check_page_is_for(night: Night) -> None:
    if request.form.get("date") != night.date.isoformat():
        raise Conflict("The night has been given another date since, so the schedule was left as it is.")


def _has_moved(ahead: Outlook, old: dt.date, night: Night) -> bool:
    booked = {evening.date for evening in ahead.evenings if evening.booked}
    return night.date in booked and old not in booked


def _show_move(old: dt.date) -> Response:
    """Whose turn it was comes from the page, since a double tap's second half finds it taken."""
    return go_to(".moved", date=old, turn=request.form.get(f"turn-{old}"))


def _take_up_turn(night: Night) -> None:
    if night.group_id and night.planning and night.date >= today():
        booking.take_up_turn(db(), night.id)


def _go_on(night: Night) -> Response:
    _take_up_turn(night)
    return go_to("night.resume", night_id=night.id)
