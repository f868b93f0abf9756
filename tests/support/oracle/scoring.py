"""The ledger's results, from the host, a program or a phone."""

from tests.support.oracle import house_rules
from tests.support.oracle.refusals import Why, keep_off, refuse
from tests.support.oracle.seats import (
    is_person,
    partners,
)
from tests.support.oracle.standing import Standing


class Scoring(Standing):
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
