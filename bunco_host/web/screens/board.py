"""The board: a read-only screen for the whole room."""

from flask import get_template_attribute, render_template, request
from flask.typing import ResponseReturnValue

from bunco_host.hosting.scorebook import book_and_round
from bunco_host.rules.tally import lines
from bunco_host.web.access import Audience, Routes
from bunco_host.web.board_cache import News
from bunco_host.web.links import link_pulse
from bunco_host.web.screens.board_scenes import choose_scene
from bunco_host.web.site import db, site

routes = Routes("board", Audience.BOARD, "/board/<int:night_id>/<token>")


@routes.get("")
def show(night_id: int, token: str) -> str:
    return render_template("board.html", news=_news(night_id, patience=0))


@routes.get("/changes")
def changes(night_id: int, token: str) -> ResponseReturnValue:
    since = request.args.get("since", type=int)
    if since == link_pulse().revision or since == (news := _news(night_id, patience=1))["mark"]:
        return "", 204
    return news


def _news(night_id: int, patience: float) -> News:
    return site().board.news(link_pulse(), patience, lambda: _draw(night_id))


def _draw(night_id: int) -> News:
    book, view = book_and_round(db(), night_id)
    night = book.night
    # Each Bunco has a name of its own, so that the board cheers it once.
    buncos = {
        f"{line.round_number}/{line.player}/{nth}": book.roster.name(line.player)
        for table in (view.round.tables if night.playing else ())
        for line in lines(table, night.rules)
        for nth in range(min(line.buncos, 3))
    }
    scene = choose_scene(book, view)
    return {
        "mark": night.revision,
        "bells": night.room.bells,
        "seconds": view.seconds_left,
        "buncos": buncos,
        "scene": get_template_attribute("parts/board_scene.html", scene.macro)(scene),
    }
