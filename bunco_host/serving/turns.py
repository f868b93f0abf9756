"""A lane's threads, which take the clubs in turn, so that none waits behind another's queue."""

import logging
import threading
from collections import Counter, deque
from collections.abc import Callable

from bunco_host.serving.terms import Lane

Work = Callable[[], None]

log = logging.getLogger(__name__)


class Turns:
    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._changed = threading.Condition(threading.Lock())
        #: The club whose turn is next comes first.
        self._waiting: dict[str, deque[Work]] = {}
        self._running: Counter[str] = Counter()
        self._closed = False
        for _ in range(lane.threads):
            threading.Thread(target=self._serve, name=f"{lane.name}-lane", daemon=True).start()

    def join(self, club: str, work: Work) -> bool:
        """False if that club has too much waiting already."""
        lane = self._lane
        with self._changed:
            ahead = len(self._waiting.get(club, ())) + self._running[club]
            if lane.queue is not None and ahead >= lane.share + lane.queue:
                return False
            self._waiting.setdefault(club, deque()).append(work)
            if ahead < lane.share:
                self._changed.notify()
        return True

    def close(self) -> None:
        """What has not begun never will."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _serve(self) -> None:
        club = None
        while turn := self._next(after=club):
            club, work = turn
            try:
                work()
            except BaseException:
                log.exception("A request could not be answered")
            # An idle thread must not keep its last request in memory.
            del turn, work

    def _next(self, after: str | None) -> tuple[str, Work] | None:
        with self._changed:
            if after is not None:
                self._running -= Counter([after])
                self._send_to_the_back(after)
            while not self._closed:
                for club in self._waiting:
                    if self._running[club] < self._lane.share:
                        return self._take(club)
                self._changed.wait()
        return None

    def _take(self, club: str) -> tuple[str, Work]:
        work = self._waiting[club].popleft()
        self._running[club] += 1
        self._send_to_the_back(club)
        return club, work

    def _send_to_the_back(self, club: str) -> None:
        if queue := self._waiting.pop(club, None):
            self._waiting[club] = queue
