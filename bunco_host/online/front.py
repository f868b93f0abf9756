"""The WSGI app online. It hands each request to its club, or else to the lobby."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response
from werkzeug.exceptions import HTTPException, ServiceUnavailable, TooManyRequests

from bunco_host.app import app_for
from bunco_host.online import limits, lobby, logs, members, your_link
from bunco_host.online.callers import caller
from bunco_host.online.clubs import ID, NoSuchClub
from bunco_host.online.quiet_polls import QuietPolls
from bunco_host.online.quota import Quota
from bunco_host.online.service import EXTENSION, Service
from bunco_host.rules.errors import Unavailable, online_words
from bunco_host.web.errors import CAUSE

CLUBS_PATH = re.compile(f"/c/({ID.pattern})(/.*|)", re.DOTALL)
#: These are typed on a remote, or passed around in messages.
_TYPED = re.compile(f"(/c/{ID.pattern}/(tv|host/[^/]+))/?", re.IGNORECASE | re.ASCII)
_SITE = "bunco_host.online.site"


class Front:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.app, self.lobby = app_for(lambda request: request.environ[_SITE]), lobby.make_app()
        for blueprint in (*your_link.BLUEPRINTS, *members.BLUEPRINTS):
            self.app.register_blueprint(blueprint)
        for app in (self.app, self.lobby):
            self._equip(app)
        self._polls = QuietPolls(self.app)
        self._public = urlsplit(service.settings.address)
        self._requests = Quota(limits.REQUESTS, limits.REQUEST_SECONDS, service.clock)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with online_words():
            return self._answer(environ, start_response)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._believe_nothing(environ)
        if typed := _TYPED.fullmatch(environ.get("PATH_INFO", "")):
            environ["PATH_INFO"] = typed[1].lower()
        club = CLUBS_PATH.fullmatch(environ.get("PATH_INFO", ""))
        # No answer reads the database once it has begun, so the club is needed for no longer than this.
        with ExitStack() as answering:
            try:
                self._count(environ["REMOTE_ADDR"], club[1] if club else "")
                if club:
                    environ[_SITE] = answering.enter_context(self.service.open_clubs.using(club[1]))
                    environ[_SITE].keys.follow_the_file()
            except (HTTPException, NoSuchClub, Unavailable, OSError) as error:
                environ[lobby.REFUSAL], environ[CAUSE] = _refusal(error), error
                environ[logs.CLUB] = club[1] if club and self.service.clubs.has(club[1]) else ""
            if club and _SITE in environ:
                environ["SCRIPT_NAME"], environ["PATH_INFO"] = f"/c/{club[1]}", club[2]
                return self._polls.answer(environ[_SITE], environ, start_response)
        return self.lobby(environ, start_response)

    def _equip(self, app: Flask) -> None:
        app.extensions[EXTENSION] = self.service
        app.config.update(
            SESSION_COOKIE_SECURE=self.service.settings.secure,
            # It would ask for a Referer, which we have told browsers not to send.
            WTF_CSRF_SSL_STRICT=False,
            REFERRER_POLICY="no-referrer",
        )
        app.after_request(_keep_out_of_searches)
        logs.note_failures(app, self.service.clock)

    def _believe_nothing(self, environ: WSGIEnvironment) -> None:
        """Every link is made from the operator's address, whatever the request says that it asked for."""
        proxies = self.service.settings.trusted_proxies
        who = caller(environ.get("REMOTE_ADDR", ""), environ.get("HTTP_X_FORWARDED_FOR", ""), proxies)
        environ.update({"wsgi.url_scheme": self._public.scheme, "HTTP_HOST": self._public.netloc})
        environ.update(REMOTE_ADDR=who, SCRIPT_NAME="")

    def _count(self, who: str, club_id: str) -> None:
        """By club and caller both, so that neither a stranger nor a neighbor can use up a party's turns."""
        if wait := self._requests.take((who, club_id if self.service.clubs.has(club_id) else "")):
            raise TooManyRequests(
                "Too many requests are coming from your network. Wait a few seconds, then try again.",
                retry_after=wait,
            )


def _refusal(error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, NoSuchClub):
        return lobby.NothingHere(error.message)
    # Its own words name a path.
    return ServiceUnavailable(
        "Your nights cannot be opened right now. If that goes on, tell whoever runs this site."
    )


def _keep_out_of_searches(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex, nofollow"
    return response
