"""Run WeasyPrint in a child process, where it can be slow, or crash, without touching the scoring."""

import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from markupsafe import Markup

from bunco_host.display.assets import asset_files
from bunco_host.printing.documents import Page, Printout
from bunco_host.printing.fitting import foreign_letters
from bunco_host.printing.protocol import ASSET_URL, NO_PANGO, Job
from bunco_host.rules.errors import Unavailable

CHILD = (sys.executable, "-P", "-m", "bunco_host.printing.child")
_INSTALL_PANGO = {
    "darwin": "brew install pango",
    "win32": "install MSYS2, then in its shell: pacman -S mingw-w64-x86_64-pango",
}.get(sys.platform, "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0")

log = logging.getLogger(__name__)


class NoPango(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            f"Making PDFs needs the Pango library, which this computer lacks. To add it: {_INSTALL_PANGO}"
        )


class Printed(NamedTuple):
    pdf: bytes
    warnings: list[str]
    #: Letters that no font on this computer has.
    missing: list[str]


class PdfMaker(Protocol):
    def make(self, job: Job) -> Printed:
        """Raises `Unavailable`, with a sentence for the host, when it cannot."""

    def unprintable(self, texts: Iterable[str]) -> list[str]:
        """Those with a letter that would come out as an empty box."""


class Press:
    """The `PdfMaker` that uses this computer. It keeps nothing of any night, so sites can share one."""

    def __init__(self, at_once: int = 2, seconds: float = 180, command: Sequence[str] = CHILD) -> None:
        self._seconds, self._command = seconds, command
        self._slots = threading.BoundedSemaphore(at_once)
        self._printable: dict[str, bool] = {}

    def print(self, printout: Printout, name: str) -> Printed:
        return self.make(job_for(printout, name))

    def make(self, job: Job) -> Printed:
        printed = self._run(job)
        for warning in printed.warnings:
            log.warning("WeasyPrint: %s", warning)
        return printed

    def unprintable(self, texts: Iterable[str]) -> list[str]:
        doubtful = {text: letters for text in texts if (letters := foreign_letters(text))}
        if untried := set().union(*doubtful.values()).difference(self._printable):
            html = Markup("<p>{}</p>").format(" ".join(sorted(untried)))
            try:
                missing = self._run(Job(html=html, blank_under=[None], blanks=0, assets={})).missing
            except Unavailable:
                # Printing itself will say what is wrong.
                return []
            self._printable |= {letter: letter not in missing for letter in untried}
        return [text for text, letters in doubtful.items() if not all(map(self._printable.get, letters))]

    def _run(self, job: Job) -> Printed:
        # Waiting for a slot would tie up the threads that take scores.
        if not self._slots.acquire(blocking=False):
            raise Unavailable("Other printouts are still being made. Try again in a moment.")
        try:
            done = subprocess.run(
                self._command,
                input=json.dumps(job).encode(),
                capture_output=True,
                timeout=self._seconds,
                env=_env(),
            )
        except subprocess.TimeoutExpired as error:
            raise Unavailable("Making the PDF took too long. Try one document at a time.") from error
        except OSError as error:
            raise Unavailable(f"The PDF could not be started: {error.strerror}.") from error
        finally:
            self._slots.release()
        if done.returncode == NO_PANGO:
            raise NoPango
        if done.returncode:
            log.error(
                "The PDF child ended with %s: %s", done.returncode, done.stderr.decode(errors="replace")
            )
            raise Unavailable(
                "The PDF could not be made. Your scores are safe. Try again, or print from the browser."
            )
        report, _, pdf = done.stdout.partition(b"\n")
        return Printed(pdf, **json.loads(report))


def job_for(printout: Printout, name: str) -> Job:
    """Each distinct blank once, then every page's writing."""
    pages = list(printout.pages(name))
    blanks = list(dict.fromkeys(Page(page.blank, wide=page.wide) for page in pages if page.blank))
    writing = [page._replace(blank=Markup()) for page in pages]
    return Job(
        html=printout.html(name, blanks + writing, lambda asset: ASSET_URL + asset),
        blanks=len(blanks),
        blank_under=[
            blanks.index(Page(page.blank, wide=page.wide)) if page.blank else None for page in pages
        ],
        assets={name: str(path) for name, path in asset_files().items()},
    )


def _env() -> dict[str, str]:
    # On a Mac, Homebrew's Pango is not where Python looks for libraries.
    homebrew = {"DYLD_FALLBACK_LIBRARY_PATH": "/opt/homebrew/lib:/usr/local/lib:/usr/lib"}
    return (homebrew if sys.platform == "darwin" else {}) | dict(os.environ)
