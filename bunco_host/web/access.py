"""Who may do what. Every blueprint states its audience, and a route outside them all is refused."""

from enum import Enum, auto

from flask import Blueprint, Flask, abort, current_app, request
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from bunco_host.web.links import check_link, check_members_link
from bunco_host.web.site import site


class Audience(Enum):
    ANYONE = auto()
    HOST = auto()
    #: A program with a bearer token. Cookies count for nothing, so it needs no CSRF token.
    API = auto()
    #: Whoever has one table's link, or the board's. The link is the secret, so these need no cookie either.
    TABLE = auto()
    BOARD = auto()
    #: Whoever has a group's members' link, which is a secret in the same way.
    MEMBER = auto()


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
        allowance = site().db.allowance
        request.max_content_length = allowance.upload_bytes if allowance else routes.max_bytes
    if audience is Audience.API:
        site().sign_in.check_bearer(_bearer_token())
        return None
    if audience in (Audience.TABLE, Audience.BOARD):
        check_link()
        return None
    if audience is Audience.MEMBER:
        check_members_link()
        return None
    if audience is Audience.HOST and not site().sign_in.is_host():
        return site().sign_in.turn_away()
    current_app.extensions["csrf"].protect()
    return None


def _bearer_token() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""
