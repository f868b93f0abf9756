"""Prizes in the party's words: what each is worth, why it was won, and why a figure may surprise."""

from collections.abc import Iterator, Sequence

from bunco_host.rules.awards import Award
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.money import show_amount
from bunco_host.rules.names import listed_or_counted
from bunco_host.rules.pot import after_fixed_amounts
from bunco_host.rules.prizes import Prize, kind_title, ordinal
from bunco_host.rules.roster import Roster


def title(award: Award, rules: HouseRules) -> str:
    """“Most Buncos, 1st and 2nd place” for those who fill both."""
    if not award.also or award.prize.title:
        return award.title
    first, last = ordinal(award.place), ordinal(award.place + len(award.also))
    places = f"{first} and {last}" if len(award.also) == 1 else f"{first} to {last}"
    return f"{kind_title(award.prize, rules.mini_name)}, {places} place"


def worth(award: Award, currency: str, cents: int | None = None) -> str:
    """All of it, or with `cents` one winner's part, where a shared gift is said to be shared."""
    gifts = [prize.gift for prize in (award.prize, *award.also) if prize.gift]
    things = listed_or_counted(gifts, "gift")
    if things and cents is not None and len(award.winners) > 1:
        things = f"{things} (shared by {len(award.winners)})"
    money = award.money if cents is None else cents
    return " + ".join(filter(None, [show_amount(money, currency) if money else "", things]))


def reason(award: Award, rules: HouseRules) -> str:
    """“16 wins”. Nothing for the host's pick."""
    if award.picked or award.waiting or award.shared_with:
        return ""
    if award.prize.kind.tally == "minis":
        return rules.count("minis").of(award.score)
    return award.prize.kind.reason(award.score)


def rounding(prize: Prize, money: int, pot: int, rules: HouseRules) -> str:
    """Why a percentage pays a little more or less than it says."""
    exact = after_fixed_amounts(rules.prizes, pot) * (prize.percent or 0) // 100
    if not prize.percent or exact == money:
        return ""
    way, amount = "up" if money > exact else "down", show_amount(exact, rules.currency)
    return f"{prize.percent}% is {amount}, rounded {way} so that no coins are needed."


def if_shared(award: Award, awards: Sequence[Award], currency: str) -> str:
    """“$25 each”, counting the further places that all who are tied would fill."""
    same = [other for other in awards if other.prize.contest == award.prize.contest]
    people = len(award.tied)
    each, odd = divmod(sum(other.money for other in same[award.place - 1 :][:people]), people)
    return f"{'about ' if odd else ''}{show_amount(each, currency)} each" if each else ""


def kept_for(rules: HouseRules) -> str:
    return f"Kept back for {rules.kept_for or 'the group'}"


def kept_back(rules: HouseRules) -> str:
    cents, percent = rules.kept_back
    amount = f"{percent}%" if percent else show_amount(cents, rules.currency)
    return f"{kept_for(rules)}: {amount}." if cents or percent else ""


def overturned(award: Award, roster: Roster) -> str:
    if not award.overturned:
        return ""
    who = roster.names_or_count(award.overturned)
    if award.prize.kind.drawn:
        return f"{who} was drawn for “{award.title}”, but now wins another prize."
    now = "It needs settling again." if award.tied else "That no longer counts."
    return f"The tie for “{award.title}” had gone to {who}, but that tie has changed since. {now}"


def remarks(award: Award, rules: HouseRules, roster: Roster, pot: int) -> Iterator[str]:
    """To go beside it."""
    if award.passed_over:
        has = "has" if len(award.passed_over) == 1 else "have"
        who = roster.names_or_count(award.passed_over)
        yield f"{who} already {has} a prize, and it is one prize each."
    if (
        not award.also
        and not award.shared_with
        and (rounded := rounding(award.prize, award.money, pot, rules))
    ):
        yield rounded
