"""The ledger's course of the night, from the start to the prizes."""

from functools import partial
from itertools import chain

from tests.support.oracle import house_rules
from tests.support.oracle.prizes import in_name_order
from tests.support.oracle.refusals import Why, refuse
from tests.support.oracle.seats import (
    check_move,
    check_moved_again,
    check_one_of,
    check_room,
    ghost_teams,
    handed_over,
    people,
)
from tests.support.oracle.standing import Standing


class Course(Standing):
    def start(self):
        if self.status == "planning":
            self.status, self.started = "playing", True

    def start_round(self, number):
        self._find_round(number)
        self.started |= self._is_on(number)

    def undo_start(self, number):
        self._find_round(number)
        if self.status == "planning":
            return
        refuse(self._over | {Why.UNDER_WAY: number < self.round_number or self.has_results})
        self.started = False
        if number == 1:
            self.status = "planning"
            for name, guest in self.guests.items():
                guest.no_show |= not guest.here and not self._has_rolled(name)
            self.earlier_seatings[1].clear()
            self.check_seats = partial(check_room, self.guests.here)

    def close_round(self, number):
        self._find_round(number, besides=self._not_started)
        refuse(self._not_started)
        if number < self.round_number or (self.finished and self.complete):
            return
        refuse(self._over | {Why.OWED: not self.complete, Why.DISPUTED: self.disputed})
        if number == house_rules.last_round(self.rules):
            self.finish()
        else:
            self._move()

    def _move(self):
        here, winners = self.guests.here, [table.winner or 0 for table in self.tables]
        standing_up = handed_over(self.seating, here, self.guests.heirs(list(chain(*self.seating))))
        so_far = [table.seats for tables in self.rounds for table in tables]
        self.check_seats = partial(check_move, standing_up, winners, self.rules, so_far, here)
        number, self.started = self.round_number + 1, False
        goes_by = standing_up, winners, dict(self.rules), so_far, here
        if as_left := self.as_left.pop(number, None):
            fits = people(*as_left) == here and 4 * len(as_left) < len(here) + 4 and not ghost_teams(*as_left)
            if fits and goes_by == self.moved_by[number]:
                self.check_seats = partial(check_one_of, [as_left])
            elif number in self.reseated:
                heirs = self.guests.heirs(list(chain(*as_left)))
                self.check_seats = partial(
                    check_moved_again, self.check_seats, handed_over(as_left, here, heirs), here
                )
        self.moved_by[number] = goes_by
        self.rounds.append([])

    def take_back_move(self, number):
        objections = self._not_started | self._over
        self._find_round(number, besides=objections)
        moves_back = self.round_number - number
        refuse(objections | {Why.PLAYED_ON: moves_back > 1 or (moves_back and self.has_results)})
        if moves_back:
            self.as_left, self.started = {self.round_number: self.seating}, True
            self.rolls.part(self.round_number, self.seating, [], self.rules["ghost_buncos"])
            self.earlier_seatings[self.round_number].clear()
            self.rounds.pop()

    def finish(self):
        refuse(self._not_started)
        self.status = "finished"

    def reopen(self):
        refuse(self._not_started)
        self.status = "playing"

    def extend(self, sets):
        refuse({Why.SETS_OUT_OF_RANGE: not 1 <= sets <= 10})
        if sets <= self.rules["sets"]:
            return
        self.rules["sets"] = sets
        if self.finished:
            self.status = "playing"
            if self.complete and not self.disputed:
                self._move()

    def change_rules(self, settings):
        reached = 0 if self.status == "planning" else self.round_number
        old, self.rules = self.rules, house_rules.changed(self.rules, settings, reached)
        self.prizes.relist(old["prizes"], self.rules["prizes"])

    def _prize(self, index):
        refuse({Why.NOT_FINISHED: not self.finished, Why.NO_SUCH_PRIZE: index >= len(self.rules["prizes"])})
        return self.outcomes()[index]

    def turned_down(self, prize):
        names = self.prizes.envelopes[prize.place - 1].turned_down if prize.kind == "draw" else ()
        return {name for name in names if not self.guests[name].no_show}

    def draw_again(self, index, name):
        prize, outcomes = self._prize(index), self.outcomes()
        refuse({Why.NOT_A_DRAW: prize.kind != "draw"})
        if name not in self.turned_down(prize):
            refuse({Why.NOT_DRAWN: prize.winners != (name,)})
            refuse({Why.DRAW_WAITS: any(outcome.open for outcome in outcomes)})
            refuse({Why.EMPTY_HAT: not self.prizes.hat(outcomes, self.sheets(), self.guests.here)})
            self.prizes.turn_down(prize)

    def settle_tie(self, index, winners, seen):
        prize, winners = self._prize(index), in_name_order(winners)
        given_back = len(winners) == 1 and winners[0] in self.turned_down(prize)
        changes = winners != prize.winners and not given_back
        refuse(
            {
                Why.TIE_CHANGED: seen is not None and in_name_order(seen) != prize.leaders,
                Why.WAITING: prize.waiting,
                Why.NOT_TIED: changes and not prize.waiting and len(prize.leaders) < 2,
                Why.OUTSIDER: changes and len(prize.leaders) > 1 and not set(winners) <= set(prize.leaders),
                Why.HAS_WON: given_back and any(winners[0] in each.winners for each in self.outcomes()),
            }
        )
        if given_back:
            self.prizes.give_back(prize, *winners)
        elif changes:
            self.prizes.settle(prize, winners)
