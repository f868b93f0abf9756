"""Who wins each prize.

A *prize* is what is on offer, and an *award* is how it stands. A decision stands until the scores overturn
it, and is kept even then, so that undoing a slip brings it back.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random

from bunco_host.rules.decisions import Decision as Decision
from bunco_host.rules.decisions import PrizeKey as PrizeKey
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.pot import Pot, prize_money, shares
from bunco_host.rules.prizes import Prize, prize_places
from bunco_host.rules.tally import Totals

Decisions = Mapping[PrizeKey, Decision]


@dataclass(frozen=True)
class Award:
    prize: Prize
    place: int
    title: str
    money: int
    #: Everyone on the best score, however a tie between them was settled.
    leaders: tuple[int, ...] = ()
    score: int = 0
    winners: tuple[int, ...] = ()
    #: Hangs on a tie that is still open.
    waiting: bool = False
    #: Whether the host names its winners, and whether she has yet to.
    picked: bool = False
    to_pick: bool = False
    #: The prizes for the further places that its sharers fill. Their money is in its own.
    also: tuple[Prize, ...] = ()
    #: The place whose sharers fill this one too.
    shared_with: int | None = None
    #: Those who would have had it, but for having a prize already.
    passed_over: tuple[int, ...] = ()
    #: Those who had won its roll-off or draw, until the scores changed.
    overturned: tuple[int, ...] = ()
    #: Where the roll-off that settled it is kept. A correction can move a tie to another place.
    settled_by: PrizeKey | None = None
    #: Names that were drawn for it and then drawn again.
    turned_down: tuple[int, ...] = ()

    @property
    def key(self) -> PrizeKey:
        return self.prize.contest, self.place

    @property
    def tied(self) -> tuple[int, ...]:
        return () if self.winners else self.leaders

    @property
    def open(self) -> bool:
        return self.waiting or self.to_pick or bool(self.tied)

    @property
    def cents(self) -> tuple[int, ...]:
        return shares(self.money, len(self.winners))


def give_awards(
    rules: HouseRules,
    totals: Mapping[int, Totals],
    rounds_played: int,
    pot: int,
    decisions: Decisions,
    rng: Random,
    gone_home: Collection[int] = (),
    on_paper: bool = False,
    no_sheet: Collection[int] = (),
) -> list[Award]:
    """`totals` is in name order, which winners keep. `rng` is for lucky draws not yet decided.

    `on_paper` says that the app did not see every round, and `no_sheet` who played but has no totals.
    """
    prizes = rules.prizes
    terms = zip(prizes, prize_places(prizes), rules.prize_titles, prize_money(prizes, pot), strict=True)
    judge = _Judge(rules.one_prize_each, totals, rounds_played, decisions, on_paper)
    awards = [Award(*term) for term in terms]
    for index, award in enumerate(awards):
        if not (award.prize.kind.drawn or award.shared_with):
            awards[index] = judge.decide(award)
            _fill_places(awards, index)
    hat = in_the_hat(totals, gone_home, no_sheet)
    return _with_draws(_with_overturned(awards, decisions, totals), hat, judge, rng)


def in_the_hat(
    totals: Mapping[int, Totals], gone_home: Collection[int], no_sheet: Collection[int]
) -> list[int]:
    """Those who played and are still here. A lucky draw is among any of them who won nothing else."""
    return [p for p, own in totals.items() if (own.played or p in no_sheet) and p not in gone_home]


def pot_after(awards: list[Award], total: int) -> Pot:
    paid = sum(sum(award.cents) for award in awards)
    return Pot(total, paid, held=sum(award.money for award in awards if award.open))


class _Judge:
    """Gives the prizes in their order, remembering who has won and who still might."""

    def __init__(
        self, one_each: bool, totals: Mapping[int, Totals], rounds: int, decisions: Decisions, on_paper: bool
    ) -> None:
        self.one_each, self.totals, self.rounds = one_each, totals, rounds
        self.decisions, self.on_paper = decisions, on_paper
        self.won: dict[str, set[int]] = defaultdict(set)
        self.might_win: dict[str, set[int]] = defaultdict(set)
        self._scores: dict[str, dict[int, int]] = {}

    def decide(self, award: Award) -> Award:
        contest, scores = award.prize.contest, self.scores(award.prize)
        kind = award.prize.kind
        # Paper cannot say who was last, nor who was first unless the app had already seen it.
        if kind.picked or (self.on_paper and kind.by_round and not (kind.lowest_wins and scores)):
            award = self._pick(award)
        else:
            award = self._contest(award, scores)
        self.won[contest].update(award.winners)
        return award

    def scores(self, prize: Prize) -> dict[int, int]:
        """Of all who can win, the best first."""
        if prize.contest not in self._scores and (score_of := prize.kind.score):
            found = {p: s for p, own in self.totals.items() if (s := score_of(own, self.rounds)) is not None}
            best_first = sorted(found.items(), key=lambda item: item[1], reverse=not prize.kind.lowest_wins)
            self._scores[prize.contest] = dict(best_first)
        return self._scores.get(prize.contest, {})

    def rivals(self, people: dict[str, set[int]], contest: str) -> set[int]:
        """Winners are skipped within a contest or, with one prize each, within all of them."""
        return set().union(*people.values()) if self.one_each else people[contest]

    def _pick(self, award: Award) -> Award:
        if (decision := self.decisions.get(award.key)) and decision.picked:
            return replace(award, picked=True, winners=tuple(p for p in self.totals if p in decision.winners))
        if self.one_each:
            self.might_win[award.prize.contest].update(self.totals)
        return replace(award, picked=True, to_pick=True)

    def _contest(self, award: Award, scores: dict[int, int]) -> Award:
        contest = award.prize.contest
        won, might_win = self.rivals(self.won, contest), self.rivals(self.might_win, contest)
        tiers = [
            tuple(tier) for _, tier in groupby((p for p in scores if p not in won), key=scores.__getitem__)
        ]
        if not tiers:
            return replace(award, passed_over=tuple(p for p in scores if p not in self.won[contest]))
        leaders = tiers[0]
        if might_win.intersection(leaders):
            for tier in tiers:
                sure_to_be_free = not might_win.issuperset(tier)
                self.might_win[contest].update(tier)
                if sure_to_be_free:
                    break
            return replace(award, waiting=True)
        best, sign = scores[leaders[0]], -1 if award.prize.kind.lowest_wins else 1
        as_good = (p for p in scores if sign * scores[p] >= sign * best)
        skipped = tuple(p for p in as_good if p in won and p not in self.won[contest])
        award = replace(award, leaders=leaders, score=best, passed_over=skipped)
        if len(leaders) == 1:
            return replace(award, winners=leaders)
        if key := self._roll_off(award):
            winners = tuple(player for player in leaders if player in self.decisions[key].winners)
            return replace(award, winners=winners, settled_by=key)
        self.might_win[contest].update(leaders)
        return award

    def _roll_off(self, award: Award) -> PrizeKey | None:
        """Of several, the one that was most nearly this very tie. Where each is filed does not matter."""
        among = {
            key: sorted(decision.among)
            for key, decision in self.decisions.items()
            if key[0] == award.prize.contest and decision.settles(award.leaders)
        }
        return min(among, key=lambda key: (len(among[key]), among[key], key), default=None)


def _fill_places(awards: list[Award], index: int) -> None:
    """Two who share first place fill the second too, and share both prizes."""
    award = awards[index]
    if award.picked or len(award.winners) < 2:
        return
    later = [n for n in range(index + 1, len(awards)) if awards[n].prize.contest == award.prize.contest]
    for n in later[: len(award.winners) - 1]:
        award = replace(award, money=award.money + awards[n].money, also=(*award.also, awards[n].prize))
        awards[n] = replace(awards[n], money=0, shared_with=award.place)
    awards[index] = award


def _with_overturned(awards: list[Award], decisions: Decisions, totals: Mapping[int, Totals]) -> list[Award]:
    def overturned(award: Award) -> tuple[int, ...]:
        decision = decisions.get(award.key)
        if not decision or decision.picked or award.prize.kind.drawn or award.waiting:
            return ()
        same = (other for other in awards if other.prize.contest == award.prize.contest)
        # A roll-off that has only moved to another place still stands.
        good = (other for other in same if other.place <= award.place or other.settled_by == award.key)
        as_well_off = {p for other in good for p in other.winners}
        return () if decision.winners <= as_well_off else tuple(p for p in totals if p in decision.winners)

    return [replace(award, overturned=overturned(award)) for award in awards]


def _with_draws(awards: list[Award], present: list[int], judge: _Judge, rng: Random) -> list[Award]:
    draws = {award.key: award for award in awards if award.prize.kind.drawn}
    taken = set[int]().union(*judge.won.values())
    might_win = set[int]().union(*judge.might_win.values())
    made = {key: judge.decisions[key] for key in draws if key in judge.decisions}
    in_line = {key: [*sorted(decision.winners), *decision.stand_ins] for key, decision in made.items()}
    drawn: dict[PrizeKey, int] = {}
    # Names already drawn stand, the earliest claim first, and come out of the hat before any new one.
    for turn in range(max(map(len, in_line.values()), default=0)):
        for key, names in in_line.items():
            if key not in drawn and turn < len(names) and names[turn] in judge.totals.keys() - taken:
                taken.add(drawn.setdefault(key, names[turn]))
    unsettled = any(award.open for award in awards)
    hat = sorted(set(present).difference(taken, *(decision.turned_down for decision in made.values())))
    for key, award in draws.items():
        if key not in drawn and hat and not unsettled:
            hat.remove(drawn.setdefault(key, rng.choice(hat)))
        waiting = drawn[key] in might_win if key in drawn else unsettled
        winners = (drawn[key],) if key in drawn and not waiting else ()
        first = made[key].winners if key in made else frozenset()
        draws[key] = replace(
            award,
            winners=winners,
            waiting=waiting,
            overturned=() if drawn.get(key) in first else tuple(p for p in judge.totals if p in first),
            turned_down=tuple(p for p in judge.totals if p in made[key].turned_down) if key in made else (),
        )
    return [draws.get(award.key, award) for award in awards]
