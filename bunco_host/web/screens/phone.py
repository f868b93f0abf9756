"""One table's own screen, opened by the QR code on its sign."""

from dataclasses import replace
from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bunco_host.hosting import room
from bunco_host.hosting.room import PhoneView, phone_view
from bunco_host.hosting.scoring import MovedOn
from bunco_host.rules.errors import NotFound
from bunco_host.rules.movement import direction
from bunco_host.rules.room import HEAD, Place
from bunco_host.web.access import Audience, Routes, from_script
from bunco_host.web.forms import sent_number
from bunco_host.web.links import link_pulse
from bunco_host.web.news import news_of
from bunco_host.web.screens.running_tally import tally_buttons, tally_rules
from bunco_host.web.screens.table_card import Card, Typed, card_html, hand_in
from bunco_host.web.site import db

routes = Routes("phone", Audience.TABLE, "/table/<int:night_id>/<int:table>/<token>")
for helper in (tally_buttons, tally_rules):
    routes.add_app_template_global(helper)


@routes.get("")
def show(night_id: int, table: int, token: str) -> str:
    return _page(phone_view(db(), night_id, table), table)


@routes.post("/rounds/<int:number>")
def save(night_id: int, table: int, token: str, number: int) -> ResponseReturnValue:
    try:
        card = replace(hand_in(night_id, number, table, by_phone=True), on_phone=True)
    except (MovedOn, NotFound):
        typed = "–".join(Typed.sent(table).points) or "result"
        late = f"Your {typed} for round {number} was not saved, because the room had moved on. Tell the host."
        return (
            {"late": late}
            if from_script()
            else (_page(phone_view(db(), night_id, table), table, late=late), 409)
        )
    if from_script():
        return {"html": card_html(card)}
    if card.unsaved or card.problem:
        return _page(phone_view(db(), night_id, table), table, card), 422
    return redirect(url_for(".show", night_id=night_id, table=table, token=token), 303)


@routes.get("/changes")
def changes(night_id: int, table: int, token: str) -> ResponseReturnValue:
    if request.args.get("since", type=int) == link_pulse().table_mark:
        return "", 204
    view = phone_view(db(), night_id, table)
    card = _card(view)
    return _news(view) | {"cards": [card_html(card)] if card else [], "started": view.started}


@routes.post("/bell")
def ring(night_id: int, table: int, token: str) -> ResponseReturnValue:
    if table != HEAD:
        abort(403, "Only the head table rings the bell.")
    return {"bells": room.ring(db(), night_id, sent_number("heard"))}


def _card(view: PhoneView) -> Card | None:
    return replace(Card.of(view.table), on_phone=True) if view.table and view.night.playing else None


def _news(view: PhoneView) -> dict[str, Any]:
    # The mark was read before the view, so at worst the next poll repeats this news.
    roster = view.table.roster if view.table else None
    return news_of(view.night, link_pulse().table_mark, view.seconds_left, view.table_count, roster)


def _page(view: PhoneView, table: int, card: Card | None = None, late: str = "") -> str:
    came_from = view.table.came_from if view.table else {}
    ways = {
        sitter: direction(came_from[sitter], Place(table, seat), view.table_count)
        for seat, sitter in enumerate(view.table.table.seats if view.table else (), 1)
        if sitter in came_from
    }
    context = {"card": card or _card(view), "news": _news(view), "ways": ways, "late": late}
    return render_template("phone.html", night=view.night, view=view, table=table, **context)
