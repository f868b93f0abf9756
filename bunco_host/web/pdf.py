"""Answering with a printout, for the screens and the API alike."""

import re
from contextlib import suppress
from dataclasses import replace

from flask import Response, request
from flask.typing import ResponseReturnValue

from bunco_host.hosting.groups import group_name_of
from bunco_host.hosting.paper_facts import PAPERS, Scene
from bunco_host.hosting.papers import note_papers
from bunco_host.hosting.reading import get_night
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing.documents import Printout
from bunco_host.printing.press import job_for
from bunco_host.printing.recent import Making
from bunco_host.printing.typesetter import Typesetter
from bunco_host.rules.checks import typed_number
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.values.papers import Extras
from bunco_host.web.downloads import download
from bunco_host.web.links import room_address, sign_addresses, table_link
from bunco_host.web.print_answers import Ways, pdf_answer
from bunco_host.web.site import db, site

_WORDS, _NUMBERS = ("paper", "theme", "title"), ("per_page", "spares")
IN_THE_ADDRESS = (*_WORDS, *_NUMBERS, "only", "players", "had_tables")
#: Most PDFs are ready by then, and so need no second request to learn it.
_MOMENT_SECONDS = 0.5


def printout(night_id: int) -> Printout:
    """On the night's own stationery, less whatever the address asks to have otherwise."""
    book, first = book_and_round(db(), night_id, 1)
    asked: dict[str, object] = {k: v for k, v in request.args.items() if k in _WORDS}
    asked |= {k: typed_number(v) for k, v in request.args.items() if k in _NUMBERS}
    address = room_address() if book.night.room.phones else ""
    link = (lambda table: address + table_link(book.night, table)) if address else None
    stationery = book.night.stationery.changed(asked)
    return Printout(book, first, stationery, link, _only(), _extras(), group_name_of(db(), book.night))


def follow_pdf(night_id: int, name: str, key: str) -> Making:
    """The one with that key, unless there is none, or the night has changed while it was being made."""
    making = site().recent_pdfs.find(key)
    if making and (
        making.failed or not making.finished or making.revision == get_night(db(), night_id).revision
    ):
        return making
    with site().recent_pdfs.turn():
        making = _start(source := printout(night_id), name)
        making.revision = source.night.revision
        making.wait(_MOMENT_SECONDS)
    return making


def pdf_response(night_id: int, name: str) -> Response:
    with site().recent_pdfs.turn():
        source = printout(night_id)
        pdf = _start(source, name).result().pdf
    remember_printing(source, name)
    return download(pdf, "application/pdf", f"{source.night.name} {name}", "pdf", inline=True)


def nightless_pdf(source: Typesetter, about: str, ways: Ways) -> ResponseReturnValue:
    """For a source with one document, and no night to keep a record of its printing."""

    def whole() -> Response:
        with site().recent_pdfs.turn():
            pdf = _start(source, "").result().pdf
        return download(pdf, "application/pdf", about, "pdf", inline=True)

    def follow(key: str) -> Making:
        if making := site().recent_pdfs.find(key):
            return making
        with site().recent_pdfs.turn():
            (making := _start(source, "")).wait(_MOMENT_SECONDS)
        return making

    return pdf_answer(ways, whole, follow)


def remember_printing(source: Printout, name: str) -> None:
    night = replace(source.night, stationery=source.stationery)
    address = next(iter(sign_addresses()), "") if source.table_link else ""
    book, first = source.book, source.first.round.seating
    scene = Scene(night, book.roster, first, source.table_count, book, address, source.group_name)
    # A full disk is no reason to withhold the paper.
    with suppress(Unavailable):
        note_papers(db(), source.papers(name), scene, source.extras)


def _start(source: Typesetter, name: str) -> Making:
    return site().recent_pdfs.find_or_start(job_for(source, name), site().press)


def _only() -> list[str]:
    asked = set(filter(None, request.args.get("only", "").split(",")))
    if asked.difference(PAPERS):
        raise Invalid(f"For “only”, choose from: {', '.join(PAPERS)}.", "only")
    return [paper for paper in PAPERS if paper in asked]


def _extras() -> Extras:
    return Extras(tuple(dict.fromkeys(_numbers("players"))), min(_numbers("had_tables"), default=0))


def _numbers(name: str) -> list[int]:
    words = [word for word in request.args.get(name, "").split(",") if word]
    if not all(re.fullmatch("[1-9][0-9]{0,17}", word) for word in words):
        raise Invalid(f"For “{name}”, use whole numbers from 1 up.", name)
    return [int(word) for word in words]
