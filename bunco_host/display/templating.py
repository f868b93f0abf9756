"""The words and formats that templates may use, on screen and on paper."""

import datetime as dt

import segno
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from bunco_host.display import evening_words
from bunco_host.rules import contact, house_rules, money, movement, names, prize_words, prizes, room, wording
from bunco_host.rules.dates import long_date as long_date


def clock_time(moment: dt.datetime) -> str:
    return evening_words.hour(moment.time())


def date_and_time(moment: dt.datetime) -> str:
    return f"{long_date(moment)}, {clock_time(moment)}"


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
        "evening_words": evening_words,
        "dialed": contact.dialed,
        "table_name": room.table_name,
        "the_table": room.the_table,
        "destinations": movement.destinations,
        "prize_titles": prizes.prize_titles,
        "qr_code": qr_code,
        "MAX_SETS": house_rules.MAX_SETS,
        "zip": zip,
    }
    env.filters |= {
        "counted": names.counted,
        "first_names": names.first_names,
        "listed": names.listed,
        "money": money.show_amount,
        "long_date": long_date,
        "date_and_time": date_and_time,
        "code": room.sitter_code,
    }
    env.tests["ghost"] = room.is_ghost
