"""A group's people: adding them, changing them, and merging or removing an entry."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectField, StringField

from bunco_host.hosting import groups, leaving
from bunco_host.hosting.groups import get_group
from bunco_host.hosting.outlook import outlook
from bunco_host.rules.errors import Invalid
from bunco_host.values.group import ROLE_NAMES
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import as_kept, go_to, options, say, sent_number, typed
from bunco_host.web.screens.edit_form import EditForm
from bunco_host.web.screens.names_form import NamesForm
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("people", Audience.HOST, "/groups/<int:group_id>/people")


class PeopleForm(NamesForm):
    role = SelectField("Add them as", choices=options({"regular": "Regulars", "sub": "Subs"}))


class MemberForm(EditForm):
    name = StringField("Name")
    role = SelectField("Plays as", choices=options(ROLE_NAMES))
    phone = StringField("Phone")
    email = StringField("Email")
    kept = SelectField("Is the same person as")


@routes.route("", methods=["GET", "POST"])
def show(group_id: int) -> ResponseReturnValue:
    group, form = get_group(db(), group_id), PeopleForm()
    names = form.read_list()
    if form.ready:
        with form.catching():
            groups.add_members(db(), group_id, names, form.role.data)
            return go_to(".show", group_id=group_id)
    return render_template("group_people.html", group=group, form=form, roles=ROLE_NAMES), form.status


@routes.route("/<int:member_id>", methods=["GET", "POST"])
def one(group_id: int, member_id: int) -> ResponseReturnValue:
    group = get_group(db(), group_id)
    if (person := next((member for member in group.members if member.id == member_id), None)) is None:
        if "merge" in request.form:
            say("That entry has already been merged.")
        elif request.method == "POST" and "remove" not in request.form:
            say("That entry has been merged or removed, so your change was not saved.", "problem")
        return go_to(".show", group_id=group_id)
    form = MemberForm(name=person.name, role=person.role, phone=person.phone, email=person.email)
    form.note_stored((person.name, person.role.value, person.phone, person.email))
    form.kept.choices = options({"0": "Choose…"} | {str(m.id): m.name for m in group.members if m != person})
    if form.saving:
        with form.catching():
            if "remove" in request.form:
                leaving.remove_member(db(), group_id, member_id)
                say(f"{person.name} is no longer in the group.")
            elif "merge" not in request.form:
                form.ask_before_undoing(as_kept(*(fields := (form.name, form.role, form.phone, form.email))))
                groups.edit_member(db(), group_id, member_id, *map(typed, fields))
            elif kept := sent_number("kept"):
                groups.merge_members(db(), group_id, member_id, kept)
                say(f"{person.name}’s nights now count as {group.member(kept).name}’s.")
            else:
                raise Invalid("Choose the entry to keep.", "kept")
            return go_to(".show", group_id=group_id)
    nights = leaving.nights_of(db(), group_id, member_id)
    return render_template(
        "group_member.html",
        group=group,
        person=person,
        form=form,
        nights=nights,
        ahead=outlook(db(), group_id, today()),
    ), form.status
