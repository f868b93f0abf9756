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
from bunco_host.values.night import Night
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to, say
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
    ahead = outlook(db(), night.group_id, today()) if night.group_id else None
    if ahead and request.method == "POST":
        if "replaces" in request.form:
            _move(ahead, night, iso_date(request.form["replaces"]))
        return _go_on(night)
    if ahead and (evenings := ahead.might_be(night.date, request.args.get("was", ""))):
        return render_template("which_date.html", night=night, ahead=ahead, evenings=evenings)
    return go_to("night.resume")


def _move(ahead: Outlook, night: Night, was: dt.date) -> None:
    booking.move_to_night(db(), night.id, was)
    again = " Members’ answers were for the old date, so ask them again." if ahead.answers(was) else ""
    moved = f"On the schedule, {day(was, ahead.today)} has moved to {day(night.date, ahead.today)}."
    say(moved + (again if night.planning else ""))


def _go_on(night: Night) -> Response:
    if night.group_id and night.planning and night.date >= today():
        booking.take_up_turn(db(), night.id)
    return go_to("night.resume", night_id=night.id)
