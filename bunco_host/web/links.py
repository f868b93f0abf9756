"""The links that open one table, the board, or a members' page. Each is signed, and stored nowhere."""

import hmac
import re

from flask import abort, g, request, url_for

from bunco_host.hosting.groups import Group, get_group
from bunco_host.hosting.night import Night, Room
from bunco_host.hosting.room import Pulse, pulse
from bunco_host.hosting.scoring import PHONES_OFF
from bunco_host.rules.errors import NotFound
from bunco_host.web.site import db, site

OWN_NAMES = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)

_ENDED = "This link no longer works. Ask the host for the new QR code."
_MEMBERS_ENDED = "This link no longer works. Ask your host for the new one."


def table_link(night: Night, table: int) -> str:
    return url_for("phone.show", night_id=night.id, table=table, token=_token(night.key, night.room, table))


def board_link(night: Night) -> str:
    return url_for("board.show", night_id=night.id, token=_token(night.key, night.room, None))


def check_link() -> None:
    given = request.view_args or {}
    table = given.get("table")
    try:
        g.pulse = found = pulse(db(), given["night_id"], table or 0)
    except NotFound:
        abort(403, _ENDED)
    if not hmac.compare_digest(given["token"].encode(), _token(found.key, found.room, table).encode()):
        abort(403, _ENDED)
    if table is not None and not found.room.phones:
        abort(403, PHONES_OFF)


def members_link(group: Group) -> str:
    """Whole, since it is for sending on. There is one only online."""
    return url_for("members.show", group_id=group.id, token=_members_token(group), _external=True)


def check_members_link() -> None:
    given = request.view_args or {}
    try:
        token = _members_token(get_group(db(), given["group_id"]))
    except NotFound:
        abort(403, _MEMBERS_ENDED)
    if not hmac.compare_digest(given["token"].encode(), token.encode()):
        abort(403, _MEMBERS_ENDED)


def link_pulse() -> Pulse:
    """What was read to check this request's link."""
    found: Pulse = g.pulse
    return found


def room_address() -> str:
    """Where other devices can reach us, or nothing if they cannot."""
    return next(iter(room_addresses()), "")


def room_addresses() -> list[str]:
    """An address that a device has just used is proven, so it comes before our own guesses.

    None has a path, since every link has the site's own.
    """
    if site().online:
        return [request.host_url.rstrip("/")]
    used = [] if OWN_NAMES.fullmatch(request.host) else [request.host_url.rstrip("/")]
    return [*used, *site().room_urls()]


def sign_addresses() -> list[str]:
    """What a table's whole link may begin with."""
    return [address + request.script_root for address in room_addresses()]


def _token(key: str, room: Room, table: int | None) -> str:
    return site().keys.sign(f"link:{key}:{room.links}:{table}")[:20]


def _members_token(group: Group) -> str:
    """With its id, so that a group that is deleted and then opened from a file has a new link."""
    return site().keys.sign(f"members:{group.id}:{group.key}:{group.links}")[:20]
