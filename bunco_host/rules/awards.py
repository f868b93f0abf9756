"""Who wins each prize.

A *prize* is what is on offer; an *award* is how it stands. A *decision* is what the totals cannot
tell us: the winner of a roll-off or of a lucky draw. It holds only while its question is unchanged.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random

from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.pot import Pot, prize_money, shares
from bunco_host.rules.prizes import Category, Prize, prize_places, prize_titles
from bunco_host.rules.tally import Totals

#: A category and a place in it. Unlike a prize's position, this survives reordering the list.
PrizeKey = tuple[Category, int]


@dataclass(frozen=True)
class Decision:
    among: frozenset[int]
    winners: frozenset[int]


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

    @property
    def key(self) -> PrizeKey:
        return self.prize.category, self.place

    @property
    def tied(self) -> tuple[int, ...]:
        return () if self.winners else self.leaders

    @property
    def open(self) -> bool:
        return self.waiting or bool(self.tied)

    @property
    def cents(self) -> tuple[int, ...]:
        return shares(self.money, len(self.winners))


def give_awards(
    rules: HouseRules,
    totals: Mapping[int, Totals],
    rounds_played: int,
    pot: int,
    decisions: Mapping[PrizeKey, Decision],
    rng: Random,
) -> list[Award]:
    """`totals` is in name order, which winners keep. `rng` is for lucky draws not yet decided."""
    prizes = rules.prizes
    terms = zip(prizes, prize_places(prizes), prize_titles(prizes), prize_money(prizes, pot), strict=True)
    awards = [Award(*term) for term in terms]
    # Winners are skipped within a category, or, with one prize each, within the one pool of all prizes.
    won: dict[Category | None, set[int]] = defaultdict(set)
    might_win: dict[Category | None, set[int]] = defaultdict(set)
    for index, award in enumerate(awards):
        if score_of := award.prize.kind.score:
            pool = None if rules.one_prize_each else award.prize.category
            scores = {
                player: score
                for player, own in totals.items()
                if player not in won[pool] and (score := score_of(own, rounds_played)) is not None
            }
            awards[index], contenders = _contest(award, scores, might_win[pool], decisions.get(award.key))
            won[pool].update(awards[index].winners)
            might_win[pool].update(contenders)
    return _with_draws(awards, [player for player, own in totals.items() if own.played], decisions, rng)


def pot_after(awards: list[Award], total: int) -> Pot:
    paid = sum(sum(award.cents) for award in awards)
    return Pot(total, paid, held=sum(award.money for award in awards if award.open))


def _contest(
    award: Award, scores: dict[int, int], might_win: set[int], decision: Decision | None
) -> tuple[Award, set[int]]:
    """The award, and everyone who could still end up with it if it is open."""
    best_first = sorted(scores, key=scores.__getitem__, reverse=not award.prize.kind.lowest_wins)
    tiers = [tuple(tier) for _, tier in groupby(best_first, key=scores.__getitem__)]
    if not tiers:
        return award, set()
    leaders = tiers[0]
    if might_win.intersection(leaders):
        contenders: set[int] = set()
        for tier in tiers:
            contenders.update(tier)
            if not might_win.issuperset(tier):
                break
        return replace(award, waiting=True), contenders
    winners: tuple[int, ...] = leaders if len(leaders) == 1 else ()
    if decision and decision.among == set(leaders):
        winners = tuple(player for player in leaders if player in decision.winners)
    award = replace(award, leaders=leaders, score=scores[leaders[0]], winners=winners)
    return award, set(award.tied)


def _with_draws(
    awards: list[Award], players: list[int], decisions: Mapping[PrizeKey, Decision], rng: Random
) -> list[Award]:
    draws = [award.key for award in awards if award.prize.kind.drawn]
    if any(award.open for award in awards):
        return [replace(award, waiting=True) if award.key in draws else award for award in awards]
    hat = set(players).difference(*(award.winners for award in awards))
    drawn: dict[PrizeKey, tuple[int, ...]] = {}
    # Names already drawn stand, and come out of the hat before any new one is drawn.
    for key in draws:
        if key in decisions and decisions[key].winners <= hat:
            drawn[key] = tuple(decisions[key].winners)
            hat -= decisions[key].winners
    for key in draws:
        if key not in drawn and hat:
            drawn[key] = (rng.choice(sorted(hat)),)
            hat.difference_update(drawn[key])
    return [replace(award, winners=drawn.get(award.key, award.winners)) for award in awards]
