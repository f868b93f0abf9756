"""The recap of a finished night, to copy or share."""

from flask import render_template
from flask.typing import ResponseReturnValue

from bunco_host.display.recap_words import recap_text
from bunco_host.hosting.reading import get_night
from bunco_host.hosting.recap import recap
from bunco_host.hosting.room import cover_winners
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to
from bunco_host.web.links import members_link
from bunco_host.web.site import db
from bunco_host.web.whereabouts import online, today

routes = night_routes("recap")


@routes.get("/recap")
def show(night_id: int) -> ResponseReturnValue:
    if not get_night(db(), night_id).finished:
        return go_to("night.resume")
    told = recap(db(), night_id, today())
    link = members_link(told.ahead.group) if told.ahead and online() else ""
    return render_template("recap.html", night=told.book.night, recap=told, text=recap_text(told, link))


@routes.post("/recap")
def uncover(night_id: int) -> ResponseReturnValue:
    cover_winners(db(), night_id, False)
    return go_to(".show")
