"""Who really sat where in a round: tap a chair, then whoever had it."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from bunco_host.display.seating_chart import SeatingChart
from bunco_host.hosting import who_sat
from bunco_host.hosting.reading import round_view
from bunco_host.hosting.scorebook import Scorebook, book_and_round, scorebook
from bunco_host.rules.errors import NotFound
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.money import show_amount
from bunco_host.rules.names import counted, listed
from bunco_host.rules.room import Place, is_ghost, places, the_table
from bunco_host.rules.tally import Line, total
from bunco_host.web.access import night_routes
from bunco_host.web.forms import HostForm, asked_number, go_to, say, sent_number, typed
from bunco_host.web.site import db

routes = night_routes("who_sat")


class StrangerForm(HostForm):
    name = StringField("Someone who is not on the list")


@routes.get("/rounds/<int:number>/who-sat")
def show(night_id: int, number: int) -> ResponseReturnValue:
    view = round_view(db(), night_id, number)
    if view.night.planning:
        return go_to("night.resume")
    chart, first = SeatingChart.of(view), asked_number("table")
    return render_template("who_sat.html", night=view.night, view=view, chart=chart, first=first)


@routes.route("/rounds/<int:number>/who-sat/<int:table>/<int:seat>", methods=["GET", "POST"])
def chair(night_id: int, number: int, table: int, seat: int) -> ResponseReturnValue:
    place, form = Place(table, seat), StrangerForm()
    book, view = book_and_round(db(), night_id, number)
    if view.night.planning:
        return go_to("night.resume")
    chart = SeatingChart.of(view)
    asked = next((chair for chairs in chart.tables for chair in chairs if chair.place == place), None)
    if asked is None:
        raise NotFound(f"Round {number} has no such chair.")
    context = {"night": view.night, "view": view, "chair": asked}
    if form.is_submitted():
        who = (sent_number("who") or None) if "who" in request.form else typed(form.name)
        with form.catching():
            try:
                done = who_sat.correct(
                    db(), night_id, number, place, sent_number("revision"), who, request.form.get("rolled_by")
                )
            except who_sat.WhoRolled as question:
                sitter = view.roster.name(who) if isinstance(who, int) else who
                return render_template(
                    "who_rolled.html",
                    rolled=_rolled(question.line, view.night.rules),
                    sitter=sitter,
                    **context,
                )
            say(_what_changed(book, scorebook(db(), night_id), number, place, done))
            return go_to(".show", number=number, table=table)
    where = places(view.round.seating)
    return render_template("who_sat_chair.html", chart=chart, where=where, form=form, **context), form.status


def _rolled(line: Line, rules: HouseRules) -> str:
    own = total([line])
    return listed([count.of(own.tally(name)) for name, count in rules.countable.items() if own.tally(name)])


def _what_changed(old: Scorebook, new: Scorebook, number: int, place: Place, done: who_sat.Correction) -> str:
    seating = old.rounds[number - 1].seating
    was, sitter = seating[place.table - 1][place.seat - 1], done.sitter

    def at(chair: Place) -> str:
        return f"{the_table(chair.table, len(seating))}, seat {chair.seat}"

    said = [f"Saved: {'a ghost' if is_ghost(sitter) else new.roster.name(sitter)} sat at {at(place)}."]
    name = "The ghost" if is_ghost(was) else old.roster.name(was)
    if done.other_chair:
        said.append(f"{name} sat at {at(done.other_chair)}.")
    elif was != sitter and not is_ghost(was):
        said.append(f"{name} did not play round {number}.")
    if isinstance(sitter, int) and sitter not in old.roster.players and new.roster[sitter].replaces:
        said.append(f"{new.roster.name(sitter)} is on the list as her substitute for that round only.")
    if new.pot.total != old.pot.total:
        pot = show_amount(new.pot.total, new.night.rules.currency)
        said.append(f"With {counted(len(new.payers), 'buy-in')}, the pot is now {pot}.")
    if [award.winners for award in new.awards] != [award.winners for award in old.awards]:
        said.append("That changes the prizes.")
    return " ".join(said)
