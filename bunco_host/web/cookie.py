"""The browser's cookie. It is signed with its own site's secret, and owes nothing to the server's clock."""

import datetime as dt
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData, URLSafeTimedSerializer

from bunco_host.web.site import site_if_any

COOKIE_NAME = "bunco_host"
#: The longest that browsers allow.
LIFETIME = dt.timedelta(days=400)


class _Cookie(SecureCookieSessionInterface):
    """In Flask's format, but only the browser judges its age: Flask refuses one dated in the future."""

    def get_signing_serializer(self, app: Flask) -> URLSafeTimedSerializer | None:
        return _signer(secret) if (secret := app.secret_key) else None

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if not (secret := app.secret_key):
            return None
        if sent := request.cookies.get(self.get_cookie_name(app)):
            with suppress(BadData):
                return self.session_class(deepcopy(_contents(secret, sent)))
        return self.session_class()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.accessed:
            response.vary.add("Cookie")
        # Only on a change, since a slow poll would otherwise put back an older cookie.
        if session.modified and (signer := self.get_signing_serializer(app)):
            response.set_cookie(
                self.get_cookie_name(app),
                signer.dumps(dict(session)),
                max_age=LIFETIME,
                # Sites that share a host name then keep a cookie each.
                path=request.script_root or "/",
                httponly=True,
                secure=self.get_cookie_secure(app),
                samesite=self.get_cookie_samesite(app),
            )


def _signer(secret: str | bytes) -> URLSafeTimedSerializer:
    signing = {"key_derivation": _Cookie.key_derivation, "digest_method": _Cookie.digest_method}
    return URLSafeTimedSerializer(secret, _Cookie.salt, _Cookie.serializer, signer_kwargs=signing)


@lru_cache(maxsize=256)
def _contents(secret: str | bytes, sent: str) -> dict[str, Any]:
    """A device sends the same cookie all evening. One that fails its check is not remembered."""
    contents: dict[str, Any] = _signer(secret).loads(sent)
    return contents


class SiteSigningFlask(Flask):
    session_interface = _Cookie()

    @property
    def secret_key(self) -> str | None:  # type: ignore[override]
        """Flask signs the cookie with this, and Flask-WTF the forms' tokens."""
        found = site_if_any()
        return found.keys.secret if found else None
