"""The line in which clubs wait for a press that they share."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bunco_host.printing.press import Busy, PdfMaker
from bunco_host.printing.protocol import Job, Printed, Progress
from bunco_host.rules.errors import TryLater

_LOOK_SECONDS = 0.2


class Crowded(TryLater):
    """Unlike `Busy`, it is not waited out, since whatever waits takes memory."""

    def __init__(self) -> None:
        super().__init__("Too many PDFs are waiting. Try again in a minute, or print from the browser.")


@dataclass(frozen=True)
class LineRules:
    at_once: int
    #: A job with more characters of HTML is big.
    big: int
    #: These four count what is being made too.
    most: int
    most_big: int
    most_a_club: int
    most_big_a_club: int
    wait_seconds: float


@dataclass(eq=False)
class _Ticket:
    club: str
    big: bool

    def fits(self, others: list["_Ticket"], most: int, most_big: int) -> bool:
        return len(others) < most and not (self.big and sum(other.big for other in others) >= most_big)


class Line:
    """First come, first served, but only one of a club's at a time, and only one that is big."""

    def __init__(self, press: PdfMaker, rules: LineRules) -> None:
        self.press, self._rules = press, rules
        self._changed = threading.Condition()
        self._waiting: list[_Ticket] = []
        self._making: list[_Ticket] = []

    def make(self, club: str, job: Job, progress: Progress | None = None) -> Printed:
        ticket = _Ticket(club, len(job["html"]) > self._rules.big)
        self._join(ticket)
        gives_up = time.monotonic() + self._rules.wait_seconds
        try:
            while time.monotonic() < gives_up:
                if self._is_called(ticket):
                    # A test of letters, which joins no line, may have the worker for a moment.
                    with suppress(Busy):
                        return self.press.make(job, progress)
                    time.sleep(_LOOK_SECONDS)
                if progress:
                    progress(0, 0)
            raise Crowded
        finally:
            self._leave(ticket)

    def _join(self, ticket: _Ticket) -> None:
        with self._changed:
            ahead, rules = self._waiting + self._making, self._rules
            hers = [other for other in ahead if other.club == ticket.club]
            if not (
                ticket.fits(ahead, rules.most, rules.most_big)
                and ticket.fits(hers, rules.most_a_club, rules.most_big_a_club)
            ):
                raise Crowded
            self._waiting.append(ticket)
            self._call_the_next()

    def _is_called(self, ticket: _Ticket) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: ticket in self._making, _LOOK_SECONDS)

    def _leave(self, ticket: _Ticket) -> None:
        with self._changed:
            if ticket in self._making:
                self._making.remove(ticket)
                # That club has had its turn.
                self._waiting.sort(key=lambda other: other.club == ticket.club)
            else:
                self._waiting.remove(ticket)
            self._call_the_next()

    def _call_the_next(self) -> None:
        for ticket in list(self._waiting):
            has_a_worker = any(other.club == ticket.club for other in self._making)
            if not has_a_worker and ticket.fits(self._making, self._rules.at_once, most_big=1):
                self._waiting.remove(ticket)
                self._making.append(ticket)
                self._changed.notify_all()


@dataclass(frozen=True)
class PlaceInLine:
    """One club's `PdfMaker`."""

    line: Line
    club: str

    def warm(self) -> None:
        self.line.press.warm()

    def make(self, job: Job, progress: Progress | None = None) -> Printed:
        return self.line.make(self.club, job, progress)

    def unprintable(self, texts: Iterable[str]) -> list[str]:
        return self.line.press.unprintable(texts)

    def close(self) -> None:
        """The press is not this club's to close."""
