"""Going over to paper and back, and typing in the sheets."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.moving import leave_planning
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.rule_changes import adopt
from bunco_host.rules.checks import whole_number
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.roster import Player, Presence
from bunco_host.rules.typed_totals import MAX_TYPED, read_figures
from bunco_host.store.database import Database


class Cell(NamedTuple):
    """One figure that the host has changed."""

    #: None for how many rounds were played.
    player: int | None
    name: str
    #: None takes it back.
    figure: object
    #: The stored figures that she knew of, and so may replace.
    seen: Collection[int | None]


class Refusal(NamedTuple):
    cell: Cell
    reason: str
    #: Whether another figure got there first, and if so, which.
    clash: bool = False
    stored: int | None = None


def go_over_to_paper(db: Database, night_id: int) -> None:
    """Every round that was counted is kept."""
    with changing(db, night_id) as night:
        if not night.rules.on_paper:
            night.require(Status.PLANNING, Status.PLAYING)
            adopt(night, replace(night.rules, entry=Entry.TOTALS))


def note_begun(db: Database, night_id: int) -> None:
    """A night on paper is being played although nobody tapped Start. No bell rings."""
    with changing(db, night_id) as night:
        _begin(night)


def go_back_to_counting(db: Database, night_id: int, clear_at: int | None = None) -> None:
    """From the last round that the app has. With `clear_at`, this also does what `clear_totals` does."""
    with changing(db, night_id) as night:
        if not night.rules.on_paper:
            return
        night.require(Status.PLANNING, Status.PLAYING)
        if clear_at is not None:
            _clear(night, clear_at)
        rules = replace(night.rules, entry=Entry.TEAM_POINTS)
        # She may have had no other way, or have since added a prize that hers cannot judge.
        with suppress(Invalid):
            rules = rules.changed({"entry": night.room.counted_by})
        adopt(night, rules)


def clear_totals(db: Database, night_id: int, revision: int) -> None:
    """All that was typed. `revision` is the night's when she was asked, so nothing typed since is lost."""
    with changing(db, night_id) as night:
        _clear(night, revision)
        keep_draws(night)


def _clear(night: OpenNight, revision: int) -> None:
    if typed := [player for player in night.roster().players.values() if player.typed]:
        if revision != night.facts.revision:
            raise Conflict("The night has changed since you looked, so nothing was cleared.")
        night.save_players(*(replace(player, typed=()) for player in typed))
        night.keep_books(rounds=None)


def type_totals(db: Database, night_id: int, sheets: Mapping[int, object], rounds: object = None) -> None:
    """Each sheet is figures by name, and leaves those that it does not name as they were.

    `rounds` is how many the sheets cover, if that is being said. Either all of it is kept, or none.
    """
    with changing(db, night_id) as night:
        _begin(night)
        if rounds is not None:
            night.keep_books(rounds=_read_rounds(rounds))
        roster = night.roster()
        for player_id, given in sheets.items():
            _save(night, roster[player_id], _amended(night, roster[player_id], given))
        keep_draws(night)


def type_cells(db: Database, night_id: int, cells: Iterable[Cell], on_paper: bool = False) -> list[Refusal]:
    """As `type_totals`, but each is kept or refused by itself, and none replaces a figure she never saw.

    `on_paper` says that the night was on paper when she typed them.
    """
    with changing(db, night_id) as night:
        if on_paper and not night.rules.on_paper:
            return [Refusal(cell, "The night has gone back to counting rounds.") for cell in cells]
        _begin(night)
        refusals = []
        for cell in cells:
            try:
                refusals += _type_cell(night, cell)
            except (Invalid, Conflict, NotFound) as error:
                refusals.append(Refusal(cell, error.message))
        keep_draws(night)
        return refusals


def _type_cell(night: OpenNight, cell: Cell) -> list[Refusal]:
    if cell.player is None:
        stored = night.facts.bookkeeping.rounds
        rounds = None if cell.figure is None else _read_rounds(cell.figure)
        if stored in cell.seen and stored != rounds:
            night.keep_books(rounds=rounds)
    else:
        player = night.roster(only=[cell.player])[cell.player]
        stored, amended = dict(player.typed).get(cell.name), _amended(night, player, {cell.name: cell.figure})
        if stored in cell.seen:
            _save(night, player, amended)
    if stored in cell.seen or stored == cell.figure:
        return []
    what = "erased" if stored is None else f"typed as {stored}"
    return [Refusal(cell, f"Meanwhile it was {what} on another screen.", True, stored)]


def _begin(night: OpenNight) -> None:
    if night.facts.planning and night.rules.on_paper:
        leave_planning(night)
    night.require(Status.PLAYING, Status.FINISHED)


def _read_rounds(rounds: object) -> int:
    return whole_number(rounds, "The rounds played", 1, MAX_TYPED, "rounds")


def _amended(night: OpenNight, player: Player, given: object) -> Player:
    if player.presence is Presence.NO_SHOW:
        raise Conflict(f"{player.name} is marked as not coming. Put her back on the list under Guests.")
    figures = dict(player.typed) | read_figures(given, night.rules, player.name)
    return replace(player, typed=tuple(sorted((name, n) for name, n in figures.items() if n is not None)))


def _save(night: OpenNight, player: Player, amended: Player) -> None:
    if amended != player:
        night.save_players(amended)
        night.touch()
