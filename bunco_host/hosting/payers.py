"""Whose buy-in each of a night's players is on, from the rounds that were counted and the sheets."""

from bunco_host.hosting.night import Night
from bunco_host.rules import buy_ins
from bunco_host.rules.results import Round
from bunco_host.rules.room import chairs, live
from bunco_host.rules.roster import Roster
from bunco_host.rules.tally import Sheets
from bunco_host.rules.typed_totals import TypedTotals


def payer_of_each(
    night: Night, roster: Roster, typed: TypedTotals, lines: Sheets, last: Round
) -> dict[int, int]:
    rounds = _rounds_by_player(night, typed, lines)
    if night.playing and not typed.beyond_the_counted:
        # Someone who is leaving after this round is playing, although her table has yet to report.
        for player in live(chairs(last.seating)):
            rounds.setdefault(player, set()).add(last.number)
    # Losses that were not typed are only a guess, which is wrong for anyone who played part of the night.
    guessed = {p for p, own in typed.figures.items() if "wins" in own and "losses" not in own}
    turns = {p: (typed.counted if p in guessed else typed.totals)[p].played for p in typed.totals}
    return buy_ins.buy_ins(
        roster, rounds, turns if typed.beyond_the_counted else {}, max([typed.rounds, *turns.values()])
    )


def _rounds_by_player(night: Night, typed: TypedTotals, lines: Sheets) -> dict[int, set[int]]:
    """For all who play, or are expected to. A roll with no seat shows that she came, but fills no round."""
    rounds = {player: {n for n, line in sheet.items() if line.table} for player, sheet in lines.items()}
    on_paper = typed.beyond_the_counted
    # Someone who went home with her sheet still played, unless the host types that she did not.
    unknown = {*typed.left_with_no_sheet, *typed.without_losses} if on_paper else set()
    for player, totals in typed.totals.items():
        has_sheet = "wins" in typed.figures.get(player, ())
        if player in unknown or (has_sheet and totals.played):
            rounds.setdefault(player, set())
        plays_on = not night.finished or (
            on_paper and bool(totals.played or player in unknown or not has_sheet)
        )
        if typed.roster[player].here and plays_on:
            rounds.setdefault(player, set()).add(buy_ins.LATER)
    return rounds
