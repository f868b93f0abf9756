"""What must follow when a night's rules change under what has been counted and decided."""

from collections.abc import Mapping
from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.night import OpenNight
from bunco_host.rules.counts import Figure
from bunco_host.rules.decisions import following, parts_of
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import respellings
from bunco_host.rules.results import Table
from bunco_host.rules.room import chairs
from bunco_host.rules.roster import Player, Presence


def adopt(night: OpenNight, rules: HouseRules) -> None:
    old = night.rules
    night.set_rules(rules)
    if night.facts.added_later:
        night.keep_books(lines=night.facts.lines_under(rules))
    if rules.on_paper != old.on_paper:
        _change_over(night, old)
    if renamed := renamed_counts(old.counts, rules.counts):
        _rename_counts(night, renamed)
    if taken_up := set(rules.tallies()).difference(old.tallies(), renamed.values()):
        _note_missed_rounds(night, taken_up)
    if rules.prizes != old.prizes and (decisions := night.work.decisions.of_night(night.id)):
        night.work.decisions.replace(night.id, following(decisions, old.prizes, rules.prizes))
    keep_draws(night)


def _change_over(night: OpenNight, old: HouseRules) -> None:
    """To paper, or back to counting."""
    going_over = night.rules.on_paper and not night.facts.planning
    night.set_room(counted_by=old.entry.value if going_over else "", called=0, on_break=False)
    if going_over:
        night.save_players(*(replace(player, part_time=True) for player in _came_or_went(night)))
    elif night.facts.playing:
        night.hold_the_room()


def _came_or_went(night: OpenNight) -> list[Player]:
    """Since the last whole round. The room may have been on its sheets for a while before she said so."""
    players = night.roster().players.values()
    if whole := [round_ for round_ in night.rounds() if round_.complete]:
        seated = set(chairs(whole[-1].seating))
        return [player for player in players if player.here != (player.id in seated)]
    left = {player.id for player in players if player.presence is Presence.LEFT}
    return [player for player in players if player.id in left or player.replaces in left]


def renamed_counts(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    return respellings([name for name in old if name not in new], [name for name in new if name not in old])


def _note_missed_rounds(night: OpenNight, names: set[str]) -> None:
    """A count that anyone already has was being kept before, and was only taken off for a while."""
    played = [round_ for round_ in night.rounds() if round_.has_results]
    had = {name for round_ in played for table in round_.tables for name in names if any(table.tally(name))}
    missed = dict(night.facts.bookkeeping.missed) | dict.fromkeys(names - had, len(played))
    night.keep_books(missed=tuple(sorted((name, rounds) for name, rounds in missed.items() if rounds)))


def _rename_counts(night: OpenNight, names: Mapping[str, str]) -> None:
    """Counts are kept by name, so a corrected spelling must take them along."""

    def respelled(figures: Mapping[str, Figure]) -> dict[str, Figure]:
        kept = {name: figure for name, figure in figures.items() if name not in names}
        return kept | {new: figures[old] for old, new in names.items() if old in figures}

    def amended(table: Table) -> Table:
        claim = table.claim and table.claim.tallied(respelled(table.claim.tallies))
        return replace(table.tallied(respelled(table.tallies)), claim=claim)

    tables = [table for round_ in night.rounds() for table in round_.tables]
    night.put([new for old in tables if (new := amended(old)) != old], same_score=True)
    players = night.roster().players.values()
    night.save_players(
        *(replace(p, typed=tuple(sorted(respelled(dict(p.typed)).items()))) for p in players if p.typed)
    )
    night.work.players.keep_unseated(
        {
            p.id: [r._replace(name=names.get(r.name, r.name)) for r in p.unseated]
            for p in players
            if p.unseated
        }
    )
    night.keep_books(missed=tuple(sorted(respelled(dict(night.facts.bookkeeping.missed)).items())))
    decisions = {}
    for (contest, place), decision in night.work.decisions.of_night(night.id).items():
        category, count = parts_of(contest)
        decisions[f"{category}:{names[count]}" if count in names else contest, place] = decision
    night.work.decisions.replace(night.id, decisions)
