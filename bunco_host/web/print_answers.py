"""How a screen answers for a printout: its PDF, how far that has got, or its pages for the browser."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flask import Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from bunco_host.printing.press import Busy, NoPdfMaker
from bunco_host.printing.recent import Making
from bunco_host.printing.stamps import drawn_once
from bunco_host.printing.typesetter import Page, Typesetter
from bunco_host.rules.errors import Unavailable
from bunco_host.web.access import from_script
from bunco_host.web.assets import POLICY, asset
from bunco_host.web.site import site

_NO_PDFS = (
    "Bunco Host cannot make a PDF on this computer, so here are the same pages, ready to print. "
    "If you would like PDFs, install Google Chrome or Microsoft Edge on the computer that runs Bunco Host."
)
_NO_PDFS_ONLINE = "Bunco Host cannot make a PDF right now, so here are the same pages, ready to print."


class Ways(NamedTuple):
    """The addresses of one printout."""

    pdf: str
    pages: str
    #: The pages again, saying why they are no PDF.
    instead: str
    back: str


def pdf_answer(
    ways: Ways, whole: Callable[[], Response], follow: Callable[[str], Making]
) -> ResponseReturnValue:
    if from_script():
        return _how_far(ways, follow)
    try:
        return whole()
    except NoPdfMaker:
        return redirect(ways.instead, 303)
    except Unavailable as error:
        waiting = isinstance(error, Busy)
        return render_template("print_trouble.html", sentence=error.message, waiting=waiting, ways=ways), 503


def _how_far(ways: Ways, follow: Callable[[str], Making]) -> dict[str, object]:
    """Our script asks until it is told where to go. Asking with the `making` that it was given is cheap."""
    try:
        making = follow(request.args.get("making", ""))
        if making.finished:
            making.result()
            return {"url": ways.pdf}
    except NoPdfMaker:
        return {"url": ways.instead}
    except Unavailable as error:
        return {"failed": error.message}
    done, total = making.progress
    return {"making": making.key, "done": done, "total": total}


def pages_answer(
    source: Typesetter, name: str, pages: Sequence[Page], back: str, preview: bool = False
) -> Response:
    note = (_NO_PDFS_ONLINE if site().online else _NO_PDFS) if "no_pango" in request.args else ""
    once = drawn_once()
    pages = [
        page._replace(blank=Markup(once(page.blank)), writing=Markup(once(page.writing))) for page in pages
    ]
    response = make_response(
        source.html(name, pages, asset, browser=True, preview=preview, note=note, back=back)
    )
    # Printed pages place things by the millimeter, in style attributes. Scripts stay as restricted as ever.
    response.headers["Content-Security-Policy"] = f"{POLICY}; style-src 'self' 'unsafe-inline'"
    return response
