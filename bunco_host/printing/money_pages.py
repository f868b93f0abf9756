"""The jar as a ledger, in which each section's lines add up to its heading."""

from collections.abc import Iterator
from typing import NamedTuple

from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules import prize_words
from bunco_host.rules.jar import Jar
from bunco_host.rules.money import show_amount

#: The first page has the balance above its lines.
_ON_THE_FIRST, _A_PAGE = 23, 28


class Row(NamedTuple):
    """Each part is set apart, so that a name that reads from the right cannot carry off a figure."""

    label: str
    detail: str
    cents: int | None
    heading: bool = False


def sections(book: Scorebook) -> list[tuple[Row, list[Row]]]:
    jar = book.jar
    found = [
        (Row("Money in", "", jar.money_in, True), [*_coming_in(jar)]),
        (Row("Still owed", "", jar.owed, True), [*_owed(jar)]),
        (Row("Money out", "", jar.money_out, True), [*_prizes(book), *_going_out(jar)]),
    ]
    return [(heading, rows) for heading, rows in found if rows]


def in_pages(book: Scorebook) -> list[list[Row]]:
    pages: list[list[Row]] = [[]]
    for heading, rows in sections(book):
        for index, row in enumerate(rows):
            lead = [] if index else [heading]
            if len(pages[-1]) + len(lead) >= (_A_PAGE if pages[1:] else _ON_THE_FIRST):
                pages.append([])
                lead = lead or [Row(f"{heading.label}, continued", "", None, True)]
            pages[-1] += [*lead, row]
    return pages


def _times(count: int, jar: Jar) -> str:
    return f"{count:,} × {show_amount(jar.rules.buy_in, jar.rules.currency)}"


def _coming_in(jar: Jar) -> Iterator[Row]:
    if jar.collected:
        yield Row("Buy-ins paid", _times(len(jar.paid), jar), jar.collected)
    for line in jar.lines:
        if line.cents > 0:
            yield Row(line.label, "Added to the pot" if line.pot else "", line.cents)


def _owed(jar: Jar) -> Iterator[Row]:
    if jar.paid:
        yield from (Row("Buy-in", player.name, jar.rules.buy_in) for player in jar.owing)
    elif jar.owed:
        # She has not been marking them, so their names would say nothing.
        yield Row("Buy-ins, with nobody marked as paid", _times(len(jar.owing), jar), jar.owed)


def _prizes(book: Scorebook) -> Iterator[Row]:
    for award in (award for award in book.given if award.money):
        title = prize_words.title(award, book.night.rules)
        for winner, cents in zip(award.winners, award.cents, strict=True):
            yield Row(title, book.roster.name(winner), cents)
        if award.open:
            yield Row(title, "Held until it is settled", award.money)


def _going_out(jar: Jar) -> Iterator[Row]:
    if jar.kept_back:
        yield Row("Kept back from the pot", jar.rules.kept_for, jar.kept_back)
    yield from (Row("Buy-in to give back", player.name, jar.rules.buy_in) for player in jar.refunds)
    for line in jar.lines:
        if line.cents < 0:
            yield Row(line.label, "Taken from the pot" if line.pot else "", -line.cents)
