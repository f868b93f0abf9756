"""The formulas that people build a name with, for a workbook that was saved without their results."""

import re
from collections.abc import Callable, Sequence

_TOKEN = re.compile(r'\s*("(?:[^"]|"")*"|[\w.$]+\(?|\S)')
_CELL = re.compile(r"\$?([A-Z]{1,2})\$?([1-9][0-9]{0,4})")
_FUNCTIONS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(["(", "CONCAT(", "CONCATENATE("], str),
    "TRIM(": lambda text: " ".join(text.split()),
    "PROPER(": str.title,
    "UPPER(": str.upper,
}
_LONGEST = 1000


def result_of(formula: str, rows: Sequence[Sequence[object]]) -> str | None:
    """None for one that does more than join text and cells of its own sheet."""
    # The text so far inside each bracket that is open, with the function that waits for it.
    inside: list[tuple[Callable[[str], str], list[str]]] = [(str, [])]
    for token in _TOKEN.findall(formula):
        if function := _FUNCTIONS.get(token.upper().removeprefix("_XLFN.")):
            inside.append((function, []))
        elif token == ")" and len(inside) > 1:
            function, parts = inside.pop()
            inside[-1][1].append(function("".join(parts)))
        elif token not in ("&", ","):
            if (text := _operand(token, rows)) is None:
                return None
            inside[-1][1].append(text)
    return "".join(inside[0][1])[:_LONGEST] if formula and len(inside) == 1 else None


def _operand(token: str, rows: Sequence[Sequence[object]]) -> str | None:
    from openpyxl.utils import column_index_from_string

    if len(token) > 1 and token.startswith('"'):
        return token[1:-1].replace('""', '"')
    if not (cell := _CELL.fullmatch(token)):
        return None
    row, column = int(cell[2]) - 1, column_index_from_string(cell[1]) - 1
    value = rows[row][column] if row < len(rows) and column < len(rows[row]) else None
    text = "" if value is None else str(value)[:_LONGEST]
    return None if text.startswith("=") else text
