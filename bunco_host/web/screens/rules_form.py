"""The house rules and the prize editor, as a form. Its fields follow from the rules' declarations."""

import re
from dataclasses import replace
from typing import Any

from flask import request
from wtforms import BooleanField, Field, FieldList, Form, FormField, RadioField, SelectField, StringField

from bunco_host.rules.checks import LEEWAY, typed_number
from bunco_host.rules.house_rules import FIXED_AT_START, SETTINGS, HouseRules, check_prizes_can_be_won
from bunco_host.rules.money import looks_like_amount, read_amount, show_amount
from bunco_host.rules.prizes import KINDS, MAX_PRIZES, TITLES, Prize, read_prizes
from bunco_host.rules.settings import Amount, Bounded, Number, OneOf, Setting, Switch
from bunco_host.web.forms import options, typed
from bunco_host.web.screens.edit_form import EditForm

#: The prizes have an editor of their own; every other rule is one field.
_ONE_FIELD = {name: setting for name, setting in SETTINGS.items() if name != "prizes"}


class PrizeForm(Form):
    category = SelectField("For", choices=options(TITLES))
    title = StringField("Your own title")
    worth = StringField("Worth")


class RulesForm(EditForm):
    """What comes back as it was shown is left as it is, even if it could not be typed afresh."""

    prizes = FieldList(FormField(PrizeForm), label=SETTINGS["prizes"].label, max_entries=MAX_PRIZES * LEEWAY)

    def __init__(self, rules: HouseRules, started: bool = False, **data: Any) -> None:
        self.shown = {
            name: s.as_typed(getattr(rules, name), rules.currency) for name, s in _ONE_FIELD.items()
        }
        rows = [_prize_row(prize, rules.currency) for prize in rules.prizes]
        super().__init__(data=self.shown | {"prizes": rows} | data)
        self.current, self.started = rules, started
        for name, setting in _ONE_FIELD.items():
            if isinstance(setting, Number) and setting.listed:
                # A list without the stored number would send back another.
                numbers = sorted({*range(setting.low, setting.high + 1), getattr(rules, name)})
                self[name].choices = options({str(number): str(number) for number in numbers})
        for name in FIXED_AT_START if started else ():
            del self[name]

    def part(self, part: str) -> list[Field]:
        """The fields in one part of the form: lists before boxes, and first those that can change in play."""
        fields = [self[name] for name, setting in _ONE_FIELD.items() if setting.part == part and name in self]
        return sorted(fields, key=lambda field: (field.type != "SelectField", field.name in FIXED_AT_START))

    @property
    def room_for_a_prize(self) -> bool:
        return len(self.prizes) < MAX_PRIZES

    def read_rules(self) -> HouseRules:
        """The rules as typed, less any setting with a problem, which is noted."""
        self._edit_prizes()
        rules = replace(self.current, prizes=())
        for name in filter(self.__contains__, _ONE_FIELD):
            text = typed(self[name]).strip()
            if _as_sent(text) != _as_sent(self.shown[name]):
                with self.catching():
                    given = SETTINGS[name].from_typed(text, name, typed(self.currency).strip())
                    rules = rules.changed({name: given})
        rows = self._read_prize_rows(rules.currency)
        with self.catching():
            with_prizes = replace(rules, prizes=read_prizes(rows, self.current.prizes))
            check_prizes_can_be_won(self.current, with_prizes)
            return with_prizes
        return rules

    def _read_prize_rows(self, currency: str) -> list[dict[str, object]]:
        shown = {_row_as_sent(_prize_row(p, self.current.currency)): p for p in self.current.prizes}
        prizes = []
        for row in self.prizes:
            if untouched := shown.get(_row_as_sent(row.data)):
                prizes.append(untouched.to_json())
                continue
            prizes.append({"for": row.category.data, "title": typed(row.title)})
            with self.catching():
                prizes[-1] |= _read_worth(typed(row.worth), currency, row.worth.name)
        return prizes

    def _edit_prizes(self) -> None:
        """Carry out the editor's Add, Up and Remove buttons."""
        action, _, position = request.form.get("edit", "").partition("-")
        rows, index = self.prizes.data, typed_number(position)
        if action == "add" and self.room_for_a_prize:
            used = {row["category"] for row in rows}
            unused = [category for category in KINDS if category not in used]
            drawn = [category for category, kind in KINDS.items() if kind.drawn]
            rows.append({"category": (unused or drawn)[0]})
        elif action in ("up", "remove") and isinstance(index, int) and index < len(rows):
            row = rows.pop(index)
            if action == "up":
                rows.insert(max(index - 1, 0), row)
        # Rebuilding numbers the rows from 0 again, which is how the rules name their problems.
        self.prizes.last_index = -1
        self.prizes.process(None, rows)


def _field(name: str, setting: Setting[Any]) -> Field:
    label, hint = setting.label, setting.hint
    match setting:
        case OneOf():
            # The movements are drawn as cards, each with its diagram.
            kind = RadioField if name == "movement" else SelectField
            return kind(label, description=hint, choices=options(setting.labels))
        case Switch():
            return BooleanField(label, description=hint)
        case Number(listed=True):
            return SelectField(label, description=hint)
        case Amount():
            typing = {"placeholder": "None", "inputmode": "decimal"}
        case Bounded():
            typing = {"inputmode": "numeric"}
        case _:
            typing = {}
    # Autocomplete stays on: Safari resets a box that has it off when she comes Back, unseen in its fold.
    return StringField(label, description=hint, render_kw=typing)


for _name, _setting in _ONE_FIELD.items():
    setattr(RulesForm, _name, _field(_name, _setting))


def _as_sent(text: str) -> str:
    """Less what does not survive a trip through a browser's box."""
    return re.sub("[\r\n\0\ufffd]", "", text).strip()


def _row_as_sent(row: dict[str, str]) -> tuple[str, ...]:
    return tuple(_as_sent(row[name] or "") for name in ("category", "title", "worth"))


def _prize_row(prize: Prize, currency: str) -> dict[str, str]:
    return {"category": prize.category, "title": prize.title, "worth": _worth(prize, currency)}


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
