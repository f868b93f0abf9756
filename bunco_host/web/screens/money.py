"""The money page: the jar balanced, money to return, and other money in and out."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import BooleanField

from bunco_host.hosting import guests, money
from bunco_host.hosting.reading import get_night
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.jar import MoneyLine, read_line
from bunco_host.rules.money import show_amount
from bunco_host.web.access import night_routes
from bunco_host.web.forms import HostForm, go_to, new_key, say, sent_number, typed
from bunco_host.web.screens.line_form import LineFields, as_typed, line_key
from bunco_host.web.site import db

routes = night_routes("money")


class LineForm(LineFields, HostForm):
    pot = BooleanField("Count it in the prize pot")

    def read(self, key: str, currency: str) -> MoneyLine:
        return read_line(key, typed(self.label), self.cents(currency), self.pot.data)


@routes.route("/money", methods=["GET", "POST"])
def show(night_id: int) -> ResponseReturnValue:
    """With `line`, the form holds that one, to be changed or removed."""
    night = get_night(db(), night_id)
    line = next((line for line in night.bookkeeping.lines if line.key == request.args.get("line")), None)
    shown = as_typed(line.label, line.cents, night.rules.currency) | {"pot": line.pot} if line else {}
    form = LineForm(data=shown)
    if form.is_submitted():
        with form.catching():
            if "remove" in request.form:
                money.remove_line(db(), night_id, request.args.get("line", ""))
                if line:
                    say(f"Removed: {line.label}, {show_amount(abs(line.cents), night.rules.currency)}.")
            else:
                money.keep_line(
                    db(), night_id, form.read(line.key if line else line_key(), night.rules.currency)
                )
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
        say("That buy-in is no longer marked as paid. If that was a mistake, mark it again under Guests.")
    else:
        guests.edit_player(db(), night_id, player, to_pot=choice == "pot")
    return go_to(".show")
