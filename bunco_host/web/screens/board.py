"""The board: a read-only screen for the whole room."""

from flask import get_template_attribute, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden

from bunco_host.display.masthead import own_headline
from bunco_host.hosting.groups import group_name_of
from bunco_host.hosting.reading import get_night
from bunco_host.hosting.scorebook import Scorebook, book_and_round
from bunco_host.web.access import Audience, Routes, from_script
from bunco_host.web.board_cache import News
from bunco_host.web.links import link_pulse
from bunco_host.web.news import nothing_new, since
from bunco_host.web.screens.board_scenes import choose_scene
from bunco_host.web.site import db, site

_ENDED = "This link no longer works. The host can put the board back on this screen."
#: For one player in one round. More than that is a slip of the finger.
_MOST_CHEERS = 3

routes = Routes("board", Audience.BOARD, "/board/<int:night_id>/<token>")


@routes.get("")
def show(night_id: int, token: str) -> str:
    night = get_night(db(), night_id)
    return render_template("board.html", news=_news(night_id, patience=0), ended=_ENDED, night=night)


@routes.get("/changes")
def changes(night_id: int, token: str) -> ResponseReturnValue:
    if since() == link_pulse().revision:
        return nothing_new()
    news = _news(night_id, patience=1)
    # It may be a second behind, so this is no answer to repeat.
    return ("", 204) if news["mark"] == since() else news


@routes.errorhandler(Forbidden)
def ended(_error: Forbidden) -> ResponseReturnValue:
    """A TV cannot scan the new link, so it is offered a code."""
    return {"error": _ENDED} if from_script() else render_template("board_ended.html", sentence=_ENDED), 403


def _news(night_id: int, patience: float) -> News:
    return site().board.news(link_pulse(), patience, lambda: _draw(night_id))


def _draw(night_id: int) -> News:
    book, view = book_and_round(db(), night_id)
    night = book.night
    scene = choose_scene(book, view)
    headline = own_headline(night, night.stationery, group_name_of(db(), night)) or night.name
    return {
        "mark": night.revision,
        "bells": night.room.bells,
        "seconds": view.seconds_left,
        "moving_in": view.countdown and view.countdown.seconds,
        "round": night.round_number if night.playing else None,
        "buncos": _buncos(book) if night.playing else {},
        "scene": get_template_attribute("parts/board_scene.html", scene.macro)(scene, headline),
    }


def _buncos(book: Scorebook) -> dict[str, str]:
    """Who rolled each of this round's, by a key that outlasts its result and any change of seats."""
    number = book.night.round_number
    return {
        f"{number}/{player}/{nth}": book.roster.name(player)
        for player, sheet in book.sheets.items()
        if number in sheet
        for nth in range(min(sheet[number].buncos, _MOST_CHEERS))
    }
