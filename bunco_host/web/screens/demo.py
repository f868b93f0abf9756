"""The demo night's buttons."""

import secrets

from werkzeug import Response

from bunco_host.hosting import demo
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import go_to, sent_key
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("demo", Audience.HOST)


@routes.post("/demo")
def create() -> Response:
    played = demo.HER_FIRST_ROUND - 1
    night_id = demo.demo_night(db(), today(), secrets.randbits(32), sent_key(), 12, demo.RULES, played)
    return go_to("night.resume", night_id=night_id)


@routes.post("/nights/<int:night_id>/rounds/<int:number>/roll")
def roll(night_id: int, number: int) -> Response:
    demo.roll_round(db(), night_id, number, leave_tie=number == demo.HER_FIRST_ROUND)
    return go_to("night.resume")


@routes.post("/nights/<int:night_id>/play-out")
def play_out(night_id: int) -> Response:
    demo.play_out(db(), night_id)
    return go_to("night.resume")
