"""A night comes to the same whether the app counts it or its sheets are typed in."""

from collections import Counter, defaultdict
from random import Random

from bunco_host.hosting import awarding, doubts, groups, guests, moving, typing_in
from bunco_host.hosting.season import season
from bunco_host.rules.room import across, live
from tests.support.party import Party, names

#: In about one night in a hundred the pots differ, as they must: sheets cannot show that two who shared a
#: seat also met at the tables, if between them they played no more than the night's rounds.
SEEDS = range(1, 11)
ROUNDS = 6
PRIZES = [
    {"for": "most_buncos", "percent": 30},
    {"for": "most_wins", "percent": 30},
    {"for": "most_wins", "percent": 15},
    {"for": "most_losses", "cents": 501},
    {"for": "even_record", "cents": 200},
]


class Evening:
    """Played through the app, while each guest keeps her own sheet. It can then be told again."""

    def __init__(self, db, seed):
        self.db, self.seed, self.luck = db, seed, Random(seed)
        self.names = names(self.luck.randint(5, 12))
        self.rules = {"sets": 1, "buy_in": 500, "prizes": PRIZES, "one_prize_each": seed % 3 == 0}
        self.sheets = defaultdict(lambda: {"wins": 0, "losses": 0, "buncos": 0})
        #: For each round, who came and went before it, and what was entered for each table.
        self.changes, self.results = [], []
        self.seen = Counter()
        self.counted = self.plan("counted")
        for number in range(1, ROUNDS + 1):
            self.changes.append([self.come_or_go(number, n) for n in range(self.luck.choice([0, 0, 1, 2]))])
            self.results.append([self.play(table) for table in self.counted.round.tables])
            self.counted.do(moving.close_round, number)

    def plan(self, way, **rules):
        night = Party(self.db, self.names, self.seed, **self.rules, **rules)
        group = groups.start_group(self.db, f"{way} {self.seed}", self.names, f"{way}{self.seed}")
        night.do(groups.add_night, group)
        return night.start()

    def come_or_go(self, number, index):
        players = self.counted.book.roster.players.values()
        here, gone = (
            [player.name for player in players if player.here is wanted] for wanted in (True, False)
        )
        new, one = f"Newcomer {number}{index}", self.luck.choice(here)
        changes = [("arrive", new), ("substitute", one, new), ("substitute", one, new)]
        changes += [("leave", one)] * (len(here) > 4)
        changes += [("come_back", name) for name in gone[-1:]] * 2
        changes += [("leave", name) for name in here[-1:] if len(here) > 4 and name not in self.names]
        tell(self.counted, change := self.luck.choice(changes))
        self.seen[change[0]] += 1
        return change

    def play(self, table):
        """One Bunco at a table, at most. A ghost's goes on its partner's sheet."""
        winner, roller = self.luck.randrange(2), self.luck.randrange(8)
        result = {"points": [8, 21] if winner else [21, 8], "buncos": [int(n == roller) for n in range(4)]}
        self.counted.record(table.number, **result)
        roster = self.counted.book.roster
        for seat, sitter in enumerate(table.seats):
            if sitter in live(table.seats):
                sheet, alone = (
                    self.sheets[roster.name(sitter)],
                    table.seats[across(seat)] not in roster.players,
                )
                sheet["wins" if seat % 2 == winner else "losses"] += 1
                sheet["buncos"] += roller == seat or (alone and roller == across(seat))
                self.seen["ghost"] += alone
        return result

    def typed(self, after, tables=0):
        """The same night, going over to paper after so many rounds, and so many tables of the next."""
        night = self.plan(f"typed after {after}", **({} if after else {"entry": "totals"}))
        for number, (changes, results) in enumerate(zip(self.changes, self.results, strict=True), 1):
            entered = results if number <= after else results[:tables] if number == after + 1 else []
            for change in changes:
                tell(night, change, now=bool(entered))
            for table, result in enumerate(entered, 1):
                night.record(table, **result)
            if number <= after:
                night.do(moving.close_round, number)
            elif number == after + 1:
                night.do(typing_in.go_over_to_paper)
        roster = night.book.roster
        # Someone who left without playing is asked for like any other.
        sheets = {player: {"wins": 0, "losses": 0} for player in night.book.typed.left_with_no_sheet}
        sheets |= {roster.called(name).id: sheet for name, sheet in self.sheets.items()}
        night.do(typing_in.type_totals, sheets)
        return night.finish()


def tell(night, change, now=True):
    action, who, *rest = change
    night.do(getattr(guests, action), who if action == "arrive" else night.id_of(who), *rest, now=now)


def outcome(night):
    """Once each tie has gone to the first two in it, or to the first of two."""
    while tied := [(index, award.tied) for index, award in enumerate(night.book.awards) if award.tied]:
        index, players = tied[0]
        night.do(awarding.settle_tie, index, players[: min(len(players) - 1, 2)])
    book = night.book
    records = season(night.db, book.night.group_id).records
    return {
        "awards": [
            (book.roster.names(a.leaders), book.roster.names(a.winners), a.cents) for a in book.awards
        ],
        "pot": book.pot,
        "season": {r.member.name: (r.nights, r.wins, r.losses, r.buncos, r.winnings) for r in records},
    }


def unreasonable_doubts(night, sheets):
    """On paper the app cannot know which rounds someone missed, so it may ask about a short sheet."""
    book = night.book
    short = [name for name, sheet in sheets.items() if sheet["wins"] + sheet["losses"] < ROUNDS]
    fair = [f"That is right only if {name} missed" for name in short]
    return [warning for warning in doubts.warnings(book) if not any(words in warning for words in fair)]


def test_counted_or_typed(db):
    seen = Counter()
    for seed in SEEDS:
        evening = Evening(db, seed)
        counted, sheets = outcome(evening.counted), evening.sheets
        totals = {name: record[1:4] for name, record in counted["season"].items()}
        assert totals == {name: tuple(sheet.values()) for name, sheet in sheets.items()}, seed
        for after, tables in ((0, 0), (1 + seed % (ROUNDS - 1), seed % 2)):
            night = evening.typed(after, tables)
            assert unreasonable_doubts(night, sheets) == [], (seed, after)
            assert outcome(night) == counted, (seed, after)
        seen += evening.seen
    assert set(seen) == {"ghost", "arrive", "leave", "substitute", "come_back"}
