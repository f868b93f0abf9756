"""A group to test with, whose dates are counted from today."""

import datetime as dt
import secrets
from dataclasses import replace

from bunco_host.hosting import booking, groups, planning, replies, room
from bunco_host.hosting.kitty import kitty
from bunco_host.hosting.outlook import outlook
from bunco_host.hosting.season import season
from bunco_host.values.booking import Booking
from tests.support.party import Party, names

CASH = {"buy_in": 500, "prizes": [{"for": "most_buncos", "cents": 1500}, {"for": "draw", "gift": "A candle"}]}


def today():
    """Asked each time, because a run can go on past midnight."""
    return dt.date.today()


def in_days(days):
    return today() + dt.timedelta(days=days)


class Circle:
    def __init__(self, db, regulars=8, subs=(), name="Maple Street", **rules):
        people = names(regulars) if isinstance(regulars, int) else regulars
        self.db, self.id = db, groups.start_group(db, name, people, secrets.token_hex(16))
        self.url = f"/groups/{self.id}"
        self.do(groups.add_members, subs, "sub")
        self.do(groups.change_group, rules=rules)

    def do(self, function, *args, **kwargs):
        return function(self.db, self.id, *args, **kwargs)

    @property
    def group(self):
        return self.do(groups.get_group)

    @property
    def ahead(self):
        return self.do(outlook, today())

    def id_of(self, name):
        return next(member.id for member in self.group.members if member.name == name)

    def book(self, days, host=None, place="", time=None):
        self.do(booking.book, Booking(in_days(days), host and self.id_of(host), place, time))
        return self

    def answer(self, days, coming, *people):
        for name in people:
            self.do(replies.reply, self.id_of(name), in_days(days), coming)
        return self

    def reach(self, name, phone="", email=""):
        member = self.group.member(self.id_of(name))
        self.do(groups.edit_member, member.id, name, member.role, phone, email)
        return self

    def night(self, days=0, players=None, **rules):
        group = self.group
        players = players or [member.name for member in group.with_role("regular")]
        plan = planning.read_plan(players, in_days(days), rules=group.rules.changed(rules))
        night = object.__new__(Party)
        night.db = self.db
        night.id = planning.plan_night(self.db, replace(plan, group_id=self.id), 1, secrets.token_hex(16))
        night.url = f"/nights/{night.id}"
        return night


def played(circle, days=0, **rules):
    """Whoever sits first at the head table rolls the only Bunco."""
    night = circle.night(days, **rules).start()
    night.record(1, [21, 8], buncos=[1, 0, 0, 0])
    night.star = night.name(night.table(1).seats[0])
    night.play().finish().do(room.cover_winners, False)
    return night


def summary_of_group(db, group_id, day):
    """As it stands on that day, in terms that do not depend on the database's ids."""
    ahead, money = outlook(db, group_id, day), kitty(db, group_id)
    group = ahead.group
    return {
        "group": [group.name, group.season_starts, list(group.rules.counts)],
        "people": {member.name: [member.role, member.phone, member.email] for member in group.members},
        "schedule": [
            [str(each.date), each.host and each.host.name, each.place, each.time and str(each.time)]
            for each in ahead.evenings
            if each.booked
        ],
        "replies": {
            str(date): {group.member(member).name: coming for member, coming in answers.items()}
            for date, answers in ahead.replies.items()
        },
        "kitty": [[str(entry.date), entry.cents] for entry in money.entries],
        "season": {
            r.member.name: [r.nights, r.wins, r.losses, r.buncos] for r in season(db, group_id).records
        },
    }
