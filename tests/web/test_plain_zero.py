from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from bunco_host.display.assets import BOLD, TEXT, asset_bytes, asset_files

FONTS = [name for name in asset_files() if name.endswith(".ttf")]


def ink_in_the_middle_of_zero(font):
    picture = Image.new("L", (400, 400))
    ImageDraw.Draw(picture).text((100, 50), "0", 255, ImageFont.truetype(BytesIO(font), 200))
    left, top, right, bottom = picture.getbbox()
    return picture.getpixel(((left + right) // 2, (top + bottom) // 2))


@pytest.mark.parametrize("name", FONTS)
def test_no_font_that_a_screen_loads_has_a_slashed_zero(app, name):
    assert ink_in_the_middle_of_zero(app.test_client().get(f"/static/any/{name}").data) == 0


@pytest.mark.parametrize("name", [TEXT, BOLD])
def test_only_the_zero_is_changed_and_no_width_is(name):
    assert ink_in_the_middle_of_zero(asset_files()[name].read_bytes()) == 255
    with TTFont(asset_files()[name]) as theirs, TTFont(BytesIO(asset_bytes(name))) as ours:
        assert ours["hmtx"].metrics == theirs["hmtx"].metrics
        assert [glyph for glyph in ours.getGlyphOrder() if ours["glyf"][glyph] != theirs["glyf"][glyph]] == [
            "zero"
        ]
