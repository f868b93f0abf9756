"""The answer to a request for which there is no room. It needs no thread, template or database."""

import json
from collections.abc import Mapping

BUSY = "Bunco Host has too much to do for this link right now, so nothing was changed. Try again in a moment."
NO_ROOM = "Too many files are on their way right now, so this one was not taken. Try again in a minute."

_RETRY_SECONDS = 5
_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8">{refresh}'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Busy · Bunco Host</title>'
    '<main><h1>One moment</h1><p role="alert">{sentence}</p></main></html>'
)


class Refusal:
    """In the shape of waitress's own errors. Its status is the one that our scripts wait out and retry."""

    def __init__(self, sentence: str, method: str, path: str, headers: Mapping[str, str]) -> None:
        if "/api/" in path or headers.get("X_REQUESTED_WITH") == "bunco-host":
            self._kind, self._body = "application/json", json.dumps({"error": sentence})
        else:
            refresh = f'<meta http-equiv="refresh" content="{_RETRY_SECONDS}">' if method == "GET" else ""
            self._kind = "text/html; charset=utf-8"
            self._body = _PAGE.format(refresh=refresh, sentence=sentence)

    def to_response(self, _server_name: str) -> tuple[str, list[tuple[str, str]], bytes]:
        headers = {
            "Content-Type": self._kind,
            "Retry-After": str(_RETRY_SECONDS),
            "Cache-Control": "no-store",
            "Content-Security-Policy": "default-src 'none'",
            "Referrer-Policy": "no-referrer",
            "X-Robots-Tag": "noindex",
        }
        return "503 Service Unavailable", list(headers.items()), self._body.encode()
