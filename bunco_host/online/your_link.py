"""The host's link: opening it, sharing it, replacing it, and deleting all that it opens."""

import logging
from typing import NamedTuple

from flask import Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from bunco_host.hosting.groups import all_groups
from bunco_host.hosting.reading import all_nights
from bunco_host.online import been_here, either_side
from bunco_host.online.service import club_id, service
from bunco_host.online.sign_in import host_link, link_sign_in
from bunco_host.rules.errors import Unavailable
from bunco_host.rules.names import counted
from bunco_host.values.digests import digest
from bunco_host.web.access import Audience, Routes, from_script
from bunco_host.web.assets import asset
from bunco_host.web.forms import HostForm, go_to, new_key, own_page, say, typed
from bunco_host.web.site import db, site

way_in = Routes("way_in", Audience.ANYONE)
routes = Routes("link", Audience.HOST, "/link")
BLUEPRINTS = (way_in, routes, either_side.routes)

_OLD_LINK = (
    "The link that you opened is old or incomplete, and lets nobody in. This device was signed in already. "
    "The one to send is under Your link."
)

log = logging.getLogger(__name__)


class DeleteForm(HostForm):
    word = StringField("Then type DELETE")


@way_in.get("/host/<key>")
def open_link(key: str) -> ResponseReturnValue:
    """Nothing that is stored changes, since chat apps open a link to draw its preview."""
    sign_in = link_sign_in()
    works = sign_in.try_key(key)
    if sign_in.is_host():
        if not works:
            say(_OLD_LINK, "problem")
        return redirect(own_page(request.args.get("next", "")), 303)
    return render_template("online/signed_out.html", replaced=True), 403


@routes.app_template_global()
def your_link() -> str:
    return host_link(service().settings.address, club_id(), site().keys)


@routes.app_template_global()
def signed_in() -> bool:
    return link_sign_in().is_host()


@routes.app_template_global()
def just_begun() -> bool:
    return not all_groups(db()) and all(night.demo for night, _ in all_nights(db()))


@routes.after_app_request
def note_the_way_back(response: Response) -> Response:
    if request.endpoint in ("home.show", "plan.new") and signed_in():
        # An empty one must not take the place of her nights on the first page's button.
        been_here.remember(response, club_id(), first=response.status_code != 200 or not just_begun())
    elif response.status_code == 401 and not from_script() and not signed_in():
        been_here.forget(response, club_id())
    return response


@routes.get("")
def show() -> str:
    return render_template("online/your_link.html", link=your_link())


@routes.get("/manifest")
def manifest() -> Response:
    """An iPad gives an icon cookies of its own, so the icon opens the link. Only a host may read this."""
    home = url_for("home.show")
    response = jsonify(
        name="Bunco Host",
        id=home,
        scope=home,
        start_url=your_link(),
        # A PDF takes the page's place, and needs a Back button.
        display="minimal-ui",
        theme_color="#3d1b45",
        background_color="#fbf6ee",
        icons=[
            {"src": asset(name), "sizes": "512x512", "type": "image/png", "purpose": purpose}
            for name, purpose in (("icon.png", "any"), ("home-screen.png", "maskable"))
        ],
    )
    response.mimetype = "application/manifest+json"
    return response


@routes.route("/replace", methods=["GET", "POST"])
def replace() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("online/replace.html", key=new_key())
    link_sign_in().replace_link()
    say("This is your new link. Send it to yourself now, since the old one no longer works.")
    return go_to(".show")


@routes.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    form, holds = DeleteForm(), _holds()
    if form.is_submitted():
        if typed(form.word).strip().upper() != "DELETE":
            form.problems["word"] = "Nothing is deleted yet. If you are sure, type the word DELETE."
        elif request.form.get("seen") != digest(holds):
            form.problems["word"] = "Your nights have changed since you looked, so nothing is deleted yet."
        else:
            service().open_clubs.delete(club_id())
            log.info("Club %s was deleted by its host.", club_id())
            # The lobby now answers here, as it does to a second tap and to Back.
            return go_to(".delete")
    return render_template("online/delete.html", form=form, holds=holds, seen=digest(holds)), form.status


class _Holds(NamedTuple):
    in_words: str = "all that is here"
    #: The names of the nights that are under way.
    playing: tuple[str, ...] = ()


def _holds() -> _Holds:
    """She may delete even what is too damaged to count."""
    try:
        nights, groups = [night for night, _ in all_nights(db())], all_groups(db())
    except Unavailable:
        return _Holds()
    counts = [counted(len(each), kind) for each, kind in ((nights, "night"), (groups, "group")) if each]
    playing = tuple(night.name for night in nights if night.playing and not night.demo)
    return _Holds(" and ".join(counts), playing) if counts else _Holds()
