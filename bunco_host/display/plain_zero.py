"""The text font with the slash taken out of its zero, which looks like a misprint in dates and money.

The font has no plain zero to switch to, and one borrowed from another font differs in height and weight.
Its license allows the change.
"""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from fontTools.misc.arrayTools import calcBounds
from fontTools.misc.transform import Transform
from fontTools.pens.recordingPen import RecordingPen, replayRecording
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

#: A pen's steps around one closed curve.
_Contour = list[tuple[str, tuple[Any, ...]]]


@cache
def with_plain_zero(path: Path) -> bytes:
    """The slash cuts the zero's hole in two. The letter O's hole, fitted over both halves, replaces them."""
    with TTFont(path, recalcBBoxes=False, recalcTimestamp=False) as font:
        ring, *halves = _contours(font, "0")
        _, hole = _contours(font, "O")
        pen = TTGlyphPen(None)
        replayRecording(ring, pen)
        replayRecording(hole, TransformPen(pen, _from_unit(halves).transform(_from_unit([hole]).inverse())))
        zero = font["glyf"][font.getBestCmap()[ord("0")]] = pen.glyph()
        zero.recalcBounds(font["glyf"])
        font.save(changed := BytesIO())
    return changed.getvalue()


def _contours(font: TTFont, letter: str) -> list[_Contour]:
    """The outermost first."""
    font.getGlyphSet()[font.getBestCmap()[ord(letter)]].draw(pen := RecordingPen())
    contours: list[_Contour] = []
    for step in pen.value:
        if step[0] == "moveTo":
            contours.append([])
        contours[-1].append(step)
    return sorted(contours, key=lambda contour: -_from_unit([contour]).yy)


def _from_unit(contours: list[_Contour]) -> Transform:
    """What stretches a square of one unit over them."""
    left, bottom, right, top = calcBounds(
        [point for each in contours for _, points in each for point in points]
    )
    return Transform(right - left, 0, 0, top - bottom, left, bottom)
