"""The round screen, for the round being played and for correcting an earlier one."""

from flask import abort, flash, get_template_attribute, render_template, request
from flask.typing import ResponseReturnValue

from bunco_host.hosting import moving
from bunco_host.hosting.reading import RoundView, round_view
from bunco_host.hosting.room import pulse
from bunco_host.rules import needs_line
from bunco_host.rules.errors import Conflict, NotFound, Unavailable
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to
from bunco_host.web.news import news
from bunco_host.web.screens.table_card import Card, Typed, card_html, hand_in, write_seats
from bunco_host.web.site import db

routes = night_routes("rounds")
routes.add_app_template_filter(write_seats)

#: With more tables than fit the screen, those that still owe are listed first.
FEW_TABLES = 4


@routes.get("/rounds/<int:number>")
def show(night_id: int, number: int) -> ResponseReturnValue:
    try:
        view = round_view(db(), night_id, number)
    except NotFound:
        return go_to("night.resume")
    if view.night.planning or view.left_out:
        return go_to("night.resume")
    return _page(view, [Card.of(table) for table in view.tables])


@routes.post("/rounds/<int:number>")
def save_all(night_id: int, number: int) -> ResponseReturnValue:
    """The whole form: how results arrive without JavaScript, and how everyone is moved."""
    before = round_view(db(), night_id, number)
    try:
        cards = [
            hand_in(night_id, number, view.table.number, view)
            if _was_sent(view.table.number)
            else Card.of(view)
            for view in before.tables
        ]
    except Unavailable as error:
        flash(error.message, "problem")
        return _page(before, [Card(v, Typed.sent(v.table.number)) for v in before.tables]), 503
    if any(card.unsaved or card.state == "refused" for card in cards):
        refused = any(card.state == "refused" for card in cards)
        return _page(round_view(db(), night_id, number), cards), 422 if refused else 200
    unseen = any(card.view.questions and card.view.table not in before.round.tables for card in cards)
    if unseen or request.form.get("go") not in ("move", "done"):
        return go_to(".show", number=number)
    if request.form["go"] == "done":
        return go_to("scorebook.show")
    try:
        moving.close_round(db(), night_id, number)
    except Conflict as error:
        flash(error.message, "problem")
    return go_to("night.resume")


@routes.post("/rounds/<int:number>/tables/<int:table>")
def save_table(night_id: int, number: int, table: int) -> ResponseReturnValue:
    return {"html": card_html(hand_in(night_id, number, table))}


@routes.get("/rounds/<int:number>/changes")
def changes(night_id: int, number: int) -> ResponseReturnValue:
    since = request.args.get("since", type=int)
    if since is None:
        abort(400, "Say which revision the page has.")
    if pulse(db(), night_id).revision == since:
        return "", 204
    try:
        view = round_view(db(), night_id, number)
    except NotFound:
        return {"mark": since, "stage": "gone", "cards": []}
    cards = [card_html(Card.of(table)) for table in view.tables if table.table.revision > since]
    aside = get_template_attribute("parts/table_card.html", "travelling_die")(view)
    return news(view) | {"cards": cards, "aside": aside}


def _was_sent(table: int) -> bool:
    return f"t{table}-revision" in request.form


def _page(view: RoundView, cards: list[Card]) -> str:
    if len(cards) > FEW_TABLES:
        cards = sorted(cards, key=lambda card: card.state == "saved")
    return render_template(
        "round.html",
        night=view.night,
        view=view,
        cards=cards,
        news=news(view),
        needs_line=needs_line.patterns(),
    )
