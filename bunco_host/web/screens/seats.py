"""Who sits where: before the party, after each move, and when people sat elsewhere."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.display.seating_chart import SeatingChart
from bunco_host.hosting import moving, planning, scoring
from bunco_host.hosting.reading import round_view
from bunco_host.hosting.taking_back import undone_changes
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.room import Place, Sitter, from_code
from bunco_host.rules.seating import star_count
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to, sent_number, sent_numbers, signed_number
from bunco_host.web.site import db

routes = night_routes("seats")


@routes.get("/before")
def before(night_id: int) -> ResponseReturnValue:
    return _before_page(night_id)


@routes.post("/draw")
def draw(night_id: int) -> Response:
    if "revision" in request.form:
        planning.draw_seats(db(), night_id, sent_number("revision"))
    else:
        planning.choose_draw(db(), night_id, stars=request.form.get("draw") == "stars")
    return go_to(".before")


@routes.post("/stars")
def stars(night_id: int) -> ResponseReturnValue:
    try:
        planning.seat_stars(db(), night_id, sent_numbers("stars"))
    except Invalid as error:
        return _before_page(night_id, error.message)
    return go_to(".before")


@routes.get("/rounds/<int:number>/seats")
def find(night_id: int, number: int) -> ResponseReturnValue:
    view = round_view(db(), night_id)
    if not view.night.is_on(number):
        return go_to("night.resume")
    undone = [player for player in undone_changes(db(), night_id) if player in view.roster.players]
    return render_template(
        "move.html", night=view.night, view=view, chart=SeatingChart.of(view), undone=undone
    )


@routes.post("/rounds/<int:number>/start")
def start_round(night_id: int, number: int) -> Response:
    moving.start_round(db(), night_id, number, again="again" in request.form)
    return go_to("night.resume")


@routes.post("/rounds/<int:number>/undo-start")
def undo_start(night_id: int, number: int) -> Response:
    try:
        moving.undo_start(db(), night_id, number)
    except (Conflict, NotFound) as error:
        flash(error.message, "problem")
    return go_to("night.resume")


@routes.post("/rounds/<int:number>/take-back")
def take_back(night_id: int, number: int) -> Response:
    moving.take_back_move(db(), night_id, number)
    return go_to("rounds.show", number=number)


@routes.route("/rounds/<int:number>/swap", methods=["GET", "POST"])
def swap(night_id: int, number: int) -> ResponseReturnValue:
    problem, seen = "", _chosen_chairs()
    if request.method == "POST":
        try:
            scoring.swap_players(db(), night_id, number, seen)
        except (Invalid, Conflict) as error:
            problem = error.message
    view = round_view(db(), night_id)
    if request.method == "POST" and not problem:
        flash(f"{view.roster.names(seen)} have swapped seats.")
    elif view.round.number == number and not view.night.finished:
        chart = SeatingChart.of(view)
        page = render_template(
            "swap.html", night=view.night, view=view, chart=chart, seen=seen, problem=problem
        )
        return page, 422 if problem else 200
    elif problem:
        flash(problem, "problem")
    return go_to("night.resume")


def _chosen_chairs() -> dict[Sitter, Place]:
    """Each is sent as “sitter:table:seat”."""
    chairs = (
        [signed_number(part) for part in f"{chair}::".split(":")[:3]]
        for chair in request.form.getlist("chair")
    )
    return {from_code(code): Place(table, seat) for code, table, seat in chairs}


def _before_page(night_id: int, problem: str = "") -> ResponseReturnValue:
    view = round_view(db(), night_id, 1)
    if not view.night.planning:
        return go_to("night.resume")
    page = render_template(
        "before.html",
        night=view.night,
        view=view,
        chart=SeatingChart.of(view),
        stars=star_count(len(view.roster.here)),
        chosen=sent_numbers("stars"),
        problem=problem,
    )
    return page, 422 if problem else 200
