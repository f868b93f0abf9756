"""A site is one data folder and all that goes with it. Each request is for one site."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from flask import Flask, Request, current_app, has_request_context, request
from flask.typing import ResponseReturnValue

from bunco_host.files import guest_lists
from bunco_host.printing.press import PdfMaker
from bunco_host.printing.recent import RecentPdfs
from bunco_host.rules.errors import HostError
from bunco_host.store.database import Database
from bunco_host.web.arrivals import Arrival, Arrivals
from bunco_host.web.board_cache import BoardCache
from bunco_host.web.keys import Keys
from bunco_host.web.power import Power
from bunco_host.web.tv_codes import TvCodes

#: The largest guest list, and the rest of its form.
MAX_REQUEST_BYTES = guest_lists.MAX_BYTES + 2**18

_CHOOSER, _CHOICE = "bunco_host", "bunco_host.site"


class SignIn(Protocol):
    """A way of telling a site's host from a stranger. Each method is about the current request."""

    def is_host(self) -> bool:
        """Whether this browser may use the host's screens."""

    def turn_away(self) -> ResponseReturnValue:
        """The answer for a browser that may not."""

    def check_bearer(self, token: str) -> None:
        """Abort unless a program with this token, which may be empty, may use the API."""


@dataclass
class Site:
    db: Database
    keys: Keys
    sign_in: SignIn
    #: Sites may share one.
    press: PdfMaker
    #: The addresses at which other devices can reach us, the likeliest first.
    room_urls: Callable[[], list[str]] = list
    arrivals: Arrivals = field(default_factory=Arrivals)
    power: Power = field(default_factory=Power)
    recent_pdfs: RecentPdfs = field(default_factory=RecentPdfs)
    board: BoardCache = field(default_factory=BoardCache)
    tvs: TvCodes = field(default_factory=TvCodes)
    #: On a server that strangers share, where the host has no computer, PIN or folder to be told of.
    online: bool = False

    @property
    def arrival(self) -> Arrival:
        return self.arrivals.furthest(self.room_urls())


#: Asked once for each request, before it is routed. A `HostError` from it is the answer to any route
#: that needs a site.
ChooseSite = Callable[[Request], Site]


@dataclass(frozen=True)
class OneSite:
    """The laptop's `ChooseSite`."""

    site: Site

    def __call__(self, _request: Request) -> Site:
        return self.site


def choose_with(app: Flask, choose_site: ChooseSite) -> None:
    app.extensions[_CHOOSER] = choose_site


def site_of(app: Flask) -> Site:
    """The site of an app that has only one."""
    chooser = app.extensions[_CHOOSER]
    if not isinstance(chooser, OneSite):
        raise RuntimeError("This app chooses a site for each request.")
    return chooser.site


def site() -> Site:
    if isinstance(choice := _choice(), HostError):
        raise choice
    return choice


def site_if_any() -> Site | None:
    """For what must work even on the page that says that there is no such site."""
    return None if isinstance(choice := _choice(), HostError) else choice


def db() -> Database:
    return site().db


def _choice() -> Site | HostError:
    if not has_request_context():
        return site_of(current_app)
    environ = request.environ
    if _CHOICE not in environ:
        try:
            environ[_CHOICE] = current_app.extensions[_CHOOSER](request)
        except HostError as refusal:
            environ[_CHOICE] = refusal
    choice: Site | HostError = environ[_CHOICE]
    return choice
