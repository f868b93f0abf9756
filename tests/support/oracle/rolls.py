"""Who rolled what. It is written down by name, so no change of seats has anything to carry."""

from collections import Counter, defaultdict

from tests.support.oracle.seats import is_person, partners

TALLIES = ("buncos", "minis", "wipeouts")


class Rolls:
    def __init__(self):
        #: By round, then by sitter and tally.
        self.rounds = defaultdict(Counter)

    def at(self, round_number, seats):
        rolled = self.rounds[round_number]
        return {tally: tuple(rolled[sitter, tally] for sitter in seats) for tally in TALLIES}

    def write(self, round_number, seats, entered):
        """What was entered for these four replaces what they had. None is nothing at all."""
        for tally in TALLIES:
            for seat, sitter in enumerate(seats):
                self.rounds[round_number][sitter, tally] = getattr(entered, tally)[seat] if entered else 0

    def hand_over(self, round_number, heirs):
        """Each one's rolls go to her heir, or to nobody for None."""
        handed = Counter()
        for (sitter, tally), times in self.rounds[round_number].items():
            if (heir := heirs.get(sitter, sitter)) is not None:
                handed[heir, tally] += times
        self.rounds[round_number] = handed

    def part(self, round_number, before, after, ghost_buncos):
        """A ghost leaves its rolls with the partner who made them, or else they last as long as it does."""
        was, now = partners(before), partners(after)
        ghosts = [sitter for sitter in was if not is_person(sitter)]
        if ghost_buncos == "partner":
            self.hand_over(round_number, {g: was[g] for g in ghosts if now.get(g) != was[g]})
        self.hand_over(round_number, {ghost: None for ghost in ghosts if ghost not in now})

    def credited(self, round_number, seating, ghost_buncos):
        """Each person, tally and count that is more than nothing."""
        across = partners(seating) if ghost_buncos == "partner" else {}
        for (sitter, tally), times in self.rounds[round_number].items():
            if times and is_person(owner := sitter if is_person(sitter) else across.get(sitter)):
                yield owner, tally, times
