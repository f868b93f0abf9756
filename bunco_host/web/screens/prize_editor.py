"""The prize editor's rows, as text, and what its buttons do to them."""

import re
from collections.abc import Sequence

from bunco_host.rules.checks import typed_number
from bunco_host.rules.decisions import parts_of
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.money import show_amount
from bunco_host.rules.names import respellings
from bunco_host.rules.prize_kinds import KINDS
from bunco_host.rules.prizes import MAX_PRIZES, MAX_WORDS, Category, Prize, kind_title

#: `category`, which is a prize's contest, then `title` and `worth`.
Row = dict[str, str]

MORE_LIKE_THIS = 10
#: Those whose titles do not say what they are.
_EXPLAINED = {Category.EVEN_RECORD: "50/50: wins = losses", Category.HOST_PICKS: "Whoever you pick"}


def row_of(prize: Prize, currency: str) -> Row:
    worth = prize.gift if prize.cents is None else show_amount(prize.cents, currency)
    worth = worth if prize.percent is None else f"{prize.percent}%"
    return {"category": prize.contest, "title": prize.title, "worth": worth}


def contests(rules: HouseRules, rows: Sequence[Row]) -> dict[str, str]:
    """What a prize can be for. A count that has been taken away is still offered while a row has it."""
    counts = dict.fromkeys([*rules.counts, *_counts_in(rows)])
    prizes = [Prize(category) for category, kind in KINDS.items() if not kind.for_count]
    prizes += [Prize(c, count=count) for count in counts for c, kind in KINDS.items() if kind.for_count]
    return {
        prize.contest: _EXPLAINED.get(prize.category) or kind_title(prize, rules.mini_name)
        for prize in prizes
    }


def with_counts_respelled(rows: Sequence[Row], counts: Sequence[str]) -> list[Row]:
    used = _counts_in(rows)
    renamed = respellings(
        [name for name in used if name not in counts], [name for name in counts if name not in used]
    )

    def follow(row: Row) -> Row:
        category, count = parts_of(row["category"])
        return row | {"category": f"{category}:{renamed[count]}"} if count in renamed else row

    return list(map(follow, rows))


def edited(rows: Sequence[Row], button: str, rules: HouseRules) -> list[Row]:
    """After Add, Up, Remove or Ten more."""
    action, _, position = button.partition("-")
    rows, index, room = list(rows), typed_number(position), MAX_PRIZES - len(rows)
    if action == "add" and room > 0:
        rows.append({"category": _next_contest(rows, rules), "title": "", "worth": ""})
    elif not (isinstance(index, int) and index < len(rows)):
        pass
    elif action == "up":
        rows.insert(max(index - 1, 0), rows.pop(index))
    elif action == "remove":
        del rows[index]
    elif action == "more":
        rows += _more_like(rows[index], rows, min(MORE_LIKE_THIS, room))
    return rows


def _counts_in(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(count for row in rows if (count := parts_of(row["category"])[1])))[:MAX_PRIZES]


def _next_contest(rows: Sequence[Row], rules: HouseRules) -> str:
    """A count with no prize is surely what she has come to add one for."""
    used = {row["category"] for row in rows}
    own = [Prize(Category.MOST, count=count) for count in rules.counts if count not in _counts_in(rows)]
    usual = [
        Prize(c)
        for c, kind in KINDS.items()
        if not kind.for_count and (not kind.needs or kind.needs.met(rules))
    ]
    return next((prize.contest for prize in (*own, *usual) if prize.contest not in used), Category.DRAW)


def _more_like(row: Row, rows: Sequence[Row], how_many: int) -> list[Row]:
    """A title of her own is numbered on, so that each can be called out."""
    if not (stem := re.sub(r"\s+#?[0-9]{1,3}$", "", row["title"]).strip()[: MAX_WORDS - 4]):
        return [row | {"title": ""}] * how_many
    numbered = (re.fullmatch(rf"{re.escape(stem)}\s+#?([0-9]{{1,3}})", other["title"]) for other in rows)
    last = max((int(match[1]) for match in numbered if match), default=1)
    return [row | {"title": f"{stem} {last + more}"} for more in range(1, how_many + 1)]
