"""Arranging a theme's motifs into borders and corners, as the inside of an `<svg>`.

A theme's file in templates/art/ sets three things. `corners` has a large motif and two small ones for each
corner, in reading order. `sprig` lies behind them, and `border` is the motifs that take turns along an edge.
"""

from functools import cache
from itertools import cycle
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from bunco_host.display import pen
from bunco_host.display.pen import dots, put, shape
from bunco_host.display.themes import PALETTES, Palette
from bunco_host.folders import TEMPLATES
from bunco_host.values.stationery import Theme

#: From one of a border's motifs to the next, in widths of the band.
_PITCH = 1.55


class Frame(NamedTuple):
    """The size of a border, its band, and the squares that its upper and lower corners fill."""

    width: float
    height: float
    band: float
    upper: float
    lower: float


@cache
def corner(theme: Theme, index: int) -> Markup:
    """One of the four, in a square from 0 to 100. What has an up and a down stays upright in each."""
    art, right, low = _motifs(theme), index % 2 == 1, index > 1

    def placed(motif: str, x: float, y: float, size: float, turn: float, upright: bool = True) -> Markup:
        turn = 180 - turn if low and not upright else turn
        return put(motif, 100 - x if right else x, 100 - y if low else y, size, -turn if right else turn)

    large, beside, below = art.corners[index]
    if not art.sprig:
        return placed(large, 44, 44, 84, 0)
    sprigs = [(67, 16, 64, 91), (16, 67, 64, 179), (70, 70, 52, 135)]
    return Markup().join(
        [
            *(placed(art.sprig, *place, upright=False) for place in sprigs),
            placed(beside, 82, 54, 33, 14),
            placed(below, 53, 83, 31, -14),
            placed(large, 39, 39, 74, -5),
        ]
    )


def border_motifs(theme: Theme) -> list[Markup]:
    return list(_motifs(theme).border)


@cache
def framed(theme: Theme, frame: Frame) -> Markup:
    """A border all around, with the middle left as paper."""
    width, height, band, upper, lower = frame
    near, right, low = band * 0.52, width - band * 0.52, height - band * 0.52
    runs = [
        (upper, near, width - upper, near),
        (lower, low, width - lower, low),
        (near, upper, near, height - lower),
        (right, upper, right, height - lower),
    ]
    squares = [(0, 0, upper), (width - upper, 0, upper), (0, height - lower, lower)]
    squares.append((width - lower, height - lower, lower))
    return Markup().join(
        [
            _band(PALETTES[theme], frame),
            *(_run(theme, band, *run) for run in runs),
            *(put(corner(theme, index), *square) for index, square in enumerate(squares)),
        ]
    )


@cache
def banner(theme: Theme, width: float, band: float, square: float) -> Markup:
    """A border along the top alone, which ends in the right-hand corner."""
    colors, end = PALETTES[theme], width - square
    if colors.edge == "none":
        strip = pen.line(f"M0 {band:g}H{end - 2:g}", colors.ink, 0.3)
    else:
        lower_edge = _edge(colors, band, band * 0.7 - width, 0)
        strip = shape(f"M0 0H{width - band * 0.7:g}v{band:g}{lower_edge}Z", colors.band)
    motifs = _run(theme, band, 0, band / 2, end, band / 2)
    return strip + motifs + put(corner(theme, 1), end, 0, square)


def _band(colors: Palette, frame: Frame) -> Markup:
    width, height, band, upper, lower = frame
    if colors.edge == "none":
        across = (
            f"M{upper:g} {band / 2:g}H{width - upper:g}M{lower:g} {height - band / 2:g}H{width - lower:g}"
        )
        down = "".join(f"M{x:g} {upper:g}V{height - lower:g}" for x in (band / 2, width - band / 2))
        return pen.line(across + down, colors.ink, band / 24)
    wide, tall, bend = width - 2 * band, height - 2 * band, band * 0.6
    # The inner edge runs the other way around, which leaves a hole.
    hole = f"M{band:g} {band:g}" + "".join(
        _edge(colors, band, x, y) for x, y in [(0, tall), (wide, 0), (0, -tall), (-wide, 0)]
    )
    outside = (
        f"M{bend:g} 0H{width - bend:g}Q{width:g} 0 {width:g} {bend:g}V{height - bend:g}"
        f"Q{width:g} {height:g} {width - bend:g} {height:g}H{bend:g}Q0 {height:g} 0 {height - bend:g}"
        f"V{bend:g}Q0 0 {bend:g} 0Z"
    )
    stitches = Markup('<path d="{}" fill="none" stroke="{}" stroke-width="{:g}" stroke-dasharray="{:g}"/>')
    sewn = stitches.format(hole, colors.second, band / 26, band / 6) if colors.edge == "stitches" else ""
    return shape(f"{outside}{hole}Z", colors.band) + sewn


def _edge(colors: Palette, band: float, x: float, y: float) -> str:
    """The steps of a path that goes this far, across or down."""
    if colors.edge == "stitches":
        return f"l{x:g} {y:g}"
    waves = colors.edge == "waves"
    count = 2 * round(abs(x + y) / band / (1.55 if waves else 1.1))
    x, y = x / count, y / count
    swells = cycle([0.24, -0.24] if waves else [-0.45])
    return "".join(
        f"q{x / 2 - y * swell:.3f} {y / 2 + x * swell:.3f} {x:.3f} {y:.3f}"
        for _, swell in zip(range(count), swells, strict=False)
    )


def _run(theme: Theme, band: float, left: float, top: float, right: float, bottom: float) -> Markup:
    """Motifs from one point to another, leaning this way and that, with a dot between each two."""
    if not (motifs := border_motifs(theme)):
        return Markup()
    count = round((right - left + bottom - top) / band / _PITCH)

    def point(step: float) -> tuple[float, float]:
        return left + (right - left) * step / count, top + (bottom - top) * step / count

    between = [length for step in range(1, count) for length in point(step)]
    return dots(PALETTES[theme].second, round(band / 17, 2), *between) + Markup().join(
        put(motif, *point(step + 0.5), band * 0.86, 12 if step % 2 else -12)
        for step, motif in zip(range(count), cycle(motifs), strict=False)
    )


@cache
def _motifs(theme: Theme) -> Any:
    return _environment().get_template(f"art/{theme}.svg").module


@cache
def _environment() -> Environment:
    env = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    env.globals |= {draw.__name__: draw for draw in (shape, pen.line, dots, put, pen.both, pen.around)}
    return env
