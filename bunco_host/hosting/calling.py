"""Calling the rounds of a night on paper. It is for the room's screens: no total is worked out from it.

Each function takes the `step` that the host saw, and does nothing if the night is no longer there.
"""

from bunco_host.hosting.night import OpenNight, changing
from bunco_host.store.database import Database
from bunco_host.values.call import Call, call_of


def call_next(db: Database, night_id: int, step: int) -> None:
    """Ring in the next round, or call the break that comes before it."""
    with changing(db, night_id) as night:
        if (call := _seen(night, step)) and call.onward:
            _go_to(night, call.onward, ring=call.onward.rolling)


def call_back(db: Database, night_id: int, step: int) -> None:
    """The clock stops, since how long that round had left is no longer known."""
    with changing(db, night_id) as night:
        if (call := _seen(night, step)) and call.back:
            _go_to(night, call.back, ring=False)


def call_again(db: Database, night_id: int, step: int) -> None:
    """Restart a timed round's clock."""
    with changing(db, night_id) as night:
        if (call := _seen(night, step)) and call.rolling:
            _go_to(night, call, ring=True)


def _seen(night: OpenNight, step: int) -> Call | None:
    call = call_of(night.facts, night.started_at() is not None)
    return call if call and call.step == step else None


def _go_to(night: OpenNight, call: Call, ring: bool) -> None:
    night.set_room(called=call.step // 2, on_break=not call.rolling, bells=night.room.bells + ring)
    if ring and 0 < (night.facts.bookkeeping.rounds or 0) < call.number:
        # She had said that they stopped before this round.
        night.keep_books(rounds=None)
    if ring:
        night.start_clock()
    elif call.rules.round_seconds:
        night.stop_clock()
