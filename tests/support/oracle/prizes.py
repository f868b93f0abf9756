"""Who wins each prize, what it pays, and what is left over."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from tests.support.oracle import results
from tests.support.oracle.refusals import keep_off


@dataclass
class Outcome:
    kind: str
    place: int
    money: int
    #: Everyone on the best score. Here and in `winners`, in name order.
    leaders: tuple = ()
    winners: tuple = ()
    waiting: bool = False

    @property
    def tied(self):
        return () if self.winners else self.leaders

    @property
    def open(self):
        return self.waiting or bool(self.tied)

    @property
    def shares(self):
        """Dealt out a cent at a time."""
        return tuple(len(range(first, self.money, len(self.winners))) for first in range(len(self.winners)))


def in_name_order(names):
    return tuple(sorted(names, key=str.casefold))


def divide(prizes, pot):
    """Each prize's money, and what no prize is given: less than nothing when the pot is short."""
    after_sums = pot - sum(prize.get("cents", 0) for prize in prizes)
    exact = [Fraction(max(after_sums, 0), 100) * prize.get("percent", 0) / 100 for prize in prizes]
    dollars, to_pay = [floor(share) for share in exact], floor(sum(exact))
    while sum(dollars) < to_pay:
        owed = [share - paid for share, paid in zip(exact, dollars, strict=True)]
        dollars[owed.index(max(owed))] += 1
    money = [prize.get("cents", 100 * paid) for prize, paid in zip(prizes, dollars, strict=True)]
    return money, after_sums - 100 * to_pay


class PrizeTable:
    """Remembers the roll-offs and the draws."""

    def __init__(self):
        #: By kind and place: who was tied, and who won.
        self.roll_offs = {}
        #: By place: each name that has been drawn, the latest last.
        self.drawn = defaultdict(list)

    def __bool__(self):
        return bool(self.roll_offs) or any(self.drawn.values())

    def strike_off(self, name):
        for key, (among, winners) in list(self.roll_offs.items()):
            self.roll_offs[key] = [in_name_order(set(names) - {name}) for names in (among, winners)]
            if not self.roll_offs[key][1]:
                del self.roll_offs[key]
        for names in self.drawn.values():
            names[:] = [other for other in names if other != name]

    def outcomes(self, rules, sheets, round_count, money):
        outcomes, listed = [], Counter()
        won, in_doubt = defaultdict(set), defaultdict(set)
        for prize, cents in zip(rules["prizes"], money, strict=True):
            listed[kind := prize["for"]] += 1
            outcomes.append(outcome := Outcome(kind, listed[kind], cents))
            if kind != "draw":
                rivals = "all" if rules["one_prize_each"] else kind
                ranks = {n: r for n, r in _ranks(kind, sheets, round_count).items() if n not in won[rivals]}
                in_doubt[rivals] |= self._judge(outcome, ranks, in_doubt[rivals])
                won[rivals] |= set(outcome.winners)
        keep_off(
            any(len(each.winners) > 1 and each.place < listed[each.kind] for each in outcomes),
            "Those who share a place should share the next place's money too, but it goes to someone else.",
        )
        self._keep_drawn_names(outcomes, results.played(sheets))
        return outcomes

    def _judge(self, outcome, ranks, in_doubt):
        """Fills in the outcome, and gives everyone who might yet win it."""
        best = in_name_order(name for name in ranks if ranks[name] == max(ranks.values()))
        if in_doubt & set(best):
            outcome.waiting = True
            return {name for name in ranks if in_doubt >= {n for n in ranks if ranks[n] > ranks[name]}}
        among, winners = self.roll_offs.get((outcome.kind, outcome.place), ((), ()))
        keep_off(
            len(best) > 1 and set(winners) <= set(best) < set(among),
            "A roll-off is forgotten when one of its losers drops out of the tie.",
        )
        outcome.leaders = best
        outcome.winners = best if len(best) == 1 else winners if among == best else ()
        return set(outcome.tied)

    def _keep_drawn_names(self, outcomes, played):
        a_tie_is_open = any(outcome.open for outcome in outcomes)
        for draw in (outcome for outcome in outcomes if outcome.kind == "draw"):
            draw.waiting = a_tie_is_open
            if (names := self.drawn[draw.place]) and not draw.waiting:
                hat = _hat(outcomes, played)
                keep_off(
                    hat & set(names) - {names[-1]},
                    "A draw does not go back to its first winner when what displaced her is undone.",
                )
                draw.winners = tuple(hat & {names[-1]})

    def watch_draws(self, outcomes, played, here, winners_shown):
        """Takes the app's word for each new name, if it was in the hat."""
        for draw, shown in zip(outcomes, winners_shown, strict=True):
            if draw.kind == "draw" and not draw.waiting and not draw.winners:
                hat = _hat(outcomes, played)
                assert set(shown) <= hat, f"{shown} should have been drawn from {sorted(hat)}"
                # Whether someone who has gone home belongs in the hat is left open.
                assert len(shown) == 1 or not (shown or hat & here), f"One of {sorted(hat)} should be drawn"
                draw.winners = shown
                self.drawn[draw.place] += shown


def _hat(outcomes, played):
    return played - {name for outcome in outcomes for name in outcome.winners}


def _ranks(kind, sheets, round_count):
    """The higher the better, for those who can win."""
    if kind == "fewest_points":
        stayed = {name: sheet for name, sheet in sheets.items() if sheet.wins + sheet.losses == round_count}
        return {n: -s.points for n, s in stayed.items() if s.points is not None and not s.points_missing}
    counts = {name: getattr(sheet, kind.removeprefix("most_")) for name, sheet in sheets.items()}
    return {name: count for name, count in counts.items() if count}
