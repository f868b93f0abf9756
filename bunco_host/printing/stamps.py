"""A *stamp* is a piece of a page that recurs, and so is laid out once and drawn wherever it is used.

Templates mark stamps, and what they write is still ordinary HTML for a browser. For WeasyPrint, `Stamps`
lifts them out. The host's words are escaped, so they cannot pass for a mark. Lengths are in millimeters.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from bunco_host.printing.protocol import ASSET_URL

_OPEN, _CLOSE = "<!--stamp-->", "<!--/stamp-->"
_MARKS = re.compile(f"({_OPEN}|{_CLOSE}|<p data-column [^<]*</p>)")
_COLUMN = re.compile(r'<p data-column style="left:(.+?)mm;top:(.+?)mm;(line-height:(.+?)mm[^>]*)>([^<]*)</p>')
_DRAWING = re.compile("<g data-drawing>(.*?)<!--/drawing--></g>", re.DOTALL)
_ONLY_ART = re.compile("<div [^>]*><svg [^>]*><g data-drawing>")
_IMAGE = '<img src="{}" style="position:absolute;left:0;top:0;overflow:visible">'


def stamp(piece: str) -> Markup:
    """The piece must place itself from its container's corner, and inherit no style but the page's."""
    return Markup(_OPEN) + piece + Markup(_CLOSE)


def drawing(art: str) -> Markup:
    """Shapes inside an `<svg>`, which `drawn_once` may refer back to."""
    return Markup("<g data-drawing>{}<!--/drawing--></g>").format(art)


def is_only_art(page: str) -> bool:
    """Whether a stamp's page is one drawing, and so has nothing of any night's on it."""
    return bool(_ONLY_ART.match(page)) and page.count("<svg") == 1 and page.endswith("</svg></div>")


def drawn_once() -> Callable[[str], str]:
    """For a browser, which has no stamps: hundreds of sheets then carry one copy of their border.

    Give what it returns each piece of one document in turn, so that the copies are never all in memory.
    """
    numbers: dict[str, int] = {}

    def once(found: re.Match[str]) -> str:
        if (art := found[1]) in numbers:
            return f'<use href="#drawing-{numbers[art]}"/>'
        return f'<g id="drawing-{numbers.setdefault(art, len(numbers))}">{art}</g>'

    return lambda html: _DRAWING.sub(once, str(html))


def column(
    lines: Iterable[object], left: float, top: float, width: float, row: float, size: float, classes: str
) -> Markup:
    """Figures, one to a row. Each is a stamp, since a whole night has only a few dozen different ones."""
    style = f"left:{left:.2f}mm;top:{top:.2f}mm;line-height:{row:.3f}mm"
    style += f";width:{width:.2f}mm;font-size:{size:.2f}mm"
    text = "\n".join(map(str, lines))
    return Markup('<p data-column style="{}" class="fit {}">{}</p>').format(style, classes, text)


class Impression(NamedTuple):
    stamp: int
    left: float = 0
    top: float = 0


class Stamps:
    """Those of one job."""

    def __init__(self) -> None:
        #: By number, each stamp on a page of its own.
        self.pages: list[str] = []
        #: What is to be drawn for each image that `lift` has left in the place of stamps, by its address.
        self.images: dict[str, tuple[Impression, ...]] = {}
        self._numbers: dict[tuple[str, str], int] = {}
        self._addresses: dict[tuple[Impression, ...], str] = {}

    def lift(self, page: str) -> str:
        """The page with one image for each run of stamps. A stamp may hold others."""
        # A stamp's own page is like the one that it came from, but lets it reach past the corner.
        opening = page[: page.index(">")] + ' style="overflow:visible">'
        nest: list[list[str | Impression]] = [[]]
        for part in _MARKS.split(page):
            if part == _OPEN:
                nest.append([])
            elif part == _CLOSE:
                piece = self._joined(nest.pop())
                nest[-1].append(Impression(self._number(opening, piece)))
            elif found := _COLUMN.match(part):
                left, top, style, row, text = found.groups()
                nest[-1] += (
                    Impression(
                        self._number(opening, f'<p style="left:0;top:0;{style}>{line}</p>'),
                        float(left),
                        float(top) + index * float(row),
                    )
                    for index, line in enumerate(text.split("\n"))
                    if line
                )
            elif part.strip():
                nest[-1].append(part)
        [parts] = nest
        return self._joined(parts)

    def _number(self, opening: str, piece: str) -> int:
        number = self._numbers.setdefault((opening, piece), len(self.pages))
        if number == len(self.pages):
            self.pages.append(f"{opening}{piece}</div>")
        return number

    def _joined(self, parts: list[str | Impression]) -> str:
        html = ""
        for is_text, group in groupby(parts, lambda part: isinstance(part, str)):
            if is_text:
                html += "".join(map(str, group))
            else:
                run = tuple(part for part in group if isinstance(part, Impression))
                address = self._addresses.setdefault(run, f"{ASSET_URL}stamps/{len(self._addresses)}")
                self.images[address] = run
                html += _IMAGE.format(address)
        return html
