"""A group apart from any database, in which people are known by their keys."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bunco_host.hosting.transfer import formats
from bunco_host.hosting.transfer.formats import parts, read_date, read_text
from bunco_host.hosting.transfer.night_record import NightRecord, read_night
from bunco_host.hosting.transfer.versions import items, read_key, read_keys
from bunco_host.rules.checks import LEEWAY, one_of, stored_text, whole_number, yes_or_no
from bunco_host.rules.contact import MAX_EMAIL, MAX_PHONE
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.jar import MAX_LABEL
from bunco_host.rules.money import MAX_CENTS
from bunco_host.rules.names import MAX_NAME
from bunco_host.store.work import Work
from bunco_host.values.booking import MAX_BOOKINGS, MAX_PLACE
from bunco_host.values.digests import fingerprint
from bunco_host.values.group import Group, Role
from bunco_host.values.history import History
from bunco_host.values.kitty_line import MAX_KITTY_LINES, KittyLine
from bunco_host.values.stationery import Stationery

#: Twelve years of monthly answers from 300 people.
MOST_REPLIES = 50_000
_MOST = 10_000


@dataclass(frozen=True)
class MemberRecord:
    keys: list[str]
    name: str
    role: Role
    hosts_next: bool
    phone: str = ""
    email: str = ""
    #: Whether she is coming, for each date that she has answered for.
    replies: Mapping[dt.date, bool] = field(default_factory=dict)


class BookingRecord(NamedTuple):
    date: dt.date
    #: A member's key. This and the rest are empty until they are decided.
    host: str
    place: str
    #: As `19:30`.
    time: str


@dataclass(frozen=True)
class GroupRecord:
    key: str
    history: list[str]
    name: str
    rules: HouseRules
    stationery: Stationery
    members: list[MemberRecord]
    nights: list[NightRecord]
    season_starts: int = 1
    schedule: Sequence[BookingRecord] = ()
    kitty: Sequence[KittyLine] = ()
    #: The history of each fact that has changed since the group was first handed over.
    changes: Mapping[str, History] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        """Of the details that the first release knew. Each night has its own."""
        people = sorted((member.name, member.role, member.hosts_next) for member in self.members)
        rules, stationery = formats.rules_json(self.rules), formats.stationery_as_first_read(self.stationery)
        return fingerprint([self.name, rules, stationery, people])

    @property
    def version(self) -> int:
        """The oldest file that can hold it."""
        newer = self._newer() or any(map(_newer_of, self.members))
        own = [formats.version_for(self.rules), formats.BETWEEN_NIGHTS_SINCE if newer else 1]
        own.append(formats.version_for_stationery(self.stationery))
        return max([*own, *(night.version for night in self.nights)])

    @property
    def reply_count(self) -> int:
        return sum(len(member.replies) for member in self.members)

    def to_json(self) -> dict[str, Any]:
        """Without `changes`, since the first release refuses a member that it does not know."""
        return {
            "key": self.key,
            "history": self.history,
            "name": self.name,
            "rules": formats.rules_json(self.rules),
            "stationery": formats.stationery_json(self.stationery),
            "members": [
                {"keys": m.keys, "name": m.name, "role": m.role, "hosts_next": m.hosts_next} | _newer_of(m)
                for m in self.members
            ],
            **self._newer(),
            "nights": [night.to_json() for night in self.nights],
        }

    def _newer(self) -> dict[str, object]:
        return _unless_empty(
            season_starts=self.season_starts != 1 and self.season_starts,
            schedule=[_unless_empty(**b._asdict() | {"date": b.date.isoformat()}) for b in self.schedule],
            kitty=list(map(_line_json, self.kitty)),
        )


def _newer_of(member: MemberRecord) -> dict[str, object]:
    replies = {date.isoformat(): coming for date, coming in sorted(member.replies.items())}
    return _unless_empty(phone=member.phone, email=member.email, replies=replies)


def _line_json(line: KittyLine) -> dict[str, object]:
    held = {} if line.held is None else {"held": list(line.held)}
    return {"key": line.key, "date": line.date.isoformat(), "label": line.label, "cents": line.cents, **held}


def _unless_empty(**members: object) -> dict[str, object]:
    return {name: value for name, value in members.items() if value}


def details_of(work: Work, group: Group) -> GroupRecord:
    """Everything but its nights and changes."""
    keys = {member.id: member.keys[0] for member in group.members}
    replies: dict[int, dict[dt.date, bool]] = {member.id: {} for member in group.members}
    for date, answers in work.schedules.replies(group.id).items():
        for member_id, coming in answers.items():
            replies[member_id][date] = coming
    people = [
        MemberRecord(list(m.keys), m.name, m.role, m.hosts_next, m.phone, m.email, replies[m.id])
        for m in group.earliest_first
    ]
    schedule = tuple(
        BookingRecord(b.date, keys.get(b.host or 0, ""), b.place, f"{b.time:%H:%M}" if b.time else "")
        for b in work.schedules.of_group(group.id).values()
    )
    return GroupRecord(
        *(group.key, work.groups.history(group.id), group.name, group.rules, group.stationery, people, []),
        *(group.season_starts, schedule, tuple(work.kitties.lines(group.id))),
    )


def read_group(value: object) -> GroupRecord:
    given = parts(value, "A group").get
    record = GroupRecord(
        read_key(given("key")),
        read_keys(given("history"), "The history"),
        read_text(given("name"), "The group’s name", MAX_NAME),
        formats.read_rules(given("rules")),
        Stationery.stored(given("stationery")),
        [_member(item) for item in items(given("members"), "The members", _MOST)],
        [read_night(item) for item in items(given("nights"), "The nights", _MOST)],
        whole_number(given("season_starts", 1), "The season’s first month", 1, 12),
        tuple(map(_booking, items(given("schedule", []), "The schedule", LEEWAY * MAX_BOOKINGS))),
        tuple(map(_kitty_line, items(given("kitty", []), "The kitty", LEEWAY * MAX_KITTY_LINES))),
    )
    people = [key for member in record.members for key in member.keys]
    names = [member.name.casefold() for member in record.members]
    if _repeats(names) or _repeats([*people, *(night.key for night in record.nights)]):
        raise Invalid("The group lists a person or a night twice.")
    if _repeats([each.date for each in record.schedule]) or _repeats([line.key for line in record.kitty]):
        raise Invalid("The group lists a date or a line of its kitty twice.")
    if any(night.group != record.key for night in record.nights):
        raise Invalid("One of the nights belongs to another group.")
    if not {booking.host for booking in record.schedule} <= {"", *people}:
        raise Invalid("The schedule has a host who is not in the group.")
    if record.reply_count > MOST_REPLIES:
        raise Invalid(f"A group can have at most {MOST_REPLIES:,} replies.")
    return record


def _repeats(values: Sequence[object]) -> bool:
    return len(set(values)) < len(values)


def _member(value: object) -> MemberRecord:
    given = parts(value, "A member").get
    if not (keys := read_keys(given("keys"), "A member’s keys")):
        raise Invalid("A member needs a key.")
    replies = parts(given("replies", {}), "A member’s replies")
    return MemberRecord(
        keys,
        read_text(given("name"), "A name", MAX_NAME),
        one_of(Role, given("role"), "A member’s role"),
        yes_or_no(given("hosts_next"), "“hosts_next”"),
        stored_text(given("phone", ""), "A phone number", MAX_PHONE),
        stored_text(given("email", ""), "An email address", MAX_EMAIL),
        {read_date(date): yes_or_no(coming, "A reply") for date, coming in replies.items()},
    )


def _booking(value: object) -> BookingRecord:
    given = parts(value, "A date on the schedule").get
    time = given("time", "")
    if not isinstance(time, str) or not re.fullmatch("(([01][0-9]|2[0-3]):[0-5][0-9])?", time):
        raise Invalid("A time must be hours and minutes, such as 19:30.")
    host = "" if given("host") is None else read_key(given("host"))
    place = stored_text(given("place", ""), "A place", MAX_PLACE)
    return BookingRecord(read_date(given("date")), host, place, time)


def _kitty_line(value: object) -> KittyLine:
    given = parts(value, "A line of the kitty").get
    held = given("held")
    return KittyLine(
        read_key(given("key")),
        read_date(given("date")),
        read_text(given("label"), "What a line of the kitty is for", MAX_LABEL),
        whole_number(given("cents"), "An amount in the kitty, in cents,", -MAX_CENTS, MAX_CENTS),
        None if held is None else tuple(map(read_key, items(held, "What a count held", 2 * MAX_KITTY_LINES))),
    )
