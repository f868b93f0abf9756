"""Counting how often each caller has done something."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass


@dataclass
class _Spell:
    ends: float
    used: int = 0


class Quota:
    """So many turns each, in a spell that begins with a caller's first."""

    def __init__(self, turns: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._turns, self._seconds, self._clock = turns, seconds, clock
        self._lock = threading.RLock()
        #: The first to end comes first.
        self._spells: OrderedDict[Hashable, _Spell] = OrderedDict()

    def wait(self, caller: Hashable) -> int:
        """The seconds until she has a turn, which are 0 if she has one now."""
        with self._lock:
            now = self._clock()
            while self._spells and next(iter(self._spells.values())).ends <= now:
                self._spells.popitem(last=False)
            spell = self._spells.get(caller) or _Spell(now + self._seconds)
            return 0 if spell.used < self._turns else math.ceil(spell.ends - now)

    def take(self, caller: Hashable) -> int:
        """As `wait`, and uses the turn if she has one."""
        with self._lock:
            if not (wait := self.wait(caller)):
                self._spells.setdefault(caller, _Spell(self._clock() + self._seconds)).used += 1
            return wait
