"""Getting another device on: typing the PIN, and showing it."""

import re
from typing import Any

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests
from wtforms import StringField

from bunco_host.web.access import Audience, Routes, check_pin, is_host, sign_in
from bunco_host.web.forms import HostForm, go_to, typed
from bunco_host.web.site import CANNOT_STAY_AWAKE, site

routes = Routes("join", Audience.ANYONE)
tablet = Routes("tablet", Audience.HOST, "/tablet")


class PinForm(HostForm):
    pin = StringField("Host PIN")


@routes.route("/join", methods=["GET", "POST"])
def ask() -> ResponseReturnValue:
    form, back = PinForm(), request.args.get("next", "")
    pin = typed(form.pin) or request.args.get("pin", "")
    try:
        if not is_host() and pin and check_pin(pin):
            sign_in()
    except TooManyRequests as error:
        form.problems["pin"] = error.description
        return render_template("join.html", form=form), 429
    if is_host():
        return redirect(back if re.fullmatch(r"(/[\w.-]+)+", back, re.ASCII) else "/", 303)
    if pin or form.is_submitted():
        form.problems["pin"] = "That is not the PIN. On the computer, choose “Use a tablet” to see it."
    return render_template("join.html", form=form), 401 if form.problems else 200


@tablet.get("")
def show() -> str:
    return render_template("tablet.html")


@tablet.post("/new-pin")
def new_pin() -> ResponseReturnValue:
    site().keys.renew()
    sign_in()
    flash("Every other device is now signed out.")
    return go_to(".show")


@tablet.app_context_processor
def about_this_computer() -> dict[str, Any]:
    return {"site": site(), "sleep_warning": "" if site().stays_awake else CANNOT_STAY_AWAKE}
