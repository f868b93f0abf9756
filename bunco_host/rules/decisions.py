"""What the totals cannot tell us: who won a roll-off, who was drawn, and whom the host picked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bunco_host.rules.prizes import Prize, prize_places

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


def prize_keys(prizes: Sequence[Prize]) -> list[PrizeKey]:
    return list(zip((prize.contest for prize in prizes), prize_places(prizes), strict=True))


def parts_of(contest: str) -> tuple[str, str]:
    """Its category's name, and its count if it has one."""
    category, _, count = contest.partition(":")
    return category, count


def following(
    decisions: Mapping[PrizeKey, Decision], old: Sequence[Prize], new: Sequence[Prize]
) -> dict[PrizeKey, Decision]:
    """After the prizes are edited. A drawn or picked name belongs to its prize, wherever that now stands."""
    was, now = (
        {key: prize for key, prize in zip(prize_keys(prizes), prizes, strict=True) if not prize.kind.score}
        for prizes in (old, new)
    )
    kept, vacant, others = dict[PrizeKey, Decision](), dict(now), dict(decisions)
    for alike in (lambda a, b: a == b, lambda a, b: a.title and a.title == b.title, lambda a, b: True):
        for key, prize in list(was.items()):
            heirs = (k for k, other in vacant.items() if k[0] == key[0] and alike(prize, other))
            if heir := next(heirs, None):
                del was[key], vacant[heir]
                kept |= {heir: others.pop(key)} if key in others else {}
    # One whose prize has gone waits where it was, in case that is put back.
    return {key: decision for key, decision in others.items() if key in vacant or key not in now} | kept
