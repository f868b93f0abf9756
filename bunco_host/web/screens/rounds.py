"""The round screen, for the round being played and for correcting an earlier one."""

from flask import flash, get_template_attribute, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from bunco_host.hosting import moving
from bunco_host.hosting.reading import RoundView, TableView, round_view
from bunco_host.hosting.room import pulse
from bunco_host.rules import needs_line
from bunco_host.rules.errors import Conflict, NotFound, Unavailable
from bunco_host.rules.tally import unseated_lines
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to
from bunco_host.web.news import news, nothing_new, since
from bunco_host.web.screens.big_round import asked_query, is_big, select
from bunco_host.web.screens.countdown import keep_pace
from bunco_host.web.screens.handing_in import asks_anything, hand_in
from bunco_host.web.screens.table_card import Card, Refusal, Typed, card_html, count_box, write_seats
from bunco_host.web.site import db

routes = night_routes("rounds")
routes.add_app_template_filter(write_seats)
for helper in (news, unseated_lines, count_box, is_big):
    routes.add_app_template_global(helper)

#: With more tables than fit the screen, those that still owe are listed first.
FEW_TABLES = 4


@routes.get("/rounds/<int:number>")
def show(night_id: int, number: int) -> ResponseReturnValue:
    try:
        view = round_view(db(), night_id, number)
    except NotFound:
        return go_to("night.resume")
    if view.night.planning or view.left_out or not _tables(view):
        return go_to("night.resume")
    return _page(view, {})


@routes.post("/rounds/<int:number>")
def save_all(night_id: int, number: int) -> ResponseReturnValue:
    """The whole form: how results arrive without JavaScript, and how everyone is moved."""
    before = round_view(db(), night_id, number)
    sent = [view for view in before.tables if asks_anything(view.table.number)]
    try:
        cards = [card for view in sent if (card := hand_in(night_id, number, view.table.number).card())]
    except Unavailable as error:
        kept = [Card(view, Typed.sent(view.table.number), Refusal(error.message)) for view in sent]
        return _page(before, {card.view.table.number: card for card in kept}), 503
    if refused := {card.view.table.number: card for card in cards if card.refusal}:
        return _page(round_view(db(), night_id, number), refused), 422
    unseen = any(card.view.questions and card.view.table not in before.round.tables for card in cards)
    if unseen or request.form.get("go") not in ("move", "done"):
        return go_to(".show", number=number, **asked_query())
    if request.form["go"] == "done":
        return go_to("scorebook.show")
    if before.night.rules.on_paper:
        return go_to("night.resume")
    try:
        moving.close_round(db(), night_id, number)
    except Conflict as error:
        flash(error.message, "problem")
    return go_to("night.resume")


@routes.post("/rounds/<int:number>/tables/<int:table>")
def save_table(night_id: int, number: int, table: int) -> ResponseReturnValue:
    answer = hand_in(night_id, number, table)
    return answer.to_json(Card.of(answer.view) if answer.view else None)


@routes.post("/rounds/<int:number>/countdown")
def countdown(night_id: int, number: int) -> Response:
    return keep_pace(night_id, number, go_to("night.resume"))


@routes.get("/changes")
def night_changes(night_id: int) -> ResponseReturnValue:
    """For the host's other screens, which ring the bell too."""
    return nothing_new() if pulse(db(), night_id).revision == since() else news(round_view(db(), night_id))


@routes.get("/rounds/<int:number>/changes")
def changes(night_id: int, number: int) -> ResponseReturnValue:
    if pulse(db(), night_id).revision == (mark := since()):
        return nothing_new()
    try:
        view = round_view(db(), night_id, number)
    except NotFound:
        return news(round_view(db(), night_id))
    tables, parts = view.tables, get_template_attribute("parts/round.html", "changing_parts")(view)
    if is_big(view.round):
        selection = select(list(map(Card.of, _tables(view))))
        tables = [card.view for card in selection.drawn]
        parts += get_template_attribute("parts/big_round.html", "changing_parts")(view, selection)
    return news(view) | {
        "cards": [card_html(Card.of(table)) for table in tables if table.table.revision > mark],
        "parts": parts,
    }


def _tables(view: RoundView) -> list[TableView]:
    """On paper, only what was counted is left to correct."""
    on_paper = view.night.rules.on_paper
    return [one for one in view.tables if not on_paper or one.table.has_entries]


def _page(view: RoundView, refused: dict[int, Card]) -> str:
    cards = [refused.get(table.table.number) or Card.of(table) for table in _tables(view)]
    keypad = any(card.typed.boxes.points for card in cards)
    if selection := select(cards, refused) if is_big(view.round) else None:
        cards = selection.drawn
    elif len(cards) > FEW_TABLES:
        cards = sorted(cards, key=lambda card: card.state == "saved")
    return render_template(
        "round.html",
        night=view.night,
        view=view,
        cards=cards,
        selection=selection,
        has_keypad=keypad,
        needs_line=needs_line.patterns(),
    )
