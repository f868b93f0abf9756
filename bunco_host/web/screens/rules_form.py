"""The house rules and the prize editor, as a form."""

from dataclasses import replace
from typing import Any

from flask import request
from wtforms import BooleanField, FieldList, Form, FormField, RadioField, SelectField, StringField

from bunco_host.rules.checks import typed_number
from bunco_host.rules.house_rules import FIXED_AT_START, MAX_SETS, HouseRules
from bunco_host.rules.money import looks_like_amount, read_amount, show_amount
from bunco_host.rules.prizes import MAX_PRIZES, TITLES, Category, Prize
from bunco_host.rules.wording import MOVEMENTS, ROLL_OFFS
from bunco_host.web.forms import HostForm, options, typed

_NUMBERS = ("sets", "target", "bunco_points", "mini_points", "minutes")
_ENTRIES = {
    "team_points": "Each team’s points",
    "player_points": "Each player’s points",
    "winner_only": "Only who won: one tap",
}
_KEYS = {"1-6": "1s up to 6s", "2-6": "2s up to 6s", "sixes": "6s, six times"}
_GHOST_BUNCOS = {"partner": "Its partner", "nobody": "Nobody"}


class PrizeForm(Form):
    category = SelectField("For", choices=options(TITLES))
    title = StringField("Your own title")
    worth = StringField("Worth")


class RulesForm(HostForm):
    sets = SelectField("Sets", choices=options({str(sets): str(sets) for sets in range(1, MAX_SETS + 1)}))
    movement = RadioField(
        "How do people move?", choices=options({k: name for k, (name, _) in MOVEMENTS.items()})
    )
    entry = SelectField("What you enter", choices=options(_ENTRIES))
    roll_off = SelectField(
        "To break a tie", choices=options({key: how.capitalize() for key, (how, _) in ROLL_OFFS.items()})
    )
    keys = SelectField("A set rolls for", choices=options(_KEYS))
    ghost_buncos = SelectField("A ghost’s Buncos go to", choices=options(_GHOST_BUNCOS))
    target = StringField("Head table plays to")
    bunco_points = StringField("Points for a Bunco")
    mini_points = StringField("Points for a mini Bunco")
    minutes = StringField("Minutes a round, if timed")
    wipeouts = BooleanField("Wipeouts: three 1s send a team back to 0")
    buy_in = StringField("Buy-in for each player")
    currency = StringField("Currency symbol")
    one_prize_each = BooleanField("One prize each, given in this order")
    prizes = FieldList(FormField(PrizeForm), max_entries=MAX_PRIZES)

    def __init__(self, rules: HouseRules, started: bool = False, **data: Any) -> None:
        super().__init__(data=_as_typed(rules) | data)
        self.current = rules
        for name in FIXED_AT_START if started else ():
            del self[name]

    def read_rules(self) -> HouseRules:
        """The rules as typed, less any setting with a problem, which is noted."""
        self._edit_prizes()
        rules = replace(self.current, prizes=())
        for name in [name for name in rules.to_json() if name in self and name != "prizes"]:
            with self.catching():
                rules = rules.changed({name: self._setting(name)})
        prizes = []
        for row in self.prizes:
            prizes.append({"for": row.category.data, "title": typed(row.title)})
            with self.catching():
                prizes[-1] |= _read_worth(typed(row.worth), rules.currency, row.worth.name)
        with self.catching():
            return rules.changed({"prizes": prizes})
        return rules

    def _edit_prizes(self) -> None:
        """Carry out the editor's Add, Up and Remove buttons."""
        action, _, position = request.form.get("edit", "").partition("-")
        rows, index = self.prizes.data, typed_number(position)
        if action == "add" and len(rows) < MAX_PRIZES:
            used = {row["category"] for row in rows}
            rows.append({"category": next((c for c in Category if c not in used), Category.DRAW)})
        elif action in ("up", "remove") and isinstance(index, int) and index < len(rows):
            row = rows.pop(index)
            if action == "up":
                rows.insert(max(index - 1, 0), row)
        # Rebuilding numbers the rows from 0 again, which is how the rules name their problems.
        self.prizes.last_index = -1
        self.prizes.process(None, rows)

    def _setting(self, name: str) -> object:
        field = self[name]
        if isinstance(field, BooleanField):
            return field.data
        text = typed(field).strip()
        if name == "buy_in":
            return read_amount(text, typed(self.currency).strip(), name) if text else 0
        if name == "minutes" and not text:
            return None
        return typed_number(text) if name in _NUMBERS else text


def _as_typed(rules: HouseRules) -> dict[str, Any]:
    prizes = [
        {"category": p.category, "title": p.title, "worth": _worth(p, rules.currency)} for p in rules.prizes
    ]
    buy_in = show_amount(rules.buy_in, rules.currency) if rules.buy_in else ""
    numbers = {name: "" if getattr(rules, name) is None else str(getattr(rules, name)) for name in _NUMBERS}
    return rules.to_json() | numbers | {"buy_in": buy_in, "prizes": prizes}


def _worth(prize: Prize, currency: str) -> str:
    if prize.percent is not None:
        return f"{prize.percent}%"
    return prize.gift if prize.cents is None else show_amount(prize.cents, currency)


def _read_worth(text: str, currency: str, field: str) -> dict[str, object]:
    """One box takes all three kinds: “$20”, “40%” or “A candle”."""
    figure = text.strip().strip("%")
    if not looks_like_amount(figure, currency):
        return {"gift": text}
    return (
        {"percent": typed_number(figure)} if "%" in text else {"cents": read_amount(figure, currency, field)}
    )
