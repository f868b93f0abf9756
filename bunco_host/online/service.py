"""What the whole server has, whichever club a request is for."""

import time
from collections.abc import Callable
from pathlib import Path

from flask import current_app, request

from bunco_host.online import limits
from bunco_host.online.clubs import Clubs
from bunco_host.online.open_clubs import OpenClubs
from bunco_host.online.pdfs import LINE_RULES
from bunco_host.online.settings import Settings
from bunco_host.online.sign_in import LinkSignIn
from bunco_host.online.starting import Starter
from bunco_host.printing.line import Line, PlaceInLine
from bunco_host.printing.press import PdfMaker
from bunco_host.printing.recent import Shelf
from bunco_host.store.folder import open_on_shared_server
from bunco_host.web.keys import Keys
from bunco_host.web.site import Site

EXTENSION = "bunco_host.online"


class Service:
    def __init__(
        self, data: Path, settings: Settings, press: PdfMaker, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.settings, self.press, self.clock = settings, press, clock
        self._line, self._shelf = Line(press, LINE_RULES), Shelf(limits.KEPT_PDF_BYTES)
        self.clubs = Clubs(data)
        self.clubs.prepare(settings.address)
        self.open_clubs = OpenClubs(self.clubs, self._open_site, clock)
        self.starter = Starter(self.clubs, settings, clock)

    def close(self) -> None:
        self.press.close()
        self.open_clubs.close_idle(0)

    def _open_site(self, folder: Path) -> Site:
        # New keys would end the host's link without a word, and nobody would have the new one.
        keys, root = Keys(folder, mend=False), f"{self.settings.address}/c/{folder.name}"
        db = open_on_shared_server(folder, limits.ALLOWANCE)
        press, pdfs = PlaceInLine(self._line, folder.name), self._shelf.for_a_site()
        return Site(db, keys, LinkSignIn(keys), press, lambda: [root], recent_pdfs=pdfs, online=True)


def service() -> Service:
    found: Service = current_app.extensions[EXTENSION]
    return found


def club_id() -> str:
    """Of the club that this request is for. In the lobby it is empty."""
    return request.script_root.removeprefix("/c/")
