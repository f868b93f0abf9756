"""What a polling screen is told when something has changed."""

import hashlib
from typing import Any

from flask import request

from bunco_host.hosting.night import Night
from bunco_host.hosting.reading import RoundView
from bunco_host.hosting.room import PhoneView
from bunco_host.rules.roster import Roster
from bunco_host.values.call import call_of
from bunco_host.values.countdown import Countdown

#: Set in the environ of a request whose answer would be the same until the database or the keys change.
UNTIL_A_CHANGE = "bunco_host.until_a_change"


def nothing_new() -> tuple[str, int]:
    """Only for a page that has all that is stored, since online this answer is repeated unasked."""
    request.environ[UNTIL_A_CHANGE] = True
    return "", 204


def since() -> int:
    """The `mark` that the page has. With none, everything is news."""
    return request.args.get("since", -1, type=int)


def news(view: RoundView) -> dict[str, Any]:
    night = view.night
    return _news(night, view.started_at is not None, view.room_clock, view.countdown) | {
        "night": night.key,
        "mark": night.revision,
        "setup": _digest(night.rules, night.room.running_itself, len(view.round.tables), _names(view.roster)),
        "seats": _digest(view.round.seating, night.draw, night.room.to_seat),
    }


def phone_news(view: PhoneView, mark: int) -> dict[str, Any]:
    night, table = view.night, view.table
    return _news(night, view.started, view.seconds_left, view.countdown) | {
        "mark": mark,
        "setup": _digest(
            night.rules, night.room.running_itself, view.table_count, table and _names(table.roster)
        ),
        "seats": _digest(table and table.table.seats, view.going, night.seats_known),
    }


def _news(night: Night, started: bool, seconds: float | None, countdown: Countdown | None) -> dict[str, Any]:
    """A new `stage` means that the room has moved on. A page names the other members that it depends on."""
    call = call_of(night, started)
    doing = f"paper-{call.step}" if call else "rolling" if started else "seating"
    return {
        "stage": f"{night.status}-{night.round_number}-{doing}",
        "round": None if night.finished else night.round_number,
        "bells": night.room.bells,
        "seconds": seconds,
        "moveIn": countdown and countdown.seconds,
    }


def _names(roster: Roster) -> object:
    return [player.name for player in roster.players.values()], roster.ghost_names


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
