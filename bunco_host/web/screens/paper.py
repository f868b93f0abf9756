"""A night on paper while it is played, and going over to paper or back."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.hosting import calling, typing_in
from bunco_host.hosting.reading import round_view
from bunco_host.hosting.scorebook import scorebook
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to, sent_number
from bunco_host.web.site import db

routes = night_routes("paper")


@routes.get("/paper")
def show(night_id: int) -> ResponseReturnValue:
    view = round_view(db(), night_id)
    if view.call is None:
        return go_to("night.resume")
    typed = view.roster.has_typed_totals
    return render_template("paper.html", night=view.night, view=view, call=view.call, typed=typed)


@routes.post("/paper/next")
def call_next(night_id: int) -> Response:
    calling.call_next(db(), night_id, sent_number("step"))
    return go_to("night.resume")


@routes.post("/paper/back")
def call_back(night_id: int) -> Response:
    calling.call_back(db(), night_id, sent_number("step"))
    return go_to("night.resume")


@routes.post("/paper/again")
def call_again(night_id: int) -> Response:
    calling.call_again(db(), night_id, sent_number("step"))
    return go_to("night.resume")


@routes.post("/paper/begun")
def note_begun(night_id: int) -> Response:
    typing_in.note_begun(db(), night_id)
    if "player" in request.form:
        return go_to("guests.one", player_id=sent_number("player"))
    return go_to("guests.show")


@routes.get("/to-paper")
def ask_to_go_over(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    if book.night.rules.on_paper or not book.night.playing:
        return go_to("night.resume")
    return render_template("to_paper.html", night=book.night, book=book)


@routes.post("/to-paper")
def go_over(night_id: int) -> Response:
    typing_in.go_over_to_paper(db(), night_id)
    return go_to("night.resume")


@routes.get("/to-counting")
def ask_to_go_back(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    if not (book.night.rules.on_paper and book.night.playing):
        return go_to("night.resume")
    return render_template("to_counting.html", night=book.night, book=book)


@routes.post("/to-counting")
def go_back(night_id: int) -> Response:
    clear_at = sent_number("clear_at") if "clear_at" in request.form else None
    typing_in.go_back_to_counting(db(), night_id, clear_at)
    return go_to("night.resume")
