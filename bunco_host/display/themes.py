"""Each theme's colours. Its ornament is the macro of the same name in templates/print/ornaments.html."""

from typing import NamedTuple

from bunco_host.values.stationery import THEME_NAMES, Theme


class Palette(NamedTuple):
    ink: str
    accent: str
    second: str
    tint: str
    line: str
    star: str


PALETTES = {
    Theme.CLASSIC: Palette("#3d1b45", "#b3204f", "#0f6b5c", "#f8eff3", "#8a7690", "#d99a12"),
    Theme.GARDEN: Palette("#1f4a34", "#c2476b", "#5d9460", "#eff6ea", "#76937e", "#e0a019"),
    Theme.WINTER: Palette("#14365c", "#b8232f", "#26734d", "#ebf3fa", "#7089a5", "#d99a12"),
    Theme.INK_SAVER: Palette("#000000", "#000000", "#000000", "#ffffff", "#777777", "#000000"),
}

LABELS = THEME_NAMES
