"""A group's facts, in a host's words."""

import calendar
import datetime as dt
from collections.abc import Sequence
from typing import Any

from bunco_host.hosting.transfer.facts import Facts, key_in, kind_of, line_in, part_of, rules_in, whole_of
from bunco_host.rules.dates import clock_time, long_date
from bunco_host.rules.house_rules import SETTINGS, HouseRules
from bunco_host.rules.money import show_amount
from bunco_host.rules.names import counted
from bunco_host.rules.settings import OneOf, Switch
from bunco_host.values.group import ROLE_NAMES
from bunco_host.values.stationery import THEME_NAMES

_OWN = {"name": "The group’s name", "season": "The season’s first month", "next_host": "Who hosts next"}
_PRINT = {
    "paper": "The paper size",
    "theme": "The theme for printouts",
    "title": "The title on printouts",
    "per_page": "Score sheets to a page",
    "spares": "Spare score sheets",
}
_PARTS = {"phone": "phone number", "email": "email address", "role": "place in the group"}


def title(fact: str, facts: Facts) -> str:
    """`facts` are those of a copy that has it."""
    kind, key, part = kind_of(fact), key_in(fact), part_of(fact)
    if kind == "person":
        name = _name(key, facts)
        if part == "reply":
            return f"{name}’s reply for {_date(fact.rpartition('/')[2])}"
        return f"{name}’s {_PARTS.get(part, part)}" if part else name
    if kind == "date":
        return f"The {part} for {_date(key)}" if part else f"{_date(key)} on the schedule"
    if kind == "kitty" and fact in facts and line_in(fact, facts[fact]).is_count:
        return f"The kitty’s balance on {_date(facts[fact][0])}"
    if kind == "kitty":
        return f"“{facts[fact][1]}” in the kitty" if fact in facts else "A line of the kitty"
    if kind == "rule":
        return rule_title(key)
    return _PRINT.get(key, key) if kind == "print" else _OWN[kind]


def change(fact: str, was: Any, now: Any, facts: Facts) -> str:
    """A bare name or date would not say whether it came or went."""
    if part_of(fact) or kind_of(fact) not in ("person", "date", "kitty") or (was and now):
        return title(fact, facts)
    return f"{title(fact, facts)} ({'added' if now else 'removed'})"


def left_out(fact: str, value: Any, facts: Facts) -> str:
    """Of two people who have become one."""
    lost = ", ".join(said(fact, value, facts))
    return f"{title(fact, facts)} had also been given here as “{lost}”. Only one could be kept."


def said(fact: str, value: Any, facts: Facts) -> list[str]:
    """One value of a fact, among the other `facts` of its copy."""
    kind, key, part = kind_of(fact), key_in(fact), part_of(fact)
    if kind == "rule":
        return rule_said(key, rules_in(facts | {fact: value}))
    if kind == "kitty" and value:
        return [f"{value[1]}, {show_amount(value[2], rules_in(facts).currency)}, on {_date(value[0])}"]
    if kind == "kitty":
        return ["Removed"]
    if kind == "print":
        return [THEME_NAMES[value] if key == "theme" else value.title() if key == "paper" else str(value)]
    if kind == "season":
        return [calendar.month_name[value or 1]]
    if kind == "next_host" or part == "host":
        return [_name(value, facts) if value else "Nobody yet"]
    if part == "reply":
        return [{True: "Coming", False: "Not coming", None: "No reply"}[value]]
    if value is None:
        return ["None"]
    return [ROLE_NAMES[value] if part == "role" else _time(value) if part == "time" else value]


def labeled(fact: str, value: Any, facts: Facts, whole: str) -> str:
    """As a line under the heading of `whole`, which is a person or a date."""
    label, part = title(fact, facts), part_of(fact)
    if whole_of(fact) == whole:
        day = _date(fact.rpartition("/")[2]) if part == "reply" else ""
        label = day or _PARTS.get(part, part).capitalize()
    return f"{label}: {', '.join(said(fact, value, facts))}"


def rule_title(name: str) -> str:
    return "The length of a round" if name in ("minutes", "seconds") else SETTINGS[name].called


def rule_said(name: str, rules: HouseRules) -> list[str]:
    setting, value = SETTINGS[name], getattr(rules, name)
    if name == "prizes":
        return _prizes(rules) or ["No prizes"]
    if name in ("minutes", "seconds"):
        lengths = zip(divmod(rules.round_seconds, 60), ("minute", "second"), strict=True)
        return [" ".join(counted(*length) for length in lengths if length[0]) or "Not timed"]
    if isinstance(setting, Switch):
        return ["Yes" if value else "No"]
    if isinstance(setting, OneOf):
        return [setting.as_label(value)]
    return [setting.as_typed(value, rules.currency) or "None"]


def rules_said(names: Sequence[str], rules: HouseRules) -> list[str]:
    lines = (f"{rule_title(name)}: {', '.join(rule_said(name, rules))}" for name in names)
    return list(dict.fromkeys(lines))


def _prizes(rules: HouseRules) -> list[str]:
    lines = []
    for prize, named in zip(rules.prizes, rules.prize_titles, strict=True):
        cash = show_amount(prize.cents, rules.currency) if prize.cents is not None else ""
        worth = prize.gift or cash or (f"{prize.percent}%" if prize.percent is not None else "")
        notes = ", ".join(note for note in (prize.title and prize.kind.title, worth) if note)
        lines.append(f"{named} ({notes})" if notes else named)
    return lines


def _name(key: str, facts: Facts) -> str:
    return str(facts.get(f"person/{key}/name", "Someone who was removed"))


def _date(text: str) -> str:
    return long_date(dt.date.fromisoformat(text))


def _time(text: str) -> str:
    return clock_time(dt.time.fromisoformat(text))
