"""The words and formats that templates may use, on screen and on paper."""

import operator
from functools import lru_cache

import segno
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from bunco_host.display import artwork
from bunco_host.display.themes import PALETTES
from bunco_host.rules import (
    contact,
    dates,
    house_rules,
    money,
    movement,
    names,
    prize_words,
    prizes,
    room,
    wording,
)
from bunco_host.values.stationery import MONTH_THEMES, THEME_NAMES

#: Enough for the cards of 375 tables, at about 2 KB a piece.
REMEMBERED_PIECES = 3000


def qr_code(url: str) -> Markup:
    # Left to itself segno tries all eight masks, for each of what may be hundreds of signs.
    code = segno.make_qr(url, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=4, svgclass="qr-code"))


def equip(env: Environment) -> None:
    env.undefined = StrictUndefined
    env.trim_blocks = env.lstrip_blocks = True
    env.globals |= {
        "words": wording,
        "prize_words": prize_words,
        "dialed": contact.dialed,
        "table_name": room.table_name,
        "the_table": room.the_table,
        "destinations": movement.destinations,
        "prize_titles": prizes.prize_titles,
        "qr_code": qr_code,
        "MAX_SETS": house_rules.MAX_SETS,
        "artwork": artwork,
        "palettes": PALETTES,
        "month_themes": MONTH_THEMES,
        "theme_names": THEME_NAMES,
        "zip": zip,
        # `remembered(macro, *values)` draws it once for the same values. All sites share these, so the macro
        # must use nothing else: no request, no `url_for`, and nothing that its values' equality leaves out.
        "remembered": lru_cache(REMEMBERED_PIECES, typed=True)(operator.call),
    }
    env.filters |= {
        "counted": names.counted,
        "first_names": names.first_names,
        "listed": names.listed,
        "money": money.show_amount,
        "long_date": dates.long_date,
        "day": dates.day,
        "clock_time": dates.clock_time,
        "date_and_time": dates.date_and_time,
        "code": room.sitter_code,
    }
    env.tests["ghost"] = room.is_ghost
