"""Make the host's words fit their boxes, from the fonts' own widths. Lengths are in millimeters."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from fontTools.ttLib import TTFont

from bunco_host.display.assets import BOLD, asset_files

LINE_HEIGHT = 1.15
#: Room for kerning and rounding.
_SLACK = 1.03
#: Hebrew or Arabic, where a figure of ours comes next.
_BEFORE_A_FIGURE = re.compile("([\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc][^a-zA-Z·×]*?)(?= [·×] |, [0-9])")


class Fitted(NamedTuple):
    lines: list[str]
    size: float

    @property
    def height(self) -> float:
        return self.size * LINE_HEIGHT * len(self.lines)


def fit(text: str, width: float, height: float, size: float, font: str = BOLD) -> Fitted:
    """The largest type, up to `size`, at which the text fits. A further line must earn its place."""

    def sized(lines: list[str]) -> Fitted:
        widest = max(_ems(line, font) for line in lines) * _SLACK or 1
        return Fitted(lines, min(size, width / widest, height / (LINE_HEIGHT * len(lines))))

    text = _in_order(text)
    best = sized([text])
    for whole_words, gain in ((True, 1.15), (False, 1.6)):
        for count in (2, 3) if best.size < size else ():
            option = sized(_wrap(text, count, whole_words))
            best = option if option.size > best.size * gain else best
    return best


def paragraph(text: str, width: float, size: float, font: str) -> list[str]:
    """In lines as full as will fit. A word is broken only if it is longer than a line."""
    room, lines = width / size / _SLACK, [""]
    for word in _in_order(text).split(" "):
        if _ems(joined := f"{lines[-1]} {word}".lstrip(), font) <= room:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        for letter in word:
            lines += [""] if _ems(lines[-1] + letter, font) > room else []
            lines[-1] += letter
    return lines


def foreign_letters(text: str) -> set[str]:
    """Those that our own font lacks, and the computer's fonts may or may not have."""
    return {letter for letter in text if ord(letter) not in _widths(BOLD)}


def _in_order(text: str) -> str:
    """A left-to-right mark keeps “× 3” from being drawn into the word before it, and turned around."""
    return _BEFORE_A_FIGURE.sub("\\1\u200e", text)


def _wrap(text: str, count: int, whole_words: bool) -> list[str]:
    breaks = [
        index
        for index in range(1, len(text))
        if (text[index - 1] in " -" if whole_words else not unicodedata.combining(text[index]))
    ]
    ideals = [len(text) * line / count for line in range(1, count)] if breaks else []
    cuts = [0, *sorted({min(breaks, key=lambda index: abs(index - ideal)) for ideal in ideals})]
    return [text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _ems(text: str, font: str) -> float:
    widths = _widths(font)
    return sum(widths.get(ord(letter)) or _guess(letter) for letter in text)


def _guess(letter: str) -> float:
    """Generous, since the font that will stand in is unknown."""
    if unicodedata.combining(letter) or letter == "\u200e":
        return 0
    return 0.85 if letter.islower() else 1.3


@cache
def _widths(font: str) -> dict[int, float]:
    with TTFont(asset_files()[font], lazy=True) as face:
        advances, em = face["hmtx"], face["head"].unitsPerEm
        return {code: advances[glyph][0] / em for code, glyph in face.getBestCmap().items()}
