"""The money page: the jar balanced, money to return, and other money in and out."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import BooleanField, RadioField, StringField

from bunco_host.hosting import guests, money
from bunco_host.hosting.paper_facts import digest
from bunco_host.hosting.reading import get_night
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.jar import MoneyLine, read_line
from bunco_host.rules.money import read_amount, show_amount
from bunco_host.web.access import night_routes
from bunco_host.web.forms import HostForm, go_to, new_key, options, say, sent_key, sent_number, typed
from bunco_host.web.site import db

routes = night_routes("money")


class LineForm(HostForm):
    label = StringField("What for?")
    amount = StringField("Amount")
    way = RadioField("In or out?", choices=options({"in": "Money in", "out": "Money out"}), default="in")
    pot = BooleanField("Count it in the prize pot")

    def read(self, key: str, currency: str) -> MoneyLine:
        cents = read_amount(typed(self.amount), currency, "amount")
        return read_line(key, typed(self.label), -cents if self.way.data == "out" else cents, self.pot.data)


@routes.route("/money", methods=["GET", "POST"])
def show(night_id: int) -> ResponseReturnValue:
    """With `line`, the form holds that one, to be changed or removed."""
    night = get_night(db(), night_id)
    line = next((line for line in night.bookkeeping.lines if line.key == request.args.get("line")), None)
    form = LineForm(data=_as_typed(line, night.rules.currency) if line else {})
    if form.is_submitted():
        with form.catching():
            if "remove" in request.form:
                money.remove_line(db(), night_id, request.args.get("line", ""))
                if line:
                    say(f"Removed: {line.label}, {show_amount(abs(line.cents), night.rules.currency)}.")
            else:
                money.keep_line(db(), night_id, form.read(line.key if line else _key(), night.rules.currency))
            return go_to(".show")
    book = scorebook(db(), night_id)
    return render_template(
        "money.html", night=book.night, book=book, form=form, line=line, key=new_key()
    ), form.status


@routes.post("/money/unused")
def unused(night_id: int) -> Response:
    """What becomes of a buy-in that nobody played on."""
    player, choice = sent_number("player"), request.form.get("choice")
    if choice == "returned":
        money.mark_paid(db(), night_id, [player], False)
        say("That buy-in is no longer marked as paid. If that was a slip, mark it again under Guests.")
    else:
        guests.edit_player(db(), night_id, player, to_pot=choice == "pot")
    return go_to(".show")


def _key() -> str:
    """The same for a double tap, but not for another line typed on the same page after going Back."""
    return digest((sent_key(), *map(request.form.get, ("label", "way", "amount"))))


def _as_typed(line: MoneyLine, currency: str) -> dict[str, object]:
    amount = show_amount(abs(line.cents), currency)
    return {"label": line.label, "amount": amount, "way": "out" if line.cents < 0 else "in", "pot": line.pot}
