"""The pages that the lobby and each club both have, so that a home screen's icon stays in its club."""

import re

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from bunco_host.online import limits
from bunco_host.online.clubs import ID
from bunco_host.web.access import Audience, Routes

routes = Routes("either_side", Audience.ANYONE)

_LINK = re.compile(f"/c/{ID.pattern}/host/[0-9a-f]+")


@routes.get("/privacy")
def privacy() -> str:
    return render_template("online/privacy.html", unused_days=limits.EMPTY_DAYS)


@routes.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    """She may paste the whole message, in which a mail program has broken the line."""
    if link := _LINK.search("".join(request.form.get("link", "").lower().split())):
        return redirect(link[0], 303)
    problem = "That is not a host’s link. Yours has “/host/” in it." if request.method == "POST" else ""
    page = render_template(
        "online/turned_away.html",
        title="Open your link",
        sentence="Look for it in the message that you sent yourself, or ask another host for it.",
        can_paste=True,
        problem=problem,
        way_on=("Go back", f"{request.script_root}/"),
    )
    return page, 422 if problem else 200
