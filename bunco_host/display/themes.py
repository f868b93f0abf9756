"""Each theme's colors. Its motifs are in the file of the same name in templates/art/."""

from typing import Literal, NamedTuple

from bunco_host.values.stationery import THEME_NAMES, Theme


class Palette(NamedTuple):
    #: These two are for words, and so are dark enough to read in gray.
    ink: str
    accent: str
    second: str
    tint: str
    line: str
    #: The border that the motifs lie on, and the shape of its inner edge.
    band: str
    edge: Literal["scallops", "waves", "stitches", "none"]
    #: The board's, which is no lighter than the plum that its words were chosen for.
    ground: str
    star: str = "#f2b422"


PALETTES = {
    theme: Palette(*colors.split())  # type: ignore[arg-type]
    for theme, colors in {
        # In the order of Palette's fields.
        Theme.SNOW: "#173a63 #b32836 #3f7fc1 #edf5fc #7089a5 #d9eaf8 waves #12294a",
        Theme.VALENTINE: "#5e1230 #b81c44 #c9608a #fef1f5 #a57888 #fde0e8 scallops #4a1128",
        Theme.SHAMROCK: "#16452a #1c7340 #b98612 #f0f8ea #6f9278 #e1f2d3 stitches #0e2f1e",
        Theme.SHOWERS: "#283a68 #b02c5f #3f8cc4 #eff8fb #7689a8 #dcf1f5 scallops #1b2a4d",
        Theme.GARDEN: "#1f4a34 #b03a5e #5d9460 #f3f8ec #76937e #eef4d6 scallops #153024",
        Theme.PICNIC: "#23472a #bb2635 #3e9450 #fff9e6 #7f9076 #fff2c6 stitches #1a3018",
        Theme.JULY_FOURTH: "#1a2e63 #b8202f #3563b8 #f0f4fc #7684a8 #e2eafa stitches #14224d",
        Theme.BEACH: "#12465a #b43c2b #1f93a5 #edfafa #6b909b #d5f2f1 waves #0a2e3d",
        Theme.APPLES: "#4a2a16 #ad2229 #6f9438 #fdf7e9 #9a836a #f9edcf stitches #3a2012",
        Theme.HALLOWEEN: "#33204d #ad4708 #7d52b3 #f7f2fc #8a78a3 #e9def7 waves #261740",
        Theme.THANKSGIVING: "#4b2812 #a63a1c #8a8a30 #fef5ea #9d8068 #fce7cd scallops #3b1d10",
        Theme.WINTER: "#17402c #b01f2c #2b8552 #f0f8f2 #6f917d #e0f0e3 scallops #0f2e21",
        Theme.CLASSIC: "#3d1b45 #b3204f #0f6b5c #f8eff3 #8a7690 #f7e6f1 scallops #3d1b45",
        Theme.INK_SAVER: "#000000 #000000 #000000 #ffffff #777777 #ffffff none #3d1b45 #000000",
    }.items()
}

LABELS = THEME_NAMES
