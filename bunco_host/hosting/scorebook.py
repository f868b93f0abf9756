"""A whole night added up: totals, standings, awards and the pot."""

from dataclasses import dataclass

from bunco_host.hosting.night import Night, OpenNight, looking_at
from bunco_host.hosting.reading import RoundView, view_round
from bunco_host.rules.awards import Award, Decision, PrizeKey, give_awards, pot_after
from bunco_host.rules.pot import Pot, pot_total
from bunco_host.rules.results import Round
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.rules.tally import Line, Totals, sheets, total, unseated_lines
from bunco_host.store.database import Database


@dataclass(frozen=True)
class Scorebook:
    night: Night
    roster: Roster
    #: Every round, the current one last.
    rounds: list[Round]
    #: The same, less a half-entered round that finishing early left out.
    counted: list[Round]
    sheets: dict[int, dict[int, Line]]
    #: In name order, for everyone who came.
    totals: dict[int, Totals]
    payers: list[Player]
    awards: list[Award]
    pot: Pot

    @property
    def standings(self) -> list[tuple[Player, Totals]]:
        ranked = sorted(
            self.totals.items(), key=lambda item: (-item[1].wins, -item[1].buncos, item[1].losses)
        )
        return [(self.roster[player], totals) for player, totals in ranked if totals.played or totals.buncos]

    @property
    def reveal_order(self) -> list[tuple[int, Award]]:
        """Each award with its position. Lucky draws depend on every other prize, so they come last."""
        return sorted(enumerate(self.awards), key=lambda item: item[1].prize.kind.drawn)

    def winnings(self, player: int) -> int:
        won = (zip(award.winners, award.cents, strict=True) for award in self.awards)
        return sum(dict(shares).get(player, 0) for shares in won)

    @property
    def unpaid(self) -> list[Player]:
        return [player for player in self.payers if not player.paid] if self.night.rules.buy_in else []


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
    counted = rounds[:-1] if night.finished and not rounds[-1].complete else rounds
    unseated = unseated_lines(roster.players.values())
    lines = sheets(
        counted, night.rules, (u for u in unseated if u.round_number <= len(counted) or not night.finished)
    )
    came = [player.id for player in roster.a_to_z if player.presence is not Presence.NO_SHOW]
    with_points = {r.number for r in counted if any(t.result and t.result.points for t in r.tables)}
    totals = {player: total(lines.get(player, {}).values(), with_points) for player in came}
    payers = roster.payers([*lines, *([] if night.finished else roster.here)])
    pot = pot_total(night.rules.buy_in, len(payers))
    awards = []
    if night.finished:
        awards = give_awards(night.rules, totals, len(counted), pot, decisions, night.luck("lucky draw"))
    return Scorebook(night, roster, rounds, counted, lines, totals, payers, awards, pot_after(awards, pot))
