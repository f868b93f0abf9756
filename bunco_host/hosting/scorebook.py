"""A whole night added up: totals, standings, awards and the money."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from bunco_host.hosting.night import Night, OpenNight, looking_at
from bunco_host.hosting.payers import payer_of_each
from bunco_host.hosting.reading import RoundView, view_round
from bunco_host.rules.awards import Award, Decision, PrizeKey, give_awards, pot_after
from bunco_host.rules.jar import Jar
from bunco_host.rules.pot import Pot, prize_money
from bunco_host.rules.results import Round
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.rules.tally import Sheets, Totals, sheets, total, unseated_lines
from bunco_host.rules.typed_totals import TypedTotals
from bunco_host.store.database import Database
from bunco_host.store.work import Work


@dataclass(frozen=True)
class Scorebook:
    night: Night
    roster: Roster
    #: Every round, the current one last.
    rounds: list[Round]
    #: The same, less a half-entered round that finishing early left out.
    counted: list[Round]
    sheets: Sheets
    #: In name order, for everyone who came. What was typed from paper stands in for what was counted.
    totals: dict[int, Totals]
    payers: list[Player]
    awards: list[Award]
    pot: Pot
    #: Whose buy-in each of those who play is on.
    on_buy_in_of: dict[int, int] = field(default_factory=dict)

    @property
    def standings(self) -> list[tuple[Player, Totals]]:
        ranked = sorted(
            self.totals.items(), key=lambda item: (-item[1].wins, -item[1].buncos, item[1].losses)
        )
        winners = {player for award in self.awards for player in award.winners}
        listed = winners | self.partly_known
        return [(self.roster[p], own) for p, own in ranked if own.played or own.buncos or p in listed]

    @cached_property
    def partly_known(self) -> set[int]:
        """Those who played, but whose sheets do not give both their wins and their losses."""
        return self.typed.partly_known if self.roster.has_typed_totals else set()

    def known(self, player: int, name: str) -> int | None:
        """One of her totals, or None where the record of an earlier night does not give it."""
        if self.night.bookkeeping.as_recorded and name not in self.typed.figures.get(player, ()):
            return self.totals[player].tally(name) or None
        return self.totals[player].tally(name)

    def shown(self, player: int, name: str) -> str:
        return "–" if (figure := self.known(player, name)) is None else str(figure)

    @cached_property
    def typed(self) -> TypedTotals:
        return _typed(self.night, self.roster, self.counted, self.sheets)

    @property
    def rounds_played(self) -> int:
        """0 where the record of an earlier night does not say."""
        return 0 if self.typed.rounds_unknown else _rounds_played(self.typed, self.counted)

    @cached_property
    def jar(self) -> Jar:
        jar = _jar(self.night, self.roster, self.payers)
        to_be_won = (
            self.pot.held if self.night.finished else sum(prize_money(self.night.rules.prizes, jar.pot))
        )
        return replace(jar, prizes_paid=self.pot.paid, prizes_held=to_be_won)

    @property
    def given(self) -> list[Award]:
        """The awards, less places that are filled by those who share a higher one."""
        return [award for award in self.awards if not award.shared_with]

    @property
    def reveal_order(self) -> list[tuple[int, Award]]:
        """Each award with its position. Lucky draws depend on every other prize, so they come last."""
        given = (item for item in enumerate(self.awards) if not item[1].shared_with)
        return sorted(given, key=lambda item: item[1].prize.kind.drawn)

    def revealed_at(self, step: int) -> str:
        """Names the prize of a step of the reveal. Each takes two: its name, then its winner."""
        shown = [f"{award.key} {award.title}" for _, award in self.reveal_order]
        return shown[step // 2] if step < 2 * len(shown) else "all"

    @property
    def reveal_step(self) -> int | None:
        """Where the reveal has got to, unless that step is now of a prize that she has not shown."""
        step, shown = self.night.room.reveal, self.night.room.reveal_of
        return step if step is not None and shown in ("", self.revealed_at(step)) else None

    @property
    def under_wraps(self) -> bool:
        """Whether there are winners, and the host's own screens are hiding them."""
        return self.night.room.covered and bool(self.awards)

    def winnings(self, player: int) -> int:
        won = (
            zip(award.winners, award.cents, strict=True) for award in self.awards if player in award.winners
        )
        return sum(dict(shares)[player] for shares in won)

    @property
    def unpaid(self) -> list[Player]:
        return self.jar.owing

    def payer(self, player: int) -> int:
        """Who is marked when her buy-in is paid."""
        return self.on_buy_in_of.get(
            player, player if self.roster[player].paid else self.roster.payer(player)
        )

    def pays_for_herself(self, player: int) -> bool:
        """A substitute does too, for the seat of someone who has neither paid nor played."""
        payer = self.roster[self.payer(player)]
        return payer.id == player or not (payer.paid or payer.id in self.on_buy_in_of)

    def in_place_of(self, player: int) -> int | None:
        """Who has the seat of someone who has gone. Two who have played side by side had a seat each."""
        roster = self.roster
        if player not in roster.substitutes:
            return None
        unpaid = Roster((replace(p, paid=False) for p in roster.players.values()), {})
        seats = payer_of_each(self.night, unpaid, self.typed, self.sheets, self.rounds[-1])
        if player not in seats:
            return roster.substitutes[player]
        return next((other for other in roster.here if seats.get(other) == seats[player]), None)


def scorebook(db: Database, night_id: int) -> Scorebook:
    with looking_at(db, night_id) as night:
        return add_up(night)


def book_and_round(db: Database, night_id: int, number: int | None = None) -> tuple[Scorebook, RoundView]:
    """The night and one round, by default the current, as they stood at one moment."""
    with looking_at(db, night_id) as night:
        return add_up(night), view_round(night, number)


def add_up(night: OpenNight) -> Scorebook:
    decisions = night.work.decisions.of_night(night.id) if night.facts.finished else {}
    return book_of(night.facts, night.roster(), night.rounds(), decisions)


def book_of(
    night: Night, roster: Roster, rounds: list[Round], decisions: dict[PrizeKey, Decision]
) -> Scorebook:
    counted = rounds[:-1] if night.leaves_out(rounds[-1]) else rounds
    unseated = unseated_lines(roster.players.values())
    lines = sheets(
        counted, night.rules, (u for u in unseated if u.round_number <= len(counted) or not night.finished)
    )
    typed = _typed(night, roster, counted, lines)
    whose = payer_of_each(night, roster, typed, lines, rounds[-1])
    paying = set(whose.values())
    payers = [player for player in roster.a_to_z if player.id in paying]
    pot, awards = _jar(night, roster, payers).pot, []
    if night.finished:
        awards = give_awards(
            night.rules,
            typed.totals,
            _rounds_played(typed, counted),
            pot,
            decisions,
            night.luck("lucky draw"),
            gone_home=roster.away,
            on_paper=typed.beyond_the_counted,
            no_sheet=typed.awaited,
        )
    return Scorebook(
        night, roster, rounds, counted, lines, typed.totals, payers, awards, pot_after(awards, pot), whose
    )


def _typed(night: Night, roster: Roster, counted: list[Round], lines: Sheets) -> TypedTotals:
    came = [player.id for player in roster.a_to_z if player.presence is not Presence.NO_SHOW]
    with_points = {r.number for r in counted if any(t.result and t.result.points for t in r.tables)}
    totals = {player: total(lines.get(player, {}).values(), with_points) for player in came}
    whole = len(counted) - (bool(counted) and not counted[-1].complete)
    books = night.bookkeeping
    return TypedTotals(night.rules, roster, totals, whole, books.rounds, books.as_recorded)


def _rounds_played(typed: TypedTotals, counted: list[Round]) -> int:
    return typed.rounds if typed.figures and typed.beyond_the_counted else len(counted)


def _jar(night: Night, roster: Roster, payers: list[Player]) -> Jar:
    paying = {player.id for player in payers}
    unused = [player for player in roster.players.values() if player.paid and player.id not in paying]
    return Jar(night.rules, payers, unused, night.bookkeeping.lines)


def books_of(work: Work, wanted: Iterable[Night]) -> Iterator[Scorebook]:
    """In a few queries for them all, and in no set order."""
    nights = {night.id: night for night in wanted}
    rosters, decisions = work.players.rosters(nights.values()), work.decisions.of_nights(nights)
    for night_id, played in work.rounds.of_nights(nights):
        yield book_of(nights[night_id], rosters[night_id], played, decisions[night_id])
