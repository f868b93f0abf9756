"""Settling the prizes, and slips that are made and undone afterward."""

from bunco_host.hosting import awarding, doubts, moving, planning
from bunco_host.rules.room import live
from tests.support.treasurer.audit import Audit
from tests.support.treasurer.books import RANKED


class PrizeTime(Audit):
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
