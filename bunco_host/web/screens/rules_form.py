"""The house rules and the prize editor, as a form. Its fields follow from the rules' declarations."""

import re
from dataclasses import replace
from typing import Any

from flask import request
from wtforms import (
    BooleanField,
    Field,
    FieldList,
    Form,
    FormField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
)

from bunco_host.rules.checks import LEEWAY
from bunco_host.rules.decisions import parts_of
from bunco_host.rules.house_rules import FIXED_AT_START, SETTINGS, Entry, HouseRules, check_prizes_can_be_won
from bunco_host.rules.money import read_worth
from bunco_host.rules.prizes import MAX_PRIZES, read_prizes
from bunco_host.rules.settings import (
    Amount,
    Bounded,
    Number,
    OneOf,
    OwnCounts,
    Setting,
    SumOrShare,
    Switch,
    Text,
)
from bunco_host.web.forms import options, typed
from bunco_host.web.screens import prize_editor
from bunco_host.web.screens.edit_form import EditForm

#: The prizes have an editor of their own; every other rule is one field.
_ONE_FIELD = {name: setting for name, setting in SETTINGS.items() if name != "prizes"}
_EXAMPLES = {"mini_name": "Baby Bunco", "kept_for": "The group, or a charity"}


class PrizeForm(Form):
    category = SelectField("For")
    title = StringField("Your own title")
    worth = StringField("Worth")


class RulesForm(EditForm):
    """What comes back as it was shown is left as it is, even if it could not be typed afresh."""

    prizes = FieldList(FormField(PrizeForm), label=SETTINGS["prizes"].label, max_entries=MAX_PRIZES * LEEWAY)
    by_player = BooleanField("Enter each player’s points, instead of each team’s")

    def __init__(self, rules: HouseRules, started: bool = False, **data: Any) -> None:
        self.shown = {
            name: s.as_typed(getattr(rules, name), rules.currency) for name, s in _ONE_FIELD.items()
        }
        rows = [prize_editor.row_of(prize, rules.currency) for prize in rules.prizes]
        by_player = (
            {"entry": Entry.TEAM_POINTS, "by_player": True} if rules.entry is Entry.PLAYER_POINTS else {}
        )
        super().__init__(data=self.shown | by_player | {"prizes": rows} | data)
        self.current, self.started = rules, started
        for name, setting in _ONE_FIELD.items():
            if isinstance(setting, Number) and setting.listed:
                # A list without the stored number would send back another.
                numbers = sorted({*range(setting.low, setting.high + 1), getattr(rules, name)})
                self[name].choices = options({str(number): str(number) for number in numbers})
        for name in FIXED_AT_START if started else ():
            del self[name]

    def part(self, part: str) -> list[Field]:
        """The fields in one part of the form, lists before boxes."""
        fields = [self[name] for name, setting in _ONE_FIELD.items() if setting.part == part and name in self]
        return sorted(fields, key=lambda field: field.type != "SelectField")

    @property
    def room_for_a_prize(self) -> bool:
        return len(self.prizes) < MAX_PRIZES

    def read_rules(self) -> HouseRules:
        """The rules as typed, less any setting with a problem, which is noted."""
        rules = replace(self.current, prizes=())
        for name in filter(self.__contains__, _ONE_FIELD):
            text = self._sent(name)
            if _as_sent(text) != _as_sent(self.shown[name]):
                with self.catching():
                    given = SETTINGS[name].from_typed(text, name, typed(self.currency).strip())
                    rules = rules.changed({name: given})
        self._edit_prizes(rules)
        rows = self._read_prize_rows(rules.currency)
        with self.catching():
            with_prizes = replace(rules, prizes=read_prizes(rows, self.current.prizes))
            check_prizes_can_be_won(self.current, with_prizes)
            return with_prizes
        return rules

    def _read_prize_rows(self, currency: str) -> list[dict[str, object]]:
        shown = {_row_as_sent(prize_editor.row_of(p, self.current.currency)): p for p in self.current.prizes}
        prizes = []
        for row in self.prizes:
            if untouched := shown.get(_row_as_sent(row.data)):
                prizes.append(untouched.to_json())
                continue
            category, count = parts_of(typed(row.category))
            prizes.append({"for": category, "count": count, "title": typed(row.title)})
            with self.catching():
                # A box may still show the symbol that she is changing from.
                prizes[-1] |= read_worth(
                    typed(row.worth), currency, self.current.currency, field=row.worth.name
                )
        return prizes

    def _sent(self, name: str) -> str:
        text = typed(self[name]).strip()
        # On the form, points by player are a tick in the house rules, so that the main question stays plain.
        return (
            Entry.PLAYER_POINTS
            if (name, text) == ("entry", Entry.TEAM_POINTS) and self.by_player.data
            else text
        )

    def _edit_prizes(self, rules: HouseRules) -> None:
        rows = [{name: text or "" for name, text in row.items()} for row in self.prizes.data]
        rows = prize_editor.with_counts_respelled(rows, rules.counts)
        rows = prize_editor.edited(rows, request.form.get("edit", ""), rules)
        # Rebuilding numbers the rows from 0 again, which is how the rules name their problems.
        self.prizes.last_index = -1
        self.prizes.process(None, rows)
        choices = options(prize_editor.contests(rules, rows))
        for row in self.prizes:
            row.form.category.choices = choices


def _field(name: str, setting: Setting[Any]) -> Field:
    label, hint = setting.label, setting.hint
    match setting:
        case OneOf():
            # These two are drawn as cards.
            kind = RadioField if name in ("movement", "entry") else SelectField
            labels = {way: words for way, words in setting.labels.items() if way is not Entry.PLAYER_POINTS}
            return kind(label, description=hint, choices=options(labels))
        case Text(long=True):
            return TextAreaField(label, description=hint, render_kw={"rows": 3})
        case SumOrShare():
            typing = {"placeholder": "10, or 20%"}
        case OwnCounts():
            typing = {"placeholder": "Snake eyes"}
        case Switch():
            return BooleanField(label, description=hint)
        case Number(listed=True):
            return SelectField(label, description=hint)
        case Amount():
            typing = {"placeholder": "None", "inputmode": "decimal"}
        case Bounded():
            typing = {"inputmode": "numeric"}
        case _:
            typing = {"placeholder": _EXAMPLES[name]} if name in _EXAMPLES else {}
    # Autocomplete stays on: Safari resets a box that has it off when she comes Back, unseen in its fold.
    return StringField(label, description=hint, render_kw=typing)


for _name, _setting in _ONE_FIELD.items():
    setattr(RulesForm, _name, _field(_name, _setting))


def _as_sent(text: str) -> str:
    """Less what does not survive a trip through a browser's box."""
    return re.sub("[\r\n\0\ufffd]", "", text).strip()


def _row_as_sent(row: dict[str, str]) -> tuple[str, ...]:
    return tuple(_as_sent(row[name] or "") for name in ("category", "title", "worth"))
