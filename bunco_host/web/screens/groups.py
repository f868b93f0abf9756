"""A group's own screens: starting one, who is coming, and its details."""

import datetime as dt
import secrets
from dataclasses import replace
from functools import partial

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import SelectField, StringField

from bunco_host.display import themes
from bunco_host.hosting import groups, leaving, planning, replies, second_thoughts
from bunco_host.hosting.groups import Group, get_group
from bunco_host.hosting.outlook import outlook
from bunco_host.hosting.reading import all_nights, get_night
from bunco_host.rules.checks import iso_date
from bunco_host.rules.dates import day
from bunco_host.rules.errors import Invalid
from bunco_host.values.night import Night
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import as_kept, go_to, new_key, options, say, sent_number, sent_numbers, typed
from bunco_host.web.screens.draft_form import DraftForm, come_back_to, start_afresh
from bunco_host.web.screens.edit_form import EditForm
from bunco_host.web.screens.names_form import NamesForm
from bunco_host.web.screens.which_date import after_dating
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("groups", Audience.HOST)
routes.add_app_template_global(new_key)

GROUP = "/groups/<int:group_id>"


class NewGroupForm(NamesForm, DraftForm):
    name = StringField("The group’s name")


class NextNightForm(DraftForm):
    date = StringField("Date")


class DetailsForm(EditForm):
    name = StringField("The group’s name")
    next_host = SelectField("Who hosts next")
    theme = SelectField("Theme for printouts", choices=options(themes.LABELS))
    title = StringField("Title on every sheet")


@routes.route("/groups/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    key, made = come_back_to(lambda key: second_thoughts.group_made(db(), key))
    name, regulars = (made.draft.name, "\n".join(made.draft.people)) if made else ("", "")
    form = NewGroupForm(key=key, name=name, players=regulars, seen=regulars)
    names = form.read_list()
    if form.ready and (
        group_id := form.save(partial(second_thoughts.save_group, db(), typed(form.name), names))
    ):
        return go_to(".show", group_id=group_id)
    return render_template("group_new.html", form=form, made=made), form.status


@routes.route("/nights/<int:night_id>/group", methods=["GET", "POST"])
def from_night(night_id: int) -> ResponseReturnValue:
    night, form = get_night(db(), night_id), NewGroupForm()
    group_id = night.group_id
    if form.saving:
        with form.catching():
            if "group" in request.form:
                group_id = groups.add_night(db(), night_id, sent_number("group"))
            else:
                group_id = groups.group_from_night(db(), night_id, typed(form.name))
    if group_id:
        start_afresh()
        return go_to(".show", group_id=group_id, night_id=None)
    return render_template(
        "group_from_night.html", night=night, form=form, groups=groups.all_groups(db())
    ), form.status


@routes.route("/nights/<int:night_id>/group/leave", methods=["GET", "POST"])
def take_out(night_id: int) -> ResponseReturnValue:
    night = get_night(db(), night_id)
    if night.group_id is None:
        return go_to("night.more")
    group = get_group(db(), night.group_id)
    if request.method == "POST":
        leaving.take_night_out(db(), night_id, sent_numbers("along"))
        say(f"This night is no longer part of {group.name}.")
        return go_to("night.more")
    people, ahead = leaving.only_in(db(), night_id), outlook(db(), group.id, today())
    return render_template("group_take_out.html", night=night, group=group, people=people, ahead=ahead)


@routes.route(GROUP, methods=["GET", "POST"])
def show(group_id: int) -> ResponseReturnValue:
    """It leads to the night that is planned, if there is one. With `after` or `date`, she wants another."""
    ahead = outlook(db(), group_id, today())
    asked = ahead.dated(request.args.get("date", ""))
    group, evening = ahead.group, asked or ahead.to_plan
    key, made = come_back_to(lambda key: second_thoughts.night_made(db(), key))
    coming = [member.id for member in ahead.expected(evening.date)]
    if made:
        evening = ahead.on(dt.date.fromisoformat(made.draft.date)) or evening
        coming = [member.id for member in group.members if member.name in made.draft.people]
    form = NextNightForm(key=key, date=evening.date.isoformat())
    if form.is_submitted():
        coming = sent_numbers("coming")
        evening = ahead.dated(request.form.get("shown_for", "")) or evening
    if form.saving:
        with form.catching():
            plan = _plan(group, coming, iso_date(typed(form.date), "date"))
            save = partial(second_thoughts.save_group_night, db(), plan, secrets.randbits(32))
            if night_id := form.save(save):
                if plan.date != evening.date and ahead.answers(evening.date):
                    say(f"The list follows the answers for {day(evening.date, ahead.today)}.", "attention")
                return after_dating(night_id)
    planned = ahead.next and ahead.next.night
    return render_template(
        "group.html",
        group=group,
        ahead=ahead,
        planned=planned,
        planning=not planned or made or asked or form.is_submitted() or "after" in request.args,
        evening=evening,
        form=form,
        coming=coming,
        made=made,
        nights=[item for item in all_nights(db()) if item[0].group_id == group_id],
    ), form.status


@routes.app_template_global()
def late_replies(night: Night) -> replies.LateReplies:
    return replies.late_replies(db(), night.id) if night.group_id else replies.LateReplies([], [])


@routes.route(f"{GROUP}/details", methods=["GET", "POST"])
def details(group_id: int) -> ResponseReturnValue:
    group = get_group(db(), group_id)
    host, look = str(group.next_host.id if group.next_host else 0), group.stationery
    form = DetailsForm(name=group.name, next_host=host, theme=look.theme, title=look.own_title)
    form.note_stored((group.name, host, look.theme.value, look.own_title))
    form.next_host.choices = options({"0": "Not decided"} | {str(m.id): m.name for m in group.members})
    if form.saving:
        with form.catching():
            form.ask_before_undoing(as_kept(form.name, form.next_host, form.theme, form.title))
            stationery = {"theme": form.theme.data, "title": typed(form.title)}
            groups.change_group(db(), group_id, typed(form.name), None, stationery, sent_number("next_host"))
            return go_to(".show", group_id=group_id)
    ahead = outlook(db(), group_id, today())
    return render_template("group_details.html", group=group, form=form, ahead=ahead), form.status


@routes.post(f"{GROUP}/delete")
def delete(group_id: int) -> Response:
    groups.delete_group(db(), group_id)
    say("The group is deleted. Its nights are still here.")
    return go_to("home.show")


def _plan(group: Group, coming: list[int], date: dt.date) -> planning.Plan:
    names = [member.name for member in group.members if member.id in coming]
    if len(names) < 2:
        raise Invalid("Choose at least two people.")
    return replace(
        planning.read_plan(names, date, rules=group.rules), stationery=group.stationery, group_id=group.id
    )
