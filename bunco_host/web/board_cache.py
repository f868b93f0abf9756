"""Every guest may open the board, so it is drawn once for all."""

import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from bunco_host.hosting.room import Pulse

News = dict[str, Any]

#: The members that count down in seconds, and so grow stale while they are kept.
_CLOCKS = ("seconds", "moving_in")


class _Drawn(NamedTuple):
    night_key: str
    at: float
    news: News

    def serves(self, pulse: Pulse, patience: float, now: float) -> bool:
        fresh = self.news["mark"] == pulse.revision or now - self.at < patience
        return self.night_key == pulse.key and fresh


class BoardCache:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._drawn: _Drawn | None = None

    def news(self, pulse: Pulse, patience: float, draw: Callable[[], News]) -> News:
        """Drawn again when the night has changed, but at most once in `patience` seconds."""
        with self._lock:
            drawn, now = self._drawn, self._clock()
            if drawn is None or not drawn.serves(pulse, patience, now):
                drawn = self._drawn = _Drawn(pulse.key, now, draw())
        age, news = self._clock() - drawn.at, drawn.news
        return news | {name: max(news[name] - age, 0) for name in _CLOCKS if news.get(name)}
