"""The reveal of the winners, as both the host's screen and the board tell it."""

from typing import NamedTuple

from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules import prize_words
from bunco_host.rules.awards import Award
from bunco_host.rules.money import show_amount

#: A prize with more winners takes several cards of the closing roll, so that any card fits a page.
_NAMES_ON_A_CARD = 4


class Prize(NamedTuple):
    title: str
    worth: str
    top: bool
    winners: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    #: What is said when there are no winners.
    instead: str = ""
    why: str = ""


class Stage(NamedTuple):
    """Each prize takes two steps: its name, then its winner. The first holds nothing of the second."""

    step: int
    prizes: int
    prize: Prize

    @property
    def number(self) -> int:
        return self.step // 2 + 1

    @property
    def told(self) -> bool:
        return self.step % 2 == 1


def stage_at(book: Scorebook, step: int) -> Stage:
    order = book.reveal_order
    prize = _prize(order[step // 2][1], book, _top_prize(book))
    return Stage(step, len(order), prize if step % 2 else Prize(prize.title, prize.worth, prize.top))


def closing_roll(book: Scorebook) -> list[Prize]:
    """The top prize first, then the rest as they were revealed."""
    top = _top_prize(book)
    prizes = sorted((_prize(award, book, top) for _, award in book.reveal_order), key=lambda p: not p.top)
    return [card for prize in prizes for card in _cards(prize)]


def _cards(prize: Prize) -> list[Prize]:
    count = len(prize.winners)
    cards = max(-(-count // _NAMES_ON_A_CARD), 1)
    return [
        prize._replace(winners=prize.winners[count * n // cards : count * (n + 1) // cards])
        for n in range(cards)
    ]


def _top_prize(book: Scorebook) -> Award | None:
    """The one that pays most. A gift has no price, so one that is listed first is taken to be the best."""
    given = book.given
    if given and given[0].prize.gift:
        return given[0]
    return max(given, key=lambda award: award.money, default=None)


def _prize(award: Award, book: Scorebook, top: Award | None) -> Prize:
    rules = book.night.rules
    winners, tied = (tuple(map(book.roster.name, players)) for players in (award.winners, award.tied))
    instead = f"{len(tied)} players tie!" if tied else "To be decided" if award.open else "Nobody tonight"
    return Prize(
        prize_words.title(award, rules),
        prize_words.worth(award, rules.currency),
        award is top,
        winners,
        tied,
        "" if winners else instead,
        _why(award, book) if winners or tied else "",
    )


def _why(award: Award, book: Scorebook) -> str:
    rules, cents = book.night.rules, award.cents
    reason = prize_words.reason(award, rules) or "Picked by the host"
    if len(cents) > 1:
        each = f"{'about ' if len(set(cents)) > 1 else ''}{show_amount(min(cents), rules.currency)} each"
        return f"{reason}, shared by {len(cents):,}" + (f": {each}" if award.money else "")
    return f"{reason}, and won the roll-off" if award.winners and len(award.leaders) > 1 else reason
