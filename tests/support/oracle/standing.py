"""All that the ledger knows of a night, and what it takes from the app."""

from collections import defaultdict
from functools import partial

from tests.support.oracle import house_rules
from tests.support.oracle.guests import GuestList
from tests.support.oracle.prizes import PrizeTable, divide
from tests.support.oracle.refusals import Why, refuse
from tests.support.oracle.results import Table, score_sheets
from tests.support.oracle.rolls import Rolls
from tests.support.oracle.seats import (
    check_room,
    people,
)


class Standing:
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

    def copy_rolls_to_tables(self):
        for round_number, tables in enumerate(self.rounds, 1):
            for table in tables:
                table.rolled = self.rolls.at(round_number, table.seats)
                table.result = table.result and table.result._replace(**table.rolled)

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
