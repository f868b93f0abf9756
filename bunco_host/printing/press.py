"""Make PDFs in worker processes, where they can be slow, or crash, without touching the scoring."""

import logging
import os
import threading
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from bunco_host.printing import installed
from bunco_host.printing.fitting import foreign_letters
from bunco_host.printing.jobs import job_for, specimen
from bunco_host.printing.pool import Closed, Pool
from bunco_host.printing.processes import worker_command
from bunco_host.printing.protocol import Job, Maker, Outcome, Printed, Progress
from bunco_host.printing.scratch import sweep
from bunco_host.printing.typesetter import Typesetter, load_templates
from bunco_host.printing.worker import Died, TooSlow, Worker
from bunco_host.rules.errors import TryLater, Unavailable

__all__ = ["Busy", "NoPdfMaker", "PdfMaker", "Press", "Printed", "job_for", "server_press"]

#: A screen waits on the test of its letters.
_LETTERS_SECONDS = 15
_LETTERS_KEPT = 20_000

log = logging.getLogger(__name__)


class NoPdfMaker(Unavailable):
    """Neither Pango nor a browser that can stand in for it. The pages can still go to a print dialog."""

    def __init__(self) -> None:
        super().__init__(
            "To make PDFs, the computer that runs Bunco Host needs Google Chrome or Microsoft Edge. "
            "Install either one there, or update the one that it has, and try again.",
            online="PDFs cannot be made here right now. Print from the browser instead.",
        )


class Busy(TryLater):
    def __init__(self) -> None:
        super().__init__("Other printouts are still being made. Try again in a moment.")


class PdfMaker(Protocol):
    def warm(self) -> None:
        """A PDF may be wanted soon. Returns at once, and never raises."""

    def make(self, job: Job, progress: Progress | None = None) -> Printed:
        """Raises `Unavailable`, with a sentence for the host, when it cannot.

        `progress` is called on this thread as pages are laid out. A maker that cannot tell never calls it.
        An exception from it ends the job.
        """

    def unprintable(self, texts: Iterable[str]) -> list[str]:
        """Those with a letter that would come out as an empty box."""

    def close(self) -> None:
        """Ends every process, even in the middle of a job. No more PDFs are made."""


class Press:
    """The `PdfMaker` that uses this computer. It keeps nothing of any night, so sites can share one."""

    def __init__(
        self,
        at_once: int = 2,
        seconds: float = 180,
        command: Sequence[str] = (),
        idle_seconds: float = 0,
        makers: Sequence[Maker] = ("weasyprint", "browser"),
    ) -> None:
        """With `idle_seconds`, one worker is kept for that long after it was last wanted."""
        self._seconds, self._makers = seconds, makers
        self._pool = Pool(command or worker_command(), idle_seconds, self._prepare)
        self._slots = threading.BoundedSemaphore(at_once)
        self._printable: dict[str, bool] = {}

    def print(self, printout: Typesetter, name: str) -> Printed:
        return self.make(job_for(printout, name))

    def warm(self) -> None:
        self._pool.warm()

    def make(self, job: Job, progress: Progress | None = None) -> Printed:
        if "weasyprint" not in self._makers and not ("browser" in self._makers and installed.browsers()):
            raise NoPdfMaker
        outcome, pdf = self._run(job, self._makers, progress, self._seconds)
        for warning in outcome["warnings"]:
            log.warning("Making a PDF: %s", warning)
        if not outcome["maker"]:
            log.warning("No PDF can be made without the Pango library")
            raise NoPdfMaker
        return Printed(pdf, outcome["warnings"], outcome["missing"])

    def unprintable(self, texts: Iterable[str]) -> list[str]:
        # A browser does not tell which letters it lacked, and a guess would cry wolf.
        if "weasyprint" not in self._makers:
            return []
        doubtful = {text: letters for text in texts if (letters := foreign_letters(text))}
        if len(self._printable) > _LETTERS_KEPT:
            self._printable = {}
        printable = self._printable
        if untried := set().union(*doubtful.values()).difference(printable):
            try:
                outcome, _ = self._run(specimen(untried), ["weasyprint"], None, _LETTERS_SECONDS)
            except Unavailable:
                # Printing itself will say what is wrong.
                return []
            printable |= {letter: letter not in outcome["missing"] for letter in untried}
        return [text for text, letters in doubtful.items() if not all(map(printable.get, letters))]

    def close(self) -> None:
        self._pool.close()

    def _prepare(self, worker: Worker) -> None:
        if "weasyprint" in self._makers:
            worker.rehearse(specimen("A"))
        load_templates()

    def _run(
        self, job: Job, makers: Sequence[Maker], progress: Progress | None, seconds: float
    ) -> tuple[Outcome, bytes]:
        # Waiting for a slot would tie up the threads that take scores.
        if not self._slots.acquire(blocking=False):
            raise Busy
        try:
            outcome, pdf = self._pool.run(lambda worker: worker.run(job, makers, progress, seconds))
        except Closed as error:
            raise Unavailable("Bunco Host is closing. Start it again to print.") from error
        except TooSlow as error:
            raise TryLater("Making the PDF took too long. Try one document at a time.") from error
        except OSError as error:
            log.exception("No PDF worker could be started")
            raise Unavailable(f"The PDF could not be started: {error.strerror}.") from error
        except Died as error:
            log.error("The PDF worker ended with %s", error)
            raise TryLater(
                "The PDF could not be made. Your scores are safe. Try again, or print from the browser."
            ) from error
        finally:
            self._slots.release()
        if outcome["maker"] != "weasyprint":
            # There is no Pango, and no later worker need look for it.
            self._makers = [maker for maker in self._makers if maker != "weasyprint"]
        return outcome, pdf


def server_press(**options: Any) -> Press:
    """One that keeps a worker warm. Its owner closes it."""
    sweep()
    minutes = os.environ.get("BUNCO_HOST_WARM_MINUTES", "")
    return Press(idle_seconds=60 * (min(int(minutes), 1440) if minutes.isdecimal() else 10), **options)
