"""The guests screen: arrivals, departures, substitutes, names and who has paid."""

import re
from dataclasses import replace
from hashlib import sha256

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import StringField

from bunco_host.hosting import guests, money
from bunco_host.hosting.forecast import SOMEONE, Reseating, what_if
from bunco_host.hosting.membership import Renaming
from bunco_host.hosting.reading import get_night, get_roster
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.checks import one_of, tidy
from bunco_host.rules.errors import NotFound
from bunco_host.rules.names import MAX_NAME
from bunco_host.rules.room import places
from bunco_host.rules.roster import Player
from bunco_host.web.access import night_routes
from bunco_host.web.forms import UNEXPECTED, HostForm, go_to, new_key, say, sent_key, signed_number, typed
from bunco_host.web.screens import guest_words
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = night_routes("guests")


class NameForm(HostForm):
    name = StringField("Name")


@routes.route("/guests", methods=["GET", "POST"])
def show(night_id: int) -> ResponseReturnValue:
    form = NameForm()
    if form.is_submitted():
        with form.catching():
            return _report(guests.arrive(db(), night_id, typed(form.name), _is_now(night_id), _key()))
    marked = re.findall("[0-9]{1,18}", request.args.get("marked", ""))
    return _page("guests.html", night_id, form=form, marked=marked), form.status


@routes.route("/guests/<int:player_id>", methods=["GET", "POST"])
def one(night_id: int, player_id: int) -> ResponseReturnValue:
    player, action = get_roster(db(), night_id)[player_id], request.form.get("do")
    rename = NameForm(
        prefix="rename", formdata=request.form if action == "rename" else None, name=player.name
    )
    substitute = NameForm(formdata=request.form if action == "substitute" else None)
    if action == "rename":
        with rename.catching():
            return _rename(night_id, player, typed(rename.name))
    elif action == "substitute":
        with substitute.catching():
            return _report(
                guests.substitute(
                    db(), night_id, player_id, typed(substitute.name), _is_now(night_id), _key()
                )
            )
    elif request.method == "POST":
        abort(400, UNEXPECTED)
    page = _page("guest.html", night_id, player=player, rename=rename, substitute=substitute)
    return page, max(rename.status, substitute.status)


@routes.post("/guests/<int:player_id>/leave")
def leave(night_id: int, player_id: int) -> Response:
    return _report(guests.leave(db(), night_id, player_id, _is_now(night_id), _key()))


@routes.post("/guests/<int:player_id>/return")
def come_back(night_id: int, player_id: int) -> Response:
    return _report(guests.come_back(db(), night_id, player_id, _is_now(night_id), _key()))


@routes.post("/guests/<int:player_id>/cancel")
def cancel(night_id: int, player_id: int) -> Response:
    # By a second tap, only the page still knows her name.
    name = request.form.get("name", "")[:MAX_NAME] or "That name"
    try:
        change = guests.cancel_arrival(db(), night_id, player_id, _key())
        if player_id not in get_roster(db(), night_id).players:
            return _report(change, name)
        say(f"{name} has paid, and so is listed as not coming until that is returned.", "attention")
        return _report(replace(change, leaving=None)) if change.before != change.after else go_to(".show")
    except NotFound:
        # She was taken off from another page, which is what was wanted.
        return go_to(".show")


@routes.post("/guests/<int:player_id>/paid")
def mark_paid(night_id: int, player_id: int) -> Response:
    """Her own buy-in, even if she has since come to play on another's."""
    money.mark_paid(
        db(), night_id, [get_roster(db(), night_id)[player_id].id], request.form.get("paid") == "yes"
    )
    return go_to(".show", _anchor=f"guest-{player_id}")


@routes.post("/guests/paid")
def mark_all_paid(night_id: int) -> Response:
    """Just those whom her page showed as owing, so that Undo can name the same."""
    players, paid = request.form.get("players", "").split(), request.form.get("paid") == "yes"
    money.mark_paid(db(), night_id, list(map(signed_number, players)), paid)
    return go_to(".show", marked=" ".join(players) if paid else None)


@routes.route("/ghosts/<int:number>", methods=["GET", "POST"])
def name_ghost(night_id: int, number: int) -> ResponseReturnValue:
    form = NameForm(name=get_roster(db(), night_id).ghost_names.get(number, ""))
    if form.is_submitted():
        with form.catching():
            guests.name_ghost(db(), night_id, number, typed(form.name))
            return go_to(".show")
    return _page("ghost.html", night_id, form=form), form.status


def _rename(night_id: int, player: Player, name: str) -> ResponseReturnValue:
    answer = request.form.get("renaming")
    if not answer and (member := guests.member_in_question(db(), night_id, player.id, name)):
        night = get_night(db(), night_id)
        return render_template(
            "guest_renamed.html", night=night, player=player, member=member, name=tidy(name)
        )
    renaming = one_of(Renaming, answer, "The answer") if answer else Renaming.THIS_NIGHT
    guests.edit_player(db(), night_id, player.id, name=name, renaming=renaming)
    return go_to(".show", _anchor=f"guest-{player.id}")


def _is_now(night_id: int) -> bool:
    """“This round” and “next” are as her page had them, and the room may have moved since."""
    current = get_night(db(), night_id).round_number
    seen = request.form.get("round", current, type=int)
    return seen + (request.form.get("when") == "next_round") <= current


def _key() -> str:
    """The same for both halves of a double tap, but not for anything else asked from the same page."""
    asked = (sent_key(), request.path, request.form.get("name"), request.form.get("when"))
    return sha256(ascii(asked).encode()).hexdigest()[:32]


def _page(template: str, night_id: int, **context: object) -> str:
    book = scorebook(db(), night_id)
    night, current = book.night, book.rounds[-1]

    def forecast(joining: Player | None = None, leaving: Player | None = None) -> str:
        """Only a counted round has a choice between now and the next."""
        if night.rules.on_paper or not night.playing:
            return ""
        return guest_words.forecast(what_if(db(), night_id, joining, leaving))

    context |= {"forecast": forecast, "someone": SOMEONE, "key": new_key()}
    context["may_have_begun"] = night.planning and night.rules.on_paper and night.date <= today()
    where = places(current.seating)
    return render_template(template, night=night, book=book, current=current, where=where, **context)


def _report(change: Reseating, struck_off: str = "") -> Response:
    night = get_night(db(), (request.view_args or {})["night_id"])
    on_paper = night.rules.on_paper and night.playing
    say((guest_words.report_on_paper if on_paper else guest_words.report)(change, struck_off))
    return go_to(".show")
