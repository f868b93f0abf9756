"""One table's own screen, opened by the QR code on its sign."""

import hmac

from flask import abort, get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.hosting import pacing, room
from bunco_host.hosting.reading import TableView, get_night, get_roster, get_table
from bunco_host.hosting.room import PhoneView, phone_view
from bunco_host.rules.errors import Conflict
from bunco_host.rules.movement import direction
from bunco_host.rules.names import listed
from bunco_host.rules.room import HEAD, Place, Seats, is_ghost
from bunco_host.values.call import call_of
from bunco_host.web.access import Audience, Routes, from_script
from bunco_host.web.forms import UNEXPECTED, sent_number
from bunco_host.web.links import link_pulse
from bunco_host.web.news import nothing_new, phone_news, since
from bunco_host.web.screens.countdown import keep_pace
from bunco_host.web.screens.handing_in import hand_in
from bunco_host.web.screens.running_tally import tally_buttons, tally_rules
from bunco_host.web.screens.table_card import Card, Typed, card_html, write_seats
from bunco_host.web.site import db, site

routes = Routes("phone", Audience.TABLE, "/table/<int:night_id>/<int:table>/<token>")
for helper in (tally_buttons, tally_rules):
    routes.add_app_template_global(helper)


@routes.errorhandler(Conflict)
def too_late(error: Conflict) -> ResponseReturnValue:
    """A guest has no other screen to be sent to."""
    return ({"error": error.message} if from_script() else _page(problem=error.message)), 409


@routes.get("")
def show(night_id: int, table: int, token: str) -> str:
    return _page()


@routes.post("/rounds/<int:number>")
def save(night_id: int, table: int, token: str, number: int) -> ResponseReturnValue:
    typed = Typed.sent(table)
    # Someone may have left the table since her Bunco was tapped, so the phone shows that she was at it.
    given = request.form.get(f"t{table}-proof", "")
    proven = hmac.compare_digest(given.encode(), _proof(number, table, typed.seats).encode())
    if not (proven or typed.seats == get_table(db(), night_id, number, table).table.seats):
        abort(400, UNEXPECTED)
    answer = hand_in(night_id, number, table, by_phone=True, typed=typed)
    shown = answer.view if answer.view and answer.view.in_play else None
    if from_script():
        return answer.to_json(_card(shown) if shown else None)
    if answer.refusal is None:
        return _back()
    if shown:
        return _page(answer.card(_card(shown).proof)), 422
    return _page(problem=f"{_lost(night_id, number, typed)} {answer.refusal.reason}"), 409


@routes.post("/rounds/<int:number>/countdown")
def countdown(night_id: int, table: int, token: str, number: int) -> Response:
    return keep_pace(night_id, number, _back())


@routes.post("/rounds/<int:number>/start")
def start(night_id: int, table: int, token: str, number: int) -> Response:
    if table != HEAD:
        abort(403, "Only the head table starts a round.")
    pacing.start_from_head_table(db(), night_id, number)
    return _back()


@routes.get("/changes")
def changes(night_id: int, table: int, token: str) -> ResponseReturnValue:
    if since() == link_pulse().table_mark:
        return nothing_new()
    # The mark was read before the view, so at worst the next poll repeats this news.
    view = phone_view(db(), night_id, table)
    return phone_news(view, link_pulse().table_mark) | {
        "cards": [card_html(_card(view.table))] if view.table and _scores(view) else [],
        "parts": get_template_attribute("parts/live.html", "countdown")(
            view.countdown, _here(".countdown", number=view.night.round_number)
        ),
    }


@routes.post("/bell")
def ring(night_id: int, table: int, token: str) -> ResponseReturnValue:
    if table != HEAD:
        abort(403, "Only the head table rings the bell.")
    return {"bells": room.ring(db(), night_id, sent_number("heard"))}


def _scores(view: PhoneView) -> bool:
    return view.night.playing and not view.night.rules.on_paper


def _link() -> dict[str, int | str]:
    return {name: value for name, value in (request.view_args or {}).items() if name != "number"}


def _here(endpoint: str, **more: int) -> str:
    return url_for(endpoint, **_link(), **more)  # type: ignore[arg-type]


def _back() -> Response:
    return redirect(_here(".show"), 303)


def _proof(round_number: int, table: int, seats: Seats) -> str:
    return site().keys.sign(f"seats:{link_pulse().key}:{round_number}:{table}:{write_seats(seats)}")[:20]


def _card(view: TableView) -> Card:
    return Card.of(view, _proof(view.table.round_number, view.table.number, view.table.seats))


def _lost(night_id: int, number: int, typed: Typed) -> str:
    roster, boxes = get_roster(db(), night_id), typed.boxes
    names = [roster.name(s) if is_ghost(s) or s in roster.players else "a guest" for s in typed.seats]
    score = ["–".join(boxes.points) or "the winners"] if boxes.has_new_score(typed.drawn) else []
    count = get_night(db(), night_id).rules.count
    counts = [
        f"{names[seat]}’s {count(name).heading} ({n})" for name, seat, n in boxes.new_counts(typed.drawn)
    ]
    return f"Not saved for round {number}: {listed(score + counts) or 'that change'}."


def _page(card: Card | None = None, problem: str = "") -> str:
    link = _link()
    view = phone_view(db(), int(link["night_id"]), table := int(link["table"]))
    if card is None and view.table and _scores(view):
        card = _card(view.table)
    context: dict[str, object] = {
        "card": card,
        "news": phone_news(view, link_pulse().table_mark),
        "ways": _ways(view),
    }
    context["call"] = call_of(view.night, view.started)
    return render_template(
        "phone.html", night=view.night, view=view, table=table, link=link, problem=problem, **context
    )


def _ways(view: PhoneView) -> dict[object, str]:
    """How each of this round's four gets here."""
    if view.table is None:
        return {}
    table, came_from = view.table.table, view.table.came_from
    return {
        sitter: direction(came_from[sitter], Place(table.number, seat), view.table_count)
        for seat, sitter in enumerate(table.seats, 1)
        if sitter in came_from
    }
