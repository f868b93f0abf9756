"""A season's champion, and its records."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bunco_host.rules.money import show_amount
from bunco_host.rules.names import name_order
from bunco_host.values.season_record import Record


class Holder(NamedTuple):
    name: str
    #: For a record of one night, when she first set it.
    date: dt.date | None = None


class Honor(NamedTuple):
    title: str
    figure: str
    #: All who share it, in name order.
    holders: list[Holder]
    #: Who could win it, where that is not everyone.
    terms: str = ""


Entry = tuple[int, Record, dt.date | None]


def champions(records: Sequence[Record]) -> list[Record]:
    """All who have the most wins, in name order."""
    most = max((record.wins for record in records), default=0)
    return sorted((r for r in records if most and r.wins == most), key=lambda r: name_order(r.member.name))


def honors(records: Sequence[Record], dates: Mapping[int, dt.date]) -> list[Honor]:
    """Only those that somebody holds. With one night, the night's records are the season's."""
    nightly = [record for record in records if record.results and len(dates) > 1]
    found = [
        _best(
            "Most wins in a night", (_best_night(r, [r.on(n)[0] for n in r.results], dates) for r in nightly)
        ),
        _best(
            "Most Buncos in a night",
            (_best_night(r, [r.nightly_buncos.get(n, 0) for n in r.results], dates) for r in nightly),
        ),
        _best("Most Buncos", ((r.buncos, r, None) for r in records)),
        _best("Longest winning streak", ((r.streak(True), r, None) for r in records), least=2),
        _best_rate(records),
        _best("Most nights", ((r.nights, r, None) for r in records), least=2),
        _most_money(records),
        _best("Longest run of bad luck", ((r.streak(False), r, None) for r in records), least=2),
    ]
    return [honor for honor in found if honor]


def _best_night(record: Record, figures: list[int], dates: Mapping[int, dt.date]) -> Entry:
    """Given a figure for each of her nights, the highest, and when she first reached it."""
    best = max(figures)
    return best, record, dates[list(record.results)[figures.index(best)]]


def _best(title: str, entries: Iterable[Entry], least: int = 1) -> Honor | None:
    listed = list(entries)
    if (best := max((figure for figure, _, _ in listed), default=0)) < least:
        return None
    dates = {record.member.name: date for figure, record, date in reversed(listed) if figure == best}
    return Honor(title, f"{best:,}", [Holder(name, dates[name]) for name in sorted(dates, key=name_order)])


def _best_rate(records: Sequence[Record]) -> Honor | None:
    """One lucky night as a sub is no season."""
    needed = (max((record.rated_nights for record in records), default=0) + 1) // 2
    rates = {r.member.id: round(100 * r.win_rate) for r in records if r.rated_nights >= needed}
    honor = _best("Best win rate", ((rates.get(r.member.id, 0), r, None) for r in records))
    terms = f"with {needed} nights or more" if needed > 1 else ""
    return honor and honor._replace(figure=f"{honor.figure}%", terms=terms)


def _most_money(records: Sequence[Record]) -> Honor | None:
    """Sums in two currencies cannot be compared."""
    if len(currencies := {currency for record in records for currency in record.winnings}) != 1:
        return None
    [currency] = currencies
    honor = _best("Most money won", ((r.winnings[currency], r, None) for r in records))
    return honor and honor._replace(figure=show_amount(max(r.winnings[currency] for r in records), currency))
