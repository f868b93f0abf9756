"""A group as small facts, each of which two hosts can change without touching another.

| Fact | Value |
|---|---|
| `name`, `season`, `next_host` | The last is a member's key, or empty. |
| `rule/NAME`, `print/NAME` | A setting's JSON. A rule's is in an object, with any that belong with it. |
| `person/KEY` | True, for each of her keys. |
| `person/KEY/name`, `role`, `phone`, `email`, `reply/DATE` | Under her first key. |
| `date/DATE`, and its `host`, `place` and `time` | True, and then its parts. |
| `kitty/KEY` | Its date, label, cents, and what it held if it is a count. |
| `night/KEY` | `IN` the group, or taken `OUT`. |

A fact that is left out is gone, or has never been set.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from bunco_host.hosting.transfer.group_record import GroupRecord
from bunco_host.rules.house_rules import SETTINGS, HouseRules
from bunco_host.store.work import Work
from bunco_host.values.booking import Booking
from bunco_host.values.digests import fingerprint
from bunco_host.values.group import Member, Role
from bunco_host.values.kitty_line import KittyLine
from bunco_host.values.stationery import Stationery

Facts = dict[str, Any]
#: For any key of a person's, the one that her facts are under.
Aliases = Mapping[str, str]

IN, OUT = "in", "out"
#: The first release's files say nothing of these, so they are left out at their defaults.
NEWER_RULES = {name for name, setting in SETTINGS.items() if setting.since > 1}

#: Each rule's fact, if that is not its own. A round's minutes and seconds are one length.
_KEPT_WITH = {"seconds": "minutes"}
_NOBODY = "-"


def facts_of(record: GroupRecord, nights: Iterable[str]) -> Facts:
    """`nights` are the keys of those in the group."""
    first_key = aliases_of(member.keys for member in record.members)
    facts: Facts = {
        "name": record.name,
        "season": record.season_starts if record.season_starts != 1 else None,
        "next_host": next((member.keys[0] for member in record.members if member.hosts_next), ""),
        **_rule_facts(record.rules),
        **{f"print/{name}": value for name, value in record.stationery.to_json().items()},
        **{f"kitty/{line.key}": [line.date.isoformat(), *line[2:]] for line in record.kitty},
        **{f"night/{key}": IN for key in nights},
    }
    for member in record.members:
        facts |= {f"person/{key}": True for key in member.keys}
        hers = {"name": member.name, "role": member.role, "phone": member.phone, "email": member.email}
        facts |= {f"person/{member.keys[0]}/{part}": value for part, value in hers.items() if value}
        facts |= {f"person/{member.keys[0]}/reply/{date}": said for date, said in member.replies.items()}
    for date, host, place, time in record.schedule:
        its = {"host": first_key.get(host), "place": place, "time": time}
        facts[f"date/{date}"] = True
        facts |= {f"date/{date}/{part}": value for part, value in its.items() if value}
    return {fact: value for fact, value in facts.items() if value is not None}


def _rule_facts(rules: HouseRules) -> Facts:
    facts: Facts = defaultdict(dict)
    usual = HouseRules().to_json()
    for name, value in rules.to_json().items():
        if name not in NEWER_RULES or value != usual[name]:
            facts[f"rule/{_KEPT_WITH.get(name, name)}"][name] = value
    return facts


def rules_in(facts: Facts) -> HouseRules:
    return HouseRules.stored(
        {k: v for name in SETTINGS for k, v in (facts.get(f"rule/{name}") or {}).items()}
    )


def stationery_in(facts: Facts) -> Stationery:
    return Stationery.stored(
        {key_in(fact): value for fact, value in facts.items() if kind_of(fact) == "print"}
    )


def line_in(fact: str, value: Any) -> KittyLine:
    return KittyLine(key_in(fact), dt.date.fromisoformat(value[0]), *value[1:])


def kind_of(fact: str) -> str:
    return fact.partition("/")[0]


def key_in(fact: str) -> str:
    """Which rule, person, date, line or night it is about."""
    return [*fact.split("/"), ""][1]


def part_of(fact: str) -> str:
    """Which of a person's or a date's parts it is, if any."""
    return [*fact.split("/"), "", ""][2]


def whole_of(fact: str) -> str:
    """The fact that says whether its person or date exists."""
    return "/".join(fact.split("/")[:2])


def names_a_person(fact: str) -> bool:
    return fact == "next_host" or part_of(fact) == "host"


def in_fingerprint(fact: str) -> bool:
    """Whether the history of the group as a whole speaks for it."""
    if kind_of(fact) == "person":
        return part_of(fact) in ("name", "role")
    return kind_of(fact) in ("name", "next_host", "rule", "print")


def mark_of(fact: str, value: Any) -> str:
    """A person's key is left readable, so that it can follow her through a merge."""
    if value is None:
        return ""
    return value or _NOBODY if names_a_person(fact) or kind_of(fact) == "night" else fingerprint(value)[:16]


def aliases_of(people: Iterable[Iterable[str]]) -> dict[str, str]:
    return {key: keys[0] for keys in map(list, people) for key in keys}


def refiled(fact: str, aliases: Aliases) -> str:
    """A part of a person, under the key that she has now."""
    if kind_of(fact) != "person" or not part_of(fact):
        return fact
    kind, key, rest = fact.split("/", 2)
    return f"{kind}/{aliases.get(key, key)}/{rest}"


def store(work: Work, group_id: int, was: Facts, facts: Facts, newcomers: Iterable[list[str]]) -> None:
    """Make the group, which `was` describes, what `facts` says. `newcomers` are the keys of those added."""
    changed = [fact for fact in was.keys() | facts.keys() if was.get(fact) != facts.get(fact)]
    if not changed:
        return
    own = {"name": facts["name"], "rules": rules_in(facts), "season_starts": facts.get("season", 1)}
    work.groups.change(group_id, stationery=stationery_in(facts), **own)
    ids = _store_people(work, group_id, facts, newcomers)
    for fact in changed:
        key, value = key_in(fact), facts.get(fact)
        if part_of(fact) == "reply" and key in ids:
            work.schedules.reply(ids[key], dt.date.fromisoformat(fact.rpartition("/")[2]), value)
        elif kind_of(fact) == "kitty" and value:
            work.kitties.keep(group_id, line_in(fact, value))
        elif kind_of(fact) == "kitty":
            work.kitties.remove(group_id, key)
    for whole in {whole_of(fact) for fact in changed if kind_of(fact) == "date"}:
        date = dt.date.fromisoformat(key_in(whole))
        host, place, time = (facts.get(f"{whole}/{part}", "") for part in ("host", "place", "time"))
        if whole in facts:
            at = dt.time.fromisoformat(time) if time else None
            work.schedules.keep(group_id, Booking(date, ids.get(host), place, at))
        else:
            work.schedules.remove(group_id, date)


def _store_people(work: Work, group_id: int, facts: Facts, newcomers: Iterable[list[str]]) -> dict[str, int]:
    """Gives their ids by their first keys."""
    for keys in newcomers:
        work.groups.add_member(group_id, facts[f"person/{keys[0]}/name"], Role.SUB, keys=keys)
    ids, changed = {}, []
    for member in work.groups.get(group_id).members:
        if f"person/{member.keys[0]}" not in facts:
            work.groups.remove_member(member.id)
            continue
        ids[member.keys[0]] = member.id
        if (now := _as_stated(member, facts)) != member:
            changed.append(now)
    work.groups.save_members(changed)
    return ids


def _as_stated(member: Member, facts: Facts) -> Member:
    hers = f"person/{member.keys[0]}"
    return replace(
        member,
        name=facts.get(f"{hers}/name", member.name),
        role=Role(facts.get(f"{hers}/role", member.role)),
        hosts_next=facts["next_host"] == member.keys[0],
        phone=facts.get(f"{hers}/phone", ""),
        email=facts.get(f"{hers}/email", ""),
    )
