"""A blank kit, printed from the home screen. Its settings are all in the address, and nothing is stored."""

import re
from collections.abc import Callable

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectField, StringField

from bunco_host.display.themes import LABELS
from bunco_host.hosting.reading import all_nights
from bunco_host.printing.blank_kit import BlankKit
from bunco_host.rules.checks import typed_number, whole_number
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import MAX_SETS, SETTINGS, Entry, HouseRules
from bunco_host.rules.names import MAX_PLAYERS, MIN_PLAYERS
from bunco_host.rules.wording import MOVEMENTS
from bunco_host.values.stationery import Stationery
from bunco_host.web.access import Audience, Routes, from_script
from bunco_host.web.forms import HostForm, options, typed
from bunco_host.web.pdf import nightless_pdf
from bunco_host.web.print_answers import Ways, pages_answer
from bunco_host.web.screens.prints import PAPER_SIZES, PER_PAGE
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("blank_kit", Audience.HOST)

_RULES, _LOOK = HouseRules(entry=Entry.TOTALS, prizes=()), Stationery()
_DEFAULTS = {
    "players": "12",
    "sets": str(_RULES.sets),
    "movement": _RULES.movement.value,
    "theme": _LOOK.theme.value,
    "paper": _LOOK.paper.value,
    "per_page": str(_LOOK.per_page),
}


class BlankKitForm(HostForm):
    players = StringField("How many players?")
    sets = SelectField("Sets", choices=options({str(sets): str(sets) for sets in range(1, MAX_SETS + 1)}))
    movement = RadioField(
        SETTINGS["movement"].label, choices=options({way: name for way, (name, _) in MOVEMENTS.items()})
    )
    theme = RadioField("Theme", choices=options(LABELS))
    paper = SelectField("Paper", choices=options(PAPER_SIZES))
    per_page = SelectField("Score sheets", choices=options(PER_PAGE))

    def __init__(self, **defaults: str) -> None:
        self.asked = {name: request.args.get(name, value) for name, value in (_DEFAULTS | defaults).items()}
        super().__init__(formdata=None, data=self.asked)

    def kit(self) -> BlankKit:
        # Our own refusal writes a thousand with its comma.
        count = typed_number(re.sub(r"^(\s*[0-9]),(?=[0-9]{3})", r"\1", typed(self.players)))
        players = whole_number(count, "The number of players", MIN_PLAYERS, MAX_PLAYERS, "players")
        rules = _RULES.changed({"sets": typed_number(typed(self.sets)), "movement": typed(self.movement)})
        look = {"theme": typed(self.theme), "paper": typed(self.paper)}
        stationery = _LOOK.changed(look | {"per_page": typed_number(typed(self.per_page))})
        return BlankKit(players, rules, stationery, today())

    @property
    def ways(self) -> Ways:
        def address(endpoint: str, **more: str) -> str:
            return url_for(endpoint, **self.asked, **more)  # type: ignore[arg-type]

        return Ways(address(".pdf"), address(".pages"), address(".pages", no_pango="1"), address(".show"))


@routes.get("/blank-kit")
def show() -> ResponseReturnValue:
    latest = next((night.stationery for night, _ in all_nights(db())), _LOOK)
    look = _LOOK.after(latest)
    return _screen(BlankKitForm(paper=look.paper.value, theme=look.theme.value))


@routes.get("/blank-kit.pdf")
def pdf() -> ResponseReturnValue:
    return _with_kit(lambda kit, ways: nightless_pdf(kit, f"Blank Bunco kit for {kit.players}", ways))


@routes.get("/blank-kit.html")
def pages() -> ResponseReturnValue:
    return _with_kit(lambda kit, ways: pages_answer(kit, "kit", list(kit.pages()), ways.back))


def _with_kit(answer: Callable[[BlankKit, Ways], ResponseReturnValue]) -> ResponseReturnValue:
    """What cannot be printed leads back to the form, with the reason beside its field."""
    form = BlankKitForm()
    try:
        kit = form.kit()
    except Invalid:
        if from_script():
            raise
        return _screen(form)
    return answer(kit, form.ways)


def _screen(form: BlankKitForm) -> ResponseReturnValue:
    kit = None
    with form.catching():
        kit = form.kit()
    return render_template("blank_kit.html", form=form, kit=kit, date=today()), form.status
