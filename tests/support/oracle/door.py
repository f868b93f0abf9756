"""The ledger's arrivals, departures and substitutes."""

from functools import partial

from tests.support.oracle.refusals import Why, refuse
from tests.support.oracle.seats import (
    any_ghosts,
    check_fitted,
    check_one_of,
    check_room,
    check_squeezed_in,
    handed_over,
    is_person,
    kept_together,
    people,
)
from tests.support.oracle.standing import Standing


class Door(Standing):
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
