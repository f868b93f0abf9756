"""Going over to paper, and typing in the sheets."""

from collections.abc import Mapping
from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.moving import leave_planning
from bunco_host.hosting.night import Status, changing
from bunco_host.hosting.rule_changes import adopt
from bunco_host.rules.checks import whole_number
from bunco_host.rules.errors import Conflict
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.roster import Presence
from bunco_host.rules.typed_totals import MAX_TYPED, read_figures
from bunco_host.store.database import Database


def go_over_to_paper(db: Database, night_id: int) -> None:
    """Every round that was counted is kept."""
    with changing(db, night_id) as night:
        if not night.rules.on_paper:
            adopt(night, replace(night.rules, entry=Entry.TOTALS))


def type_totals(db: Database, night_id: int, sheets: Mapping[int, object], rounds: object = None) -> None:
    """Each sheet is figures by name, and leaves those that it does not name as they were.

    `rounds` is how many the sheets cover, if that is being said. Either all of it is kept, or none.
    """
    with changing(db, night_id) as night:
        if night.facts.planning and night.rules.on_paper:
            leave_planning(night)
        night.require(Status.PLAYING, Status.FINISHED)
        if rounds is not None:
            night.keep_books(rounds=whole_number(rounds, "The rounds played", 1, MAX_TYPED, "rounds"))
        roster = night.roster()
        for player_id, given in sheets.items():
            player = roster[player_id]
            if player.presence is Presence.NO_SHOW:
                raise Conflict(
                    f"{player.name} is marked as not coming. Put her back on the list under Guests."
                )
            figures = dict(player.typed) | read_figures(given, night.rules, player.name)
            typed = tuple(sorted((name, figure) for name, figure in figures.items() if figure is not None))
            if typed != player.typed:
                night.save_players(replace(player, typed=typed))
                night.touch()
        keep_draws(night)
