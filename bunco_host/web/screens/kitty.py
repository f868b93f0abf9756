"""The kitty: its running balance, and the lines that the host adds."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from bunco_host.hosting.kitty import Kitty, count_kitty, keep_kitty_line, kitty, remove_kitty_line
from bunco_host.rules.checks import iso_date
from bunco_host.rules.dates import long_date
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.money import read_amount, show_amount
from bunco_host.values.kitty_line import KittyLine
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import go_to, new_key, say, typed
from bunco_host.web.screens.edit_form import EditForm
from bunco_host.web.screens.line_form import LineFields, as_typed, line_key
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("kitty", Audience.HOST)


class KittyForm(LineFields, EditForm):
    date = StringField("Date")


class CountForm(EditForm):
    counted = StringField("What is really in the kitty")


@routes.route("/groups/<int:group_id>/kitty", methods=["GET", "POST"])
def show(group_id: int) -> ResponseReturnValue:
    """With `line`, the form holds that one, to be changed or removed."""
    saved, asked = kitty(db(), group_id), request.args.get("line")
    currency, line = saved.group.rules.currency, saved.line(asked)
    count, line = (line, None) if line and line.is_count else (None, line)
    shown = as_typed(line.label, line.cents, currency) if line else {}
    form = KittyForm(data=shown, date=(line.date if line else today()).isoformat())
    form.note_stored(line)
    counting = "count" in request.form
    count_form = CountForm(formdata=request.form if counting else None)
    count_form.note_stored(saved.balance)
    sent = count_form if counting else form
    if sent.saving:
        with sent.catching():
            if counting:
                _set_balance(saved, count_form)
            elif "remove" in request.form:
                _remove(saved, line or count)
            elif asked and not line:
                raise Conflict("That line has been removed. To put it back, tap Add the line.")
            else:
                _keep(saved, form, line)
            return go_to(".show", group_id=group_id)
    return render_template(
        "kitty.html",
        group=saved.group,
        kitty=saved,
        form=form,
        count_form=count_form,
        line=line,
        count=count,
        key=new_key(),
    ), sent.status


def _keep(saved: Kitty, form: KittyForm, line: KittyLine | None) -> None:
    date, key = iso_date(typed(form.date), "date"), line.key if line else line_key()
    if date > today() and not (line and line.date == date):
        raise Invalid("That date is still to come. Add the line once the money has moved.", "date")
    sent = KittyLine(key, date, typed(form.label), form.cents(saved.group.rules.currency))
    if line:
        form.ask_before_undoing(sent)
    keep_kitty_line(db(), saved.group.id, sent)
    if count := saved.count_holding(key, date):
        say(f"That is from before the count on {long_date(count.date)}, so the count already includes it.")


def _remove(saved: Kitty, line: KittyLine | None) -> None:
    if line:
        remove_kitty_line(db(), saved.group.id, line.key)
        say(f"Removed: {line.label}, {show_amount(abs(line.cents), saved.group.rules.currency)}.")
    else:
        say("That has already been removed or replaced.")


def _set_balance(saved: Kitty, form: CountForm) -> None:
    currency = saved.group.rules.currency
    cents = read_amount(typed(form.counted), currency, "counted")
    now, counted = show_amount(saved.balance, currency), show_amount(cents, currency)
    form.ask_before_undoing(cents, f"change the balance from {now} to {counted}")
    count_kitty(db(), saved.group.id, cents, today())
    say(f"The balance is set to {counted}.")
