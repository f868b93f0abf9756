"""Getting another device on: typing the PIN, and showing it. A site with no PIN has neither screen."""

import re
from typing import Any

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests
from wtforms import StringField

from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import HostForm, go_to, new_key, say, typed
from bunco_host.web.pin import PinSignIn, join_url
from bunco_host.web.site import CANNOT_STAY_AWAKE, site, site_if_any

routes = Routes("join", Audience.ANYONE)
tablet = Routes("tablet", Audience.HOST, "/tablet")
tablet.add_app_template_global(join_url)


class PinForm(HostForm):
    pin = StringField("Host PIN")


@routes.route("/join", methods=["GET", "POST"])
def ask() -> ResponseReturnValue:
    sign_in = _pin_sign_in()
    form, back = PinForm(), request.args.get("next", "")
    pin = typed(form.pin) or request.args.get("pin", "")
    try:
        if pin and not sign_in.is_host():
            sign_in.try_pin(pin)
    except TooManyRequests as error:
        form.problems["pin"] = error.description
        return render_template("join.html", form=form), 429
    if sign_in.is_host():
        ours = re.fullmatch(r"(/[\w.-]+)+", back, re.ASCII)
        return redirect(request.script_root + (back if ours else "/"), 303)
    if pin or form.is_submitted():
        form.problems["pin"] = "That is not the PIN. On the computer, choose “Use a tablet” to see it."
    return render_template("join.html", form=form), 401 if form.problems else 200


@tablet.get("")
def show() -> str:
    if not has_pin():
        abort(404)
    return render_template("tablet.html", key=new_key())


@tablet.post("/new-pin")
def new_pin() -> ResponseReturnValue:
    _pin_sign_in().sign_others_out()
    say("Every other device is now signed out.")
    return go_to(".show")


@tablet.app_context_processor
def about_this_computer() -> dict[str, Any]:
    found = site_if_any()
    return {"site": found, "sleep_warning": CANNOT_STAY_AWAKE if found and not found.stays_awake else ""}


@tablet.app_template_global()
def has_pin() -> bool:
    return isinstance(site().sign_in, PinSignIn)


def _pin_sign_in() -> PinSignIn:
    sign_in = site().sign_in
    return sign_in if isinstance(sign_in, PinSignIn) else abort(404)
