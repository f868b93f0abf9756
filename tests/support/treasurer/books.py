"""The treasurer's own books, and how she asks the app and plays a round."""

from collections import Counter
from itertools import count
from random import Random

from bunco_host.hosting import rolls
from bunco_host.hosting.slips import Slip
from bunco_host.rules.errors import HostError
from tests.support.party import Party

#: No two are alike enough to be taken for one name respelled.
NAMES = "Tess Bev Noor Ann Walt Dee Priya Cara Omar Joyce Kim Hugh Sue Flo Gail Rita Yuki Max Quinn Lulu"
NAMES = [*NAMES.split(), *(letter * 4 for letter in "BCDFGHJKMPQVWXZ")]
RANKED = {"most_buncos": "buncos", "most_wins": "wins", "most_losses": "losses"}
FALLING = [
    [{"cents": 1001}, {"cents": 1000}, {"cents": 250}],
    [{"percent": 15}, {"percent": 15}, {"percent": 3}],
    [{"percent": 25}, {"percent": 7}, {"gift": "A candle"}],
]


def any_prizes(luck):
    contests = [
        [{"for": kind} | worth for worth in luck.choice(FALLING)[: luck.randint(1, 3)]] for kind in RANKED
    ]
    contests = luck.sample(contests, luck.randint(1, 2))
    contests += [[{"for": "draw", "title": f"Door prize {n}", "cents": 100 * n}] for n in (1, 2)]
    contests += [[{"for": "host_picks", "title": title}] for title in ("Hat", "Pie")[: luck.randint(0, 2)]]
    return [prize for contest in luck.sample(contests, len(contests)) for prize in contest]


class Books:
    def __init__(self, db, other_db, seed, seen):
        self.luck, self.other_db, self.seen = Random(seed), other_db, seen
        self.strangers, self.keys = list(NAMES), map(str, count())
        names = [self.strangers.pop(0) for _ in range(self.luck.randint(7, 12))]
        self.price, self.prizes = self.luck.choice([500, 725, 1999]), any_prizes(self.luck)
        rules = {"buy_in": self.price, "prizes": self.prizes, "one_prize_each": self.luck.random() < 0.4}
        self.night = Party(db, names, seed, sets=1, **rules)
        self.cash, self.paid, self.donated, self.lines, self.kept = 0, set(), set(), {}, {}
        #: By name: a seat's number goes to each substitute in turn.
        self.seat = {name: next(self.keys) for name in names}
        self.book, self.story = self.night.book, [f"seed {seed}: {names}"]

    # Asking the app

    def do(self, function, *args, **kwargs):
        """False if it is refused, which the oracle's test judges."""
        try:
            self.must(function, *args, **kwargs)
        except HostError as error:
            self.story.append(f"  refused: {error}")
            return False
        return True

    def must(self, function, *args, **kwargs):
        self.story.append(f"{function.__name__} {args} {kwargs or ''}")
        self.night.do(function, *args, **kwargs)
        self.book = self.night.book

    @property
    def listed(self):
        return {player.name: player for player in self.book.roster.players.values()}

    def named(self, ids):
        return [self.book.roster[player].name for player in ids]

    def anyone(self, wanted=lambda player: True):
        """Most often one of several on a seat, where the trouble is."""
        found = [player for player in self.listed.values() if wanted(player)]
        holders = Counter(self.seat.values())
        weights = [1 if holders[self.seat[player.name]] == 1 else 5 for player in found]
        return self.luck.choices(found, weights)[0] if found else None

    def someone_new(self):
        return self.strangers.pop(0)

    # Play

    def play_a_round(self):
        for table in self.book.rounds[-1].tables:
            if table.owes:
                buncos = self.luck.choices([0, 1], [4, 1], k=4)
                self.night.record(table.number, self.luck.sample([21, 8], 2), buncos=buncos)
        self.book = self.night.book

    def any_table(self):
        return self.luck.choice([t for round_ in self.book.counted for t in round_.tables if t.result])

    def turn_round(self, table, times=1):
        points, buncos = table.result.points[:: (-1) ** times], table.result.buncos
        self.story.append(f"round {table.round_number}, table {table.number}: {points}")
        self.night.record(table.number, points, table.round_number, buncos=buncos)
        self.book = self.night.book

    def tap(self, table, who, step):
        slip = Slip(table.round_number, table.number, 0, table.seats, next(self.keys), False)
        self.must(rolls.tap, slip, who, "buncos", step)
