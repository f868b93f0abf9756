"""Who wins each prize, what it pays, and what is left over."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest
from math import floor

from tests.support.oracle import results


@dataclass
class Outcome:
    kind: str
    place: int
    money: int
    #: Everyone on the best score. Here and in `winners`, in name order.
    leaders: tuple = ()
    winners: tuple = ()
    waiting: bool = False
    #: Whether those who share a higher place fill this one.
    filled: bool = False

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


@dataclass
class Envelope:
    """What is written down for one lucky draw."""

    #: The first who is free to take the prize has it.
    names: list = field(default_factory=list)
    turned_down: set = field(default_factory=set)


class PrizeTable:
    """Remembers the roll-offs and the draws."""

    def __init__(self, prizes):
        #: Each is the kind of prize, who was tied, and who won.
        self.roll_offs = []
        #: One for each draw on the list, and then those of draws that have been taken off it.
        self.envelopes = [Envelope() for _ in _draws(prizes)]

    def strike_off(self, name):
        self.roll_offs = [(kind, among - {name}, won - {name}) for kind, among, won in self.roll_offs]
        for envelope in self.envelopes:
            if envelope.names[:1] == [name]:
                envelope.names, envelope.turned_down = [], set()
            envelope.names = [other for other in envelope.names if other != name]
            envelope.turned_down.discard(name)

    def relist(self, old, new):
        """An envelope stays with a prize that is unchanged. The rest are dealt out again in their order."""
        loose = list(zip_longest(_draws(old), self.envelopes))
        kept, wanted = {}, _draws(new)
        for prize, envelope in list(loose):
            if places := [n for n, other in enumerate(wanted) if other == prize and n not in kept]:
                kept[places[0]] = envelope
                loose = [pair for pair in loose if pair[1] is not envelope]
        spare = [envelope for _, envelope in loose]
        dealt = [kept.get(n) or (spare.pop(0) if spare else Envelope()) for n in range(len(wanted))]
        self.envelopes = dealt + spare

    def settle(self, outcome, winners):
        """With no winners, the tie is open again."""
        tied = set(outcome.leaders)
        for _, _, won in self._covering(outcome.kind, tied):
            won -= tied
        self.roll_offs.append((outcome.kind, tied, set(winners)))

    def _covering(self, kind, tied):
        return [each for each in self.roll_offs if each[0] == kind and tied <= each[1] and tied & each[2]]

    def outcomes(self, rules, sheets, round_count, money, guests):
        outcomes, listed = [], Counter()
        for prize, cents in zip(rules["prizes"], money, strict=True):
            listed[prize["for"]] += 1
            outcomes.append(Outcome(prize["for"], listed[prize["for"]], cents))
        won, in_doubt = defaultdict(set), defaultdict(set)
        for outcome in outcomes:
            if (kind := outcome.kind) == "draw" or outcome.filled:
                continue
            rivals = "all" if rules["one_prize_each"] else kind
            ranks = {n: r for n, r in _ranks(kind, sheets, round_count).items() if n not in won[rivals]}
            in_doubt[rivals] |= self._judge(outcome, ranks, in_doubt[rivals], list(guests))
            won[rivals] |= set(outcome.winners)
            for lower in outcomes:
                if lower.kind == kind and 0 < lower.place - outcome.place < len(outcome.winners):
                    outcome.money, lower.money, lower.filled = outcome.money + lower.money, 0, True
        came = {name for name in guests if not guests[name].no_show}
        self._open_envelopes(outcomes, came, set().union(*in_doubt.values()))
        return outcomes

    def _judge(self, outcome, ranks, in_doubt, listed):
        """Fills in the outcome, and gives everyone who might yet win it."""
        best = in_name_order(name for name in ranks if ranks[name] == max(ranks.values()))
        if in_doubt & set(best):
            outcome.waiting = True
            return {name for name in ranks if in_doubt >= {n for n in ranks if ranks[n] > ranks[name]}}
        outcome.leaders = best
        if len(best) == 1:
            outcome.winners = best
        elif held := self._covering(outcome.kind, set(best)):
            # The one with the fewest outsiders in it.
            _, _, won = min(held, key=lambda each: (len(each[1]), sorted(map(listed.index, each[1]))))
            outcome.winners = in_name_order(won & set(best))
        return set(outcome.tied)

    def _open_envelopes(self, outcomes, came, in_doubt):
        """Where one name is in two envelopes, it counts in the one that has it nearer the top."""
        draws = [outcome for outcome in outcomes if outcome.kind == "draw"]
        free, holders = came - _winners(outcomes), {}
        claims = [
            (depth, n, name) for n in range(len(draws)) for depth, name in enumerate(self.envelopes[n].names)
        ]
        for _, n, name in sorted(claims):
            if n not in holders and name in free:
                holders[n] = name
                free.remove(name)
        a_tie_is_open = any(outcome.open for outcome in outcomes)
        for n, draw in enumerate(draws):
            draw.waiting = holders[n] in in_doubt if n in holders else a_tie_is_open
            draw.winners = (holders[n],) if n in holders and not draw.waiting else ()

    def hat(self, outcomes, sheets, here):
        on_the_list = self.envelopes[: sum(outcome.kind == "draw" for outcome in outcomes)]
        turned_down = {name for envelope in on_the_list for name in envelope.turned_down}
        return (results.played(sheets) & here) - _winners(outcomes) - turned_down

    def turn_down(self, draw):
        envelope, [name] = self.envelopes[draw.place - 1], draw.winners
        envelope.turned_down.add(name)
        del envelope.names[envelope.names.index(name) :]

    def give_back(self, draw, name):
        envelope = self.envelopes[draw.place - 1]
        if draw.winners:
            del envelope.names[envelope.names.index(*draw.winners) :]
        envelope.turned_down.remove(name)
        envelope.names.append(name)

    def watch_draws(self, outcomes, sheets, here, winners_shown):
        """Takes the app's word for each new name, if it was in the hat."""
        for draw, shown in zip(outcomes, winners_shown, strict=True):
            if draw.kind == "draw" and not draw.waiting and not draw.winners:
                hat = self.hat(outcomes, sheets, here)
                assert set(shown) <= hat, f"{shown} should have been drawn from {sorted(hat)}"
                assert len(shown) == bool(hat), f"One of {sorted(hat)} should be drawn"
                draw.winners = shown
                self.envelopes[draw.place - 1].names += shown


def _draws(prizes):
    return [prize for prize in prizes if prize["for"] == "draw"]


def _winners(outcomes):
    return {name for outcome in outcomes for name in outcome.winners}


def _ranks(kind, sheets, round_count):
    """The higher the better, for those who can win."""
    if kind == "fewest_points":
        stayed = {name: sheet for name, sheet in sheets.items() if sheet.wins + sheet.losses == round_count}
        return {n: -s.points for n, s in stayed.items() if s.points is not None and not s.points_missing}
    if kind == "first_bunco":
        return {name: -sheet.first_bunco for name, sheet in sheets.items() if sheet.buncos}
    if kind == "even_record":
        most_of_it = {n: s for n, s in sheets.items() if s.wins + s.losses > round_count / 2}
        return {n: min(s.wins - s.losses, s.losses - s.wins) for n, s in most_of_it.items()}
    counts = {name: getattr(sheet, kind.removeprefix("most_")) for name, sheet in sheets.items()}
    return {name: count for name, count in counts.items() if count}
