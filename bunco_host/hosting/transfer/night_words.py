"""What differs between two copies of a night, in a host's words."""

from collections.abc import Mapping

from bunco_host.hosting.transfer.fact_words import rule_title, rules_said
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.rules.dates import long_date
from bunco_host.rules.house_rules import SETTINGS
from bunco_host.rules.money import show_amount
from bunco_host.rules.names import counted, listed
from bunco_host.rules.results import Table
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.values.night import Status

_MOST_SHOWN = 3
_PRESENCE = {Presence.HERE: "playing", Presence.LEFT: "left early", Presence.NO_SHOW: "did not come"}


def named(night: NightRecord) -> str:
    return f"“{night.name}” on {long_date(night.date)}"


def how_far(night: NightRecord) -> str:
    if night.status is Status.PLANNING:
        return "Not started"
    rounds, sheets = sum(each.complete for each in night.rounds), sum(bool(p.typed) for p in night.players)
    done = f"{counted(rounds, 'round') if rounds else 'no whole round'} played"
    if night.rules.on_paper:
        done = f"{counted(sheets, 'score sheet') if sheets else 'no score sheets'} typed"
    return f"{'Finished' if night.status is Status.FINISHED else 'Under way'}, with {done}"


def in_brief(night: NightRecord) -> list[str]:
    """Enough to tell it from another night of the same day."""
    who = listed(_some([player.name for player in night.players], "others"))
    return [f"“{night.name}”", how_far(night), f"With {who}"]


def differences(night: NightRecord, other: NightRecord) -> list[str]:
    """What `night` says, where `other` says something else. How far it got is always said."""
    lines = [f"Called “{night.name}”"] if night.name != other.name else []
    lines += [f"On {long_date(night.date)}"] if night.date != other.date else []
    lines.append(how_far(night))
    names = {player.name for player in other.players}
    if only := [player.name for player in night.players if player.name not in names]:
        lines.append(f"With {listed(_some(only, 'others'))}")
    rules = [name for name in SETTINGS if getattr(night.rules, name) != getattr(other.rules, name)]
    lines += _some(
        rules_said(list({rule_title(name): name for name in rules}.values()), night.rules), "more rules"
    )
    lines += _differing(_results(night), _results(other), "more tables")
    ours, theirs = ({p.name: _standing(p) for p in each.players} for each in (night, other))
    lines += _differing({name: ours[name] for name in ours if name in names}, theirs, "more players")
    lines += _differing(_money(night), _money(other), "more lines of money")
    if _winners(night) != _winners(other):
        lines.append(f"Ties and draws went to {listed(_some(_winners(night), 'others')) or 'nobody yet'}")
    if not only and night.rounds[:1] and _first_seats(night) != _first_seats(other):
        lines += _differing(_first_seats(night), _first_seats(other), "more tables")[:1]
    return lines


def _differing(ours: Mapping[str, str], theirs: Mapping[str, str], rest: str) -> list[str]:
    return _some([f"{what}: {said}" for what, said in ours.items() if theirs.get(what) != said], rest)


def _some(lines: list[str], rest: str) -> list[str]:
    if len(lines) <= _MOST_SHOWN + 1:
        return lines
    return [*lines[:_MOST_SHOWN], f"{len(lines) - _MOST_SHOWN:,} {rest}"]


def _roster(night: NightRecord) -> Roster:
    return Roster(night.players, night.ghosts)


def _results(night: NightRecord) -> dict[str, str]:
    roster, tables = _roster(night), (table for round_ in night.rounds for table in round_.tables)
    found = {f"Round {t.round_number}, table {t.number}": _result(t, night, roster) for t in tables}
    return {table: result for table, result in found.items() if result}


def _result(table: Table, night: NightRecord, roster: Roster) -> str:
    said = []
    if (result := table.result) and result.winner is not None:
        won = f"{listed([roster.name(sitter) for sitter in table.seats[result.winner :: 2]])} won"
        said = [won + " {} to {}".format(*sorted(result.points, reverse=True)) if result.points else won]
    elif result and result.points:
        said = [f"tied at {result.points[0]}"]
    for name, by_seat in table.tallies.items():
        rolled = zip(table.seats, by_seat, strict=True)
        said += [f"{night.rules.count(name).of(n)} for {roster.name(sitter)}" for sitter, n in rolled if n]
    return ", ".join(said)


def _standing(player: Player) -> str:
    typed = [f"{name} {figure:,}" for name, figure in player.typed]
    return ", ".join([_PRESENCE[player.presence], "paid" if player.paid else "not paid", *typed])


def _money(night: NightRecord) -> dict[str, str]:
    return {line.label: show_amount(line.cents, night.rules.currency) for line in night.bookkeeping.lines}


def _winners(night: NightRecord) -> list[str]:
    roster = _roster(night)
    return [
        roster.name(p) for _, decision in sorted(night.decisions.items()) for p in sorted(decision.winners)
    ]


def _first_seats(night: NightRecord) -> dict[str, str]:
    roster, tables = _roster(night), (table for round_ in night.rounds[:1] for table in round_.tables)
    return {f"First seats at table {t.number}": listed(list(map(roster.name, t.seats))) for t in tables}
