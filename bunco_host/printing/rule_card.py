"""Where the rule card's paragraphs fall, in the largest type that keeps it to one page. In millimeters."""

from typing import NamedTuple

from bunco_host.display.assets import TEXT
from bunco_host.printing.fitting import paragraph
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.wording import card_prizes, how_we_play

_TOP, _BOTTOM, _WIDTH, _COLUMN = 83, 255, 186, 90
_SIZES = [tenths / 10 for tenths in range(39, 9, -1)]
#: In ems. The stylesheet has the same.
_LINE, _HEADING = 1.3, 1.9
_LEAST_GAP, _MOST_GAP = 3, 8
_PRIZES_HEADING, _AND_MORE = 9, 6
_OWN_RULES = "Our own rules"


class Rule(NamedTuple):
    heading: str
    lines: list[str]
    left: float
    width: float
    top: float = 0


class Card(NamedTuple):
    rules: list[Rule]
    size: float
    prizes_top: float
    prize_row: float


def lay_out(rules: HouseRules, table_count: int, prize_lines: int = 0) -> Card:
    said = how_we_play(rules, table_count)
    listed = len(card_prizes(rules))
    prize_row = 12 if prize_lines else 8 if rules.own_rules else 10
    prize_rows = -(-(listed or prize_lines) // 2)
    prizes = prize_rows and _PRIZES_HEADING + prize_rows * prize_row + _AND_MORE * (
        len(rules.prizes) > listed
    )
    for size in _SIZES:
        rows = _rows(said, rules.own_rules, size)
        heights = [size * (_HEADING + _LINE * max(len(rule.lines) for rule in row)) for row in rows]
        if (gap := (_BOTTOM - _TOP - prizes - sum(heights)) / len(rows)) >= _LEAST_GAP:
            break
    top, placed = float(_TOP), []
    for row, height in zip(rows, heights, strict=True):
        placed += [rule._replace(top=top) for rule in row]
        top += height + min(gap, _MOST_GAP)
    return Card(placed, size, top, prize_row)


def _rows(said: list[tuple[str, str]], own_rules: str, size: float) -> list[list[Rule]]:
    """Two to a row, then the group's own across the page."""
    halves = [
        Rule(heading, paragraph(words, _COLUMN, size, TEXT), index % 2 * (_WIDTH - _COLUMN), _COLUMN)
        for index, (heading, words) in enumerate(said)
    ]
    own = [[Rule(_OWN_RULES, paragraph(own_rules, _WIDTH, size, TEXT), 0, _WIDTH)]] if own_rules else []
    return [*(halves[start : start + 2] for start in range(0, len(halves), 2)), *own]
