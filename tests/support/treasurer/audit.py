"""What must always hold of the buy-ins, the cash and the prizes."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

from bunco_host.hosting import doubts
from bunco_host.rules.room import chairs, live
from tests.support.files import file_of, take, there
from tests.support.treasurer.books import RANKED, Books


class Audit(Books):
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
