"""A night to test with, driven through `hosting`."""

import datetime as dt
import secrets

from bunco_host.hosting import moving, planning, reading, scoring
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import decide
from bunco_host.rules.room import chairs, live
from bunco_host.web.links import board_link, table_link

NAMES = ["Maria", "Joyce", "Dee", "Priya", "Carol Ann", "Tess", "Noor", "Bev", "Lucía", "Walt", "Kim", "Omar"]
LONG_NAME = "María Guadalupe Fernández de la Cruz y Santa-María de los Án"
MARKUP_NAME = '<b>Dee</b> & "co" {{ 7*7 }}'
DATE = dt.date(2026, 12, 18)


def names(count):
    return [*NAMES, *(f"Guest{number:04}" for number in range(len(NAMES), count))][:count]


class Party:
    def __init__(self, db, players=12, seed=1, **rules):
        guests = names(players) if isinstance(players, int) else players
        plan = planning.read_plan(guests, DATE, rules=HouseRules().changed(rules))
        self.db, self.id = db, planning.plan_night(db, plan, seed, secrets.token_hex(16))
        self.url = f"/nights/{self.id}"

    def do(self, function, *args, **kwargs):
        return function(self.db, self.id, *args, **kwargs)

    @property
    def book(self):
        return self.do(scorebook)

    @property
    def round(self):
        return self.do(reading.round_view).round

    @property
    def seated(self):
        return live(chairs(self.round.seating))

    def table(self, number, round_number=None):
        return self.do(reading.round_view, round_number).round.tables[number - 1]

    def name(self, sitter):
        return self.book.roster.name(sitter)

    def id_of(self, name):
        return self.book.roster.called(name).id

    def link(self, app, table=None):
        """The address of one table's phone, or of the board."""
        with app.test_request_context():
            night = self.book.night
            return table_link(night, table) if table else board_link(night)

    def start(self):
        self.do(moving.start)
        return self

    def roll(self):
        """Start the round that everyone has moved to."""
        self.do(moving.start_round, self.round.number)
        return self

    def record(self, number, points=None, round_number=None, **more):
        table = self.table(number, round_number)
        return self.do(scoring.record, table.round_number, number, table.revision, decide(points, **more))

    def fill(self):
        """Team 0 wins at every table that still owes."""
        for table in self.round.tables:
            if table.owes:
                self.record(table.number, [21, 8])
        return self

    def play(self, rounds=1):
        self.start()
        for _ in range(rounds):
            self.fill().do(moving.close_round, self.round.number)
        return self

    def finish(self):
        self.do(moving.finish)
        return self
