"""What the totals cannot tell us: who won a roll-off, who was drawn, and whom the host picked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from bunco_host.rules.names import same_name
from bunco_host.rules.prizes import MAX_PRIZES, Prize, prize_places

#: A prize's contest and its place in it. Unlike its position, this survives reordering the list.
PrizeKey = tuple[str, int]


@dataclass(frozen=True)
class Decision:
    #: Those who were tied, or every name that this draw has had. For a pick, its winners, or all if none.
    among: frozenset[int]
    winners: frozenset[int]
    #: For a draw: who is drawn instead, in turn, while the scores give its winner another prize.
    stand_ins: tuple[int, ...] = ()
    #: Whether the host named the winners outright, which may be nobody.
    picked: bool = False
    #: For a pick whose prize has been taken off the list, what that was called.
    title: str = ""

    @property
    def stands(self) -> bool:
        return bool(self.among if self.picked else self.winners)

    @property
    def turned_down(self) -> frozenset[int]:
        """Those whose names the host had drawn again."""
        return self.among.difference(self.winners, self.stand_ins)

    def settles(self, tied: Sequence[int]) -> bool:
        """Everyone in this tie was in the roll-off, and so was someone who won it."""
        return not self.picked and self.among.issuperset(tied) and not self.winners.isdisjoint(tied)

    def drawn_again(self, instead_of: int, name: int) -> "Decision":
        """Whoever was drawn before the one who is turned down keeps her claim."""
        line = [*sorted(self.winners), *self.stand_ins]
        first, *rest = *line[: line.index(instead_of) if instead_of in line else 0], name
        return Decision(self.turned_down | {instead_of, first, *rest}, frozenset({first}), tuple(rest))


def prize_keys(prizes: Sequence[Prize]) -> list[PrizeKey]:
    return list(zip((prize.contest for prize in prizes), prize_places(prizes), strict=True))


def parts_of(contest: str) -> tuple[str, str]:
    """Its category's name, and its count if it has one."""
    category, _, name = contest.partition(":")
    return category, name


def following(
    decisions: Mapping[PrizeKey, Decision], old: Sequence[Prize], new: Sequence[Prize]
) -> dict[PrizeKey, Decision]:
    """After the prizes are edited. A drawn or picked name belongs to its prize, wherever that now stands."""
    was, now = (
        {key: prize for key, prize in zip(prize_keys(prizes), prizes, strict=True) if not prize.kind.score}
        for prizes in (old, new)
    )
    kept, vacant, others = dict[PrizeKey, Decision](), dict(now), dict(decisions)
    places_before = Counter(contest for contest, _ in was)
    for alike in (lambda a, b: a == b, lambda a, b: a.title and a.title == b.title, _may_be_edited):
        for key, prize in list(was.items()):
            heirs = (k for k, other in vacant.items() if k[0] == key[0] and alike(prize, other))
            if heir := next(heirs, None):
                del was[key], vacant[heir]
                kept |= {heir: others.pop(key)} if key in others else {}
    # Those whose prizes have gone wait in line after the last place, in case they are put back.
    for contest in {contest for contest, _ in (*was, *vacant)}:
        last = max((place for each, place in others if each == contest), default=0)
        waiting = [key for key in was if key[0] == contest]
        waiting += [(contest, place) for place in range(places_before[contest] + 1, last + 1)]
        beyond = ((contest, place) for place in count(1) if (contest, place) not in now)
        free = [key for key in vacant if key[0] == contest]
        for key in waiting:
            decision = others.pop(key, None)
            title = was[key].title if key in was else decision.title if decision else ""
            if home := next((k for k in free if now[k].kind.drawn or same_name(title, now[k].title)), None):
                free.remove(home)
            spot = home or next(beyond)
            if decision:
                kept[spot] = replace(decision, title=title if decision.picked and not home else "")
    return others | kept


def _may_be_edited(old: Prize, new: Prize) -> bool:
    """A drawn name is as good for one prize as another, but the best hat is not the best dip."""
    return old.kind.drawn or not (old.title and new.title) or same_name(old.title, new.title)


def rolled_off(
    decisions: Mapping[PrizeKey, Decision], in_use: Mapping[PrizeKey, PrizeKey], key: PrizeKey, new: Decision
) -> dict[PrizeKey, Decision]:
    """After the host settles a tie or, with no winners, reopens it. `in_use` is each place's roll-off.

    Whatever settled this tie no longer does. Roll-offs of other ties are kept, since those may come back.
    """
    contest, tied = key[0], sorted(new.among)
    old = {
        at: replace(decision, winners=decision.winners - new.among) if decision.settles(tied) else decision
        for at, decision in decisions.items()
        if at[0] == contest
    }
    filed = {at: decision for at, decision in decisions.items() if at not in old}
    filed |= {key: new} if new.stands else {}
    # One that a correction has moved is filed under the place that it now settles.
    for place, at in in_use.items():
        if place != key and at in old:
            filed[place] = old.pop(at)
    spare = ((contest, place) for place in count(MAX_PRIZES + 1))
    for at, decision in sorted(old.items()):
        if decision.stands and at not in filed and at[1] <= MAX_PRIZES:
            filed[at] = decision
        elif decision.stands and not decision.picked:
            filed[next(spare)] = decision
    return filed
