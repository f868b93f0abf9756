"""Who may do what. Every blueprint states its audience, and a route outside them all is refused."""

import hmac
import re
from enum import Enum, auto
from ipaddress import ip_address

from flask import Blueprint, Flask, abort, current_app, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from bunco_host.web.links import OWN_NAMES, check_link
from bunco_host.web.site import site

_FORWARDING = re.compile(r"forwarded|x-forwarded-.*|x-real-ip|via|.*-(client|connecting)-ip", re.IGNORECASE)


class Audience(Enum):
    ANYONE = auto()
    HOST = auto()
    #: A program with the PIN as its bearer token. Cookies count for nothing, so it needs no CSRF token.
    API = auto()
    #: Whoever has one table's link, or the board's. The link is the secret, so these need no cookie either.
    TABLE = auto()
    BOARD = auto()


class Routes(Blueprint):
    def __init__(
        self, name: str, audience: Audience, prefix: str | None = None, max_bytes: int | None = None
    ) -> None:
        super().__init__(name, __name__, url_prefix=prefix)
        self.audience, self.max_bytes = audience, max_bytes


def night_routes(name: str) -> Routes:
    """The host's screens for one night."""
    return Routes(name, Audience.HOST, "/nights/<int:night_id>")


def install(app: Flask) -> None:
    CSRFProtect(app)
    app.before_request(_guard)


def is_host() -> bool:
    return _on_this_computer() or hmac.compare_digest(session.get("host", ""), site().keys.host_pass)


def check_pin(typed: str) -> bool:
    return site().throttle.attempt(request.remote_addr or "", site().keys.is_pin(typed))


def sign_in() -> None:
    session["host"] = site().keys.host_pass
    session.permanent = True


def from_script() -> bool:
    """Our own JavaScript says so, and gets JSON where a browser would get a page."""
    return request.headers.get("X-Requested-With") == "bunco-host"


def _guard() -> ResponseReturnValue | None:
    if request.routing_exception:
        return None
    routes = current_app.blueprints.get(request.blueprint or "")
    if not isinstance(routes, Routes):
        abort(403)
    audience = routes.audience
    if routes.max_bytes:
        request.max_content_length = routes.max_bytes
    if audience is Audience.API:
        _check_bearer()
        return None
    if audience in (Audience.TABLE, Audience.BOARD):
        check_link()
        return None
    if audience is Audience.HOST:
        if not is_host():
            return _ask_for_pin()
        # The CSRF token lives in the cookie, which must outlast a restart of the browser too.
        if not session.permanent:
            session.permanent = True
    current_app.extensions["csrf"].protect()
    return None


def _check_bearer() -> None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token or not check_pin(token):
        abort(401, "Send the host PIN as “Authorization: Bearer PIN”.")


def _ask_for_pin() -> ResponseReturnValue:
    if from_script():
        abort(401, "This device is signed out. Reload the page and type the PIN.")
    back = request.path if request.method == "GET" and request.path != "/" else None
    return redirect(url_for("join.ask", next=back), 303)


def _on_this_computer() -> bool:
    """The Host header matters too: another site's name can be made to point at loopback."""
    try:
        local = ip_address(request.remote_addr or "").is_loopback
    except ValueError:
        return False
    return (
        local
        and not site().require_pin
        and bool(OWN_NAMES.fullmatch(request.headers.get("Host", "")))
        and not any(_FORWARDING.fullmatch(name) for name, _ in request.headers)
    )
