"""A lane's threads, which take the clubs in turn, so that none waits behind another's queue."""

import logging
import threading
import time
from collections import Counter, deque
from collections.abc import Callable

from bunco_host.serving.terms import Lane

Work = Callable[[], None]

#: However busy the lane ahead is, a request gives way to it for no longer than this.
GIVING_WAY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Turns:
    def __init__(self, lane: Lane, ahead: "Turns | None" = None) -> None:
        """`ahead` serves the lane that this one gives way to."""
        self._lane, self._ahead = lane, ahead
        #: Called whenever a thread finds nothing to begin, so that a lane behind can go on.
        self._on_a_lull: list[Callable[[], None]] = []
        #: The club whose turn is next comes first. Each request has the time at which it stops giving way.
        self._waiting: dict[str, deque[tuple[float, Work]]] = {}
        self._running: Counter[str] = Counter()
        #: By thread, when its request's head start ends.
        self._head_starts: dict[int, float] = {}
        #: One idle thread is waiting out a head start, so no other need be woken for that.
        self._timing = False
        self._closed = False
        self._lock: threading.Lock = ahead.lead(self._call_a_thread) if ahead else threading.Lock()
        self._changed = threading.Condition(self._lock)
        for _ in range(lane.threads):
            threading.Thread(target=self._serve, name=f"{lane.name}-lane", daemon=True).start()

    def join(self, club: str, work: Work) -> bool:
        """False if that club has too much waiting already."""
        lane = self._lane
        with self._changed:
            before = len(self._waiting.get(club, ())) + self._running[club]
            if lane.queue is not None and before >= lane.share + lane.queue:
                return False
            self._waiting.setdefault(club, deque()).append((time.monotonic() + GIVING_WAY_SECONDS, work))
            self._call_a_thread()
        return True

    def close(self) -> None:
        """What has not begun never will."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def lead(self, on_a_lull: Callable[[], None]) -> threading.Lock:
        """For a lane that gives way to this one, and so must share its lock."""
        with self._lock:
            self._on_a_lull.append(on_a_lull)
        return self._lock

    @property
    def clear_at(self) -> float:
        """When the last head start ends. Ask while holding the lock."""
        return max(self._head_starts.values(), default=0)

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
                del self._head_starts[threading.get_ident()]
                self._send_to_the_back(after)
            while not self._closed:
                club, seconds = self._whose_turn()
                if club is not None and not seconds:
                    return self._take(club)
                for call in self._on_a_lull:
                    call()
                if club is None or self._timing:
                    self._changed.wait()
                else:
                    self._timing = True
                    self._changed.wait(seconds)
                    self._timing = False
        return None

    def _whose_turn(self) -> tuple[str | None, float]:
        """And in how many seconds, unless a request finishes sooner."""
        now, way_is_clear = time.monotonic(), self._ahead.clear_at if self._ahead else 0
        chosen, soonest = None, now
        for club, queue in self._waiting.items():
            if self._running[club] < self._lane.share:
                # One that has given way long enough goes before any that has not.
                may_go = min(way_is_clear, queue[0][0])
                if chosen is None or may_go < soonest:
                    chosen, soonest = club, may_go
                if soonest <= now:
                    break
        return chosen, max(self.clear_at, soonest, now) - now

    def _take(self, club: str) -> tuple[str, Work]:
        _, work = self._waiting[club].popleft()
        self._running[club] += 1
        self._head_starts[threading.get_ident()] = time.monotonic() + self._lane.head_start
        self._send_to_the_back(club)
        self._call_a_thread()
        return club, work

    def _call_a_thread(self) -> None:
        club, seconds = self._whose_turn()
        if club is not None and not (seconds and self._timing):
            self._changed.notify()

    def _send_to_the_back(self, club: str) -> None:
        if queue := self._waiting.pop(club, None):
            self._waiting[club] = queue
