"""Adding a group's earlier nights: one from its score sheets, or many from her own spreadsheet."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug import Response
from wtforms import BooleanField, HiddenField, StringField, TextAreaField

from bunco_host.files.past_nights import MAX_BYTES, Book, open_book
from bunco_host.files.recognizing import about_our_book
from bunco_host.hosting import earlier_nights
from bunco_host.hosting.earlier_nights import DateTaken
from bunco_host.hosting.groups import Group, get_group
from bunco_host.rules.checks import iso_date
from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import counted, guest_name, name_key
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import HostForm, go_to, new_key, say, sent_key, sent_numbers, typed
from bunco_host.web.screens.earlier_preview import Preview
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("earlier", Audience.HOST, "/groups/<int:group_id>/earlier")


class NightForm(HostForm):
    key = HiddenField(default=new_key)
    date = StringField("When was it?")
    players = TextAreaField("Anyone else?")
    as_recorded = BooleanField("I do not know how many rounds we played, so do not fill in the losses")


class SpreadsheetForm(HostForm):
    key = HiddenField(default=new_key)
    file = FileField("Your spreadsheet")


@routes.route("", methods=["GET", "POST"])
def night(group_id: int) -> ResponseReturnValue:
    group, form, taken = get_group(db(), group_id), NightForm(), None
    played = sent_numbers("played") if form.is_submitted() else [m.id for m in group.with_role("regular")]
    if form.saving:
        with form.catching():
            if not typed(form.date).strip():
                raise Invalid("Give the date on which you played.", "date")
            date, names = iso_date(typed(form.date), "date"), _who_played(group, played, typed(form.players))
            second = request.form.get("second") == date.isoformat()
            try:
                night_id = earlier_nights.begin_earlier_night(
                    db(), group_id, date, names, sent_key(), today(), form.as_recorded.data, second
                )
                return go_to("totals.show", night_id=night_id)
            except DateTaken as error:
                taken = error.night
    page = render_template("earlier_night.html", group=group, form=form, played=played, taken=taken)
    return page, 409 if taken else form.status


@routes.route("/spreadsheet", methods=["GET", "POST"])
def spreadsheet(group_id: int) -> ResponseReturnValue:
    group, form = get_group(db(), group_id), SpreadsheetForm()
    if form.saving:
        with form.catching(), db().long_job(request.content_length or 0):
            return _look_or_add(Preview(group, _sent_book(form), request.form), form)
    batches = earlier_nights.batches(db(), group_id)
    return render_template("earlier_spreadsheet.html", group=group, form=form, batches=batches), form.status


@routes.post("/take-out")
def take_out(group_id: int) -> Response:
    gone = earlier_nights.remove_batch(db(), group_id, request.form.get("batch", ""), today())
    say(f"Took out {counted(gone, 'night')}." if gone else "Those nights are no longer here.")
    return go_to(".spreadsheet", group_id=group_id)


def _who_played(group: Group, checked: list[int], others: str) -> list[str]:
    names = [member.name for member in group.members if member.id in checked]
    known = set(map(name_key, names))
    typed_in = (guest_name(line, "players") for line in others.splitlines() if line.strip())
    if len(names := names + [name for name in typed_in if name_key(name) not in known]) < 2:
        raise Invalid("Choose at least two people.")
    return names


def _sent_book(form: SpreadsheetForm) -> Book:
    if "book" in request.form:
        return Book.unpacked(request.form["book"])
    if not hasattr(form.file.data, "read"):
        raise Invalid("Choose a file first.", "file")
    book = open_book(form.file.data.read(MAX_BYTES + 1))
    if what_it_is := about_our_book(book):
        raise Invalid(what_it_is)
    return book


def _look_or_add(preview: Preview, form: SpreadsheetForm) -> ResponseReturnValue:
    group_id = preview.group.id
    if "add" in request.form:
        with form.catching():
            nights, second, replacing = preview.chosen()
            # One page, with one key, can send one file after another.
            key = sent_key() + preview.mark
            batch = earlier_nights.add_batch(db(), group_id, nights, key, second, replacing, today())
            if not batch.nights:
                say("Those nights are already here, so nothing was added.")
            return go_to(".spreadsheet", group_id=group_id, added=batch.key)
    return render_template(
        "earlier_preview.html", group=preview.group, form=form, preview=preview
    ), form.status
