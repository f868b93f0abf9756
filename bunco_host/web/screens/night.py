"""The way back into a night, its More page, and the steps that ask first."""

from flask import flash, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import StringField

from bunco_host.hosting import moving, planning
from bunco_host.hosting.kitty import kitty
from bunco_host.hosting.reading import get_night, round_view
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.checks import iso_date, tidy
from bunco_host.rules.names import counted
from bunco_host.rules.wording import rolled_after
from bunco_host.values.night import own_name, usual_name
from bunco_host.web.access import night_routes
from bunco_host.web.forms import go_to, sent_number, typed
from bunco_host.web.screens.edit_form import EditForm
from bunco_host.web.screens.which_date import after_dating
from bunco_host.web.site import db

routes = night_routes("night")


class NameAndDateForm(EditForm):
    name = StringField("The night’s name")
    date = StringField("Date")


@routes.get("")
def resume(night_id: int) -> Response:
    view = round_view(db(), night_id)
    if view.night.planning:
        return go_to("seats.before")
    if view.night.finished:
        return go_to("prizes.show")
    if view.night.rules.on_paper:
        return go_to("totals.show" if view.night.added_later else "paper.show")
    return go_to("rounds.show" if view.started_at else "seats.find", number=view.round.number)


@routes.get("/more")
def more(night_id: int) -> str:
    view = round_view(db(), night_id)
    return render_template("more.html", night=view.night, view=view)


@routes.route("/name", methods=["GET", "POST"])
def rename(night_id: int) -> ResponseReturnValue:
    night = get_night(db(), night_id)
    stored = own_name(night.name, night.date), night.date.isoformat()
    form = NameAndDateForm(name=stored[0], date=stored[1])
    form.note_stored(stored)
    if form.saving:
        with form.catching():
            date = iso_date(typed(form.date), "date")
            form.ask_before_undoing((tidy(typed(form.name)), date.isoformat()))
            planning.rename_night(db(), night_id, typed(form.name), date, move_booking=False)
            return go_to(".more") if date == night.date else after_dating(night_id, night.date)
    return render_template(
        "night_name.html", night=night, form=form, usual=usual_name(night.date)
    ), form.status


@routes.get("/how-we-play")
def how_we_play(night_id: int) -> str:
    view = round_view(db(), night_id)
    return render_template("how_we_play.html", night=view.night, table_count=len(view.round.tables))


@routes.post("/start")
def start(night_id: int) -> Response:
    moving.start(db(), night_id)
    return go_to(".resume")


@routes.post("/extend")
def extend(night_id: int) -> Response:
    moving.extend(db(), night_id, sent_number("sets"))
    view = round_view(db(), night_id)
    sets = counted(view.night.rules.sets, "set")
    flash(f"The night now has {sets}. {moving.open_dispute(view.round)}".strip())
    return go_to(".resume")


@routes.get("/finish")
def ask_to_finish(night_id: int) -> ResponseReturnValue:
    view = round_view(db(), night_id)
    if view.night.rules.on_paper and not view.night.finished:
        return render_template("finish_on_paper.html", night=view.night, book=scorebook(db(), night_id))
    if not view.night.playing:
        return go_to(".resume")
    counting = view.round.number - (0 if view.round.complete else 1)
    uncounted = rolled_after(counting, view.round, view.roster, view.night.rules)
    return render_template("finish.html", night=view.night, view=view, counting=counting, uncounted=uncounted)


@routes.post("/finish")
def finish(night_id: int) -> Response:
    moving.finish(db(), night_id)
    return go_to(".resume")


@routes.post("/reopen")
def reopen(night_id: int) -> Response:
    moving.reopen(db(), night_id)
    return go_to(".resume")


@routes.get("/delete")
def ask_to_delete(night_id: int) -> str:
    night = (book := scorebook(db(), night_id)).night
    saved = kitty(db(), night.group_id) if night.group_id and night.finished else None
    from_kitty = saved.balance - saved.balance_without(night.key) if saved else 0
    return render_template("delete.html", night=night, book=book, from_kitty=from_kitty)


@routes.post("/delete")
def delete(night_id: int) -> Response:
    planning.delete_night(db(), night_id)
    flash("The night is deleted.")
    return go_to("home.show", night_id=None)
