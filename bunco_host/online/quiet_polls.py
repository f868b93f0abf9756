"""Most requests are polls with no news. One that is repeated gets its last answer, without the app."""

import hashlib
from collections.abc import Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from bunco_host.online import limits
from bunco_host.web.news import UNTIL_A_CHANGE
from bunco_host.web.site import Site

#: All that a poll's answer depends on, in the request. The cookie is there because it is the host's proof.
_QUESTION = ("REQUEST_METHOD", "SCRIPT_NAME", "PATH_INFO", "QUERY_STRING", "HTTP_COOKIE")


class _Answer(NamedTuple):
    #: How the site stood before it was given.
    state: object
    status: str
    headers: list[tuple[str, str]]


class QuietPolls:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._answers: dict[bytes, _Answer] = {}

    def answer(self, site: Site, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].endswith("/changes") or (stamp := site.db.stamp()) is None:
            return self._app(environ, start_response)
        state = stamp, site.keys.host_pass
        question = hashlib.sha256(ascii([environ.get(name) for name in _QUESTION]).encode()).digest()
        if (last := self._answers.get(question)) and last.state == state:
            start_response(last.status, list(last.headers))
            return []

        def remember(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            if environ.get(UNTIL_A_CHANGE) and not any(name == "Set-Cookie" for name, _ in headers):
                # Forgetting costs each device only one poll that goes the long way.
                if len(self._answers) >= limits.QUIET_POLLS:
                    self._answers.clear()
                self._answers[question] = _Answer(state, status, list(headers))
            return start_response(status, headers, *failure)

        return self._app(environ, remember)
