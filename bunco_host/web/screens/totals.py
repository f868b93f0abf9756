"""Typing in the sheets."""

import re
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.hosting import moving, typing_in
from bunco_host.hosting.reading import RoundView
from bunco_host.hosting.room import pulse
from bunco_host.hosting.scorebook import Scorebook, book_and_round, scorebook
from bunco_host.hosting.typing_in import Cell, Refusal
from bunco_host.rules.checks import typed_number
from bunco_host.rules.errors import Conflict, Unavailable
from bunco_host.web.access import from_script, night_routes
from bunco_host.web.forms import go_to, say, sent_number
from bunco_host.web.news import news, nothing_new, since
from bunco_host.web.screens import totals_grid
from bunco_host.web.site import db

routes = night_routes("totals")

#: A box is named “player/seen/figure”, where 0 is the night itself. So it says what it may replace.
_BOX = re.compile(r"([0-9]{1,18})/([0-9]{0,9}(?:,[0-9]{0,9})*)/(.+)")


@routes.get("/totals")
def show(night_id: int) -> ResponseReturnValue:
    book, view = book_and_round(db(), night_id)
    if book.night.planning and not book.night.rules.on_paper:
        return go_to("night.resume")
    return _page(book, view, [])


@routes.post("/totals")
def save(night_id: int) -> ResponseReturnValue:
    """A script sends the boxes that she changed. The form itself sends them all."""
    cells = _changed_cells()
    if from_script() and request.form.get("night") != pulse(db(), night_id).key:
        raise Conflict("A backup was restored, and this night is not in it.")
    try:
        refusals = typing_in.type_cells(db(), night_id, cells, "paper" in request.args) if cells else []
    except Unavailable as error:
        if from_script():
            raise
        return _page(*book_and_round(db(), night_id), [Refusal(cell, error.message) for cell in cells]), 503
    book, view = book_and_round(db(), night_id)
    if from_script():
        refused = {
            f"{cell.player or 0}/{cell.name}": {"reason": reason, "clash": clash, "stored": stored}
            for cell, reason, clash, stored in refusals
        }
        return _news(book, view) | {"refused": refused}
    if refusals:
        return _page(book, view, refusals), 422
    return _onward(book)


def _onward(book: Scorebook) -> Response:
    night = book.night
    if "go" not in request.form:
        say("Saved.")
        return go_to(".show")
    if request.form["go"] == "prizes" and night.rules.on_paper and not night.finished:
        typed = book.typed
        if typed.still_to_type() or typed.rounds_in_doubt(night.room.called):
            return go_to("night.ask_to_finish")
        moving.finish(db(), night.id)
    return go_to("night.resume")


@routes.get("/totals/changes")
def changes(night_id: int) -> ResponseReturnValue:
    if pulse(db(), night_id).revision == since():
        return nothing_new()
    return _news(*book_and_round(db(), night_id))


@routes.get("/totals/clear")
def ask_to_clear(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    if not book.typed.figures:
        return go_to("night.resume")
    return render_template("clear_totals.html", night=book.night, book=book)


@routes.post("/totals/clear")
def clear(night_id: int) -> Response:
    typing_in.clear_totals(db(), night_id, sent_number("revision"))
    say("The typed totals are cleared.")
    return go_to("scorebook.show")


def _changed_cells() -> list[Cell]:
    cells = []
    for field, text in request.form.items():
        if box := _BOX.fullmatch(field):
            seen = [int(figure) if figure else None for figure in box[2].split(",")]
            figure = typed_number(text) if text.strip() else None
            if seen != [figure]:
                cells.append(Cell(int(box[1]) or None, box[3], figure, seen))
    return cells


def _news(book: Scorebook, view: RoundView) -> dict[str, Any]:
    """A new `shape` means that the grid needs other rows, columns or buttons."""
    columns = [column.name for column in totals_grid.columns(book)]
    here = sum(book.roster[player].here for player in book.totals)
    can_clear = bool(book.typed.figures) and not book.night.rules.on_paper
    shape = f"{book.night.finished} {can_clear} {len(book.totals)} {here} {columns}"
    return news(view) | {"grid": totals_grid.grid(book), "shape": shape}


def _page(book: Scorebook, view: RoundView, refusals: list[Refusal]) -> str:
    columns = totals_grid.columns(book)
    return render_template(
        "totals.html",
        night=book.night,
        book=book,
        grid_news=_news(book, view),
        columns=columns,
        layout=totals_grid.layout(columns),
        worked_out=totals_grid.worked_out,
        refusals=refusals,
        unsaved={(r.cell.player or 0, r.cell.name): r.cell.figure for r in refusals if not r.clash},
    )
