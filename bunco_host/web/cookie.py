"""The browser's cookie. It is signed with its own site's secret, and owes nothing to the server's clock."""

import datetime as dt
from contextlib import suppress

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from bunco_host.web.site import site_if_any

COOKIE_NAME = "bunco_host"
#: The longest that browsers allow.
LIFETIME = dt.timedelta(days=400)


class _Cookie(SecureCookieSessionInterface):
    """In Flask's format, but only the browser judges its age: Flask refuses one dated in the future."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if (signer := self.get_signing_serializer(app)) is None:
            return None
        if sent := request.cookies.get(self.get_cookie_name(app)):
            with suppress(BadData):
                return self.session_class(signer.loads(sent))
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


class SiteSigningFlask(Flask):
    session_interface = _Cookie()

    @property
    def secret_key(self) -> str | None:  # type: ignore[override]
        """Flask signs the cookie with this, and Flask-WTF the forms' tokens."""
        found = site_if_any()
        return found.keys.secret if found else None
