"""The fields of a line of money, which a night's jar and a group's kitty share."""

from flask import request
from wtforms import Form, RadioField, StringField

from bunco_host.rules.money import read_amount, show_amount
from bunco_host.values.digests import digest
from bunco_host.web.forms import options, sent_key, typed


class LineFields(Form):
    label = StringField("What for?")
    amount = StringField("Amount")
    way = RadioField("In or out?", choices=options({"in": "Money in", "out": "Money out"}), default="in")

    def cents(self, currency: str) -> int:
        cents = read_amount(typed(self.amount), currency, "amount")
        return -cents if self.way.data == "out" else cents


def as_typed(label: str, cents: int, currency: str) -> dict[str, object]:
    return {"label": label, "amount": show_amount(abs(cents), currency), "way": "out" if cents < 0 else "in"}


def line_key() -> str:
    """The same for a double tap, but not for another line typed on the same page after going Back."""
    return digest((sent_key(), *map(request.form.get, ("label", "way", "amount", "date"))))
