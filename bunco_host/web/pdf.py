"""Answering with a printout, for the screens and the API alike."""

from contextlib import suppress

from flask import Response, request

from bunco_host.hosting.planning import note_printed
from bunco_host.hosting.room import note_signs
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing.documents import DOCUMENTS, Printout
from bunco_host.printing.press import job_for
from bunco_host.rules.checks import typed_number
from bunco_host.rules.errors import Unavailable
from bunco_host.rules.room import to_codes
from bunco_host.web.downloads import download
from bunco_host.web.links import room_address, table_link
from bunco_host.web.site import db, site


def printout(night_id: int) -> Printout:
    """On the night's own stationery, less whatever the address asks to have otherwise."""
    book, first = book_and_round(db(), night_id, 1)
    asked: dict[str, object] = {k: v for k, v in request.args.items() if k in ("paper", "theme", "title")}
    asked |= {k: typed_number(v) for k, v in request.args.items() if k in ("per_page", "spares")}
    address = room_address() if book.night.room.phones else ""
    link = (lambda table: address + table_link(book.night, table)) if address else None
    return Printout(book, first, book.night.stationery.changed(asked), link)


def pdf_response(night_id: int, name: str) -> Response:
    source = printout(night_id)
    pdf = site().recent_pdfs.find_or_make(job_for(source, name), site().press).pdf
    remember_printing(source, name)
    return download(pdf, "application/pdf", f"{source.night.name} {name}", "pdf", inline=True)


def remember_printing(source: Printout, name: str) -> None:
    night = source.night
    # A full disk is no reason to withhold the paper.
    with suppress(Unavailable):
        if DOCUMENTS[name].shows_seats and night.planning and night.seats_known:
            note_printed(db(), night.id, to_codes(source.first.round.seating))
        if name in ("table-signs", "kit"):
            note_signs(db(), night, room_address() if source.table_link else "", source.table_count)
