"""The tablet or a table's phone, sending slips about one table as it last saw it."""

import secrets

from bunco_host.hosting import rolls, slips
from bunco_host.hosting.slips import Slip
from bunco_host.rules.results import decide


class Device:
    def __init__(self, night, table, by_phone=False, round_number=None):
        self.night, self.by_phone = night, by_phone
        self.seen = night.table(table, round_number)

    def look(self):
        self.seen = self.night.table(self.seen.number, self.seen.round_number)
        return self

    def send(self, function, *args, key=None, **more):
        """A new slip, unless `key` is an old one's."""
        seen, key = self.seen, key or secrets.token_hex(8)
        slip = Slip(seen.round_number, seen.number, seen.revision, seen.seats, key, self.by_phone)
        return self.night.do(function, slip, *args, **more)

    def tap(self, seat=0, step=1, **more):
        """A Bunco. Gives whose it is."""
        self.send(rolls.tap, self.seen.seats[seat], "buncos", step, **more)
        return self.seen.seats[seat]

    def hand_in(self, points=None, winner=None, **more):
        return self.send(slips.hand_in, decide(points, winner), **more)


def phone(night, table):
    return Device(night, table, by_phone=True)


def buncos(night):
    return {player: totals.buncos for player, totals in night.book.totals.items() if totals.buncos}
