"""Who comes and goes, and the money that changes hands."""

from bunco_host.hosting import guests, money, planning, who_sat
from bunco_host.rules.jar import MoneyLine
from bunco_host.rules.room import Place, chairs
from tests.support.party import DATE
from tests.support.treasurer.books import Books


class Door(Books):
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
