"""Every guest may open the board, so it is drawn once for all."""

import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from bunco_host.hosting.room import Pulse

News = dict[str, Any]


class _Drawn(NamedTuple):
    night_key: str
    at: float
    news: News

    def serves(self, pulse: Pulse, patience: float) -> bool:
        fresh = self.news["mark"] == pulse.revision or time.monotonic() - self.at < patience
        return self.night_key == pulse.key and fresh


class BoardCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._drawn: _Drawn | None = None

    def news(self, pulse: Pulse, patience: float, draw: Callable[[], News]) -> News:
        """Drawn again when the night has changed, but at most once in `patience` seconds."""
        with self._lock:
            drawn = self._drawn
            if drawn is None or not drawn.serves(pulse, patience):
                drawn = self._drawn = _Drawn(pulse.key, time.monotonic(), draw())
        seconds = drawn.news["seconds"]
        return drawn.news | {"seconds": seconds and max(seconds - (time.monotonic() - drawn.at), 0)}
