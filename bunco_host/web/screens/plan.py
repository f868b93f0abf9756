"""Planning a night, and changing its rules later.

These forms are also sent as the host types, with `preview`, to bring back the head count, the
payouts and any problems.
"""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from flask import render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from bunco_host.display.paper_news import paper_trouble
from bunco_host.hosting import doubts, papers, planning, second_thoughts
from bunco_host.hosting.groups import change_group, get_group, names_today
from bunco_host.hosting.night import Night
from bunco_host.hosting.outlook import outlook
from bunco_host.hosting.reading import get_night
from bunco_host.hosting.scorebook import Scorebook, scorebook
from bunco_host.hosting.second_thoughts import Draft
from bunco_host.rules.checks import iso_date
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.jar import MoneyLine, prize_pot, takings
from bunco_host.rules.names import MIN_PLAYERS, listed, respellings
from bunco_host.rules.pot import prize_money
from bunco_host.values.night import usual_name
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import asked_number, go_to, say, typed
from bunco_host.web.links import sign_addresses
from bunco_host.web.screens.draft_form import DraftForm, come_back_to
from bunco_host.web.screens.names_form import NamesForm
from bunco_host.web.screens.rules_form import RulesForm
from bunco_host.web.screens.which_date import after_dating
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("plan", Audience.HOST)


class PlanForm(RulesForm, NamesForm, DraftForm):
    name = StringField("Name of the night")
    date = StringField("Date")

    def read_plan(self) -> tuple[HouseRules, int, planning.Plan | None]:
        """The rules and head count so far, and the plan if it is to be saved."""
        rules, names, date = self.read_rules(), self.read_list(), today()
        with self.catching():
            date = iso_date(typed(self.date), "date")
        # A list that she has only just begun is no mistake yet.
        if self.saving or len(names) >= MIN_PLAYERS:
            with self.catching():
                plan = planning.read_plan(names, date, typed(self.name), rules)
                if self.ready:
                    changed = self.payers_changed(plan.players)
                    paid = [changed.get(name) or name for name in self.paid_names]
                    return rules, len(names), replace(plan, paid=paid)
        return rules, len(names), None


@routes.route("/nights/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """With `like`, it starts from an earlier night's people, rules, theme and group."""
    like = get_night(db(), like_id) if (like_id := asked_number("like")) else None
    key, made = come_back_to(lambda key: second_thoughts.night_made(db(), key))
    people, date = names_today(db(), like.id) if like else [], today().isoformat()
    if like and like.group_id:
        date = outlook(db(), like.group_id, today()).to_plan.date.isoformat()
    shown = made.draft if made else Draft("", people, date, _rules_to_repeat(like) if like else None)
    names = "\n".join(shown.people)
    form = PlanForm(
        shown.rules or HouseRules(), key=key, name=shown.own_name, date=shown.date, players=names, seen=names
    )
    rules, players, plan = form.read_plan()
    if plan:
        if like:
            plan = replace(plan, stationery=like.stationery.for_later_nights(), group_id=like.group_id)
        if night_id := form.save(partial(second_thoughts.save_night, db(), plan, secrets.randbits(32))):
            _mention_payers(form.payers_changed(plan.players))
            return after_dating(night_id)
    return _page("plan.html", form, rules, players, night=None, made=made)


def _rules_to_repeat(night: Night) -> HouseRules | None:
    """Those of a night that was added later only hold its record."""
    if not night.added_later:
        return night.rules
    return get_group(db(), night.group_id).rules if night.group_id else None


@routes.route("/nights/<int:night_id>/plan", methods=["GET", "POST"])
def edit(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    night, stored = book.night, Draft.of_night(book.night, book.roster)
    if not night.planning and request.method == "GET":
        return go_to(".house_rules")
    names = "\n".join(stored.people)
    form = PlanForm(night.rules, name=night.name, date=stored.date, players=names, seen=names)
    form.note_stored(stored.mark)
    rules, players, plan = form.read_plan()
    if plan:
        if plan.name == night.name == usual_name(night.date):
            plan = replace(plan, name=usual_name(plan.date))
        with form.catching():
            if night.planning:
                sent = Draft.of_plan(plan)
                form.ask_before_undoing(sent.mark, second_thoughts.differences(stored, sent))
            planning.edit_plan(db(), night_id, plan, move_booking=False)
            _mention_payments(book, scorebook(db(), night_id), plan.paid)
            _mention_payers(form.payers_changed(plan.players))
            return go_to("night.resume") if plan.date == night.date else after_dating(night_id, night.date)
    return _page("plan.html", form, rules, players, book.jar.lines, night=night)


@routes.route("/nights/<int:night_id>/rules", methods=["GET", "POST"])
def house_rules(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    form = RulesForm(book.night.rules, started=not book.night.planning)
    form.note_stored(book.night.rules)
    rules = form.read_rules()
    if form.saving and not form.problems:
        with form.catching():
            form.ask_before_undoing(rules)
            planning.change_rules(db(), night_id, rules.to_json())
            say("The house rules and prizes are saved.")
            for warning in set(doubts.part_of_the_night(scorebook(db(), night_id))).difference(
                doubts.part_of_the_night(book)
            ):
                say(warning, "attention")
            if book.night.playing:
                _mention_papers(night_id)
            return go_to("night.resume")
    lines = book.night.lines_under(rules or book.night.rules)
    return _page("house_rules.html", form, rules, book.jar.buy_ins, lines, night=book.night)


@routes.route("/groups/<int:group_id>/rules", methods=["GET", "POST"])
def group_rules(group_id: int) -> ResponseReturnValue:
    group = get_group(db(), group_id)
    form = RulesForm(group.rules)
    form.note_stored(group.rules)
    rules = form.read_rules()
    if form.saving and not form.problems:
        with form.catching():
            form.ask_before_undoing(rules)
            change_group(db(), group_id, rules=rules.to_json())
            say("These rules and prizes will be used for the nights that you plan from now on.")
            return go_to("groups.show", group_id=group_id)
    return _page("house_rules.html", form, rules, len(group.with_role("regular")), group=group)


def _mention_payers(changed: Mapping[str, str | None]) -> None:
    for old, new in changed.items():
        if new:
            words = "is still marked as paid. If that is someone else, change it under Guests."
            say(f"{old} is now {new}, and {words}", "attention")
    if gone := [old for old, new in changed.items() if not new]:
        say(
            f"Paid in your list, but taken off it: {listed(gone[:12])}. That money is not counted.",
            "attention",
        )


def _mention_payments(before: Scorebook, after: Scorebook, marked: Collection[str]) -> None:
    """Whether a new name is an old one respelled is a guess, and money hangs on it."""
    if not after.night.rules.buy_in:
        return
    was, now = before.roster.players, after.roster.players
    gone = [p.name for p in was.values() if p.paid and p.id not in now]
    heirs = [p.name for p in now.values() if p.paid and p.id not in was and p.name not in marked]
    _mention_payers(respellings(gone, heirs))
    if owed := [p.id for p in after.jar.refunds if p not in before.jar.refunds]:
        say(
            f"Paid, but no longer coming: {after.roster.names(owed)}. The buy-in is under Money, to return.",
            "attention",
        )


def _mention_papers(night_id: int) -> None:
    """She is on her way to the round, which has no lasting notice of them."""
    if (found := papers.outdated(db(), night_id, sign_addresses)).spoiled:
        say(f"{paper_trouble(found)} You can print new ones under More.")


def _page(
    template: str,
    form: RulesForm,
    rules: HouseRules,
    players: int,
    lines: Sequence[MoneyLine] = (),
    **about: object,
) -> ResponseReturnValue:
    pot = prize_pot(rules, players, lines)
    money, about["takings"] = prize_money(rules.prizes, pot), takings(rules, players, lines)
    return render_template(
        template, form=form, rules=rules, players=players, pot=pot, money=money, **about
    ), form.status
