"""What a polling screen is told when something has changed."""

import hashlib
from typing import Any

from bunco_host.hosting.night import Night
from bunco_host.hosting.reading import RoundView
from bunco_host.rules.roster import Roster


def news(view: RoundView) -> dict[str, Any]:
    return news_of(view.night, view.night.revision, view.seconds_left, len(view.round.tables), view.roster)


def news_of(
    night: Night, mark: int, seconds_left: float | None, table_count: int, roster: Roster | None
) -> dict[str, Any]:
    """`mark` comes back with the next poll. A new `stage` means the room has moved on; a new `setup`,
    that the page needs drawing again."""
    names = roster and ([player.name for player in roster.players.values()], roster.ghost_names)
    return {
        "mark": mark,
        "stage": f"{night.status}-{night.round_number}",
        "setup": hashlib.sha256(repr((night.rules, table_count, names)).encode()).hexdigest()[:12],
        "bells": night.room.bells,
        "seconds": seconds_left,
    }
