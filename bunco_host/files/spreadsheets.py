"""Results as CSV and xlsx, in which a name is only ever text."""

import csv
import io
from collections.abc import Sequence
from decimal import Decimal

from bunco_host.files.xlsx import Cell, write_xlsx
from bunco_host.files.xlsx import Sheets as Sheets
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.hosting.season import Season
from bunco_host.rules import prize_words
from bunco_host.rules.jar import Jar

KINDS = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def night_sheets(book: Scorebook) -> Sheets:
    rules, on_paper = book.night.rules, book.typed.beyond_the_counted
    standings: list[Sequence[Cell]] = [
        [
            "Player",
            "Wins",
            "Losses",
            "Buncos",
            "Points",
            "Prizes",
            _winnings_heading(rules.currency),
            *rules.counts,
        ]
    ]
    rounds: list[Sequence[Cell]] = [
        ["Player", "Round", "Set", "Rolling for", "Table", "Result", "Points", "Buncos"]
    ]
    for player, totals in book.standings:
        prizes = "; ".join(
            prize_words.title(award, rules) for award in book.awards if player.id in award.winners
        )
        points = None if totals.points_missing and on_paper else totals.points
        record = *(book.known(player.id, name) for name in ("wins", "losses", "buncos")), points
        own = map(totals.tally, rules.counts)
        standings.append([player.name, *record, prizes, _hundredths(book.winnings(player.id)), *own])
        for number, line in book.sheets.get(player.id, {}).items():
            where = number, rules.set_of(number), rules.key(number), line.table or ""
            result = "Tied" if line.tied else {True: "W", False: "L", None: ""}[line.won]
            rounds.append([player.name, *where, result, line.points, line.buncos])
    return {"Standings": standings, "Rounds": rounds} | (
        {"Money": _money(book.jar)} if book.jar.lines or book.jar.kept_back else {}
    )


def _money(jar: Jar) -> list[Sequence[Cell]]:
    """The amounts add up to what is left."""
    entries = [
        ("Buy-ins paid", jar.collected),
        ("Still owed", jar.owed),
        *((line.label, line.cents) for line in jar.lines),
        ("Prizes", -jar.prizes_paid - jar.prizes_held),
        (prize_words.kept_for(jar.rules), -jar.kept_back),
        ("To return", -jar.to_return),
    ]
    rows: list[Sequence[Cell]] = [["What", f"Amount {jar.rules.currency}".strip()]]
    rows += [[what, _hundredths(cents)] for what, cents in entries if cents]
    return [*rows, ["Left", _hundredths(jar.left)]]


def season_sheets(season: Season) -> Sheets:
    currencies = sorted(
        {c for record in season.records for c in record.winnings} or {season.group.rules.currency}
    )
    headings = ["Player", "Nights", "Wins", "Losses", "Win rate (%)", "Buncos", "Most wins in a row"]
    rows: list[Sequence[Cell]] = [[*headings, "Most losses in a row", *map(_winnings_heading, currencies)]]
    for r in season.records:
        record = (
            r.nights,
            r.known("wins"),
            r.losses if r.has_losses else None,
            round(100 * r.win_rate) if r.rated_nights else None,
            r.known("buncos"),
            *(r.streak(won) if r.has_streaks else None for won in (True, False)),
        )
        rows.append([r.member.name, *record, *(_hundredths(r.winnings[currency]) for currency in currencies)])
    unsettled: list[Sequence[Cell]] = [
        [season.nights[night].isoformat(), currency, _hundredths(cents)]
        for night, (currency, cents) in season.unsettled.items()
    ]
    return {"Season": rows} | (
        {"Not yet won": [["Night", "Currency", "Waiting on a tie or a pick"], *unsettled]}
        if unsettled
        else {}
    )


def write_sheets(sheets: Sheets, kind: str, semicolons: bool = False) -> bytes:
    """A CSV holds the first sheet. `semicolons`, with decimal commas, is what Excel expects in Europe."""
    return _csv(next(iter(sheets.values())), semicolons) if kind == "csv" else write_xlsx(sheets)


def _winnings_heading(currency: str) -> str:
    return f"Winnings ({currency})" if currency else "Winnings"


def _hundredths(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def _csv(rows: list[Sequence[Cell]], semicolons: bool) -> bytes:
    def defused(cell: Cell) -> Cell:
        if semicolons and isinstance(cell, Decimal):
            return str(cell).replace(".", ",")
        # CSV has no way to mark a cell as text, so what Excel would calculate gets an apostrophe.
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell

    text = io.StringIO()
    # Quoted, so that an Excel which splits at semicolons cannot start a new cell inside a name.
    writer = csv.writer(text, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([map(defused, row) for row in rows])
    # Without the byte-order mark Excel reads accents in the computer's old code page.
    return text.getvalue().encode("utf-8-sig")
