"""Requests that a host or a phone might make of a night as it stands: mostly sensible, sometimes not."""

from tests.support.oracle.results import NONE, Entered, Slip, Table
from tests.support.oracle.rolls import TALLIES
from tests.support.oracle.seats import MOVEMENTS, is_person

#: Out of name order, so that odd cents show whether they follow it.
NAMES = [
    "Tess",
    "bev",
    "Noor",
    "Ann",
    "Walt",
    "Dee",
    "Priya",
    "Cara",
    "Omar",
    "Joyce",
    "Kim",
    "Eve",
    "Sue",
    "Flo",
]
NAMES += ["Zoe", "Gail", "Rita", "Hope", "Val", "Ida"]
PRIZES_FOR = ["most_buncos", "most_wins", "most_losses", "most_minis", "most_wipeouts", "most_points"]
PRIZES_FOR += ["fewest_points", "last_bunco", "first_bunco", "even_record"]
PRIZES_FOR += ["draw", "draw", "draw", "most_wins", "most_wins"]
WORTHS = [
    {"cents": 1001},
    {"cents": 2500},
    {"percent": 20},
    {"percent": 35},
    {"percent": 45},
    {"gift": "A candle"},
]
SETTINGS = {
    "movement": list(MOVEMENTS),
    "sets": [0, 1, 1, 1, 2],
    "keys": ["1-6", "2-6"],
    "entry": ["team_points", "player_points", "winner_only"],
    "target": [21, 23],
    "wipeouts": [True, False],
    "ghost_buncos": ["partner", "nobody"],
    "buy_in": [0, 500, 550, 725, 1999],
    "one_prize_each": [True, False],
    "head_partners_stay": [True, False],
}


def any_settings(luck, names):
    prizes = [{"for": luck.choice(PRIZES_FOR)} | luck.choice(WORTHS) for _ in range(luck.randint(2, 5))]
    return {name: prizes if name == "prizes" else luck.choice(SETTINGS[name]) for name in names}


class Whims:
    """Each public method gives a request for the `Ledger` method of its name."""

    def __init__(self, ledger, luck):
        self.ledger, self.luck = ledger, luck

    def arrive(self):
        return "arrive", self._newcomer(), self._now()

    def come_back(self):
        return "come_back", self._guest(set(self.ledger.guests) - self.ledger.guests.here), self._now()

    def leave(self):
        return "leave", self._guest(self.ledger.guests.here), self._now()

    def substitute(self):
        here = self.ledger.guests.here
        stand_ins = {name for name in here if self.ledger.guests[name].came_for}
        gone = set(self.ledger.guests) - here
        others = gone if gone and self._either() else here
        leaver = self._guest(stand_ins if stand_ins and self._either() else others)
        return "substitute", leaver, leaver if self._seldom() else self._newcomer(), self._now()

    def cancel_arrival(self):
        rollers = [who for _, who, _ in self.ledger.taps[-1:] if who in self.ledger.guests]
        return "cancel_arrival", self._guest([*list(self.ledger.guests)[-2:], *rollers])

    def record(self):
        place, table = self._table()
        result = table.claim if table.claim and self._either() else self._result(table)
        return "record", *place, None if self.luck.random() < 0.15 else result

    def report(self):
        place, table = self._table(in_the_past=0.1)
        rolled_off = table.result and table.result.winner is None and table.result._replace(named=1)
        result = self.luck.choice([rolled_off or table.result, None, None]) or self._result(table)
        return "report", *place, self._shuffled(table.seats) if self._seldom() else table.seats, result

    def hand_in(self):
        slip, table = self._slip()
        last_round = self.ledger.rounds[max(self.ledger.round_number - 2, 0)]
        seen_before = [table.result, table.claim, last_round[min(slip.number, len(last_round)) - 1].result]
        score = self.luck.choice([*seen_before, None, None]) or self._result(table)
        return "hand_in", slip, score._replace(**dict.fromkeys(TALLIES, NONE)), self._either()

    def settle(self):
        slip, _ = self._slip()
        return "settle", slip._replace(by_phone=False), self.luck.choice(["clear", "keep", "accept"])

    def tap(self):
        slip, _ = self._slip()
        if self.ledger.taps and self.luck.random() < 0.2:
            earlier, who, tally = self.luck.choice(self.ledger.taps[-3:])
            undoes = "never sent" if self._seldom() else earlier.key
            return "tap", earlier._replace(key=slip.key), who, tally, -1, undoes
        ghosts = [sitter for sitter in slip.seats if not is_person(sitter)]
        who, tally = self.luck.choice([*slip.seats, *ghosts]), self.luck.choice(["buncos", *TALLIES])
        slip = slip._replace(round_number=13) if self.luck.random() < 0.05 else slip
        return "tap", slip, who, tally, -1 if self._seldom() else 1, ""

    def who_sat(self):
        (round_number, number, revision), _ = self._table()
        who = None if self._seldom() else self._guest(self.ledger.guests if self._now() else NAMES)
        rolled_by = self.luck.choice([None, "listed", "sitter"])
        return "who_sat", round_number, number, self.luck.randint(1, 4), revision, who, rolled_by

    def switch(self):
        return "switch", not self.ledger.phones

    def rearrange(self):
        place, table = self._table()
        seats = self._shuffled(("Stranger", *table.seats[1:]) if self._seldom() else table.seats)
        return "rearrange", *place, seats, self.luck.choice([None, 0, 1]), self.luck.random() < 0.3

    def swap_players(self):
        number = self._round(in_the_past=0.1)
        tables = self.ledger.rounds[min(number, self.ledger.round_number) - 1]
        chairs = [
            (s, (n, seat)) for n, table in enumerate(tables, 1) for seat, s in enumerate(table.seats, 1)
        ]
        return "swap_players", number, dict(self.luck.choices(chairs, k=2))

    def start(self):
        return ("start",)

    def start_round(self):
        return "start_round", self._round(in_the_past=0.1)

    def undo_start(self):
        return "undo_start", self._round(in_the_past=0.1)

    def close_round(self):
        return "close_round", self._round(in_the_past=0.1)

    def take_back_move(self):
        return "take_back_move", self._round() if self._seldom() else self.ledger.round_number - 1

    def finish(self):
        return ("finish",)

    def reopen(self):
        return ("reopen",)

    def extend(self):
        return "extend", self.luck.choice([1, 2, 2, 2, 11])

    def change_rules(self):
        names = self.luck.sample([*SETTINGS, "prizes", "prizes", "sets"], self.luck.randint(1, 2))
        return "change_rules", any_settings(self.luck, names)

    def settle_tie(self):
        outcomes = self.ledger.outcomes()
        index = self.luck.randrange(len(self.ledger.rules["prizes"]) + self._seldom())
        tied = outcomes[index].leaders if index < len(outcomes) else ()
        winners = self.luck.sample(tied, min(self.luck.choice([0, 1, 1, 2, 3]), len(tied)))
        if index < len(outcomes) and (turned_down := self.ledger.turned_down(outcomes[index])):
            winners = [self._guest(turned_down)]
        winners += [self._guest(self.ledger.guests)] if self.luck.random() < 0.2 else []
        return "settle_tie", index, sorted(set(winners)), self.luck.choice([None, tied, tied, tied[1:]])

    def draw_again(self):
        drawn = [(n, o.winners) for n, o in enumerate(self.ledger.outcomes()) if o.kind == "draw"]
        index, winners = self.luck.choice(drawn) if drawn and not self._seldom() else (0, ())
        return "draw_again", index, self._guest(winners)

    def decided_result(self, table):
        """One that lets the round close."""
        result = self._entered(table.result.way if table.result else self.ledger.rules["entry"])
        return result if result.winner is not None else result._replace(named=self.luck.randint(0, 1))

    def _result(self, table):
        if self._seldom():
            return self._entered("winner_only")
        return self._entered(self.ledger.rules["entry"]) if self._either() else self.decided_result(table)

    def _entered(self, way):
        """From so few numbers that level points and tied prizes are common."""
        choices = self.luck.choices
        return Entered(
            tuple(choices([0, 9, 21], k=2)) if way == "team_points" else None,
            tuple(choices([0, 5, 21], k=4)) if way == "player_points" else None,
            self.luck.randint(0, 1) if way == "winner_only" else None,
            *(tuple(choices([0, 1, 2], [10, 3, 1], k=4)) for _ in range(3)),
        )

    def _round(self, in_the_past=0.3):
        now = self.ledger.round_number
        return self.luck.randint(1, now + 1) if self.luck.random() < in_the_past else now

    def _table(self, in_the_past=0.3):
        """Its round, number and revision, and the table itself."""
        round_number = self._round(in_the_past)
        tables = self.ledger.rounds[min(round_number, self.ledger.round_number) - 1]
        tables = [*tables, Table(tables[0].seats, revision=0)] if self._seldom() else tables
        number, table = self.luck.choice(list(enumerate(tables, 1)))
        return (round_number, number, table.revision - self._seldom()), table

    def _slip(self):
        place, table = self._table(in_the_past=0.15)
        return Slip(*place, table.seats, f"{self.luck.getrandbits(48):x}", self._either()), table

    def _guest(self, likely):
        return self.luck.choice(sorted(likely) if likely and not self._seldom() else NAMES)

    def _newcomer(self):
        gone = set(self.ledger.guests) - self.ledger.guests.here
        return self._guest(gone if gone and self._either() else set(NAMES) - set(self.ledger.guests))

    def _shuffled(self, seats):
        return tuple(self.luck.sample(seats, 4))

    def _now(self):
        return self.luck.random() < 0.7

    def _either(self):
        return self.luck.random() < 0.5

    def _seldom(self):
        return self.luck.random() < 0.1
