"""The members' page, and the host's page about its link. No member could reach a laptop, so it has none."""

import datetime as dt

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from bunco_host.display import recap_words
from bunco_host.hosting import replies
from bunco_host.hosting.outlook import outlook
from bunco_host.hosting.recap import last_recap
from bunco_host.hosting.season import current_season
from bunco_host.rules.checks import iso_date
from bunco_host.rules.dates import day
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.values.group import Role
from bunco_host.web.access import Audience, Routes
from bunco_host.web.forms import UNEXPECTED, go_to, say, sent_number
from bunco_host.web.links import members_link
from bunco_host.web.screens.schedule import calendar_download
from bunco_host.web.site import db

routes = Routes("members", Audience.MEMBER, "/members/<int:group_id>/<token>")
host_routes = Routes("members_link", Audience.HOST, "/groups/<int:group_id>/members-link")
BLUEPRINTS = (routes, host_routes)

_ANSWERS = {"yes": True, "no": False, "none": None}
#: A member's browser has not told us her time zone, and a date must not vanish while it is still her today.
_LAST_ZONE = dt.timezone(dt.timedelta(hours=-12))


@routes.get("")
def show(group_id: int, token: str) -> str:
    today = _today()
    return render_template(
        "online/members.html",
        ahead=outlook(db(), group_id, today),
        recap=last_recap(db(), group_id, today),
        season=current_season(db(), group_id, today),
        recap_words=recap_words,
        link_token=token,
    )


@routes.route("/<int:member_id>", methods=["GET", "POST"])
def answer(group_id: int, token: str, member_id: int) -> ResponseReturnValue:
    ahead = outlook(db(), group_id, _today())
    try:
        member = ahead.group.member(member_id)
        if request.method == "POST":
            date, coming = _sent()
            replies.reply(db(), group_id, member_id, date, coming, ahead.today)
            said = {True: "is coming on", False: "can’t come on", None: "has not answered for"}[coming]
            say(f"Thank you! {member.name} {said} {day(date, ahead.today)}.")
        elif ahead.next and ahead.next.takes_replies and member.role is not Role.FORMER:
            return render_template("online/members_answer.html", ahead=ahead, member=member, link_token=token)
    except (Conflict, NotFound) as refusal:
        say(f"{refusal.message} No answer was saved.", "problem")
    return go_to(".show", group_id=group_id, token=token)


@routes.get("/schedule.ics")
def calendar(group_id: int, token: str) -> Response:
    return calendar_download(outlook(db(), group_id, _today()))


@host_routes.get("", endpoint="show")
def about_link(group_id: int) -> str:
    ahead = outlook(db(), group_id, _today())
    link = members_link(ahead.group)
    return render_template("online/members_link.html", group=ahead.group, ahead=ahead, link=link)


@host_routes.post("/renew")
def renew(group_id: int) -> ResponseReturnValue:
    replies.renew_members_link(db(), group_id, sent_number("links"))
    say("This is the new link. The old one no longer works, so send this one to the group.")
    return go_to(".show", group_id=group_id)


def _sent() -> tuple[dt.date, bool | None]:
    if (given := request.form.get("answer")) not in _ANSWERS:
        raise Invalid(UNEXPECTED)
    return iso_date(request.form.get("date")), _ANSWERS[given]


def _today() -> dt.date:
    return dt.datetime.now(_LAST_ZONE).date()
