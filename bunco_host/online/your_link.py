"""The host's link: opening it, sharing it, replacing it, and deleting all that it opens."""

import logging

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from bunco_host.online.service import club_id, service
from bunco_host.online.sign_in import host_link, link_sign_in
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import go_to, new_key, own_page, say
from bunco_host.web.site import site

way_in = Routes("way_in", Audience.ANYONE)
routes = Routes("link", Audience.HOST, "/link")
BLUEPRINTS = (way_in, routes)

log = logging.getLogger(__name__)


@way_in.get("/host/<key>")
def open_link(key: str) -> ResponseReturnValue:
    """Nothing that is stored changes, since chat apps open a link to draw its preview."""
    sign_in = link_sign_in()
    sign_in.try_key(key)
    if sign_in.is_host():
        return redirect(own_page(request.args.get("next", "")), 303)
    return render_template("online/signed_out.html", replaced=True), 403


@routes.app_template_global()
def your_link() -> str:
    return host_link(service().settings.address, club_id(), site().keys)


@routes.get("")
def show() -> str:
    return render_template("online/your_link.html", key=new_key())


@routes.post("/replace")
def replace() -> ResponseReturnValue:
    link_sign_in().replace_link()
    say("This is your new link. The old one no longer works, and every other device is signed out.")
    return go_to(".show")


@routes.post("/delete")
def delete() -> ResponseReturnValue:
    service().open_clubs.delete(club_id())
    log.info("Club %s was deleted by its host.", club_id())
    return redirect("/", 303)
