"""Doing what one table's part of a form asks, and saying how that went.

Beside the card's fields, `t2-do` says what a button wants, as a query: `act=partner&order=1,2,4,3`.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import abort, request
from werkzeug.exceptions import BadRequest

from bunco_host.hosting import rolls, slips
from bunco_host.hosting.reading import TableView, get_table
from bunco_host.hosting.slips import Signed, Slip
from bunco_host.rules.checks import typed_number
from bunco_host.rules.errors import Conflict, HostError, Invalid, NotFound
from bunco_host.rules.results import NeedsRollOff, decide
from bunco_host.rules.room import SEATS, from_code
from bunco_host.rules.wording import result_line
from bunco_host.web.forms import UNEXPECTED, signed_number
from bunco_host.web.screens.table_card import Card, Choice, Refusal, Typed, card_html, read_seats
from bunco_host.web.site import db

_LONGEST_KEY = 64


@dataclass(frozen=True)
class Answer:
    typed: Typed
    #: None if the round has no such table.
    view: TableView | None
    #: None if nothing but a count was saved.
    receipt: Signed | None = None
    refusal: Refusal | None = None

    def card(self, proof: str = "") -> Card | None:
        """For a page without scripts, where what was refused stays in the boxes."""
        if self.view is None:
            return None
        if self.refusal is None:
            return Card.of(self.view, proof)
        if self.view.table.seats == self.typed.seats:
            return Card(self.view, self.typed, self.refusal, proof=proof)
        # Points typed for other people must never be offered for these.
        lost = f"“{'–'.join(self.typed.boxes.points)}” was not saved. " * any(self.typed.boxes.points)
        return Card(self.view, Typed.saved(self.view), Refusal(lost + self.refusal.reason), proof=proof)

    def to_json(self, card: Card | None) -> dict[str, Any]:
        """For the outbox in static/js/outbox.js."""
        answer: dict[str, Any] = {"html": card and card_html(card)}
        if refusal := self.refusal:
            choices = [choice._asdict() for choice in refusal.choices]
            return answer | vars(refusal) | {"verdict": "refused", "choices": choices}
        if self.receipt and self.receipt.disputed:
            return answer | {"verdict": "disputed"}
        return answer | {"verdict": "saved", "revision": self.receipt and self.receipt.revision}


def asks_anything(number: int) -> bool:
    if f"t{number}-revision" not in request.form:
        return False
    typed = Typed.sent(number)
    changed = typed.boxes.has_new_score(typed.drawn) or typed.boxes.new_counts(typed.drawn)
    return f"t{number}-do" in request.form or bool(changed)


def hand_in(
    night_id: int, round_number: int, number: int, by_phone: bool = False, typed: Typed | None = None
) -> Answer:
    """Give `typed` if it has been read already."""
    typed, form = typed or Typed.sent(number), request.form
    do, key = dict(parse_qsl(form.get(f"t{number}-do", ""))), form.get(f"t{number}-key", "")
    if len(typed.seats) != SEATS or len(key) > _LONGEST_KEY:
        abort(400, UNEXPECTED)
    revision = signed_number(do["revision"]) if "revision" in do else typed.revision
    receipt, error = None, None
    try:
        receipt = _act(night_id, Slip(round_number, number, revision, typed.seats, key, by_phone), typed, do)
    except (Invalid, Conflict, NotFound) as refused:
        error = refused
    view = receipt.view if receipt else None
    with suppress(NotFound):
        view = view or get_table(db(), night_id, round_number, number)
    return Answer(typed, view, receipt, _refusal(error, view, typed, do) if error else None)


def _act(night_id: int, slip: Slip, typed: Typed, do: dict[str, str]) -> Signed | None:
    act = do.get("act")
    if act == "discard":
        return None
    if act == "tap":
        _tap(night_id, slip, do)
        return None
    for name, seat, text in typed.boxes.new_counts(typed.drawn):
        rolls.retype(db(), night_id, slip, slip.seats[seat], name, typed_number(text))
    receipt = None
    if act != "winners" and typed.boxes.has_new_score(typed.drawn):
        boxes = replace(typed.boxes, winner=do["winner"]) if "winner" in do and not act else typed.boxes
        receipt = slips.hand_in(db(), night_id, slip, boxes.score(), sure="sure" in do)
        slip = replace(slip, revision=receipt.revision, key="")
    return _press(night_id, slip, act, do) if act else receipt


def _tap(night_id: int, slip: Slip, do: dict[str, str]) -> None:
    who, step = from_code(signed_number(do.get("who", ""))), signed_number(do.get("step", ""))
    if abs(step) != 1 or (slip.by_phone and who not in slip.seats):
        abort(400, UNEXPECTED)
    rolls.tap(db(), night_id, slip, who, do.get("count", ""), step, do.get("undoes", ""))


def _press(night_id: int, slip: Slip, act: str, do: dict[str, str]) -> Signed:
    winner = typed_number(do["winner"]) if "winner" in do else None
    match act:
        case "winners":
            return slips.hand_in(db(), night_id, slip, decide(winner=winner), sure="sure" in do)
        case "partner":
            return slips.repartner(db(), night_id, slip, read_seats(do.get("order", "")), winner)
        case "vouch":
            return slips.vouch(db(), night_id, slip)
        case "clear" | "keep" | "accept" if not slip.by_phone:
            return slips.settle(db(), night_id, slip, act)
    raise BadRequest(UNEXPECTED)


def _refusal(error: HostError, view: TableView | None, typed: Typed, do: dict[str, str]) -> Refusal:
    def choice(label: str, **more: object) -> Choice:
        return Choice(label, urlencode({**do, **more}))

    if view is None:
        return Refusal(error.message)
    if isinstance(error, slips.GotThereFirst):
        table = error.current.table
        # The Buncos stand whichever she chooses, so they are no part of the question.
        score = table.result or table.claim
        theirs = result_line(score and score.tallied({}), table.seats, error.current.roster)
        mine = choice("Use mine", revision=table.revision)
        return Refusal(f"Another screen got there first: {theirs}.", [mine], "Keep theirs")
    if isinstance(error, slips.Doubted):
        number = view.table.round_number
        return Refusal(error.message, [choice(f"It is for round {number}", sure=1)], "Forget it")
    if isinstance(error, NeedsRollOff):
        seats = read_seats(do["order"]) if "order" in do else view.table.seats
        # Only the four who are here have names to give.
        teams = view.roster.team_names(seats) if set(seats) == set(view.table.seats) else []
        return Refusal(error.message, [choice(n, winner=team) for team, n in enumerate(teams)], "Cancel")
    return Refusal(error.message)
