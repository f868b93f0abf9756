"""Who sits where: before the party, after each move, and when people sat elsewhere."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.display.seating_chart import SeatingChart
from bunco_host.hosting import moving, planning, scoring, tapping_in
from bunco_host.hosting.night import Draw
from bunco_host.hosting.reading import get_night, round_view
from bunco_host.hosting.taking_back import undone_changes
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.room import Place, Sitter, from_code, live, places, sitter_code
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
    elif get_night(db(), night_id).draw is Draw.STARS_DRAWN:
        # This page is from before the stars were drawn, and must not undo them unasked.
        return go_to(".choose_stars")
    else:
        planning.choose_draw(db(), night_id, stars=request.form.get("draw") == "stars")
    return go_to(".before")


@routes.get("/stars")
def choose_stars(night_id: int) -> ResponseReturnValue:
    return _before_page(night_id, choosing=True)


@routes.post("/stars")
def stars(night_id: int) -> ResponseReturnValue:
    try:
        planning.seat_stars(db(), night_id, sent_numbers("stars"), ask_the_rest=True)
    except Invalid as error:
        return _before_page(night_id, choosing=True, problem=error.message)
    return go_to(".before")


@routes.get("/rounds/<int:number>/seats")
def find(night_id: int, number: int) -> ResponseReturnValue:
    view = round_view(db(), night_id)
    if not view.night.is_on(number) or view.call:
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
    call = round_view(db(), night_id).call
    if call and call.back:
        flash("The night has moved on since, so the start was not undone.", "problem")
        return go_to("night.resume")
    try:
        moving.undo_start(db(), night_id, number)
    except (Conflict, NotFound) as error:
        flash(error.message, "problem")
    return go_to("night.resume")


@routes.post("/rounds/<int:number>/take-back")
def take_back(night_id: int, number: int) -> Response:
    if get_night(db(), night_id).rules.on_paper:
        raise Conflict("The night has switched to paper, so there is no move to take back.")
    moving.take_back_move(db(), night_id, number)
    return go_to("rounds.show", number=number)


@routes.route("/rounds/<int:number>/swap", methods=["GET", "POST"])
def swap(night_id: int, number: int) -> ResponseReturnValue:
    problem, seen = "", _chosen_chairs()
    # Done swaps a pair that is still ticked.
    done = "done" in request.form
    if request.method == "POST":
        try:
            if seen or not done:
                scoring.swap_players(db(), night_id, number, seen)
        except (Invalid, Conflict) as error:
            problem = error.message
        else:
            swapped_codes = list(map(sitter_code, seen))
            return go_to("night.resume") if done else go_to(".swap", number=number, swapped=swapped_codes)
    view = round_view(db(), night_id)
    if view.round.number != number or view.night.finished or view.call or not view.night.seats_known:
        if problem:
            flash(problem, "problem")
        return go_to("night.resume")
    by_code = {str(sitter_code(sitter)): sitter for sitter in places(view.round.seating)}
    swapped = [by_code[code] for code in request.args.getlist("swapped") if code in by_code]
    page = render_template(
        "swap.html",
        night=view.night,
        view=view,
        chart=SeatingChart.of(view),
        seen=seen,
        swapped=swapped if len(swapped) == 2 else [],
        problem=problem,
    )
    return page, 422 if problem else 200


def _chosen_chairs() -> dict[Sitter, Place]:
    """Each is sent as “sitter:table:seat”."""
    chairs = (
        [signed_number(part) for part in f"{chair}::".split(":")[:3]]
        for chair in request.form.getlist("chair")
    )
    return {from_code(code): Place(table, seat) for code, table, seat in chairs}


def _before_page(night_id: int, choosing: bool = False, problem: str = "") -> ResponseReturnValue:
    view, sitting = tapping_in.progress(db(), night_id)
    if not view.night.planning:
        return go_to("night.resume")
    if sitting.asked and not choosing:
        return go_to("who_sat_where.ask")
    drawn = view.night.draw is Draw.STARS_DRAWN
    page = render_template(
        "before.html",
        night=view.night,
        view=view,
        chart=SeatingChart.of(view),
        stars=star_count(len(view.roster.here)),
        choosing=choosing or view.night.draw is Draw.STARS_WANTED,
        chosen=live(view.round.seating[0]) if drawn and not problem else sent_numbers("stars"),
        just_tapped=sitting.last_answered if "tapped" in request.args else None,
        problem=problem,
    )
    return page, 422 if problem else 200
