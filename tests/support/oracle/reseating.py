"""The ledger's changes of partners and chairs, made by hand."""

from dataclasses import replace
from itertools import count

from tests.support.oracle.door import Door
from tests.support.oracle.refusals import Why, refuse
from tests.support.oracle.scoring import Scoring
from tests.support.oracle.seats import (
    ghost_teams,
    is_person,
    partners,
    people,
)


class Reseating(Door, Scoring):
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
