"""A group's season: which dates it covers, its page and its spreadsheets."""

import calendar
import datetime as dt

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from bunco_host.files.spreadsheets import season_sheets
from bunco_host.hosting.groups import change_group, get_group
from bunco_host.hosting.season import Span, current_season, season_over
from bunco_host.rules.checks import iso_date
from bunco_host.rules.errors import Invalid
from bunco_host.web.access import Audience, Routes
from bunco_host.web.downloads import spreadsheet
from bunco_host.web.forms import go_to, say, sent_number
from bunco_host.web.screens.season_chart import chart
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("season", Audience.HOST, "/groups/<int:group_id>")


@routes.get("/season")
def show(group_id: int) -> ResponseReturnValue:
    problem = ""
    try:
        span = _asked_span(group_id)
    except Invalid as error:
        span, problem = None, error.message
    found = season_over(db(), group_id, span, today()) if span else current_season(db(), group_id, today())
    page = render_template(
        "season.html",
        group=found.group,
        season=found,
        chart=chart(found),
        now=Span.season_of(today(), found.group.season_starts),
        asked=span is not None,
        problem=problem,
        dates_of=_dates_of,
        months=list(calendar.month_name),
    )
    return page, 422 if problem else 200


@routes.post("/season")
def set_first_month(group_id: int) -> ResponseReturnValue:
    change_group(db(), group_id, season_starts=sent_number("season_starts"))
    say(f"Your seasons now begin in {calendar.month_name[get_group(db(), group_id).season_starts]}.")
    return go_to(".show", group_id=group_id)


@routes.get("/season.<any(csv, xlsx):kind>")
def results(group_id: int, kind: str) -> Response:
    found = season_over(db(), group_id, _asked_span(group_id) or Span())
    return spreadsheet(season_sheets(found), f"{found.group.name} {found.title.replace('–', '-')}", kind)


@routes.app_template_global()
def excel_wants_semicolons() -> bool:
    """It may, wherever the browser's language is not English. Nobody else need see the choice."""
    return not (request.accept_languages.best or "en").lower().startswith(("en", "*"))


def _asked_span(group_id: int) -> Span | None:
    """A date that is left blank sets no limit."""
    if (year := request.args.get("year", type=int)) is not None:
        return Span.twelve_months(year)
    if "of" in request.args:
        return Span.season_of(iso_date(request.args["of"]), get_group(db(), group_id).season_starts)
    if not {"from", "to"} & request.args.keys():
        return None
    first, last = (request.args.get(name, "").strip() for name in ("from", "to"))
    return Span(iso_date(first) if first else dt.date.min, iso_date(last) if last else dt.date.max)


def _dates_of(span: Span) -> dict[str, str]:
    """As `_asked_span` reads them."""
    ends = {"from": span.first, "to": span.last}
    return {
        name: "" if date in (dt.date.min, dt.date.max) else date.isoformat() for name, date in ends.items()
    }
