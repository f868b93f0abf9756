"""Whoever comes, goes and pays, the jar holds what was put in it, and a slip undone changes no winner.

The treasurer keeps her own cash book, by name. She does not work out whose buy-in each player is on, or who
wins. She takes the app's word for those, and checks what must be true of any right answer.
`JARS=100-200` tries more seeds.
"""

import os
from collections import Counter
from dataclasses import replace
from itertools import combinations, count, permutations
from random import Random

from bunco_host.hosting import awarding, doubts, guests, money, moving, planning, rolls, who_sat
from bunco_host.hosting.slips import Slip
from bunco_host.rules.errors import HostError
from bunco_host.rules.jar import MoneyLine
from bunco_host.rules.room import Place, chairs, live
from bunco_host.store import backups
from tests.support.files import file_of, take, there
from tests.support.party import DATE, Party

FIRST, LAST = map(int, os.environ.get("JARS", "1-14").split("-"))
#: No two are alike enough to be taken for one name respelled.
NAMES = "Tess Bev Noor Ann Walt Dee Priya Cara Omar Joyce Kim Hugh Sue Flo Gail Rita Yuki Max Quinn Lulu"
NAMES = [*NAMES.split(), *(letter * 4 for letter in "BCDFGHJKMPQVWXZ")]
RANKED = {"most_buncos": "buncos", "most_wins": "wins", "most_losses": "losses"}
FALLING = [
    [{"cents": 1001}, {"cents": 1000}, {"cents": 250}],
    [{"percent": 15}, {"percent": 15}, {"percent": 3}],
    [{"percent": 25}, {"percent": 7}, {"gift": "A candle"}],
]
SIGHTS = {
    "a payment passed to a substitute",
    "a payer who stayed listed",
    "a payment respelled",
    "a refund",
    "money left in the pot",
    "a substitute who paid herself",
    "three on one seat",
    "two buy-ins for one seat",
    "a seat handed back",
    "a stranger who sat in",
    "something kept back",
    "a line for the pot",
    "a jar that is short",
    "a tie shared",
    "a tie part-shared",
    "a tie rolled off",
    "places filled by sharers",
    "a pick",
    "a draw made again",
    "a draw overturned",
    "a roll-off overturned",
    "a roll-off that moved",
    "a slip that moved a draw",
    "a slip that opened a tie",
    "a named prize taken off and put back",
    "a set added",
    "a roll-off redone",
}


def any_prizes(luck):
    contests = [
        [{"for": kind} | worth for worth in luck.choice(FALLING)[: luck.randint(1, 3)]] for kind in RANKED
    ]
    contests = luck.sample(contests, luck.randint(1, 2))
    contests += [[{"for": "draw", "title": f"Door prize {n}", "cents": 100 * n}] for n in (1, 2)]
    contests += [[{"for": "host_picks", "title": title}] for title in ("Hat", "Pie")[: luck.randint(0, 2)]]
    return [prize for contest in luck.sample(contests, len(contests)) for prize in contest]


class Treasurer:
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

    # Guests

    def arrive(self):
        if self.do(guests.arrive, name := self.someone_new(), self.luck.random() < 0.7):
            self.seat[name] = next(self.keys)

    def leave(self):
        self.do(guests.leave, self.anyone(lambda player: player.here).id, self.luck.random() < 0.7)

    def come_back(self):
        if player := self.anyone(lambda player: not player.here):
            self.do(guests.come_back, player.id, self.luck.random() < 0.7)

    def substitute(self):
        leaver, name = self.anyone(), self.someone_new()
        if self.do(guests.substitute, leaver.id, name, self.luck.random() < 0.7):
            self.seat[name] = self.seat[leaver.name]

    def hand_to_someone_listed(self):
        leaver, taker = self.anyone(lambda player: player.here), self.anyone(lambda player: not player.here)
        if taker and self.do(guests.substitute, leaver.id, taker.name):
            self.seen["a seat handed back"] += self.seat[taker.name] == self.seat[leaver.name]
            if self.listed[taker.name].id != taker.id:
                self.follow_payments([taker.name])
                self.seat[taker.name] = self.seat[leaver.name]

    def cancel(self):
        player, before = self.anyone(), self.book.jar
        if self.do(guests.cancel_arrival, player.id):
            self.taken_off([player.name])
            if not player.here and player.id not in chairs(self.seating_before):
                assert self.book.jar.owed <= before.owed, "Taking off someone who is not here split a buy-in"

    def edit_plan(self):
        here = self.named(self.book.roster.here)
        dropped = self.luck.sample(here, self.luck.randint(0, 2))
        old = self.luck.choice([name for name in here if name not in dropped])
        new = f"{old} B" if self.luck.random() < 0.7 else old
        added = [self.someone_new() for _ in dropped[:1]]
        names = [new if name == old else name for name in here if name not in dropped] + added
        if self.do(planning.edit_plan, planning.read_plan(names, DATE, rules=self.book.night.rules)):
            self.seat |= {name: next(self.keys) for name in added}
            self.seen["a payment respelled"] += old in self.paid and new != old
            self.paid, self.donated = ({new if n == old else n for n in s} for s in (self.paid, self.donated))
            self.seat[new] = self.seat.pop(old)
            if not self.listed[new].replaces and not self.listed[new].buy_in_of and new != old:
                self.seat[new] = next(self.keys)
            self.taken_off(dropped)

    def who_sat(self):
        round_ = self.luck.choice(self.book.rounds)
        table, seat = self.luck.choice(round_.tables), self.luck.randrange(4)
        listed, before = table.seats[seat], self.listed
        who = self.someone_new() if self.luck.random() < 0.5 else self.anyone().name
        stood_in_for = self.named([listed])[0] if isinstance(listed, int) else None
        chair = round_.number, Place(table.number, seat + 1), table.revision
        if self.do(who_sat.correct, *chair, who, self.luck.choice(["listed", "sitter"])):
            if who not in before:
                self.seat[who] = self.seat[stood_in_for] if stood_in_for else next(self.keys)
                self.seen["a stranger who sat in"] += 1
            self.seat = {name: self.seat[name] for name in self.listed}

    def taken_off(self, names):
        self.follow_payments(names)
        for name in names:
            del self.seat[name]
            if name in self.listed:
                assert name in self.paid, f"{name} stayed listed with no money to return"
                self.seat[name] = next(self.keys)
                self.seen["a payer who stayed listed"] += 1

    def follow_payments(self, names):
        """What each of these paid is still hers, or has gone to one other holder of her seat."""
        marked = {name for name, player in self.listed.items() if player.paid}
        for name in sorted(self.paid.intersection(names) - marked):
            heirs = [other for other in sorted(marked - self.paid) if self.seat[other] == self.seat[name]]
            assert heirs, f"What {name} paid has been lost"
            assert self.book.payers.count(self.listed[heirs[0]]), f"{heirs[0]} is owed what {name} paid"
            self.paid ^= {name, heirs[0]}
            self.donated.discard(name)
            self.seen["a payment passed to a substitute"] += 1

    # Money

    def collect(self):
        """From some of those whom the app asks for it."""
        owing, before = self.book.unpaid, self.book
        for player in self.luck.sample(owing, min(len(owing), self.luck.randint(1, 4))):
            on_it = [other for other, payer in self.book.on_buy_in_of.items() if payer == player.id]
            self.must(guests.edit_player, self.luck.choice(on_it), paid=True)
            self.take_payment(player.name)
        assert self.book.on_buy_in_of == before.on_buy_in_of, "Paying what was owed moved a buy-in"

    def pay_unasked(self):
        if player := self.anyone(lambda player: player.name not in self.paid):
            self.must(money.mark_paid, [player.id])
            self.take_payment(player.name)

    def take_payment(self, name):
        self.cash += self.price
        self.paid.add(name)

    def refund_or_donate(self):
        if not self.book.jar.refunds:
            return
        player = self.luck.choice(self.book.jar.refunds)
        if self.luck.random() < 0.5:
            self.must(guests.edit_player, player.id, to_pot=True)
            self.donated.add(player.name)
        else:
            self.must(money.mark_paid, [player.id], False)
            self.cash -= self.price
            self.paid.remove(player.name)
            self.seen["a refund"] += 1

    def other_money(self):
        key = self.luck.choice("abc")
        self.cash -= self.lines.pop(key, (0,))[0]
        if self.luck.random() < 0.2:
            self.must(money.remove_line, key)
        else:
            self.lines[key] = self.luck.choice([-20_000, -1234, -1, 333, 4000]), self.luck.random() < 0.5
            self.cash += self.lines[key][0]
            self.must(money.keep_line, MoneyLine(key, "Raffle", *self.lines[key]))

    def keep_back(self):
        self.kept = self.luck.choice([{"cents": 1050}, {"cents": 90_000}, {"percent": 10}, {"percent": 33}])
        self.must(planning.change_rules, {"kept_back": self.kept})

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

    # Prizes

    def winners(self):
        return [sorted(self.named(award.winners)) for award in self.book.awards]

    def settle_everything(self):
        while todo := [(n, a) for n, a in enumerate(self.book.awards) if a.tied or a.to_pick]:
            index, award = todo[0]
            among = award.tied or list(self.book.totals)
            size = self.luck.choice([1, 1, 2, len(among) if len(among) < 5 and award.tied else 1])
            self.must(awarding.settle_tie, index, chosen := self.luck.sample(among, size))
            assert set(self.book.awards[index].winners) == set(chosen)
            how = "rolled off" if size == 1 else "shared" if size == len(among) else "part-shared"
            self.seen[f"a tie {how}" if award.tied else "a pick"] += 1
        assert not any(award.open for award in self.book.awards)

    def draw_again(self):
        index = self.luck.choice([n for n, prize in enumerate(self.prizes) if prize["for"] == "draw"])
        before, drawn = self.winners(), self.book.awards[index].winners
        if drawn and self.do(awarding.draw_again, index, *drawn):
            [name] = self.winners()[index]
            assert self.listed[name].here
            assert not any(name in others for others in before)
            self.seen["a draw made again"] += 1

    def correct(self):
        before = self.book.awards
        if self.luck.random() < 0.5:
            self.turn_round(self.any_table())
        else:
            self.slip_a_bunco()
        said = " ".join(doubts.warnings(self.book))
        for was, now in zip(before, self.book.awards, strict=True):
            same = [award for award in self.book.awards if award.prize.category == was.prize.category]
            lost = set(was.winners).difference(*(award.winners for award in same))
            gone_back = now.winners and now.winners == was.overturned
            if (
                lost
                and not (now.waiting or gone_back)
                and (was.prize.category == "draw" or was.settled_by == was.key)
            ):
                assert f"“{was.title}”" in said, f"{self.named(lost)} lost {was.title} without a word"
                self.seen[
                    "a draw overturned" if was.prize.category == "draw" else "a roll-off overturned"
                ] += 1

    # Slips: each makes one, and gives what undoes it

    def slip_a_bunco(self):
        drawn = [p for award in self.book.awards if award.prize.category == "draw" for p in award.winners]
        tables = [t for round_ in self.book.counted for t in round_.tables if set(drawn) & set(t.seats)]
        table = self.luck.choice(tables) if tables else self.any_table()
        who, times = (
            self.luck.choice([*live(table.seats), *set(drawn) & set(table.seats)]),
            self.luck.randint(1, 3),
        )
        self.tap(table, who, times)
        return lambda: self.tap(table, who, -times)

    def slip_a_result(self):
        self.turn_round(table := self.any_table())
        return lambda: self.turn_round(table, times=2)

    def slip_a_roll_off(self):
        if not (settled := [(n, a) for n, a in enumerate(self.book.awards) if len(a.leaders) > 1]):
            return lambda: None
        index, award = self.luck.choice(settled)
        self.must(awarding.settle_tie, index, [])
        assert self.book.awards[index].tied == award.leaders
        self.seen["a roll-off redone"] += 1
        return lambda: self.must(awarding.settle_tie, index, award.winners)

    def slip_a_set(self):
        self.must(moving.extend, self.book.night.rules.sets + 1)
        self.seen["a set added"] += 1
        return lambda: self.must(moving.finish)

    def slip_the_prizes(self):
        gone, *others = self.luck.sample(self.prizes, len(self.prizes))
        added = self.luck.choice([[], [], [{"for": "draw", "gift": "Soap"}], [{"for": "first_bunco"}]])
        self.must(planning.change_rules, {"prizes": added + others})
        self.seen["a named prize taken off and put back"] += gone["for"] not in RANKED
        return lambda: self.must(planning.change_rules, {"prizes": self.prizes})

    def slip_and_undo(self):
        self.settle_everything()
        before, winners = self.book.awards, self.winners()
        slips = [self.slip_a_bunco, self.slip_a_result] * 2 + [self.slip_the_prizes] * 2
        undo = self.luck.choice([*slips, self.slip_a_roll_off, self.slip_a_set])()
        if [award.prize for award in before] == [award.prize for award in self.book.awards]:
            self.check()
            for was, now in zip(before, self.book.awards, strict=True):
                moved = was.prize.category == "draw" and now.winners not in ((), was.winners)
                self.seen["a slip that moved a draw"] += moved
                self.seen["a slip that opened a tie"] += bool(now.tied)
        undo()
        # When the hat has run out, a slip can give the spare draw a name, which then stands like any other.
        if all(award.winners for award in before if award.prize.category == "draw"):
            assert self.winners() == winners

    # What must always hold

    def hand_over(self):
        """The night carries on from its file, on the other computer."""
        before = self.in_words()
        [copy] = take(self.other_db, file_of(self.night))
        assert copy.taken
        self.night, self.other_db = there(self.night, self.other_db, copy.id), self.night.db
        self.book = self.night.book
        self.story.append("handed over")
        assert self.in_words() == before

    def in_words(self):
        book, named, jar = self.book, self.named, self.book.jar
        people = ("leaders", "winners", "overturned", "turned_down", "passed_over")
        return {
            "buy-ins": [named(pair) for pair in book.on_buy_in_of.items()],
            "people": [[p.name for p in group] for group in (jar.paid, jar.owing, jar.refunds)],
            "money": (book.pot, jar.lines, jar.kept_back, jar.left),
            "awards": [replace(a, **{each: named(getattr(a, each)) for each in people}) for a in book.awards],
            "warnings": doubts.warnings(book),
        }

    def check(self):
        assert {name for name, player in self.listed.items() if player.paid} == self.paid
        self.check_the_cash(self.check_the_buy_ins())
        self.check_the_prizes()

    def check_the_buy_ins(self):
        """Gives the names of those whose buy-ins are played on."""
        book, order = self.book, list(self.listed).index
        payer = dict(map(self.named, book.on_buy_in_of.items()))
        rounds = [self.named(live(chairs(round_.seating))) for round_ in book.counted]
        rounds += [] if book.night.finished else [self.named(book.roster.here)]
        for together in rounds:
            assert len({payer[name] for name in together}) == len(together) <= book.jar.buy_ins
        assert all(any(name in each for each in rounds) or self.has_rolled(name) for name in payer)
        for name, whose in payer.items():
            assert self.seat[name] == self.seat[whose]
            assert whose == name or name not in self.paid
            if whose in self.paid or order(whose) > order(name):
                continue
            earlier = {n for n in self.listed if self.seat[n] == self.seat[name] and order(n) < order(name)}
            met = {payer[other] for together in rounds if name in together for other in together}
            met -= {whose}
            if whose == name:
                assert {payer.get(n, n) for n in earlier if n in payer or n in self.paid} <= met, (
                    f"{name} is charged, although a buy-in came with her seat"
                )
            elif whose not in payer and name == min((n for n in payer if payer[n] == whose), key=order):
                assert earlier & self.paid <= met, f"{whose} is charged for a seat that has been paid for"
        holders = Counter(self.seat[name] for name in set(payer.values()))
        self.seen["two buy-ins for one seat"] += max(holders.values()) > 1
        self.seen["three on one seat"] += max(Counter(self.seat.values()).values()) > 2
        self.seen["a substitute who paid herself"] += any(self.listed[name].replaces for name in self.paid)
        return set(payer.values())

    def has_rolled(self, name):
        return bool(self.listed[name].unseated)

    def check_the_cash(self, used):
        book, jar, price = self.book, self.book.jar, self.price
        assert jar.collected + sum(line.cents for line in jar.lines) == self.cash
        owing, unused = used - self.paid, self.paid - used
        assert {player.name for player in book.unpaid} == owing
        assert {player.name for player in jar.refunds} == unused - self.donated
        for_the_pot = sum(cents for cents, pot in self.lines.values() if pot)
        takings = max(price * len(used | self.donated) + for_the_pot, 0)
        kept = min(takings, self.kept.get("cents") or takings * self.kept.get("percent", 0) // 100)
        assert (book.pot.total, jar.pot, jar.kept_back) == (takings - kept, takings - kept, kept)
        won = sum(map(book.winnings, book.totals))
        at_the_end = self.cash + price * (len(owing) - len(unused - self.donated)) - kept - won
        assert jar.left + jar.prizes_held == at_the_end
        assert jar.money_in + jar.owed - jar.money_out == jar.left
        if book.awards:
            fixed = sum(prize.get("cents", 0) for prize in self.prizes)
            shares = max(takings - kept - fixed, 0) * sum(prize.get("percent", 0) for prize in self.prizes)
            unwon = sum(award.money for award in book.awards if not (award.winners or award.open))
            assert won + jar.prizes_held + unwon == fixed + shares // 10_000 * 100
        self.seen["money left in the pot"] += bool(unused & self.donated)
        self.seen["something kept back"] += kept > 0
        self.seen["a line for the pot"] += for_the_pot != 0
        self.seen["a jar that is short"] += jar.left < 0

    def check_the_prizes(self):
        awards, totals = self.book.awards, self.book.totals
        for one, other in combinations(awards, 2):
            kinds = {one.prize.category, other.prize.category}
            assert "draw" not in kinds or set(one.winners).isdisjoint(other.winners)
        for kind, total in RANKED.items():
            places = [award for award in awards if award.prize.category == kind]
            if not places or any(award.open for award in places):
                continue
            got = {p: cents for award in places for p, cents in zip(award.winners, award.cents, strict=True)}
            assert len(got) == sum(len(award.winners) for award in places)
            elsewhere = {p for award in awards if award not in places for p in award.winners} - set(got)
            rivals = set(totals) - (elsewhere if self.book.night.rules.one_prize_each else set())
            for better, worse in permutations(rivals, 2):
                if getattr(totals[better], total) > getattr(totals[worse], total):
                    assert got.get(better, 0) >= got.get(worse, 0)
        self.seen["places filled by sharers"] += any(award.also for award in awards)
        self.seen["a roll-off that moved"] += any(a.settled_by not in (None, a.key) for a in awards)

    # The night

    def some(self, times, *steps):
        for _ in range(times):
            self.seating_before = self.book.rounds[-1].seating
            self.luck.choice(steps)()
            self.check()

    def host_a_night(self):
        cash = [self.collect, self.pay_unasked, self.refund_or_donate]
        books = [self.other_money, self.other_money, self.keep_back]
        seats = [self.substitute] * 3 + [self.hand_to_someone_listed, self.come_back, self.cancel] * 2
        door = [*seats, self.arrive, self.leave]
        self.some(2, self.collect)
        self.some(14, *door, *cash, self.pay_unasked, self.edit_plan, self.edit_plan)
        self.must(moving.start)
        for number in range(1, self.luck.randint(2, 3) + 1):
            if number > 1:
                self.must(moving.close_round, number - 1)
            self.some(4, *door, *cash, self.who_sat, self.hand_over)
            self.some(1, self.play_a_round)
            self.some(2, *door, *cash, *books, self.who_sat)
        self.some(1, self.play_a_round)
        self.must(moving.finish)
        self.some(1, self.hand_over, self.who_sat, *books)
        for _ in range(3):
            self.some(3, self.slip_and_undo)
            self.some(1, self.draw_again, self.draw_again, self.who_sat, *cash, *books)
            self.some(1, self.settle_everything)
            self.some(2, self.correct)
        self.some(1, self.hand_over)


def test_any_jar(db, other_db, monkeypatch):
    # Each settled prize would copy the whole database, which is most of the time that a night takes.
    monkeypatch.setattr(backups, "keep", lambda *_: None)
    seen = Counter()
    for seed in range(FIRST, LAST + 1):
        treasurer = Treasurer(db, other_db, seed, seen)
        try:
            treasurer.host_a_night()
        except Exception as error:
            error.add_note("\n".join([*treasurer.story, *map(repr, treasurer.listed.values())]))
            raise
    assert SIGHTS - set(+seen) == set()
