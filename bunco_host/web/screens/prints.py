"""The print page, the PDFs, and the same pages for the browser to print."""

from itertools import islice

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectField, StringField

from bunco_host.display.masthead import masthead_of
from bunco_host.display.paper_news import dead_codes, paper_news, paper_trouble, reprint_label
from bunco_host.display.themes import LABELS
from bunco_host.hosting import papers
from bunco_host.hosting.groups import group_name_of
from bunco_host.hosting.night import Night
from bunco_host.hosting.planning import change_stationery
from bunco_host.hosting.scorebook import scorebook
from bunco_host.printing.documents import DOCUMENTS
from bunco_host.rules.checks import typed_number
from bunco_host.rules.roster import Roster
from bunco_host.values.stationery import Stationery
from bunco_host.web.access import night_routes
from bunco_host.web.forms import HostForm, go_to, options, own_page, typed
from bunco_host.web.links import sign_addresses
from bunco_host.web.pdf import (
    IN_THE_ADDRESS,
    follow_pdf,
    pdf_response,
    printout,
    remember_printing,
)
from bunco_host.web.print_answers import Ways, pages_answer, pdf_answer
from bunco_host.web.site import db, site

routes = night_routes("prints")
for helper in (dead_codes, paper_news, paper_trouble, reprint_label):
    routes.add_app_template_global(helper)

#: Where she is when a PDF is soon likely to be wanted.
_BEFORE_PRINTING = {"plan.new", "plan.edit", "seats.before", "prints.show", "prizes.show", "blank_kit.show"}
PAPER_SIZES = {"letter": "Letter", "a4": "A4"}
PER_PAGE = {"4": "Four to a page", "2": "Two: large print"}


class StationeryForm(HostForm):
    theme = RadioField("Theme", choices=options(LABELS))
    title = StringField("Title on every sheet")
    paper = SelectField("Paper", choices=options(PAPER_SIZES))
    per_page = SelectField("Score sheets", choices=options(PER_PAGE))
    spares = StringField("Spare sheets")

    def settings(self) -> dict[str, object]:
        numbers = {field.name: typed_number(typed(field) or "0") for field in (self.per_page, self.spares)}
        return {**numbers, **{field.name: typed(field) for field in (self.theme, self.title, self.paper)}}


@routes.route("/print", methods=["GET", "POST"])
def show(night_id: int) -> ResponseReturnValue:
    book = scorebook(db(), night_id)
    night, look = book.night, book.night.stationery
    form = StationeryForm(data={k: str(v) for k, v in look.to_json().items()} | {"title": look.own_title})
    if form.is_submitted():
        with form.catching():
            change_stationery(db(), night_id, form.settings())
            return go_to(".show")
    untitled = masthead_of(night, Stationery(), group_name_of(db(), night)).headline
    page = render_template(
        "print.html", night=night, book=book, form=form, documents=DOCUMENTS, untitled=untitled
    )
    return page, form.status


@routes.get("/print/<name>.pdf")
def pdf(night_id: int, name: str) -> ResponseReturnValue:
    back = url_for(".show", night_id=night_id)
    ways = Ways(_address(".pdf"), _address(".pages"), _address(".pages", no_pango="1"), back)
    return pdf_answer(ways, lambda: pdf_response(night_id, name), lambda key: follow_pdf(night_id, name, key))


def _address(endpoint: str, **more: str) -> str:
    """Of this document, with the settings that were asked for."""
    asked = {name: value for name, value in request.args.items() if name in IN_THE_ADDRESS}
    return url_for(endpoint, **(request.view_args or {}), **asked, **more)  # type: ignore[arg-type]


@routes.post("/print/keep")
def make_do(night_id: int) -> ResponseReturnValue:
    papers.accept(db(), night_id, sign_addresses, request.form.get("seen", ""))
    back = request.form.get("back")
    return redirect(own_page(back), 303) if back else go_to("night.resume")


@routes.get("/print/<name>.html")
def pages(night_id: int, name: str) -> Response:
    source, preview = printout(night_id), "preview" in request.args
    shown = list(islice(source.pages(name), 1 if preview else None))
    if not preview:
        remember_printing(source, name)
    return pages_answer(source, name, shown, url_for(".show", night_id=night_id), preview)


@routes.after_app_request
def warm_the_press(response: Response) -> Response:
    # Any other answer is a way elsewhere, or is to someone who is not the host.
    if request.endpoint in _BEFORE_PRINTING and response.status_code == 200 and not response.location:
        site().press.warm()
    return response


@routes.app_template_global()
def outdated_papers(night: Night, even_accepted: bool) -> papers.Outdated:
    return papers.outdated(db(), night.id, sign_addresses, even_accepted)


@routes.app_template_global()
def unprintable(night: Night, roster: Roster) -> list[str]:
    prizes = [text for prize in night.rules.prizes for text in (prize.title, prize.gift)]
    names = [*(player.name for player in roster.a_to_z), *roster.ghost_names.values()]
    rules, labels = night.rules, [line.label for line in night.bookkeeping.lines]
    own = [*rules.counts, rules.mini_name, rules.kept_for, *dict.fromkeys(rules.own_rules.split()), *labels]
    titles = [night.name, night.stationery.title, group_name_of(db(), night)]
    return site().press.unprintable([*names, *filter(None, titles), *prizes, *filter(None, own)])
