"""The time, as a round's timer needs it."""

import datetime as dt
import time
from collections.abc import Callable

#: A step this large is a wrong date being put right, and is followed.
_NEW_DATE = dt.timedelta(hours=6)


def utc_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC).replace(tzinfo=None)


def _ticks() -> float:
    """Seconds that go on through sleep, which `time.monotonic`'s do only on Windows."""
    for name in ("CLOCK_BOOTTIME", "CLOCK_MONOTONIC"):
        if hasattr(time, name):
            return time.clock_gettime(getattr(time, name))
    return time.monotonic()


class SteadyClock:
    """Starts from the computer's clock, and does not jump when that is set."""

    def __init__(
        self, wall: Callable[[], dt.datetime] = utc_now, ticks: Callable[[], float] = _ticks
    ) -> None:
        self._wall, self._ticks = wall, ticks
        self._zero = wall() - dt.timedelta(seconds=ticks())

    def __call__(self) -> dt.datetime:
        wall, elapsed = self._wall(), dt.timedelta(seconds=self._ticks())
        if abs(self._zero + elapsed - wall) > _NEW_DATE:
            self._zero = wall - elapsed
        return self._zero + elapsed
