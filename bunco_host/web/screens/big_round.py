"""A round with too many tables to draw. Its page has a few, which its address chooses.

`find` is a search and `only` a state of card, and either list goes on `after` a table. What they choose can
change as results come in, so a page that has been drawn goes by an address that also lists its `tables`.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from flask import request

from bunco_host.hosting.reading import TableView
from bunco_host.rules.checks import tidy, typed_number
from bunco_host.rules.names import MAX_NAME, name_key, unaccented
from bunco_host.rules.results import Round
from bunco_host.rules.room import the_table
from bunco_host.web.forms import asked_number
from bunco_host.web.screens.table_card import Card

#: Up to this many tables are all drawn.
MOST_DRAWN = 40
AT_ONCE = 12

_ALL = "all"
#: Labels, by the state of card that each lists.
_LISTS = {
    "waiting": "Still out",
    "tied": "Tied",
    "claimed": "Disputed",
    "questioned": "To check",
    _ALL: "All",
}
#: The page opens on the first of these that has a table, since they hold up the move.
_FIRST = ("waiting", "claimed", "tied")


@dataclass(frozen=True)
class Selection:
    #: Every table's, in order.
    cards: list[Card]
    find: str
    only: str
    #: The whole list that `find` or `only` gives.
    listed: list[Card]
    drawn: list[Card]

    @property
    def tabs(self) -> list[tuple[str, str, int]]:
        """Each list's name, label and length."""
        return [(only, label, len(_in_state(self.cards, only))) for only, label in _LISTS.items()]

    @property
    def query(self) -> dict[str, str]:
        """For the same cards again."""
        return self._list | {"tables": ",".join(str(_number(card)) for card in self.drawn)}

    @property
    def onward(self) -> dict[str, str] | None:
        """The query for more of the list, if it has any."""
        if set(map(_number, self.listed)) <= set(map(_number, self.drawn)):
            return None
        return self._list | ({"after": str(_number(self.drawn[-1]))} if self.drawn else {})

    @property
    def undrawn(self) -> list[tuple[int, str, str, str]]:
        """What static/js/undrawn.js knows of each other table: its number, name, state and needs."""
        drawn = set(map(_number, self.drawn))
        others = {_number(card): card for card in self.cards if _number(card) not in drawn}
        return [
            (n, the_table(n, card.view.table_count), card.state, card.needs) for n, card in others.items()
        ]

    @property
    def _list(self) -> dict[str, str]:
        return {"find": self.find} if self.find else {"only": self.only}


def is_big(round_: Round) -> bool:
    return len(round_.tables) > MOST_DRAWN


def asked_query() -> dict[str, str]:
    """For coming back to the same cards after a form."""
    return {name: request.args[name] for name in ("find", "only", "tables") if name in request.args}


def select(cards: list[Card], refused: Collection[int] = ()) -> Selection:
    """What the request asks for. A table that was `refused` is drawn whatever it asks."""
    find, only = tidy(request.args.get("find", "")[:MAX_NAME]), request.args.get("only", "")
    pinned = _pinned()
    if only not in _LISTS:
        wanting = (state for state in _FIRST if _in_state(cards, state))
        only = _ALL if find or pinned else next(wanting, _ALL)
    ordered = _found(cards, find) if find else cards
    listed = _in_state(ordered, only)
    if pinned is None and not refused:
        numbers, after = list(map(_number, ordered)), asked_number("after")
        later = _in_state(ordered[numbers.index(after) + 1 :], only) if after in numbers else []
        return Selection(cards, find, only, listed, (later or listed)[:AT_ONCE])
    by_number = {_number(card): card for card in cards}
    wanted = dict.fromkeys([*(pinned or ()), *refused])
    return Selection(cards, find, only, listed, [by_number[n] for n in wanted if n in by_number])


def _pinned() -> list[int] | None:
    if "tables" not in request.args:
        return None
    numbers = map(typed_number, request.args["tables"].split(",")[:AT_ONCE])
    return [number for number in numbers if isinstance(number, int)]


def _number(card: Card) -> int:
    return card.view.table.number


def _in_state(cards: list[Card], only: str) -> list[Card]:
    return [card for card in cards if only in (card.state, _ALL)]


def _found(cards: list[Card], typed: str) -> list[Card]:
    """As static/js/finder.js matches, but whole names come first, and a table's number gives no others."""
    wanted = _words(typed)
    whole, partial = [], []
    for card in cards:
        names = list(map(_words, _names(card.view)))
        if wanted in names:
            whole.append(card)
        elif any(all(_begins(want, words) for want in wanted) for words in names):
            partial.append(card)
    return whole if whole and typed.isdecimal() else whole + partial


def _names(view: TableView) -> list[str]:
    number = view.table.number
    own = [str(number), f"table {number}", the_table(number, view.table_count).removeprefix("the ")]
    return [*own, *map(view.roster.name, view.table.seats)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s-]+", unaccented(name_key(text)))


def _begins(want: str, words: list[str]) -> bool:
    # Table 1 is not table 12.
    return want in words if want.isdecimal() else any(word.startswith(want) for word in words)
