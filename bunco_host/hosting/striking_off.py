"""Taking people off a night's list altogether, and what keeps someone on it."""

from collections.abc import Collection

from bunco_host.hosting.money import pass_on_payments
from bunco_host.hosting.night import OpenNight
from bunco_host.rules.buy_ins import without
from bunco_host.rules.errors import Conflict
from bunco_host.rules.names import counted
from bunco_host.rules.room import live
from bunco_host.rules.roster import Player
from bunco_host.rules.tally import sheets, total, unseated_lines


def strike_off(night: OpenNight, player_ids: Collection[int]) -> None:
    """Anyone whose money would go with her stays on the list, as not coming, with no claim on a seat."""
    owed = pass_on_payments(night, player_ids)
    night.remove_players(*(player for player in player_ids if player not in owed))
    for player in owed:
        night.save_players(*without(night.roster(), player))
        night.amend_player(player, replaces=None, buy_in_of=None)


def check_nothing_rolled(night: OpenNight, player_ids: Collection[int], remedy: str = "") -> None:
    """For before taking people off the list, since their rolls would go with them."""
    roster = night.roster()
    lines = sheets([night.round()], night.rules, unseated_lines(roster.players.values()))
    for player in player_ids:
        if any(figure for _, figure in roster[player].typed):
            raise must_stay(roster[player], "a sheet typed in", remedy)
        if rolled := [line for line in lines.get(player, {}).values() if line.rolled]:
            buncos = total(rolled).buncos
            raise must_stay(roster[player], counted(buncos, "Bunco") if buncos else "rolls counted", remedy)


def must_stay(player: Player, has: str, remedy: str = "") -> Conflict:
    return Conflict(
        f"{player.name} has {has} tonight, so can leave but must stay on the list. {remedy}".strip()
    )


def with_results(night: OpenNight) -> set[int]:
    reported = [player for table in night.round().tables if table.result for player in live(table.seats)]
    return night.work.rounds.seated_before(night.id, night.round_number).union(reported)
