"""A form that makes a night or a group, sent again with changes, changes what it made.

Its key finds what it made, and the *mark* of what it last saved tells whether anything else has changed
that since. Where going ahead could lose something, the host is asked.
"""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bunco_host.hosting import groups, planning
from bunco_host.hosting.planning import Plan
from bunco_host.rules.errors import Conflict
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import guest_list, listed, listed_or_counted, name_key, name_order
from bunco_host.rules.roster import Roster
from bunco_host.store.database import Database
from bunco_host.values.digests import fingerprint
from bunco_host.values.group import Role
from bunco_host.values.night import Night, own_name


@dataclass(frozen=True)
class Draft:
    """All that such a form says. A group has no date or rules in it."""

    name: str
    people: list[str]
    date: str = ""
    rules: HouseRules | None = None

    @classmethod
    def of_night(cls, night: Night, roster: Roster) -> "Draft":
        return cls(night.name, list(map(roster.name, roster.here)), night.date.isoformat(), night.rules)

    @classmethod
    def of_plan(cls, plan: Plan) -> "Draft":
        return cls(plan.name, plan.players, plan.date.isoformat(), plan.rules)

    @property
    def own_name(self) -> str:
        return own_name(self.name, dt.date.fromisoformat(self.date)) if self.date else self.name

    @property
    def mark(self) -> str:
        said = [self.name, sorted(self.people), self.date, self.rules and self.rules.to_json()]
        return fingerprint(said)[:16]


@dataclass(frozen=True)
class Made:
    """A night or a group, as it stands now."""

    id: int
    draft: Draft
    #: Why the form can no longer change it, if so.
    settled: str = ""
    finished: bool = False


class Sending(NamedTuple):
    key: str
    #: The mark of what the form last saved.
    saved: str = ""
    #: The mark of what the host has been asked about, and has agreed to change.
    agreed: str = ""
    #: Whether she has said that she wants a second.
    second: bool = False


class Outcome(NamedTuple):
    id: int
    mark: str
    remark: str = ""


class InDoubt(Conflict):
    """Nothing was saved: she may want to change what was made, leave it, or make a second."""

    def __init__(self, message: str, made: Made) -> None:
        super().__init__(message)
        self.made = made


def night_made(db: Database, key: str) -> Made | None:
    with db.reading() as work:
        if (night := work.nights.with_key(key)) is None:
            return None
        draft = Draft.of_night(night, work.players.roster(night))
    settled = "" if night.planning else "has been played" if night.finished else "has already started"
    return Made(night.id, draft, settled, night.finished)


def group_made(db: Database, key: str) -> Made | None:
    with db.reading() as work:
        if (group := work.groups.with_key(key)) is None:
            return None
        settled = "already has a night" if work.nights.of_group(group.id) else ""
    return Made(group.id, Draft(group.name, [m.name for m in group.with_role(Role.REGULAR)]), settled)


def save_night(db: Database, plan: Plan, seed: object, sending: Sending) -> Outcome:
    sent = Draft.of_plan(plan)
    with db.paused():
        if made := night_made(db, sending.key):
            return _revise(
                made, sent, sending, lambda: planning.edit_plan(db, made.id, plan, move_booking=False)
            )
        if not sending.second and (rival := _rival(db, plan)):
            return _join_rival(db, rival, plan, sending)
        return Outcome(planning.plan_night(db, plan, seed, sending.key), sent.mark)


def save_group_night(db: Database, plan: Plan, seed: object, sending: Sending) -> Outcome:
    """A group's page asks only who and when, so the night keeps its rules and any name that it was given."""
    with db.paused():
        if made := night_made(db, sending.key) or (None if sending.second else _rival(db, plan)):
            plan = replace(plan, name=made.draft.own_name or plan.name, rules=made.draft.rules or plan.rules)
        return save_night(db, plan, seed, sending)


def save_group(db: Database, name: object, regulars: object, sending: Sending) -> Outcome:
    sent = Draft(groups.group_name(name), guest_list(regulars))
    with db.paused():
        if made := group_made(db, sending.key):
            return _revise(made, sent, sending, lambda: _restart_group(db, made.id, sent))
        return Outcome(groups.start_group(db, sent.name, sent.people, sending.key), sent.mark)


def _rival(db: Database, plan: Plan) -> Made | None:
    """The night that its group has on the same day, which another host may have planned."""
    with db.reading() as work:
        nights = work.nights.of_group(plan.group_id) if plan.group_id else []
    keys = (
        night.key for night in sorted(nights, key=lambda night: night.finished) if night.date == plan.date
    )
    return night_made(db, key) if (key := next(keys, None)) else None


def _join_rival(db: Database, rival: Made, plan: Plan, sending: Sending) -> Outcome:
    sent, now = Draft.of_plan(plan), rival.draft
    if rival.settled:
        raise InDoubt(f"The group has a night on that date: {now.name}, which {rival.settled}.", rival)
    if now.mark not in (sent.mark, sending.agreed):
        effect = f"Changing it to match this page would {differences(now, sent)}."
        raise InDoubt(f"{now.name} is already planned for that date. {effect}", rival)
    return _revise(rival, sent, sending._replace(saved=""), lambda: planning.edit_plan(db, rival.id, plan))


def _revise(made: Made, sent: Draft, sending: Sending, change: Callable[[], None]) -> Outcome:
    now = made.draft
    if sent.mark == now.mark:
        return Outcome(made.id, sent.mark)
    if sent.mark == sending.saved and not sending.agreed:
        return Outcome(made.id, sent.mark, "That page was saved before, so nothing has been changed.")
    if made.settled:
        raise InDoubt(f"{now.name} {made.settled}, so this page cannot change it.", made)
    if sending.agreed != now.mark:
        effect = f"Changing it to match this page would {differences(now, sent)}."
        if sending.saved != now.mark:
            raise InDoubt(f"{now.name} has been changed since this page was saved. {effect}", made)
        if sent.date != now.date or set(sent.people).isdisjoint(now.people):
            raise InDoubt(f"You have already made {now.name} from this page. {effect}", made)
    change()
    # Two tabs can hold one form, and this one may never have shown a name that the other added.
    off = set(now.people) - set(sent.people)
    taken = f" Taken off the list: {_some(off)}." if off else ""
    return Outcome(made.id, sent.mark, f"Your changes to {sent.name} are saved.{taken}")


def differences(now: Draft, sent: Draft) -> str:
    """To follow “would”."""
    off, on = set(now.people) - set(sent.people), set(sent.people) - set(now.people)
    effects = {
        f"take {_some(off)} off the list": bool(off),
        f"add {_some(on)}": bool(on),
        "give it another date": sent.date != now.date,
        f"rename it {sent.name}": sent.name != now.name,
        "replace its rules and prizes": sent.rules != now.rules,
    }
    return listed([effect for effect, applies in effects.items() if applies])


def _some(names: set[str]) -> str:
    return listed_or_counted(sorted(names, key=name_order), "name")


def _restart_group(db: Database, group_id: int, draft: Draft) -> None:
    with db.writing() as work:
        work.groups.change(group_id, name=draft.name)
        unclaimed = {name_key(member.name): member for member in work.groups.get(group_id).members}
        for name in draft.people:
            if member := unclaimed.pop(name_key(name), None):
                work.groups.save_members([replace(member, name=name, role=Role.REGULAR)])
            else:
                work.groups.add_member(group_id, name, Role.REGULAR)
        for member in unclaimed.values():
            if member.role is Role.REGULAR:
                work.groups.remove_member(member.id)
