"""The ledger of one night, with a method for each thing that a host or a table's phone can ask."""

import pickle
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import chain, count

from tests.support.oracle import house_rules
from tests.support.oracle.guests import GuestList
from tests.support.oracle.prizes import PrizeTable, divide, in_name_order
from tests.support.oracle.refusals import Why, keep_off, refuse
from tests.support.oracle.results import Table, score_sheets
from tests.support.oracle.rolls import Rolls
from tests.support.oracle.seats import (
    any_ghosts,
    check_fitted,
    check_move,
    check_moved_again,
    check_one_of,
    check_room,
    check_squeezed_in,
    ghost_teams,
    handed_over,
    is_person,
    kept_together,
    partners,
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
        #: Whether the current round is under way, or people are still finding their seats.
        self.started = False
        self.rolls, self.prizes = Rolls(), PrizeTable(self.rules["prizes"])
        #: By key, each slip that was taken, and whether it began a dispute.
        self.slips = {}
        self.taps, self.taps_undone, self.completed_reports = [], set(), set()
        #: Judges the seats that the app chooses, after a request that leaves it a choice.
        self.check_seats = partial(check_room, set(names))
        #: By round: how it sat before guests came and went. Reversing a change may bring one back.
        self.earlier_seatings = defaultdict(list)
        self.reseated = set()
        #: By round: all that the move to it went by, and its seats when that move was taken back.
        self.moved_by, self.as_left = {}, {}
        #: The most rounds that it has ever been finished with.

    def after(self, action, *args):
        """The ledger as this request must leave it. Raises `Refused` or `Uncharted`."""
        ledger = pickle.loads(pickle.dumps(self))
        getattr(ledger, action)(*args)
        ledger.started |= ledger.has_results
        ledger.copy_rolls_to_tables()
        return ledger

    def copy_rolls_to_tables(self):
        for round_number, tables in enumerate(self.rounds, 1):
            for table in tables:
                table.rolled = self.rolls.at(round_number, table.seats)
                table.result = table.result and table.result._replace(**table.rolled)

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
        return self.has_results and all(table.decided for table in self.tables)

    @property
    def disputed(self):
        return any(table.claim for table in self.tables)

    @property
    def counted(self):
        return self.rounds[:-1] if self.finished and not self.complete else self.rounds

    def sheets(self):
        """Until the end, what was rolled counts even in a round that has been taken back."""
        last = len(self.counted)
        rolled = [each for each in self._rolled() if each[0] <= last or not self.finished]
        return score_sheets(self.counted, rolled)

    def _rolled(self):
        for number in list(self.rolls.rounds):
            seating = self._seating_of(number)
            for credit in self.rolls.credited(number, seating, self.rules["ghost_buncos"]):
                yield number, *credit

    def _has_rolled(self, name, in_round=None):
        return any(name == who and in_round in (None, number) for number, who, *_ in self._rolled())

    def _seating_of(self, number):
        return [table.seats for tables in self.rounds[number - 1 : number] for table in tables]

    def _is_on(self, round_number):
        return self.status == "playing" and round_number == self.round_number

    def table_if_any(self, round_number, number):
        there = 1 <= round_number <= self.round_number and number <= len(self.rounds[round_number - 1])
        return self.rounds[round_number - 1][number - 1] if there else None

    def buy_ins(self):
        """The names on each."""
        rounds = {name: set() for name in self.sheets()}
        for number, tables in enumerate([] if self.status == "planning" else self.counted):
            for name in people(*(table.seats for table in tables)):
                rounds.setdefault(name, set()).add(number)
        for name in () if self.finished else self.guests.here:
            rounds.setdefault(name, set()).add("those to come")
        return self.guests.envelopes(rounds)

    def pot(self):
        return self.rules["buy_in"] * len(self.buy_ins())

    def outcomes(self):
        if not self.finished:
            return []
        money, _ = divide(self.rules["prizes"], self.pot())
        return self.prizes.outcomes(self.rules, self.sheets(), len(self.counted), money, self.guests)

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
        self.copy_rolls_to_tables()

    def watch_draws(self, winners_shown):
        self.prizes.watch_draws(self.outcomes(), self.sheets(), self.guests.here, winners_shown)

    def _seat(self, seating):
        unchanged = {(index, table.seats): table for index, table in enumerate(self.tables)}
        reported = [place for place, table in unchanged.items() if table.result]
        assert set(reported) <= set(enumerate(seating)), "A table that had reported was changed"
        self.rolls.part(self.round_number, self.seating, seating, self.rules["ghost_buncos"])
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
        holders = {other for other in guests if guests.tickets([other]) == guests.tickets([leaver])}
        on_her_buy_in = next((set(names) for names in self.buy_ins() if leaver in names), holders)
        handed_on = leaver not in guests.here and on_her_buy_in & guests.here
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
        if (
            name in guests
            and not one_ticket
            and name not in self._has_played() | seated
            and not self._has_rolled(name)
        ):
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
                Why.HAS_ROLLED: name not in self._has_played() and self._has_rolled(name),
                Why.TOO_FEW: not returning and self._too_few_without(name),
            }
        )
        self._come_and_go(True, joining=returning, leaving=name)
        self._strike_off(name)

    def _strike_off(self, name):
        self.guests.strike_off(name)
        self.prizes.strike_off(name)
        # Anyone added later under her name is someone new, with no seat to come back to.
        for number, seating in self.as_left.items():
            self.as_left[number] = handed_over(seating, set(self.guests), {})

    def _too_few_without(self, name):
        return len(self.guests.here - {name}) < 2

    def _has_played(self):
        return people(*(table.seats for tables in self.rounds for table in tables if table.result))

    def _come_and_go(self, now, joining=None, leaving=None):
        if joining:
            self.guests[joining].here, self.guests[joining].no_show = True, False
        if leaving in self.guests.here:
            self.guests[leaving].here = False
            self.guests[leaving].no_show = self.status == "planning" and not self._has_rolled(leaving)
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
        if len(playing) < 2:
            playing = self.guests.here
        heirs = {leaving: joining} if joining and joining not in seated else {}
        planned = handed_over(self.seating, playing, heirs)
        earlier = self.earlier_seatings[self.round_number]
        as_before = [seating for seating in earlier if people(*seating) == playing]
        if heirs and leaving not in seated and (hers := [s for s in earlier if leaving in people(*s)]):
            as_before = [handed_over(seating, people(*seating) - {leaving}, heirs) for seating in hers]
            as_before = [seating for seating in as_before if people(*seating) == playing]
            planned = self._back_in_her_seat(planned, hers[-1], playing, heirs)
        else:
            hers = []
        if self.has_results:
            open_tables = [index for index, table in enumerate(self.tables) if not table.result]
            nobody_rolling = not people(*(self.seating[index] for index in open_tables))
            tickets = self.guests.tickets
            on_call = {n for n in self.guests.here if nobody_rolling and tickets([n]) - tickets(playing)}
            check = partial(check_squeezed_in, planned, open_tables, playing, on_call)
        elif hers and as_before:
            check = partial(check_one_of, as_before)
        else:
            check = partial(check_fitted, [[seats] for seats in planned], self._kept(planned[0]), playing)
        before, as_before = self.seating, list(map(any_ghosts, as_before))

        def check_and_remember(seating):
            if any_ghosts(seating) not in as_before:
                check(seating)
            if seating != before:
                earlier.append(before)
                self.reseated.add(self.round_number)

        self.check_seats = check_and_remember

    def _back_in_her_seat(self, planned, hers, playing, heirs):
        """A substitute for someone who has gone gets her table back, or else her chair if it is free."""
        if len(hers) > len(planned) and not self.has_results:
            return handed_over(hers, playing - set(heirs.values()), heirs)
        tables = [list(seats) for seats in planned]
        for table, seats, was in zip(self.tables, tables, hers, strict=False):
            for seat, sitter in enumerate(was):
                if sitter in heirs and not table.result and not is_person(seats[seat]):
                    seats[seat] = heirs[sitter]
        return list(map(tuple, tables))

    def _kept(self, head_table):
        """Those of the last round's head-table winners who are to stay in the chairs that they still have."""
        if self.round_number == 1:
            return {}
        before = self.rounds[-2][0]
        winners = kept_together(before.seats, before.winner or 0, self.rules)
        return {seat: name for seat, name in winners.items() if head_table[seat] == name}

    # Results

    def record(self, round_number, number, revision, result):
        """None clears the table."""
        self._find_round(round_number, besides=self._not_started)
        if self.status == "planning":
            refuse(self._not_started | {Why.NO_SUCH_TABLE: number > len(self.tables)})
        table = self.table(round_number, number)
        if table.last_change == ("record", round_number, number, revision, result):
            return
        current = revision == table.revision
        # Only a host who has seen a phone's claim can be answering it.
        if result == table.result and not (table.claim and current):
            return
        self._check_way(table, result)
        refuse(self._to_correction(round_number, result) | {Why.STALE: not current})
        if result or table.result:
            self.rolls.write(round_number, table.seats, table.completed(result))
        table.result, table.from_phone, table.claim = result, False, None

    def report(self, round_number, number, revision, seats, result):
        shut_out, sent = self._to_phone(round_number), (round_number, number, revision, result)
        if sent in self.completed_reports and number <= len(
            self._seating_of(min(round_number, self.round_number))
        ):
            return
        if round_number > self.round_number:
            refuse(shut_out | {Why.NO_SUCH_TABLE: number > len(self.tables)})
        table = self.table(round_number, number)
        current = revision == table.revision
        if (seats, result) == (table.seats, table.result) and not (table.claim and current):
            return
        self._check_way(table, result)
        refuse(shut_out | {Why.STALE: seats != table.seats})
        if (whole := table.completed(result)) != result:
            self.completed_reports.add(sent)
        self._take_from_phone(table, whole, revision >= table.scored_at if table.is_rolling else current)

    def _take_from_phone(self, table, result, has_seen):
        adds_only_a_roll_off = table.result in (result, result._replace(named=None))
        if has_seen and (table.result is None or table.from_phone or adds_only_a_roll_off):
            table.from_phone |= table.result is None
            table.result, table.claim = result, None
            self.rolls.write(self.round_number, table.seats, result)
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

    # Slips

    def hand_in(self, slip, score, sure):
        table = self.table_if_any(slip.round_number, slip.number)
        agrees = table and score.agrees_with(table.result)
        if slip.key in self.slips:
            undecided = table and score.agrees_with(table.claim) and self._is_on(slip.round_number)
            refuse({Why.TURNED_DOWN: self.slips[slip.key] and not agrees and not undecided})
            return
        self.slips[slip.key] = False
        has_seen = table and table.is_known_at(slip.revision)
        if agrees and table.seats == slip.seats and not (table.claim and has_seen):
            return
        refuse(self._to_slip(slip, table))
        self._check_way(table, score)
        result = score._replace(**table.rolled)
        if slip.by_phone:
            last = self.table_if_any(slip.round_number - 1, slip.number)
            the_hosts_last = last and not last.from_phone and score.agrees_with(last.result)
            refuse({Why.DOUBTED: not (sure or table.result) and (the_hosts_last or not self.started)})
            self._take_from_phone(table, result, has_seen)
            self.slips[slip.key] = table.claim == result
        else:
            refuse({Why.GOT_THERE_FIRST: not has_seen})
            self._host_decides(slip.round_number, table, result)

    def settle(self, slip, choice):
        if slip.key in self.slips:
            return
        self.slips[slip.key] = False
        table = self.table_if_any(slip.round_number, slip.number)
        refuse(self._to_slip(slip, table))
        refuse({Why.STALE: not table.is_known_at(slip.revision)})
        result = None if choice == "clear" else (choice == "accept" and table.claim) or table.result
        self._host_decides(slip.round_number, table, result)

    def _host_decides(self, round_number, table, result):
        """Clearing a score leaves what was rolled."""
        if table.claim or result != table.result:
            refuse(self._to_correction(round_number, result))
            table.result, table.from_phone, table.claim = result, False, None
            if result:
                self.rolls.write(round_number, table.seats, result)

    def _to_slip(self, slip, table):
        objections = self._to_phone(slip.round_number) if slip.by_phone else self._not_started
        return objections | {Why.NOT_ITS_TABLE: table is None or table.seats != slip.seats}

    def tap(self, slip, who, tally, step, undoes):
        """An undo cancels its tap whichever of the two comes first."""
        if slip.key in self.slips or (undoes or slip.key) in self.taps_undone:
            return
        self.slips[slip.key] = False
        if undoes:
            self.taps_undone.add(undoes)
            if undoes not in self.slips:
                return
        else:
            self.taps.append((slip, who, tally))
        number = slip.round_number
        who = who if is_person(who) else self._ghost_or_its_roller(slip, who)
        refuse(
            (self._to_phone(number) if slip.by_phone else self._not_started)
            | {
                Why.LEFT_OUT: self.finished and number > len(self.counted),
                Why.BEYOND_THE_END: number > house_rules.last_round(self.rules),
                Why.GHOST_GONE: who is None,
                Why.NOT_LISTED: is_person(who) and (who not in self.guests or self.guests[who].no_show),
            }
        )
        rolled = self.rolls.rounds[number]
        rolled[who, tally] = max(rolled[who, tally] + step, 0)
        for table in (table for tables in self.rounds[number - 1 : number] for table in tables):
            if table.claim and who in table.seats:
                claimed = zip(table.seats, getattr(table.claim, tally), strict=True)
                by_seat = tuple(max(times + step * (sitter == who), 0) for sitter, times in claimed)
                table.claim = table.claim._replace(**{tally: by_seat})

    def _ghost_or_its_roller(self, slip, ghost):
        table = self.table_if_any(slip.round_number, slip.number)
        seats, roller = table.seats if table else (), partners([slip.seats])[ghost]
        if self.rules["ghost_buncos"] == "partner" and is_person(roller):
            together = set(seats) == set(slip.seats) or partners([seats]).get(ghost) == roller
            return ghost if together else roller
        return ghost if ghost in seats else None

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

    def who_sat(self, round_number, number, seat, revision, who, rolled_by):
        """`who` is None for nobody, and `seat` is counted from 1."""
        self._find_round(round_number, besides=self._not_started)
        if self.status == "planning":
            refuse(self._not_started | {Why.NO_SUCH_TABLE: number > len(self.tables)})
        table, before = self.table(round_number, number), self._seating_of(round_number)
        listed, room = table.seats[seat - 1], partners(before)
        if who == listed or not (who or is_person(listed)):
            return
        who = who or next(ghost for ghost in count(1) if ghost not in room)
        after = [tuple({listed: who, who: listed}.get(s, s) for s in seats) for seats in before]
        changed = [(t, s) for t, s in zip(self.rounds[round_number - 1], after, strict=True) if t.seats != s]
        refuse(
            {
                Why.STALE: revision != table.revision,
                Why.LEFT_OUT: round_number > len(self.counted),
                Why.DISPUTED: self._is_on(round_number) and any(each.claim for each, _ in changed),
                Why.GHOST_TEAM: ghost_teams(*(seats for _, seats in changed)),
                Why.WHO_ROLLED: who not in room and not rolled_by and self._has_rolled(listed, round_number),
            }
        )
        if not is_person(listed) or (who not in room and rolled_by == "sitter"):
            self.rolls.hand_over(round_number, {listed: who})
        elif who not in room:
            self.rolls.part(round_number, before, after, self.rules["ghost_buncos"])
        for each, seats in changed:
            each.seats = seats
        self._note_who_came(who, listed, self._is_on(round_number))
        self._note_reseated_by_hand(round_number)

    def _note_who_came(self, sitter, listed, in_play):
        """A stranger in a player's chair stood in on her buy-in. In a ghost's, she has one of her own."""
        guests = self.guests
        if is_person(sitter):
            if sitter not in guests:
                guests.add(sitter, came_for=listed if is_person(listed) else None)
                guests[sitter].here = in_play and not is_person(listed)
            guests[sitter].no_show = False
        came = guests.here | people(*(table.seats for tables in self.rounds for table in tables))
        if is_person(listed) and listed not in came and not self._has_rolled(listed):
            guests[listed].no_show = True
            if guests[listed].came_for and all(guest.came_for != listed for guest in guests.values()):
                self._strike_off(listed)

    def _note_reseated_by_hand(self, round_number):
        self.reseated.add(round_number)
        self.earlier_seatings[round_number].clear()

    # The course of the night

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
