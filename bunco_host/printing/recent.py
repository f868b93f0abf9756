"""The PDFs being made, and the last few made, so that each is made once however often it is asked for."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from weakref import WeakSet

from bunco_host.printing.press import Busy, PdfMaker, Printed
from bunco_host.printing.protocol import Job, job_key
from bunco_host.rules.errors import TryLater, Unavailable

_KEPT = 3
#: Half of the server's threads, so that the rest are always free to take scores.
AT_ONCE = 4
#: A screen that is waiting asks several times in this long.
UNASKED_SECONDS = 3.0
_QUEUE_SECONDS, _RETRY_SECONDS = 180, 0.2

log = logging.getLogger(__name__)


class Making:
    """One PDF, made on a thread of its own so that it outlasts whoever asked for it."""

    def __init__(self, key: str, job: Job, maker: PdfMaker, on_finish: Callable[[], None]) -> None:
        self.key = key
        #: Pages done and pages in all, which are both 0 until the maker says.
        self.progress = 0, 0
        #: The night's revision when this was last found to be what she wants.
        self.revision = 0
        #: Another has been asked for since, so this one goes on only while someone is asking for it.
        self.has_rival = False
        self.asked_at = time.monotonic()
        self._job_size = len(job["html"])
        self._outcome: Future[Printed] = Future()
        self._on_finish = on_finish
        threading.Thread(target=self._make, args=(job, maker), name="pdf", daemon=True).start()

    @property
    def finished(self) -> bool:
        return self._outcome.done()

    @property
    def failed(self) -> bool:
        return self.finished and self._outcome.exception() is not None

    @property
    def size(self) -> int:
        """Roughly the memory that it holds once finished. A failure's traceback keeps the job."""
        return self._job_size if self.failed else len(self._outcome.result().pdf)

    def wait(self, seconds: float) -> None:
        self.asked_at = time.monotonic()
        wait([self._outcome], seconds)

    def result(self) -> Printed:
        """Waits, and raises whatever the maker raised."""
        while not self.finished:
            self.wait(UNASKED_SECONDS / 3)
        return self._outcome.result()

    def _make(self, job: Job, maker: PdfMaker) -> None:
        try:
            self._outcome.set_result(self._in_turn(job, maker))
        except Unavailable as error:
            self._outcome.set_exception(error)
        except Exception:
            log.exception("The PDF maker failed")
            self._outcome.set_exception(TryLater("The PDF could not be made. Your scores are safe."))
        self._on_finish()

    def _in_turn(self, job: Job, maker: PdfMaker) -> Printed:
        gives_up = time.monotonic() + _QUEUE_SECONDS
        while True:
            try:
                return maker.make(job, self._note)
            except Busy:
                if time.monotonic() > gives_up:
                    raise
            time.sleep(_RETRY_SECONDS)
            self._note(0, 0)

    def _note(self, done: int, total: int) -> None:
        if self.has_rival and time.monotonic() - self.asked_at > UNASKED_SECONDS:
            raise TryLater("This PDF made way for another, while nobody was waiting for it.")
        self.progress = done, total


class RecentPdfs:
    def __init__(self, on_finish: Callable[[], None] = lambda: None) -> None:
        self._on_finish = on_finish
        #: By key, with the one last asked for at the end.
        self._makings: dict[str, Making] = {}
        self._lock = threading.Lock()
        self._turns = threading.BoundedSemaphore(AT_ONCE)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """For a request that sets pages out, or waits for them."""
        if not self._turns.acquire(blocking=False):
            raise Busy
        try:
            yield
        finally:
            self._turns.release()

    def find(self, key: str) -> Making | None:
        if making := self._makings.get(key):
            making.wait(0)
        return making

    def find_or_start(self, job: Job, maker: PdfMaker) -> Making:
        """One that failed is tried again."""
        key = job_key(job)
        with self._lock:
            making = self._makings.get(key)
            if making is None or making.failed:
                making = Making(key, job, maker, self._on_finish)
            others = [other for other in self._makings.values() if other.key != key]
            for other in others:
                other.has_rival = True
            dropped = [other for other in others if other.finished][: 1 - _KEPT]
            self._makings = {kept.key: kept for kept in (*others, making) if kept not in dropped}
        return making

    def finished(self) -> list[Making]:
        with self._lock:
            return [making for making in self._makings.values() if making.finished]

    def forget(self, making: Making) -> None:
        with self._lock:
            self._makings = {key: kept for key, kept in self._makings.items() if kept is not making}


class Shelf:
    """One bound on the memory that many sites' recent PDFs take together."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes, self._lock = most_bytes, threading.Lock()
        self._sites: WeakSet[RecentPdfs] = WeakSet()

    def for_a_site(self) -> RecentPdfs:
        with self._lock:
            self._sites.add(recent := RecentPdfs(self._trim))
        return recent

    def _trim(self) -> None:
        """The one last asked for stays, whatever its size, since it is about to be fetched."""
        with self._lock:
            kept = [(making, site) for site in self._sites for making in site.finished()]
        kept.sort(key=lambda pair: pair[0].asked_at)
        over = sum(making.size for making, _ in kept) - self._most_bytes
        for making, site in kept[:-1]:
            if over > 0:
                site.forget(making)
                over -= making.size
