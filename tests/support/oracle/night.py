"""The ledger of one night, with a method for each thing that a host or a table's phone can ask."""

import pickle
from collections import defaultdict
from dataclasses import replace
from functools import partial

from tests.support.oracle import house_rules
from tests.support.oracle.guests import GuestList
from tests.support.oracle.prizes import PrizeTable, divide, in_name_order
from tests.support.oracle.refusals import Why, keep_off, refuse
from tests.support.oracle.results import Table, score_sheets
from tests.support.oracle.seats import (
    check_fitted,
    check_move,
    check_one_of,
    check_room,
    check_squeezed_in,
    ghost_teams,
    handed_over,
    kept_together,
    people,
)


class Ledger:
    def __init__(self, names, settings):
        self.rules = house_rules.changed(house_rules.DEFAULTS, settings)
        self.status, self.phones = "planning", True
        self.guests = GuestList()
        for name in names:
            self.guests.add(name)
        self.rounds = [[]]
        self.prizes = PrizeTable()
        #: Judges the seats that the app chooses, after a request that leaves it a choice.
        self.check_seats = partial(check_room, set(names))
        #: By round: how it sat before guests came and went. Reversing a change may bring one back.
        self.earlier_seatings = defaultdict(list)
        self.reseated_by_hand = set()
        #: The round after which a move last made the prize table forget something.
        self.forgot_after = None

    def after(self, action, *args):
        """The ledger as this request must leave it. Raises `Refused` or `Uncharted`."""
        ledger = pickle.loads(pickle.dumps(self))
        getattr(ledger, action)(*args)
        # Working out the prizes finds the paths that they keep off.
        ledger.outcomes()
        return ledger

    # How things stand

    @property
    def round_number(self):
        return len(self.rounds)

    @property
    def tables(self):
        return self.rounds[-1]

    @property
    def seating(self):
        return [table.seats for table in self.tables]

    @property
    def finished(self):
        return self.status == "finished"

    @property
    def has_results(self):
        return any(table.result for table in self.tables)

    @property
    def complete(self):
        return all(table.decided for table in self.tables)

    @property
    def disputed(self):
        return any(table.claim for table in self.tables)

    @property
    def counted(self):
        return self.rounds[:-1] if self.finished and not self.complete else self.rounds

    def sheets(self):
        return score_sheets(self.counted, self.rules["ghost_buncos"])

    def pot(self):
        expected = set() if self.finished else self.guests.here
        return self.rules["buy_in"] * len(self.guests.tickets(expected | set(self.sheets())))

    def outcomes(self):
        if not self.finished:
            return []
        money, _ = divide(self.rules["prizes"], self.pot())
        return self.prizes.outcomes(self.rules, self.sheets(), len(self.counted), money)

    def left_over(self):
        if not self.finished:
            return self.pot()
        _, for_no_prize = divide(self.rules["prizes"], self.pot())
        return for_no_prize + sum(outcome.money for outcome in self.outcomes() if not outcome.winners)

    def table(self, round_number, number):
        self._find_round(round_number)
        refuse({Why.NO_SUCH_TABLE: not 1 <= number <= len(self.rounds[round_number - 1])})
        return self.rounds[round_number - 1][number - 1]

    def _find_round(self, number, besides=None):
        if not 1 <= number <= self.round_number:
            refuse({Why.NO_SUCH_ROUND: True} | (besides or {}))

    @property
    def _not_started(self):
        return {Why.NOT_STARTED: self.status == "planning"}

    @property
    def _over(self):
        return {Why.FINISHED: self.finished}

    # What is left to the app

    def watch_seats(self, seating):
        if self.check_seats is None:
            return
        sitters = [sitter for seats in seating for sitter in seats]
        assert len(set(sitters)) == 4 * len(seating), f"Someone has two seats: {seating}"
        self.check_seats(seating)
        self.check_seats = None
        self._seat(seating)

    def watch_draws(self, winners_shown):
        self.prizes.watch_draws(self.outcomes(), set(self.sheets()), self.guests.here, winners_shown)

    def _seat(self, seating):
        unchanged = {(index, table.seats): table for index, table in enumerate(self.tables)}
        reported = [place for place, table in unchanged.items() if table.result]
        assert set(reported) <= set(enumerate(seating)), "A table that had reported was changed"
        self.rounds[-1] = [unchanged.get(place, Table(place[1])) for place in enumerate(seating)]

    # Guests

    def arrive(self, name, now):
        refuse(self._over | {Why.NAME_TAKEN: name in self.guests.here})
        if name not in self.guests:
            self.guests.add(name)
        self._come_and_go(now, joining=name)

    def come_back(self, name, now):
        refuse(self._over | {Why.NOT_LISTED: name not in self.guests})
        self._come_and_go(now, joining=name)

    def leave(self, name, now):
        refuse(
            self._over | {Why.NOT_LISTED: name not in self.guests, Why.TOO_FEW: self._too_few_without(name)}
        )
        self._come_and_go(now, leaving=name)

    def substitute(self, leaver, name, now):
        guests, seated = self.guests, people(*self.seating)
        one_ticket = name in guests and guests.tickets([name]) == guests.tickets([leaver])
        done_already = one_ticket and name in guests.here and leaver not in guests.here
        handed_on = leaver not in guests.here and guests.tickets([leaver]) & guests.tickets(guests.here)
        refuse(
            self._over
            | {
                Why.NOT_LISTED: leaver not in guests,
                Why.HER_OWN_SUBSTITUTE: name == leaver,
                Why.NAME_TAKEN: name != leaver and name in guests.here and not done_already,
                Why.HANDED_ON: handed_on and not done_already,
            }
        )
        # Someone who has played has a buy-in of her own. The app seats her at the next move as it would
        # a latecomer, so she is held to the leaver's seat only when she takes it at once.
        if name in guests and not one_ticket and name not in self._has_played() | seated:
            self._strike_off(name)
        if name not in guests:
            guests.add(name, came_for=leaver)
        self._come_and_go(now, joining=name, leaving=leaver)

    def cancel_arrival(self, name):
        guest = self.guests.get(name)
        returning = guest.came_for if guest and guest.here else None
        refuse(
            self._over
            | {
                Why.NOT_LISTED: guest is None,
                Why.HAS_PLAYED: name in self._has_played(),
                Why.TOO_FEW: not returning and self._too_few_without(name),
            }
        )
        self._come_and_go(True, joining=returning, leaving=name)
        self._strike_off(name)

    def _strike_off(self, name):
        self.guests.strike_off(name)
        self.prizes.strike_off(name)

    def _too_few_without(self, name):
        return len(self.guests.here - {name}) < 2

    def _has_played(self):
        return people(*(table.seats for tables in self.rounds for table in tables if table.result))

    def _come_and_go(self, now, joining=None, leaving=None):
        if joining:
            self.guests[joining].here = True
        if leaving:
            self.guests[leaving].here = False
        self.guests.keep_one_to_a_ticket(self.guests.here)
        if self.status == "planning":
            self.check_seats = partial(check_room, self.guests.here)
        elif now:
            leaving = self._last_in_her_seat(leaving) if joining and leaving else leaving
            if not any(table.result and leaving in table.seats for table in self.tables):
                self._reseat(joining, leaving)

    def _last_in_her_seat(self, leaver):
        """A seat goes with its ticket, whoever held that last."""
        guests = self.guests
        holders = [name for name in guests if name not in guests.here]
        holders = [name for name in holders if guests[name].ticket == guests[leaver].ticket]
        for seating in [self.seating, *reversed(self.earlier_seatings[self.round_number])]:
            if sat := [name for name in (leaver, *holders) if name in people(*seating)]:
                return sat[0]
        return leaver

    def _reseat(self, joining, leaving):
        seated = people(*self.seating)
        playing = (seated | {joining}) - {leaving, None}
        if playing == seated:
            return
        self.guests.keep_one_to_a_ticket(playing)
        if len(playing) < 2:
            playing = self.guests.here
        heirs = {leaving: joining} if joining and joining not in seated else {}
        planned = handed_over(self.seating, playing, heirs)
        earlier = self.earlier_seatings[self.round_number]
        as_before = [seating for seating in earlier if people(*seating) == playing]
        if self.has_results:
            open_tables = [index for index, table in enumerate(self.tables) if not table.result]
            keep_off(
                any(len(people(planned[index])) < 2 for index in open_tables),
                "A player left alone at a table, once another has reported, is not modeled.",
            )
            check = partial(check_squeezed_in, planned, open_tables, playing)
        else:
            check = partial(check_fitted, [[seats] for seats in planned], self._kept(planned[0]), playing)
        if heirs and leaving not in seated and (hers := [s for s in earlier if leaving in people(*s)]):
            as_before = [handed_over(seating, people(*seating) - {leaving}, heirs) for seating in hers]
            as_before = [seating for seating in as_before if people(*seating) == playing]
            keep_off(
                not as_before, "A substitute for a leaver after other comings and goings is not modeled."
            )
            if not self.has_results:
                check = partial(check_one_of, as_before)
        earlier.append(self.seating)
        self.check_seats = lambda seating: seating in as_before or check(seating)

    def _kept(self, head_table):
        """Those of the last round's head-table winners who are to stay in the chairs that they still have."""
        if self.round_number == 1:
            return {}
        before = self.rounds[-2][0]
        winners = kept_together(before.seats, before.result.winner, self.rules)
        return {seat: name for seat, name in winners.items() if head_table[seat] == name}

    # Results

    def record(self, round_number, number, revision, result):
        """None clears the table."""
        self._find_round(round_number, besides=self._not_started)
        if self.status == "planning":
            refuse(self._not_started | {Why.NO_SUCH_TABLE: number > len(self.tables)})
        table = self.table(round_number, number)
        current = revision == table.revision
        # Only a host who has seen a phone's claim can be answering it.
        if result == table.result and not (table.claim and current):
            return
        self._check_way(table, result)
        refuse(self._to_correction(round_number, result) | {Why.STALE: not current})
        table.result, table.from_phone, table.claim = result, False, None

    def report(self, round_number, number, revision, seats, result):
        shut_out = self._to_phone(round_number)
        if round_number > self.round_number:
            refuse(shut_out | {Why.NO_SUCH_TABLE: number > len(self.tables)})
        table = self.table(round_number, number)
        current = revision == table.revision
        if (seats, result) == (table.seats, table.result) and not (table.claim and current):
            return
        self._check_way(table, result)
        refuse(shut_out | {Why.STALE: seats != table.seats})
        adds_only_a_roll_off = table.result in (result, result._replace(named=None))
        if current and (table.result is None or table.from_phone or adds_only_a_roll_off):
            table.from_phone |= table.result is None
            table.result, table.claim = result, None
        else:
            table.claim = result

    def switch(self, phones):
        self.phones = phones

    def _check_way(self, table, result):
        ways = {self.rules["entry"], table.result and table.result.way}
        keep_off(
            result and result.way == "team_points" and ways <= {"player_points", None},
            "Team points are taken on a night that counts points by player.",
        )

    def _to_correction(self, round_number, result):
        over = self.finished or round_number < self.round_number
        return {
            Why.LEFT_OUT: round_number > len(self.counted),
            Why.ROUND_OVER: over and result is None,
            Why.LEVEL: over and result and result.winner is None,
        }

    def _to_phone(self, round_number):
        moved_on = self.finished or round_number != self.round_number
        return self._not_started | {Why.PHONES_OFF: not self.phones, Why.MOVED_ON: moved_on}

    # Seats

    def rearrange(self, round_number, number, revision, seats, winner, by_phone):
        table = self.table(round_number, number)
        stale = revision != table.revision
        objections = {}
        if by_phone:
            objections = self._to_phone(round_number) | {
                Why.HOSTS_RESULT: table.result and not table.from_phone
            }
        if set(seats) != set(table.seats):
            refuse(objections | {Why.STALE if stale else Why.OTHER_PEOPLE: True})
        result, claim = (old and old.reseated(table.seats, seats) for old in (table.result, table.claim))
        if result and result.winner is None:
            result = result._replace(named=winner)
        amended = replace(table, seats=seats, result=result, claim=claim)
        if amended != table:
            objections |= self._to_correction(round_number, result) | {Why.STALE: stale}
        refuse(objections | {Why.GHOST_TEAM: ghost_teams(seats)})
        if amended != table:
            self.rounds[round_number - 1][number - 1] = amended
            self._note_reseated_by_hand(round_number)

    def swap_players(self, round_number, seen):
        """`seen` is each sitter's table and seat, counted from 1."""
        objections = self._over | {Why.ONE_TO_SWAP: len(seen) != 2}
        self._find_round(round_number, besides=objections)
        refuse(objections)
        tables = self.rounds[round_number - 1]
        chairs = {s: (n, seat) for n, table in enumerate(tables, 1) for seat, s in enumerate(table.seats, 1)}
        one, other = seen
        if (chairs.get(one), chairs.get(other)) == (seen[other], seen[one]):
            return
        refuse({Why.SEATS_CHANGED: round_number != self.round_number or not seen.items() <= chairs.items()})
        seating = [tuple({one: other, other: one}.get(s, s) for s in seats) for seats in self.seating]
        refuse(
            {
                Why.REPORTED: any(tables[number - 1].result for number, _ in seen.values()),
                Why.GHOST_TEAM: ghost_teams(*seating),
            }
        )
        self._seat(seating)
        self._note_reseated_by_hand(round_number)

    def _note_reseated_by_hand(self, round_number):
        self.reseated_by_hand.add(round_number)
        self.earlier_seatings[round_number].clear()

    # The course of the night

    def start(self):
        if self.status == "planning":
            self.status = "playing"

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
        here, winners = self.guests.here, [table.result.winner for table in self.tables]
        standing_up = handed_over(self.seating, here, self.guests.heirs(people(*self.seating)))
        so_far = [table.seats for tables in self.rounds for table in tables]
        self.check_seats = partial(check_move, standing_up, winners, self.rules, so_far, here)
        if self.prizes:
            self.prizes, self.forgot_after = PrizeTable(), self.round_number
        self.rounds.append([])

    def take_back_move(self, number):
        objections = self._not_started | self._over
        self._find_round(number, besides=objections)
        moves_back = self.round_number - number
        refuse(objections | {Why.PLAYED_ON: moves_back > 1 or (moves_back and self.has_results)})
        if moves_back:
            keep_off(self.round_number in self.reseated_by_hand, "Taking back a move loses the swaps since.")
            self.earlier_seatings[self.round_number].clear()
            self.rounds.pop()

    def finish(self):
        refuse(self._not_started)
        self.status = "finished"
        keep_off(
            self.forgot_after is not None and len(self.counted) <= self.forgot_after,
            "A move forgets the roll-offs and draws, even if no more is played.",
        )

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
            if self.complete:
                keep_off(
                    self.disputed, "A set cannot be added to a night that ended with a phone's claim open."
                )
                self._move()

    def change_rules(self, settings):
        reached = 0 if self.status == "planning" else self.round_number
        self.rules = house_rules.changed(self.rules, settings, reached)

    def settle_tie(self, index, winners, seen):
        refuse({Why.NOT_FINISHED: not self.finished, Why.NO_SUCH_PRIZE: index >= len(self.rules["prizes"])})
        prize, winners = self.outcomes()[index], in_name_order(winners)
        changes = winners != prize.winners
        refuse(
            {
                Why.TIE_CHANGED: seen is not None and in_name_order(seen) != prize.leaders,
                Why.WAITING: prize.waiting,
                Why.NOT_TIED: changes and not prize.waiting and len(prize.leaders) < 2,
                Why.OUTSIDER: changes and len(prize.leaders) > 1 and not set(winners) <= set(prize.leaders),
            }
        )
        if winners and changes:
            self.prizes.roll_offs[prize.kind, prize.place] = prize.leaders, winners
        elif changes:
            del self.prizes.roll_offs[prize.kind, prize.place]
