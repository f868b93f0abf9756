"""The child process that makes one PDF. It is the only importer of WeasyPrint."""

import gc
import json
import logging
import os
import re
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from bunco_host.printing.protocol import ASSET_URL, NO_PANGO, Job


class _Notes(logging.Handler):
    """WeasyPrint reports a missing glyph only in its log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.warnings: list[str] = []
        self.missing: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if glyph := re.search(r"\.notdef glyph.*U\+([0-9A-F]+)", message, re.DOTALL):
            self.missing.append(chr(int(glyph[1], 16)))
        else:
            self.warnings.append(message)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    # Nearly everything made here is needed to the end, so collecting is wasted time.
    gc.set_threshold(200_000)
    job: Job = json.load(sys.stdin.buffer)
    notes = _Notes()
    logging.getLogger("weasyprint").addHandler(notes)
    with redirect_stdout(sys.stderr):
        pdf = _render(job)
    report = json.dumps({"warnings": notes.warnings, "missing": notes.missing})
    sys.stdout.buffer.write(report.encode() + b"\n" + pdf)


def _render(job: Job) -> bytes:
    try:
        from weasyprint import HTML
        from weasyprint.urls import URLFetcher, URLFetcherResponse
    except OSError:
        sys.exit(NO_PANGO)

    class OwnAssets(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            name = url.removeprefix(ASSET_URL)
            if name not in job["assets"]:
                raise ValueError("Not one of Bunco Host's own files")
            kind = "text/css" if name.endswith(".css") else "application/octet-stream"
            return URLFetcherResponse(url, Path(job["assets"][name]).read_bytes(), {"Content-Type": kind})

    document = HTML(string=job["html"], base_url=ASSET_URL, url_fetcher=OwnAssets())
    pdf: bytes = document.write_pdf(finisher=partial(_lay_blanks_under, job) if job["blanks"] else None)
    return pdf


def _lay_blanks_under(job: Job, _document: Any, pdf: Any) -> None:
    """A PDF page may draw several streams, and WeasyPrint's pages all share one set of fonts."""
    import pydyf

    pages = [pdf.objects[number] for number in pdf.pages["Kids"][::3]]
    blanks, written = pages[: job["blanks"]], pages[job["blanks"] :]
    # A page's stream leaves the coordinates flipped, so the blank's is wrapped in save and restore.
    save, restore = pydyf.Stream([b"q"]), pydyf.Stream([b"Q"])
    pdf.add_object(save)
    pdf.add_object(restore)
    for page, index in zip(written, job["blank_under"], strict=True):
        if index is not None:
            streams = [save.reference, blanks[index]["Contents"], restore.reference, page["Contents"]]
            page["Contents"] = pydyf.Array(streams)
    del pdf.pages["Kids"][: 3 * len(blanks)]
    pdf.pages["Count"] = len(written)


if __name__ == "__main__":
    main()
