"""Prize time: the winners, open ties and picks, and the reveal."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.display.reveal import closing_roll, stage_at
from bunco_host.hosting import awarding, doubts
from bunco_host.hosting.room import cover_winners, show_reveal
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.web.access import night_routes
from bunco_host.web.forms import asked_number, go_to, say, sent_number, sent_numbers, signed_number
from bunco_host.web.site import db

routes = night_routes("prizes")


@routes.get("/prizes")
def show(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    if not book.night.finished:
        return go_to("night.resume")
    return render_template("prizes.html", night=book.night, book=book, doubts=doubts)


@routes.post("/prizes")
def cover(night_id: int) -> Response:
    cover_winners(db(), night_id, request.form.get("covered") == "yes")
    return go_to(".show")


@routes.get("/prizes/<int:index>")
def choose(night_id: int, index: int) -> ResponseReturnValue:
    """The winners of a pick, or which of those who are tied will share."""
    book = scorebook(db(), night_id)
    award = dict(enumerate(book.awards)).get(index)
    if award is None or not (award.picked or award.tied):
        return go_to("night.resume")
    context = {"award": award, "index": index, "step": asked_number("step")}
    return render_template("prize_choice.html", night=book.night, book=book, **context)


@routes.post("/prizes/<int:index>")
def settle(night_id: int, index: int) -> Response:
    winners = [signed_number(player) for sent in request.form.getlist("winners") for player in sent.split()]
    step = max(sent_number("step"), 0) if "step" in request.form else None
    if "ticked" in request.form and not winners:
        say("Nobody is chosen yet. Tap a name first.", "problem")
        return go_to(".choose", index=index, step=step)
    try:
        if "instead_of" in request.form:
            awarding.draw_again(db(), night_id, index, sent_number("instead_of"))
        else:
            nobody, title = "nobody" in request.form, request.form.get("title")
            awarding.settle_tie(
                db(), night_id, index, [] if nobody else winners, sent_numbers("tied"), nobody, title
            )
    except (Invalid, Conflict) as error:
        say(error.message, "problem")
        return go_to("night.resume") if step is None else go_to(".reveal", step=step)
    if step is None:
        return go_to(".show", _anchor=f"prize-{index}")
    # She may have come back to this step with the browser's Back, which the board does not follow.
    show_reveal(db(), night_id, step)
    return go_to(".reveal", step=step)


@routes.post("/reveal")
def turn_reveal(night_id: int) -> Response:
    """The board follows. A step before the first ends the reveal, and one past the last uncovers all."""
    step = sent_number("step")
    show_reveal(db(), night_id, step if step >= 0 else None)
    if step >= 2 * len(scorebook(db(), night_id).given):
        cover_winners(db(), night_id, False)
    return go_to(".reveal", step=step) if step >= 0 else go_to(".show")


@routes.get("/reveal/<int:step>")
def reveal(night_id: int, step: int) -> ResponseReturnValue:
    """Two steps a prize, and then the closing roll. The page holds nothing of any later step."""
    book = scorebook(db(), night_id)
    order, context = book.reveal_order, {"night": book.night, "book": book, "step": step}
    if step < 2 * len(order):
        index, award = order[step // 2]
        return render_template("reveal.html", stage=stage_at(book, step), award=award, index=index, **context)
    if order and step == 2 * len(order) == book.reveal_step:
        return render_template("reveal.html", stage=None, roll=closing_roll(book), **context)
    return go_to("night.resume")
