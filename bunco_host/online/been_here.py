"""Which clubs a browser has been signed in to, so that the first page can lead back to them.

The cookie holds only ids, which are no secret. Each club's own cookie still decides who gets in.
"""

from flask import Response, request

from bunco_host.online.service import service
from bunco_host.web.cookie import LIFETIME

_COOKIE = "bunco_been_here"
_MOST = 5


def clubs() -> list[str]:
    """Those that are still there, the latest first."""
    return list(filter(service().clubs.has, _sent().split(".")[:_MOST]))


def remember(response: Response, club_id: str, first: bool = True) -> None:
    others = _but(club_id)[: _MOST - 1]
    _keep(response, [club_id, *others] if first else [*others, club_id])


def forget(response: Response, club_id: str) -> None:
    if club_id in _sent():
        _keep(response, _but(club_id))


def _sent() -> str:
    return request.cookies.get(_COOKIE, "")


def _but(club_id: str) -> list[str]:
    return [other for other in clubs() if other != club_id]


def _keep(response: Response, ids: list[str]) -> None:
    age, secure = LIFETIME if ids else 0, service().settings.secure
    response.set_cookie(_COOKIE, ".".join(ids), age, secure=secure, httponly=True, samesite="Lax")
