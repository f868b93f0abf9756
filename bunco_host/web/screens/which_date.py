"""After a group's night takes a date that is not on the schedule: is it one of those that are?"""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.display.evening_words import day
from bunco_host.hosting import booking
from bunco_host.hosting.outlook import outlook
from bunco_host.hosting.reading import get_night
from bunco_host.rules.checks import iso_date
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to, say
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = night_routes("which_date")


def after_dating(night_id: int) -> Response:
    """Where to go once a night has been planned, or given another date."""
    night = get_night(db(), night_id)
    if night.group_id:
        if outlook(db(), night.group_id, today()).might_be(night.date):
            return go_to("which_date.ask", night_id=night_id)
        if night.planning and night.date >= today():
            booking.take_up_turn(db(), night_id)
    return go_to("night.resume", night_id=night_id)


@routes.route("/which-date", methods=["GET", "POST"])
def ask(night_id: int) -> ResponseReturnValue:
    night = get_night(db(), night_id)
    ahead = outlook(db(), night.group_id, today()) if night.group_id else None
    if ahead and request.method == "POST":
        was = iso_date(request.form.get("was"))
        booking.move_to_night(db(), night_id, was)
        again = " Members’ answers were for the old date, so ask them again." if ahead.answers(was) else ""
        say(f"The schedule now has it on {day(night.date, ahead.today)}.{again if night.planning else ''}")
    elif ahead and (evenings := ahead.might_be(night.date)):
        return render_template("which_date.html", night=night, ahead=ahead, evenings=evenings)
    return go_to("night.resume")
