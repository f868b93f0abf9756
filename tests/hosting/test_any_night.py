"""Whatever the host does, in whatever order, the app does what the manual says and the night can be finished.

The oracle says beforehand whether each request must be accepted or refused, and what must follow.
Search it for `keep_off` to see the paths that are not taken.
"""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from random import Random

from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bunco_host.store.folder import open_database
from tests.support.oracle.night import Ledger
from tests.support.oracle.refusals import Refused, Why
from tests.support.oracle.seats import partners, people, teams
from tests.support.referee import Referee, as_shown
from tests.support.whims import NAMES, SETTINGS, Whims, any_settings

# A step's luck has no simpler form, so shrinking a failure would only take minutes to give up.
BATCH = settings(max_examples=10, stateful_step_count=15, report_multiple_bugs=False, phases=[Phase.generate])
FEWEST_BATCHES, MOST_BATCHES = 3, 12

GUESTS = ["arrive", "come_back", "leave", "substitute", "cancel_arrival"]
RESULTS = ["record", "report"]
SLIPS = ["tap", "hand_in", "settle"]
SEATS = ["rearrange", "swap_players", "who_sat"]
COURSE = ["start", "start_round", "undo_start", "close_round", "take_back_move", "finish", "reopen", "extend"]
ACTIONS = [*GUESTS, *RESULTS, *SLIPS, *SEATS, *COURSE, "change_rules", "switch", "settle_tie", "draw_again"]

#: The states that a run has to come to, for its passing to mean much.
SIGHTS = {
    "a roll-off won": lambda night: any(len(o.leaders) > len(o.winners) == 1 for o in night.outcomes()),
    "odd cents shared": lambda night: any(len(set(o.shares)) > 1 for o in night.outcomes()),
    "a prize waiting": lambda night: any(o.waiting and o.kind != "draw" for o in night.outcomes()),
    "a second place won": lambda night: any(o.place > 1 and o.winners for o in night.outcomes()),
    "a name drawn": lambda night: any(o.kind == "draw" and o.winners for o in night.outcomes()),
    "a place filled by sharers": lambda night: any(o.filled for o in night.outcomes()),
    "part of a tie sharing": lambda night: any(len(o.leaders) > len(o.winners) > 1 for o in night.outcomes()),
    "a first Bunco": lambda night: any(o.kind == "first_bunco" and o.winners for o in night.outcomes()),
    "a 50/50": lambda night: any(o.kind == "even_record" and o.winners for o in night.outcomes()),
    "a name turned down": lambda night: any(map(night.turned_down, night.outcomes())),
    "a name drawn in another's place": lambda night: any(len(e.names) > 1 for e in night.prizes.envelopes),
    "two buy-ins for one seat": lambda night: (
        night.finished and len(night.buy_ins()) > len(night.guests.tickets(night.sheets()))
    ),
    "a short pot": lambda night: night.left_over() < 0,
    "a buy-in played on by two": lambda night: (
        night.finished and night.pot() < night.rules["buy_in"] * len(night.sheets())
    ),
    "a substitute's substitute on the buy-in": lambda night: (
        night.finished
        and night.pot()
        and any(
            (first := night.guests[name].came_for) and night.guests[first].came_for for name in night.sheets()
        )
    ),
    "a round left out": lambda night: night.finished and night.has_results and not night.complete,
    "a phone's claim": lambda night: night.disputed,
    "a Bunco before the result": lambda night: any(table.is_rolling for table in night.tables),
    "a roll with no seat, at the end": lambda night: (
        night.finished
        and any(
            times and sitter not in partners(table.seats for table in tables)
            for number, tables in enumerate(night.counted, 1)
            for (sitter, _), times in night.rolls.rounds[number].items()
        )
    ),
    "a tap undone": lambda night: night.taps_undone & set(night.slips),
    "points missing": lambda night: any(sheet.points_missing for sheet in night.sheets().values()),
    "a table that everyone has left": lambda night: not all(map(people, night.seating)),
    "seat changes taken back with their move": lambda night: night.reseated & set(night.as_left),
    "head partners who stayed": lambda night: (
        night.rules["head_partners_stay"]
        and len(night.tables) > 1
        and any(
            set(teams(before[0].seats)) & set(teams(after[0].seats))
            for before, after in pairwise(night.rounds)
        )
    ),
    "a second set": lambda night: night.round_number > 6,
}

#: Each step draws one number, and makes from it a request that suits the night as it then stands.
luck = st.integers(0, 2**32)


class AnyNight(RuleBasedStateMachine):
    def __init__(self, batch, folder, other_db, reached):
        super().__init__()
        self.batch, self.folder, self.other_db, self.reached = batch, folder, other_db, reached
        self.referee, self.asked, self.refusals_met = None, [], set()

    @initialize(luck=luck)
    def plan(self, luck):
        self.night_seed = luck + self.batch
        self.feel(0)
        names = NAMES[: self.luck.choice([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13])]
        rules = next(filter(are_lawful, (any_settings(self.luck, [*SETTINGS, "prizes"]) for _ in count())))
        db = open_database(Path(tempfile.mkdtemp(dir=self.folder)))
        self.referee = Referee(db, names, rules | {"sets": 1}, self.night_seed, self.reached)
        if self.luck.random() < 0.8:
            self.referee.insist(("start",))

    def teardown(self):
        if self.referee:
            with closing(self.referee.party.db):
                # A step that has failed has said what is wrong.
                if sys.exception() is None:
                    self.play_to_the_end(0)

    @property
    def night(self):
        return self.referee.ledger

    def feel(self, luck):
        """Hypothesis likes to draw the same few numbers, so the night so far is stirred in."""
        self.luck = Random(f"{self.night_seed} {luck} {len(self.asked)}")

    def whim(self, action):
        return getattr(Whims(self.night, self.luck), action)()

    def ask(self, request):
        """Now and then twice, as a double tap or a resend would."""
        self.asked.append(request)
        if self.referee.ask(request):
            if self.luck.random() < 0.3:
                once = as_shown(self.referee.book)
                self.referee.ask(request)
                assert as_shown(self.referee.book) == once, f"{request} did more when it was repeated"
            self.look_around()

    def act(self, luck, actions, times):
        self.feel(luck)
        for _ in range(times):
            self.ask(self.whim(self.luck.choice(actions)))

    def look_around(self):
        self.reached.update(sight for sight, is_seen in SIGHTS.items() if is_seen(self.night))
        self.referee.export()

    @rule(luck=luck)
    def guests_come_and_go(self, luck):
        self.act(luck, GUESTS, 3)

    @rule(luck=luck)
    def hand_seats_on(self, luck):
        self.act(luck, ["start", "reopen"], 1)
        self.act(luck, ["substitute"], 3)

    @rule(luck=luck)
    def tables_report(self, luck):
        self.act(luck, [*RESULTS, *SLIPS], 4)

    @rule(luck=luck)
    def do_anything(self, luck):
        self.act(luck, ACTIONS, 4)

    @rule(luck=luck)
    def change_things_in_mid_round(self, luck):
        self.act(luck, ["start", "reopen"], 1)
        self.act(
            luck, [*GUESTS, *RESULTS, *RESULTS, *SLIPS, *SEATS, "undo_start", "change_rules", "switch"], 4
        )

    @rule(luck=luck)
    def slips_are_held_up(self, luck):
        """They are written for the room as it is, and arrive, in any order, after it has changed."""
        self.act(luck, ["start", "reopen"], 1)
        self.act(luck, ["tap"], 2)
        held_up = [self.whim(action) for action in ("tap", "tap", "hand_in", "hand_in", "settle")]
        self.act(luck, [*GUESTS, *SEATS, *["hand_in"] * 4, "undo_start", "take_back_move", "finish"], 2)
        for request in self.luck.sample(held_up, 4):
            self.ask(request)

    @rule(luck=luck)
    def two_phones_disagree(self, luck):
        self.feel(luck)
        self.resume()
        slip = self.whim("hand_in")[1]._replace(by_phone=True)
        scores = [("hand_in", slip._replace(key=slip.key + n), self.whim("hand_in")[2], True) for n in "12"]
        for request in [*scores, self.whim("tap")]:
            self.ask(request)
        if table := self.night.table_if_any(slip.round_number, slip.number):
            hosts = slip._replace(revision=table.revision, by_phone=False)
            self.ask(("settle", hosts, self.whim("settle")[2]))
        self.ask(scores[1])

    @rule(luck=luck)
    def move_and_think_again(self, luck):
        self.feel(luck)
        self.resume()
        self.bring_in_the_results()
        self.ask(self.whim("close_round"))
        self.act(luck, [*GUESTS[:4], *SEATS, "swap_players", "tap", "start_round", "undo_start"], 3)
        self.act(luck, ["take_back_move"], 1)
        self.act(luck, [*GUESTS, "record", "who_sat"], self.luck.randint(0, 1))
        self.ask(self.whim("close_round"))

    @rule(luck=luck)
    def guests_go_while_others_have_reported(self, luck):
        self.feel(luck)
        self.resume()
        self.act(luck, ["record"], 1)
        self.act(luck, ["leave", "leave", "tap"], 4)
        if self.night.has_results and self.luck.random() < 0.3:
            for name in sorted(people(self.night.seating[-1])):
                self.ask(("leave", name, True))
        self.act(luck, ["substitute", "come_back", "arrive"], 2)

    @rule(luck=luck)
    def send_an_old_request_again(self, luck):
        self.feel(luck)
        for request in self.luck.sample(self.asked, min(len(self.asked), 3)):
            self.ask(request)

    @rule(luck=luck)
    def play_a_round(self, luck):
        self.feel(luck)
        self.resume()
        self.bring_in_the_results()
        self.act(luck, ["report", "leave", "substitute", "arrive"], self.luck.randint(0, 1))
        self.ask(self.whim("close_round"))
        self.act(luck, [*GUESTS, *SEATS, *SLIPS, *["take_back_move"] * 3], self.luck.randint(0, 2))

    @rule(luck=luck)
    def give_the_prizes_and_think_again(self, luck):
        self.act(luck, ["record", "report"], 1)
        self.act(luck, ["finish"], 1)
        self.act(luck, ["settle_tie"], 3)
        self.act(luck, ["settle_tie", "record", "tap", *SEATS, "change_rules", "reopen", "extend"], 3)

    @precondition(lambda self: self.night.rules["sets"] == 1)
    @rule(luck=luck)
    def play_it_out_and_carry_on(self, luck):
        self.play_to_the_end(luck)
        self.act(luck, ["settle_tie", "record", "reopen", "extend"], 2)

    @rule(luck=luck)
    def draw_and_think_again(self, luck):
        self.feel(luck)
        self.resume()
        self.bring_in_the_results()
        self.referee.insist(("finish",))
        if {"for": "draw"} not in (prizes := self.night.rules["prizes"]):
            self.referee.insist(("change_rules", {"prizes": [*prizes, {"for": "draw"}]}))
        self.settle_everything()
        self.act(luck, ["draw_again"], 3)
        for _ in range(4):
            self.act(luck, ["record", "record", "tap", "settle_tie", "change_rules"], 1)
            self.try_the_wrong_things(["settle_tie", "draw_again"] * 3)
        self.settle_everything()

    @invariant()
    def what_must_be_refused_is(self):
        self.try_the_wrong_things(ACTIONS)

    def try_the_wrong_things(self, actions):
        """Asks the oracle first, and makes only the requests that it refuses for a reason new tonight."""
        for request in map(self.whim, actions):
            verdict = self.referee.verdict(request)
            if isinstance(verdict, Refused) and (reasons := tuple(verdict.reasons)) not in self.refusals_met:
                self.refusals_met.add(reasons)
                self.referee.ask(request)

    def resume(self):
        if self.night.status != "playing":
            self.referee.insist(("reopen",) if self.night.finished else ("start",))

    def bring_in_the_results(self):
        """Every table gets a winner, and every phone's claim an answer."""
        for number, table in enumerate(self.night.tables, 1):
            if table.claim or not table.decided:
                result = table.result if table.decided else Whims(self.night, self.luck).decided_result(table)
                self.referee.insist(("record", self.night.round_number, number, table.revision, result))

    def play_to_the_end(self, luck):
        """By steps that must all be accepted."""
        self.feel(luck)
        self.resume()
        while not self.night.finished:
            self.bring_in_the_results()
            self.referee.insist(("close_round", self.night.round_number))
        self.look_around()
        self.try_the_wrong_things(["settle_tie", "record", "change_rules"] * 8)
        self.settle_everything()
        assert not any(award.open for award in self.referee.book.awards)
        self.referee.hand_over(self.other_db)

    def settle_everything(self):
        for index in range(len(self.night.rules["prizes"])):
            if tied := self.night.outcomes()[index].tied:
                sharing = self.luck.sample(tied, self.luck.randint(1, self.luck.randint(1, len(tied))))
                self.referee.insist(("settle_tie", index, sharing, tied))
        self.look_around()


def are_lawful(rules):
    try:
        return bool(Ledger([], rules))
    except Refused:
        return False


def test_any_night(db, tmp_path):
    """What a seed draws shifts with Hypothesis's version and the code's constants, so a thin run goes on."""
    reached = Counter()
    for batch in range(MOST_BATCHES):
        machine = seed(batch)(partial(AnyNight, batch, tmp_path, db, reached))
        run_state_machine_as_test(machine, settings=BATCH)
        missed = [each for each in [*ACTIONS, *Why, *SIGHTS] if not reached[each]]
        if batch + 1 >= FEWEST_BATCHES and not missed:
            break
    assert missed == []
