"""Money, always in whole cents: as people type it and as they read it."""

import re
import unicodedata
from typing import NamedTuple

from bunco_host.rules.checks import typed_number
from bunco_host.rules.errors import Invalid

MAX_CENTS = 100_000_000

_AMOUNT = re.compile(
    r"(?P<units>[0-9]{0,9}|[0-9]{1,3}(?P<group>[,. ])[0-9]{3}(?:(?P=group)[0-9]{3})?)"
    r"(?:(?!(?P=group))[.,](?P<cents>[0-9]{0,2}))?"
)


_PERCENT = re.compile(r"(?i)%?\s*(?P<figure>[-−0-9., ]+?)\s*(%|per ?cent|pct\.?)?( of (the )?pot)?")
_CASH = re.compile(r"(?i)^cash( prize)?( of|:)?\s*|\s*(in )?(cash( prize)?|prize|bill|back)\W*$")
_CODE = re.compile(
    r"^(USD|CAD|AUD|NZD|EUR|GBP|CHF|US|CA?|AU?)(?=[\s$0-9])|(?<=[\s0-9])(USD|CAD|AUD|NZD|EUR|GBP|CHF)$"
)


class Share(NamedTuple):
    """A fixed sum or a percentage, or neither."""

    cents: int = 0
    percent: int = 0

    def of(self, total: int) -> int:
        return min(self.cents + total * self.percent // 100, total)


def read_worth(typed: str, *currencies: str, field: str | None = None) -> dict[str, object]:
    """One box takes all three kinds: “$20”, “40%” or “A candle”. Gives `cents`, `percent` or `gift`."""
    text = unicodedata.normalize("NFKC", typed).strip()
    if re.search("(?i)%|per ?cent|pct", text) and (match := _PERCENT.fullmatch(text)):
        return {"percent": typed_number(match["figure"])}
    figure = _CASH.sub("", typed.strip())
    for currency in currencies:
        if looks_like_amount(figure, currency):
            return {"cents": read_amount(figure, currency, field)}
    return {"gift": typed}


def read_amount(typed: str, currency: str = "$", field: str | None = None) -> int:
    """Cents, from `5`, `$5`, `5.00`, `5,00` or `1,250.50`."""
    figure = _figure(typed, currency)
    match = _AMOUNT.fullmatch(figure)
    # 5.000 is five to some and five thousand to others.
    if not match or not re.search("[0-9]", figure) or re.fullmatch(r"[0-9]+\.[0-9]{3}|0[, ][0-9]{3}", figure):
        raise Invalid("Type an amount such as 5 or 5.50.", field)
    cents = int(re.sub("[,. ]", "", match["units"]) or 0) * 100 + int((match["cents"] or "").ljust(2, "0"))
    if cents > MAX_CENTS:
        raise Invalid(f"An amount can be at most {show_amount(MAX_CENTS, currency)}.", field)
    return cents


def looks_like_amount(typed: str, currency: str = "$") -> bool:
    """True of “$5” and of the mistyped “5.5.5”; false of “$5 gift card”."""
    return bool(re.fullmatch("[-−0-9., ]+", _figure(typed, currency)))


def show_amount(cents: int, currency: str = "$") -> str:
    units, odd = divmod(abs(cents), 100)
    sign, space = "−" if cents < 0 else "", "\xa0" if currency[-1:].isalpha() else ""
    return f"{sign}{currency}{space}{units:,}" + (f".{odd:02}" if odd else "")


def _figure(typed: str, currency: str) -> str:
    text = unicodedata.normalize("NFKC", typed.strip().removeprefix(currency).removesuffix(currency))
    if pennies := re.fullmatch(r"(?i)([0-9]{1,2})\s*(¢|cents?)", text):
        return f"0.{pennies[1]:0>2}"
    text = "".join(
        letter for letter in _CODE.sub("", text) if unicodedata.category(letter) != "Sc" or letter == "¢"
    )
    return re.sub("(?i)(dollars?|bucks?|euros?|pounds?)$", "", text).strip()
