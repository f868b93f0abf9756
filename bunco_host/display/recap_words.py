"""A recap as a few friendly lines, in plain text that any chat app shows the same."""

from collections.abc import Iterator

from bunco_host.hosting.recap import Recap
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules import prize_words
from bunco_host.rules.awards import Award
from bunco_host.rules.dates import clock_time, day, long_date
from bunco_host.rules.money import show_amount
from bunco_host.rules.names import counted

_MOST_PRIZES, _MOST_NAMED = 12, 6


def recap_text(recap: Recap, link: str = "") -> str:
    """`link` leads to the members' page."""
    parts = [opening(recap), winners(recap.book), money(recap), list(_next_time(recap, link))]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def opening(recap: Recap) -> list[str]:
    book, host = recap.book, recap.evening and recap.evening.host
    buncos = sum(totals.buncos for totals in book.totals.values())
    rounds = f" {counted(book.rounds_played, 'round')}" if book.rounds_played else ""
    rolled = f" and rolled {counted(buncos, 'Bunco')}" if buncos else ""
    played = f"{len(book.standings):,} of us played{rounds}{rolled}. " if book.standings else ""
    thanks = f"Thank you for hosting, {host.name}!" if host else "Thanks for coming, everyone!"
    return [f"🎲 {book.night.name}, {long_date(book.night.date)}", played + thanks]


def winners(book: Scorebook) -> list[str]:
    won = [award for award in book.given if award.winners or award.open]
    lines = [_award(award, book) for award in won[:_MOST_PRIZES]]
    if more := len(won[_MOST_PRIZES:]):
        lines.append(f"And {counted(more, 'more prize')}.")
    if not lines and (most := max((totals.wins for totals in book.totals.values()), default=0)):
        leaders = tuple(player for player, totals in book.totals.items() if totals.wins == most)
        lines.append(f"🏆 Most wins: {_names(leaders, book)} ({counted(most, 'win')})")
    return lines


def money(recap: Recap) -> list[str]:
    jar, rules = recap.book.jar, recap.book.night.rules
    said = [f"The pot was {show_amount(jar.pot, rules.currency)}."] if jar.pot else []
    if jar.kept_back:
        said.append(f"{prize_words.kept_for(rules)}: {show_amount(jar.kept_back, rules.currency)}.")
    if recap.ahead and recap.kitty is not None:
        amount = show_amount(abs(recap.kitty), recap.ahead.group.rules.currency)
        said.append(f"The kitty is {amount} short." if recap.kitty < 0 else f"The kitty now has {amount}.")
    return [f"💰 {' '.join(said)}"] if said else []


def _award(award: Award, book: Scorebook) -> str:
    rules = book.night.rules
    title = prize_words.title(award, rules)
    if not award.winners:
        state = f"a tie between {_names(award.tied, book)}" if award.tied else "not decided yet"
        return f"🏆 {title}: {state}"
    reason = "" if award.prize.kind.drawn else prize_words.reason(award, rules)
    worth = prize_words.worth(award, rules.currency)
    # After a comma, a gift would read as one more winner.
    prize = worth and f" – {'sharing ' if len(award.winners) > 1 else ''}{worth}"
    return f"🏆 {title}: {_names(award.winners, book)}{reason and f' ({reason})'}{prize}"


def _names(players: tuple[int, ...], book: Scorebook) -> str:
    return book.roster.names_or_count(players, _MOST_NAMED)


def _next_time(recap: Recap, link: str) -> Iterator[str]:
    if not (ahead := recap.ahead):
        return
    if evening := ahead.next:
        when = day(evening.date, ahead.today) + (f" at {clock_time(evening.time)}" if evening.time else "")
        yield f"📅 Next: {when}." + (f" {ahead.next_host.name} hosts." if ahead.next_host else "")
        if evening.place:
            yield f"📍 {evening.place}"
    elif ahead.next_host:
        yield f"📅 {ahead.next_host.name} hosts next. The date is to come."
    if link:
        yield f"{'Can you come? Tell us here' if ahead.next else 'Our page'}: {link}"
