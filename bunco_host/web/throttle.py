"""Slow down anyone who is guessing the PIN."""

import math
import threading
import time
from collections.abc import Callable

from werkzeug.exceptions import TooManyRequests

from bunco_host.rules.names import counted

MAX_WRONG = 10
LOCKOUT_SECONDS = 300


class Throttle:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        #: By address: how many wrong PINs, and when they will be forgotten.
        self._wrong: dict[str, tuple[int, float]] = {}

    def attempt(self, address: str, right: bool) -> bool:
        """Give `right` back, unless this address has been wrong too often."""
        with self._lock:
            now = self._clock()
            self._wrong = {known: entry for known, entry in self._wrong.items() if entry[1] > now}
            count, until = self._wrong.get(address, (0, now))
            if count >= MAX_WRONG:
                wait = counted(math.ceil((until - now) / 60), "minute")
                raise TooManyRequests(
                    f"Too many wrong PINs. Wait {wait}, then try again.", retry_after=math.ceil(until - now)
                )
            if not right:
                self._wrong[address] = (count + 1, now + LOCKOUT_SECONDS)
            return right
