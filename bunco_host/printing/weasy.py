"""WeasyPrint as the PDF maker. Only the worker imports this, and without Pango the import fails."""

import gc
import logging
import re
from collections import deque
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

import pydyf
from markupsafe import Markup
from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from bunco_host.display.assets import asset_bytes, asset_files
from bunco_host.printing.protocol import ASSET_URL, Job, Printed, Progress, split_pages, with_blanks
from bunco_host.printing.stamps import Impression, Stamps, is_only_art, stamp

#: How much HTML is laid out at a time, in characters. Less would cost time, and more memory.
_BATCH = 40_000
#: In bytes. Up to this a stamp is copied, since Poppler loads the fonts anew for each use of a form.
_SMALL_STAMP = 1000
_PIXELS_PER_MM = 96 / 25.4
#: In pixels from its corner, how far a stamp may draw: the long side of A4.
_REACH = 1123

#: The PDF's steps for each stamp that is only a theme's art. They are slow to make and alike for every night.
_painted_art: dict[str, bytes] = {}


def make(job: Job, progress: Progress) -> Printed:
    notes = _Notes()
    logging.getLogger("weasyprint").addHandler(notes)
    try:
        return Printed(_Run(job, progress).pdf(), notes.warnings, notes.missing)
    finally:
        logging.getLogger("weasyprint").removeHandler(notes)


class _Run:
    """One PDF. Its pages are laid out a batch at a time as it is written, so that memory stays flat."""

    def __init__(self, job: Job, progress: Progress) -> None:
        self._before, pages, self._after = split_pages(job)
        self._waiting = deque(pages or ['<div class="page"></div>'])
        self._count, self._progress = len(self._waiting), progress
        self._blanks = [str(stamp(Markup(blank))) for blank in job["blanks"]]
        self._stamps = Stamps()
        self._images: dict[str, Any] = {}
        #: Stamps that are not yet painted, each with its page if it had to be laid out.
        self._unpainted: list[tuple[str, Any]] = []
        #: For each that is painted, the PDF's steps to draw it.
        self._drawings: list[bytes] = []
        self._forms: dict[str, Any] = {}

    def pdf(self) -> bytes:
        # The document that is written only lends its title, so it has none of the pages.
        empty = self._render([])
        laid_out = self._lay_out()
        pages = [_LaterPage(self, laid_out) for _ in range(self._count)]
        pdf: bytes = empty.copy(pages).write_pdf(finisher=self._add_forms)
        self._progress(self._count, self._count)
        return pdf

    def paint_stamps(self, stream: Any) -> None:
        """A large one becomes a PDF *form*. All share the fonts of the page's stream."""
        for html, page in self._unpainted:
            box = pydyf.Array([-_REACH, -_REACH, _REACH, _REACH])
            form = stream.clone(extra={"Type": "/XObject", "Subtype": "/Form", "BBox": box})
            if page:
                page.paint(form)
            if is_only_art(html):
                # Art is opaque, so it can do without the settings of opacity, which belong to one PDF.
                form.stream = [_painted_art.setdefault(html, re.sub(rb"/\S+ gs\n", b"", _steps(form)))]
            drawing = _steps(form)
            if len(drawing) > _SMALL_STAMP:
                name = f"Stamp{len(self._forms)}"
                self._forms[name], drawing = form, f"/{name} Do".encode()
            self._drawings.append(drawing)
        self._unpainted = []

    def _add_forms(self, _document: Any, pdf: Any) -> None:
        first_page = pdf.objects[pdf.pages["Kids"][0]]
        shared = pdf.objects[int(first_page["Resources"].split()[0])]
        for name, form in self._forms.items():
            # Only those that it draws, so that no reader finds a form inside itself.
            names = map(bytes.decode, re.findall(rb"/(\S+) Do\b", _steps(form)))
            drawn = pydyf.Dictionary({each: shared["XObject"][each] for each in names})
            form.extra["Resources"] = pydyf.Dictionary({**shared, "XObject": drawn})
            pdf.add_object(form)
            shared["XObject"][name] = form.reference

    def _lay_out(self) -> Iterator[Any]:
        while self._waiting:
            self._progress(self._count - len(self._waiting), self._count)
            batch: list[str] = []
            known = len(self._stamps.pages)
            while self._waiting and self._to_lay_out(batch, known) < _BATCH:
                batch.append(self._stamps.lift(with_blanks(self._waiting.popleft(), self._blanks)))
            new = self._stamps.pages[known:]
            self._images |= {
                address: _Image(run, self._drawings) for address, run in self._stamps.images.items()
            }
            unseen = [html for html in new if html not in _painted_art]
            pages = self._render([*unseen, *batch]).pages
            if len(pages) != len(unseen) + len(batch):
                raise ValueError("Something has flowed out of its page.")
            laid_out = dict(zip(unseen, pages, strict=False))
            self._unpainted = [(html, laid_out.get(html)) for html in new]
            yield from pages[len(unseen) :]
            del pages, laid_out
            gc.collect()

    def _to_lay_out(self, batch: list[str], known: int) -> int:
        """Art is long, but takes little memory."""
        return sum(len(html) for html in [*batch, *self._stamps.pages[known:]] if not is_only_art(html))

    def _render(self, pages: list[str]) -> Any:
        html = HTML(string="".join([self._before, *pages, self._after]), url_fetcher=_OwnAssets())
        return html.render(_fonts(), cache=self._images)


class _LaterPage:
    """Stands in for WeasyPrint's `Page` until that is written. It has no links or bookmarks."""

    links = bookmarks = ()

    def __init__(self, run: _Run, laid_out: Iterator[Any]) -> None:
        self._run, self._laid_out = run, laid_out
        self.anchors: dict[str, object] = {}
        self.forms: dict[str, object] = {}
        self.bleed = dict.fromkeys(("top", "right", "bottom", "left"), 0)

    @cached_property
    def _page(self) -> Any:
        return next(self._laid_out)

    @cached_property
    def width(self) -> float:
        return float(self._page.width)

    @cached_property
    def height(self) -> float:
        return float(self._page.height)

    def paint(self, stream: Any, scale: float) -> None:
        self._run.paint_stamps(stream)
        self._page.paint(stream, scale)
        del self._page


class _Image:
    """What WeasyPrint takes for an image that it has already loaded. It draws stamps."""

    def __init__(self, impressions: tuple[Impression, ...], drawings: list[bytes]) -> None:
        self._impressions, self._drawings = impressions, drawings

    def get_intrinsic_size(self, *_: object) -> tuple[int, int, int]:
        return 1, 1, 1

    def draw(self, stream: Any, *_: object) -> None:
        steps = (
            b"q 1 0 0 1 %.3f %.3f cm %s Q"
            % (left * _PIXELS_PER_MM, top * _PIXELS_PER_MM, self._drawings[number])
            for number, left, top in self._impressions
        )
        stream.stream.append(b"\n".join(steps))


class _OwnAssets(URLFetcher):  # type: ignore[misc]
    def fetch(self, url: str, headers: object = None) -> Any:
        name = url.removeprefix(ASSET_URL)
        if name not in asset_files():
            raise ValueError("Not one of Bunco Host's own files")
        kind = "text/css" if name.endswith(".css") else "application/octet-stream"
        return URLFetcherResponse(url, asset_bytes(name), {"Content-Type": kind})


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


def _steps(stream: Any) -> bytes:
    return b"\n".join(step if isinstance(step, bytes) else str(step).encode() for step in stream.stream)


@cache
def _fonts() -> Any:
    return FontConfiguration()
