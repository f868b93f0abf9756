"""Prize time: the winners, open ties, and the reveal."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.hosting.awarding import settle_tie
from bunco_host.hosting.room import show_reveal
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.errors import Invalid
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to, sent_number, sent_numbers, signed_number
from bunco_host.web.site import db

routes = night_routes("prizes")


@routes.get("/prizes")
def show(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    if not book.night.finished:
        return go_to("night.resume")
    return render_template("prizes.html", night=book.night, book=book)


@routes.post("/prizes/<int:index>")
def settle(night_id: int, index: int) -> Response:
    winners = [signed_number(player) for sent in request.form.getlist("winners") for player in sent.split()]
    try:
        settle_tie(db(), night_id, index, winners, seen=sent_numbers("tied"))
    except Invalid as error:
        flash(error.message, "problem")
    if "step" in request.form:
        return go_to(".reveal", step=max(sent_number("step"), 0))
    return go_to(".show", _anchor=f"prize-{index}")


@routes.post("/reveal")
def turn_reveal(night_id: int) -> Response:
    """The board follows. A step before the first ends the reveal."""
    step = sent_number("step")
    show_reveal(db(), night_id, step if step >= 0 else None)
    return go_to(".reveal", step=step) if step >= 0 else go_to(".show")


@routes.get("/reveal/<int:step>")
def reveal(night_id: int, step: int) -> ResponseReturnValue:
    """Two steps a prize: its name, then its winner. The page holds nothing of any other step."""
    book = scorebook(db(), night_id)
    order = book.reveal_order
    if step >= 2 * len(order):
        return go_to("night.resume")
    index, award = order[step // 2]
    return render_template("reveal.html", night=book.night, book=book, award=award, index=index, step=step)
