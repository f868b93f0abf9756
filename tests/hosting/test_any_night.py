"""Whatever the host does, in whatever order, the night stays sound."""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bunco_host.hosting import awarding, guests, moving, planning, scoring
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.movement import Movement
from bunco_host.rules.prizes import Category
from bunco_host.rules.room import chairs, has_ghost_team, live, places, tables_for
from bunco_host.store.folder import open_database
from tests.support.party import Party

pick = st.integers(0, 1000)
points = st.lists(st.sampled_from([0, 9, 21]), min_size=2, max_size=2)
buncos = st.lists(st.integers(0, 1), min_size=4, max_size=4)
worth = st.sampled_from([{"cents": 1001}, {}, {"percent": 20}, {"gift": "A candle"}])
prizes = st.lists(
    st.builds(lambda c, w: {"for": c, **w}, st.sampled_from(Category), worth), min_size=1, max_size=5
)
changes = st.fixed_dictionaries(
    {},
    optional={
        "movement": st.sampled_from(Movement),
        "entry": st.sampled_from(Entry),
        "one_prize_each": st.booleans(),
        "prizes": prizes,
    },
)


def one_of(items, index):
    items = list(items)
    return items[index % len(items)]


class AnyNight(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 14), prizes=prizes, rounds=st.sampled_from([2, 0, None]))
    def plan(self, players, prizes, rounds):
        self.folder = tempfile.TemporaryDirectory()
        db = open_database(Path(self.folder.name))
        self.night = Party(db, players, sets=1, buy_in=550, wipeouts=True, prizes=prizes)
        self.played, self.arrivals = {}, 0
        if rounds is not None:
            self.night.play(rounds)

    def teardown(self):
        if hasattr(self, "night"):
            self.night.db.close()
            self.folder.cleanup()

    def attempt(self, action, *args, **kwargs):
        """A refusal is fine, so long as it changes nothing."""
        before = self.night.book
        try:
            action(*args, **kwargs)
        except (Conflict, Invalid):
            after = self.night.book
            assert (after.night, after.rounds, after.roster.players) == (
                before.night,
                before.rounds,
                before.roster.players,
            )

    def do(self, function, *args):
        self.attempt(self.night.do, function, *args)

    @rule(now=st.booleans(), replaces=st.none() | pick)
    def arrive(self, now, replaces):
        self.arrivals += 1
        if replaces is None:
            self.do(guests.arrive, f"Late {self.arrivals}", now)
        else:
            self.do(
                guests.substitute, one_of(self.night.book.roster.here, replaces), f"Sub {self.arrivals}", now
            )

    @rule(step=st.sampled_from([guests.leave, guests.come_back]), who=pick, now=st.booleans())
    def leave_or_return(self, step, who, now):
        self.do(step, one_of(self.night.book.roster.players, who), now)

    @rule(who=pick)
    def cancel(self, who):
        self.do(guests.cancel_arrival, one_of(self.night.book.roster.players, -who - 1))

    @rule(which=pick, table=pick, points=points, buncos=buncos, winner=st.sampled_from([None, 0, 1]))
    def record_or_correct(self, which, table, points, buncos, winner):
        round_ = one_of(reversed(self.night.book.rounds), which)
        number = one_of(round_.tables, table).number
        self.attempt(self.night.record, number, points, round_.number, buncos=buncos, winner=winner)

    @rule(one=pick, other=pick)
    def swap(self, one, other):
        where = places(self.night.round.seating).items()
        self.do(
            scoring.swap_players, self.night.round.number, dict([one_of(where, one), one_of(where, other)])
        )

    @rule()
    def play_a_round(self):
        with suppress(Conflict):
            book = self.night.play().book
            if book.night.playing:
                seating = book.rounds[-1].seating
                assert sorted(live(chairs(seating))) == sorted(book.roster.here)
                assert len(seating) == tables_for(len(book.roster.here))
                assert not any(map(has_ghost_team, seating))

    @rule()
    def take_back(self):
        self.do(moving.take_back_move, max(self.night.round.number - 1, 1))

    @rule(step=st.sampled_from([moving.finish, moving.reopen]))
    def finish_or_reopen(self, step):
        self.do(step)

    @rule(settings=changes)
    def change_rules(self, settings):
        self.do(planning.change_rules, settings)

    @rule(share=st.booleans())
    def settle_the_prizes(self, share):
        self.do(moving.finish)
        while tied := [
            (index, award.tied) for index, award in enumerate(self.night.book.awards) if award.tied
        ]:
            index, players = tied[0]
            self.night.do(awarding.settle_tie, index, players if share else players[-1:])
        assert not any(award.open for award in self.night.book.awards)
        self.the_night_is_sound()
        self.do(moving.reopen)

    @invariant()
    def the_night_is_sound(self):
        book = self.night.book
        for round_ in book.rounds:
            assert len(set(chairs(round_.seating))) == 4 * len(round_.tables)
        if not book.rounds[-1].has_results:
            seating = book.rounds[-1].seating
            assert len(seating) == tables_for(len(live(chairs(seating))))
            assert not any(map(has_ghost_team, seating))

        decided = [table for round_ in book.counted for table in round_.tables if table.winner is not None]
        rounds_played = Counter(player for table in decided for player in live(table.seats))
        assert (
            +Counter({player: own.wins + own.losses for player, own in book.totals.items()}) == rounds_played
        )

        seats = {(t.round_number, t.number): t.seats for r in book.rounds for t in r.tables if t.result}
        assert seats.items() >= self.played.items()
        self.played = seats

        assert all(winner in rounds_played for award in book.awards for winner in award.winners)
        assert sum(sum(award.cents) for award in book.awards) + book.pot.left_over == book.pot.total
        assert all(sum(award.cents) == award.money for award in book.awards if award.winners)
        if book.night.finished:
            assert book.pot.total == 550 * len({book.roster.payer(player) for player in rounds_played})


TestAnyNight = AnyNight.TestCase
TestAnyNight.settings = settings(max_examples=40, stateful_step_count=40)
