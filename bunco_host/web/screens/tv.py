"""Getting the board onto a TV, where a long link cannot be typed: it shows a code for the host to type."""

import secrets

from flask import flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.hosting.reading import get_night
from bunco_host.rules.errors import Invalid
from bunco_host.web.access import Audience, Routes, night_routes
from bunco_host.web.forms import go_to
from bunco_host.web.links import board_link
from bunco_host.web.site import db, site
from bunco_host.web.tv_codes import Tv

routes = Routes("tv", Audience.ANYONE, "/tv")
host_routes = night_routes("tv_code")


@routes.get("")
def show() -> ResponseReturnValue:
    tv = _this_tv()
    if tv is None:
        session["tv"] = secrets.token_hex(16)
        # No code is given until the cookie has come back, since it could never be collected without one.
        if "again" not in request.args:
            return redirect(url_for(".show", again=1), 303)
    elif tv.board:
        # So that coming here again gets a new code, for another night.
        del session["tv"]
        return redirect(tv.board, 303)
    return render_template("tv.html", code=tv and tv.code)


@routes.get("/changes")
def changes() -> ResponseReturnValue:
    """The code to show, or none when the page should be opened again."""
    tv = _this_tv()
    return {"code": tv.code if tv and not tv.board else None}


@host_routes.post("/room/tv")
def confirm(night_id: int) -> Response:
    link = board_link(get_night(db(), night_id))
    try:
        site().tvs.confirm(request.form.get("code", ""), link)
    except Invalid as slip:
        flash(slip.message, "problem")
    else:
        flash("That’s the one. The TV will show the board in a moment.")
    return go_to("room.show")


def _this_tv() -> Tv | None:
    secret = session.get("tv")
    return site().tvs.check_in(secret, request.remote_addr or "") if secret else None
