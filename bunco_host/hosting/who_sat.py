"""Correcting who really sat in a chair, in any round.

Points and the win stay with the chair, and what was rolled stays with the person. No other round changes.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.membership import link_members
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.reading import table_view
from bunco_host.hosting.scoring import Stale
from bunco_host.rules.checks import one_of
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.names import guest_name
from bunco_host.rules.results import MAX_TALLY, Round, Table
from bunco_host.rules.room import SEATS, Place, Sitter, chairs, is_ghost, new_ghosts, places, the_table
from bunco_host.rules.roster import Player, Presence
from bunco_host.rules.seating import check_partners, exchanged
from bunco_host.rules.tally import Line, lines
from bunco_host.store.database import Database


class RolledBy(StrEnum):
    """Who rolled what was tapped for someone who turns out not to have had the chair."""

    LISTED = "listed"
    SITTER = "sitter"


class WhoRolled(Invalid):
    """`line` was tapped for someone who is losing her seat, and only the host knows whose it is."""

    def __init__(self, name: str, line: Line) -> None:
        super().__init__(
            f"{name} has rolls counted in this round. Give “rolled_by” as listed if they are still hers, "
            "or as sitter if they belong to whoever had the chair.",
            "rolled_by",
        )
        self.line = line


@dataclass(frozen=True)
class Correction:
    sitter: Sitter
    #: Where the one who had been listed in the chair is now, if anywhere.
    other_chair: Place | None = None


def correct(
    db: Database,
    night_id: int,
    round_number: int,
    place: Place,
    revision: int,
    who: int | str | None,
    rolled_by: object = None,
) -> Correction:
    """`who` really had this chair: a player's id, any name, or None for nobody.

    If she is listed in another chair, the two change places. `revision` is that of the chair's table.
    """
    whose = None if rolled_by is None else one_of(RolledBy, rolled_by, "“rolled_by”")
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        table, round_ = night.table(round_number, place.table), night.round(round_number)
        if not 1 <= place.seat <= SEATS:
            raise NotFound(f"A table has seats 1 to {SEATS}.")
        listed = table.seats[place.seat - 1]
        sitter = _sitter(night, round_, listed, who)
        if sitter == listed:
            return Correction(sitter)
        if revision != table.revision:
            raise Stale(table_view(night, table))
        tables = [replace(one, seats=exchanged(one.seats, listed, sitter)) for one in round_.tables]
        _check(night, round_, tables)
        other_chair = places(round_.seating).get(sitter)
        if other_chair:
            night.reseat(_ghosts_rolls_given(round_, place, other_chair), tables, all_along=True)
        else:
            _replace(night, round_, tables, place, whose)
        night.remember_seats([], round_number)
        _note_who_came(night, sitter, listed)
        link_members(night)
        keep_draws(night)
        return Correction(sitter, other_chair)


def _sitter(night: OpenNight, round_: Round, listed: Sitter, who: int | str | None) -> Sitter:
    if who is None:
        return listed if is_ghost(listed) else next(new_ghosts(chairs(round_.seating)))
    if isinstance(who, int):
        return night.roster()[who].id
    if known := night.roster().called(name := guest_name(who)):
        return known.id
    # In a player's chair she stood in on that buy-in. In a ghost's she was one more, and may be playing on.
    stood_in_for = listed if isinstance(listed, int) else None
    holder = stood_in_for and night.roster().payer(stood_in_for)
    here = is_ghost(listed) and night.is_on(round_.number)
    [player_id] = night.add_players([name])
    night.save_players(
        Player(
            player_id, name, Presence.HERE if here else Presence.LEFT, replaces=stood_in_for, buy_in_of=holder
        )
    )
    return player_id


def _check(night: OpenNight, round_: Round, tables: list[Table]) -> None:
    if night.facts.finished and not round_.complete:
        raise Conflict(f"Round {round_.number} was left out. Reopen the night to play it.")
    for old, new in zip(round_.tables, tables, strict=True):
        if old.claim and old.seats != new.seats and night.is_on(round_.number):
            name = the_table(old.number, len(tables))
            raise Conflict(f"The phone at {name} gives another result. Choose which is right first.")
        if list(map(is_ghost, old.seats)) != list(map(is_ghost, new.seats)):
            check_partners(new.seats)


def _ghosts_rolls_given(round_: Round, chair: Place, sitter: Place) -> Round:
    """A ghost's rolls were made in its chair, so they belong to the player who turns out to have had it."""
    tables = list(round_.tables)
    if is_ghost(tables[chair.table - 1].seats[chair.seat - 1]):
        for name, by_seat in round_.tables[chair.table - 1].tallies.items():
            for place, change in ((chair, -by_seat[chair.seat - 1]), (sitter, by_seat[chair.seat - 1])):
                table = tables[place.table - 1]
                counts = list(table.tally(name))
                counts[place.seat - 1] = min(counts[place.seat - 1] + change, MAX_TALLY)
                tables[place.table - 1] = table.tallied(table.tallies | {name: tuple(counts)})
    return replace(round_, tables=tuple(tables))


def _replace(
    night: OpenNight, round_: Round, tables: list[Table], place: Place, whose: RolledBy | None
) -> None:
    """Whoever was listed in this chair was not in the round at all."""
    table = round_.tables[place.table - 1]
    listed = table.seats[place.seat - 1]
    for line in lines(table, night.rules):
        if line.player == listed and line.rolled and whose is None:
            raise WhoRolled(night.roster().name(listed), line)
    if whose is RolledBy.SITTER or is_ghost(listed):
        # Stored as it stands, the chair's counts are the newcomer's before anything is carried.
        night.put([tables[place.table - 1]])
        round_ = night.round(round_.number)
        tables = list(round_.tables)
    night.reseat(round_, tables)


def _note_who_came(night: OpenNight, sitter: Sitter, listed: Sitter) -> None:
    """A no-show with a seat did come, and someone gone who now has no trace in any round did not."""
    players = night.roster().players
    if isinstance(sitter, int) and players[sitter].presence is Presence.NO_SHOW:
        night.save_players(replace(players[sitter], presence=Presence.LEFT))
    if not isinstance(listed, int) or (player := players[listed]).here or player.unseated or player.typed:
        return
    if listed in night.work.rounds.seated_before(night.id, night.round_number + 1):
        return
    if player.replaces and not player.paid and all(other.replaces != listed for other in players.values()):
        night.remove_players(listed)
    else:
        night.save_players(replace(player, presence=Presence.NO_SHOW))
