"""Planning a night, and changing its rules later.

These forms are also sent as the host types, with `preview`, to bring back the head count, the
payouts and any problems.
"""

import datetime as dt
import secrets

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, StringField, TextAreaField

from bunco_host.hosting import planning
from bunco_host.hosting.night import Night
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MIN_PLAYERS, pasted_names
from bunco_host.rules.pot import prize_money
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import go_to, typed
from bunco_host.web.screens.rules_form import RulesForm
from bunco_host.web.site import db

routes = Routes("plan", Audience.HOST, "/nights")


class PlanForm(RulesForm):
    key = HiddenField(default=lambda: secrets.token_hex(16))
    players = TextAreaField("Who is coming?")
    name = StringField("Name of the night")
    date = StringField("Date")

    def names(self) -> list[str]:
        with self.catching():
            return pasted_names(typed(self.players))
        return []

    def read_plan(self, rules: HouseRules) -> planning.Plan | None:
        date = dt.date.today()
        with self.catching():
            date = _read_date(typed(self.date))
        with self.catching():
            plan = planning.read_plan(self.names(), date, typed(self.name), rules)
            return None if self.problems else plan
        return None


@routes.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    form = PlanForm(HouseRules(), date=dt.date.today().isoformat())
    rules, plan = _read(form)
    if plan:
        with form.catching():
            key = typed(form.key)[:64] or secrets.token_hex(16)
            night_id = planning.plan_night(db(), plan, secrets.randbits(32), key)
            return go_to("night.resume", night_id=night_id)
    return _page("plan.html", form, rules, len(form.names()))


@routes.route("/<int:night_id>/plan", methods=["GET", "POST"])
def edit(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    night, names = book.night, "\n".join(map(book.roster.name, book.roster.here))
    if not night.planning and request.method == "GET":
        return go_to(".house_rules")
    form = PlanForm(night.rules, name=night.name, date=night.date.isoformat(), players=names)
    rules, plan = _read(form)
    if plan:
        with form.catching():
            planning.edit_plan(db(), night_id, plan)
            return go_to("night.resume")
    return _page("plan.html", form, rules, len(form.names()), night)


@routes.route("/<int:night_id>/rules", methods=["GET", "POST"])
def house_rules(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    form = RulesForm(book.night.rules, started=not book.night.planning)
    saving = _saving(form)
    rules = form.read_rules()
    if saving and not form.problems:
        with form.catching():
            planning.change_rules(db(), night_id, rules.to_json())
            flash("The house rules and prizes are saved.")
            return go_to("night.resume")
    return _page("house_rules.html", form, rules, len(book.payers), book.night)


def _saving(form: RulesForm) -> bool:
    return bool(form.is_submitted() and not form.edit_prizes() and "preview" not in request.form)


def _read(form: PlanForm) -> tuple[HouseRules, planning.Plan | None]:
    saving = _saving(form)
    rules = form.read_rules()
    # A list that she has only just begun is no mistake yet.
    plan = form.read_plan(rules) if saving or len(form.names()) >= MIN_PLAYERS else None
    return rules, plan if saving else None


def _read_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text.strip())
    except ValueError:
        raise Invalid("Choose a date, or type it as year-month-day: 2027-01-15.", "date") from None


def _page(
    template: str, form: RulesForm, rules: HouseRules, players: int, night: Night | None = None
) -> ResponseReturnValue:
    pot = players * rules.buy_in
    money = prize_money(rules.prizes, pot)
    page = render_template(
        template, form=form, night=night, rules=rules, players=players, pot=pot, money=money
    )
    return page, form.status
