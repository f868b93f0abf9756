"""Dividing the pot among the prizes, and a prize among those who share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bunco_host.rules.prizes import Prize


@dataclass(frozen=True)
class Pot:
    total: int
    paid: int = 0
    #: The part of `left_over` that will be paid once the open ties are settled.
    held: int = 0

    @property
    def left_over(self) -> int:
        """Negative when the fixed sums come to more than the pot."""
        return self.total - self.paid

    @property
    def spare(self) -> int:
        return self.left_over - self.held


def after_fixed_amounts(prizes: Sequence[Prize], pot: int) -> int:
    """What the percentages are of."""
    return max(pot - sum(prize.cents or 0 for prize in prizes), 0)


def prize_money(prizes: Sequence[Prize], pot: int) -> list[int]:
    """Each prize's cents. Percentages pay whole units of what fixed amounts leave, by largest remainder."""
    rest = after_fixed_amounts(prizes, pot)
    quotas = [rest * (prize.percent or 0) for prize in prizes]
    unit = 100 * 100
    units = [quota // unit for quota in quotas]
    by_remainder = sorted(range(len(prizes)), key=lambda index: -(quotas[index] % unit))
    for index in by_remainder[: sum(quotas) // unit - sum(units)]:
        units[index] += 1
    return [(prize.cents or 0) + 100 * whole for prize, whole in zip(prizes, units, strict=True)]


def shares(cents: int, people: int) -> tuple[int, ...]:
    """Even shares, with the odd cents going to the first."""
    return tuple(cents // people + (index < cents % people) for index in range(people))
