"""Whoever comes, goes and pays, the jar holds what was put in it, and a slip undone changes no winner.

The treasurer keeps her own cash book, by name. She does not work out whose buy-in each player is on, or who
wins. She takes the app's word for those, and checks what must be true of any right answer.
`JARS=100-200` tries more seeds.
"""

import os
from collections import Counter

from bunco_host.hosting import moving
from bunco_host.store import backups
from tests.support.treasurer.door import Door
from tests.support.treasurer.prize_time import PrizeTime

FIRST, LAST = map(int, os.environ.get("JARS", "1-14").split("-"))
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


class Treasurer(Door, PrizeTime):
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
