"""Tapping in the guests who chose their own tables after a star draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.display.seating_chart import SeatingChart
from bunco_host.hosting import tapping_in
from bunco_host.rules.errors import Conflict
from bunco_host.rules.room import Place
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to, sent_number
from bunco_host.web.site import db

routes = night_routes("who_sat_where")


@routes.get("/who-sat-where")
def ask(night_id: int) -> ResponseReturnValue:
    view, sitting = tapping_in.progress(db(), night_id)
    if not sitting.asked:
        return go_to("night.resume")
    tables = zip(view.round.tables, sitting.seating, strict=True)
    held = replace(view.round, tables=tuple(replace(table, seats=seats) for table, seats in tables))
    chart = SeatingChart.of(replace(view, round=held))
    return render_template("who_sat_where.html", night=view.night, view=view, sitting=sitting, chart=chart)


@routes.post("/who-sat-where")
def answer(night_id: int) -> Response:
    player = None if request.form.get("player") == "nobody" else sent_number("player")
    with _saying_why_not():
        tapping_in.tap_in(db(), night_id, _sent_chair(), player)
    _, sitting = tapping_in.progress(db(), night_id)
    return go_to(".ask") if sitting.asked else go_to("seats.before", tapped=1)


@routes.post("/who-sat-where/undo")
def undo(night_id: int) -> Response:
    with _saying_why_not():
        tapping_in.undo_tap(db(), night_id, _sent_chair())
    return go_to(".ask")


@routes.post("/who-sat-where/rest")
def seat_the_rest(night_id: int) -> Response:
    tapping_in.seat_the_rest(db(), night_id)
    return go_to("night.resume")


@routes.post("/who-sat-where/again")
def again(night_id: int) -> Response:
    with _saying_why_not():
        tapping_in.begin_again(db(), night_id)
    return go_to(".ask")


def _sent_chair() -> Place:
    return Place(sent_number("table"), sent_number("seat"))


@contextmanager
def _saying_why_not() -> Iterator[None]:
    try:
        yield
    except Conflict as error:
        flash(error.message, "problem")
