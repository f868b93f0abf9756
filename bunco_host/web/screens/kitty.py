"""The kitty: its running balance, and the lines that the host adds."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from bunco_host.hosting.kitty import Kitty, keep_kitty_line, kitty, remove_kitty_line
from bunco_host.hosting.paper_facts import digest
from bunco_host.rules.checks import iso_date
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.money import read_amount, show_amount
from bunco_host.values.kitty_line import COUNT_LABEL, KittyLine
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import go_to, new_key, say, sent_key, typed
from bunco_host.web.screens.edit_form import EditForm
from bunco_host.web.screens.line_form import LineFields, as_typed, line_key
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("kitty", Audience.HOST)


class KittyForm(LineFields, EditForm):
    date = StringField("Date")
    counted = StringField("What is really in the kitty")


@routes.route("/groups/<int:group_id>/kitty", methods=["GET", "POST"])
def show(group_id: int) -> ResponseReturnValue:
    """With `line`, the form holds that one, to be changed or removed."""
    saved, asked = kitty(db(), group_id), request.args.get("line")
    currency, line = saved.group.rules.currency, saved.line(asked)
    shown = as_typed(line.label, line.cents, currency) if line else {}
    form = KittyForm(data=shown, date=(line.date if line else today()).isoformat())
    form.note_stored(line)
    if form.saving:
        with form.catching():
            if "remove" in request.form:
                remove_kitty_line(db(), group_id, asked or "")
                if line:
                    say(f"Removed: {line.label}, {show_amount(abs(line.cents), currency)}.")
            elif "count" in request.form:
                _set_balance(saved, read_amount(typed(form.counted), currency, "counted"))
            elif asked and not line:
                raise Conflict("That line has been removed. To put it back, tap Add the line.")
            else:
                date, key = iso_date(typed(form.date), "date"), line.key if line else line_key()
                if date > today() and not (line and line.date == date):
                    raise Invalid(
                        "That date is still to come. Add the line once the money has moved.", "date"
                    )
                sent = KittyLine(key, date, typed(form.label), form.cents(currency))
                if line:
                    form.ask_before_undoing(sent)
                keep_kitty_line(db(), group_id, sent)
            return go_to(".show", group_id=group_id)
    return render_template(
        "kitty.html", group=saved.group, kitty=saved, form=form, line=line, key=new_key()
    ), form.status


def _set_balance(saved: Kitty, cents: int) -> None:
    if cents == saved.balance:
        say("The kitty’s balance matches your count.")
    else:
        # With the amount and the balance in its key, a double tap's two halves make one line.
        key = digest((sent_key(), cents, saved.balance))
        keep_kitty_line(db(), saved.group.id, KittyLine(key, today(), COUNT_LABEL, cents - saved.balance))
