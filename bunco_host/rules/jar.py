"""The night's money: what makes the pot, and what goes into and out of the jar."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bunco_host.rules.checks import short_text, whole_number, yes_or_no
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.money import MAX_CENTS
from bunco_host.rules.roster import Player

MAX_LINES = 100
MAX_LABEL = 60


class MoneyLine(NamedTuple):
    """Money other than buy-ins and prizes, such as a raffle or supplies."""

    #: Chosen before it is stored, so that sending it twice makes one line.
    key: str
    label: str
    #: Less than nothing for money going out.
    cents: int
    #: Whether it changes what the prizes share, or only what is left afterward.
    pot: bool = False


def read_line(key: object, label: object, cents: object, pot: object = False) -> MoneyLine:
    if not (isinstance(key, str) and 0 < len(key) <= 64 and key.isascii() and key.isalnum()):
        raise Invalid("A line’s key must be up to 64 letters and digits.")
    if not (words := short_text(label, "What it is for", MAX_LABEL, "label")):
        raise Invalid("Say what the money is for, such as “Raffle” or “Snacks”.", "label")
    if not (amount := whole_number(cents, "The amount, in cents,", -MAX_CENTS, MAX_CENTS, "amount")):
        raise Invalid("Type an amount that is more than nothing.", "amount")
    return MoneyLine(key, words, amount, yes_or_no(pot, "“pot”"))


def takings(rules: HouseRules, buy_ins: int, lines: Sequence[MoneyLine] = ()) -> int:
    """The pot, before anything is kept back."""
    return max(rules.buy_in * buy_ins + sum(line.cents for line in lines if line.pot), 0)


def prize_pot(rules: HouseRules, buy_ins: int, lines: Sequence[MoneyLine] = ()) -> int:
    total = takings(rules, buy_ins, lines)
    return total - rules.kept_back.of(total)


@dataclass(frozen=True)
class Jar:
    """`money_in` and `owed`, less `money_out`, are what is `left`."""

    rules: HouseRules
    #: Those whose buy-ins are played on, whether or not they have paid.
    payers: Sequence[Player] = ()
    #: Those who have paid, and on whose buy-ins nobody plays.
    unused: Sequence[Player] = ()
    lines: Sequence[MoneyLine] = ()
    prizes_paid: int = 0
    #: For prizes that are not settled yet.
    prizes_held: int = 0

    @property
    def paid(self) -> list[Player]:
        return [*(player for player in self.payers if player.paid), *self.unused]

    @property
    def owing(self) -> list[Player]:
        return [player for player in self.payers if not player.paid] if self.rules.buy_in else []

    @property
    def refunds(self) -> list[Player]:
        return [player for player in self.unused if not player.to_pot] if self.rules.buy_in else []

    @property
    def buy_ins(self) -> int:
        """How many are in the pot."""
        return len(self.payers) + sum(player.to_pot for player in self.unused)

    @property
    def pot(self) -> int:
        return prize_pot(self.rules, self.buy_ins, self.lines)

    @property
    def kept_back(self) -> int:
        return takings(self.rules, self.buy_ins, self.lines) - self.pot

    @property
    def collected(self) -> int:
        return self.rules.buy_in * len(self.paid)

    @property
    def owed(self) -> int:
        return self.rules.buy_in * len(self.owing)

    @property
    def to_return(self) -> int:
        return self.rules.buy_in * len(self.refunds)

    @property
    def money_in(self) -> int:
        return self.collected + sum(line.cents for line in self.lines if line.cents > 0)

    @property
    def money_out(self) -> int:
        spent = -sum(line.cents for line in self.lines if line.cents < 0)
        return self.prizes_paid + self.prizes_held + self.kept_back + self.to_return + spent

    @property
    def left(self) -> int:
        """Once everyone has paid and been paid. Negative when the jar is short."""
        return self.money_in + self.owed - self.money_out

    @property
    def for_kitty(self) -> int:
        """What stays in the host's hands, whatever it is kept back for, until she pays it out."""
        return self.left + self.kept_back

    @property
    def has_money(self) -> bool:
        return bool(self.money_in or self.owed or self.money_out)
