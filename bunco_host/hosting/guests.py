"""Arrivals, departures and substitutes.

A player's *presence* says whether the next move will seat her. With `now`, the change is made in
the current round too, unless that would touch a table that has a result.
"""

from dataclasses import dataclass, replace
from typing import Any

from bunco_host.hosting.chairs import REMEMBERED_SEATINGS as REMEMBERED_SEATINGS
from bunco_host.hosting.chairs import seat_before_play, seat_mid_round
from bunco_host.hosting.membership import follow_rename
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.rules.checks import short_text
from bunco_host.rules.errors import Conflict, NotFound
from bunco_host.rules.names import MAX_NAME, guest_name
from bunco_host.rules.reseating import shifted
from bunco_host.rules.room import Ghost, Seating, chairs, live
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.store.database import Database


@dataclass(frozen=True)
class Reseating:
    """What a change did to the current round."""

    roster: Roster
    before: Seating
    after: Seating
    joining: Player | None
    leaving: Player | None

    @property
    def shifted(self) -> list[int]:
        return shifted(self.before, self.after)


def arrive(db: Database, night_id: int, name: object, now: bool = True) -> Reseating:
    """A latecomer, or, by her name, someone coming back."""
    with changing(db, night_id) as night:
        return _come_and_go(night, now, joining=_newcomer(night, name))


def come_back(db: Database, night_id: int, player_id: int, now: bool = True) -> Reseating:
    with changing(db, night_id) as night:
        return _come_and_go(night, now, joining=night.roster()[player_id])


def leave(db: Database, night_id: int, player_id: int, now: bool = True) -> Reseating:
    with changing(db, night_id) as night:
        return _come_and_go(night, now, leaving=night.roster()[player_id])


def substitute(db: Database, night_id: int, player_id: int, name: object, now: bool = True) -> Reseating:
    """Hand a seat over. Naming the one who first had it hands it back."""
    with changing(db, night_id) as night:
        roster = night.roster()
        leaver, known = roster[player_id], roster.called(guest_name(name))
        if known and known.here and not leaver.here and roster.payer(known.id) == roster.payer(player_id):
            return _come_and_go(night, now, joining=known, leaving=leaver)
        if known == leaver:
            raise Conflict(f"Give the name of whoever is taking over from {leaver.name}.", "name")
        if known and not known.here and roster.payer(known.id) != roster.payer(player_id):
            _forget_if_unseated(night, known)
        return _come_and_go(night, now, joining=_newcomer(night, name, player_id), leaving=leaver)


def cancel_arrival(db: Database, night_id: int, player_id: int) -> Reseating:
    """Take someone with no results off the list altogether. Anyone she replaced gets her seat back."""
    with changing(db, night_id) as night:
        roster = night.roster()
        player = roster[player_id]
        if player_id in _with_results(night):
            raise Conflict(f"{player.name} has results tonight, so can leave but must stay on the list.")
        original = roster[player.replaces] if player.replaces and player.here else None
        outcome = _come_and_go(night, True, joining=original, leaving=player)
        night.remove_players(player_id)
        return outcome


def edit_player(
    db: Database, night_id: int, player_id: int, name: object = None, paid: bool | None = None
) -> None:
    """Rename her, mark the buy-in that she plays on, or both."""
    with changing(db, night_id) as night:
        roster = night.roster()
        player = roster[player_id]
        if name is not None:
            if (known := roster.called(new_name := guest_name(name))) and known != player:
                raise _taken(known.name)
            night.save_players(renamed := replace(player, name=new_name))
            follow_rename(night, renamed)
        if paid is not None:
            _amend(night, roster.payer(player_id), paid=paid)
        night.touch()


def name_ghost(db: Database, night_id: int, number: int, name: object) -> None:
    """A blank name makes it plain “Ghost” again."""
    with changing(db, night_id) as night:
        if Ghost(number) not in chairs(night.round().seating):
            raise NotFound("That ghost is no longer in the room.")
        new_name = short_text(name, "A name", MAX_NAME, "name")
        if known := night.roster().called(new_name):
            raise _taken(known.name)
        names = {**night.facts.ghost_names, number: new_name}
        night.change(ghost_names={ghost: name for ghost, name in names.items() if name})


def _with_results(night: OpenNight) -> set[int]:
    reported = [player for table in night.round().tables if table.result for player in live(table.seats)]
    return night.work.rounds.seated_before(night.id, night.round_number).union(reported)


def _forget_if_unseated(night: OpenNight, player: Player) -> None:
    """A no-show who turns up as a substitute starts afresh, on the other's buy-in."""
    if player.id not in _with_results(night) and player.id not in chairs(night.round().seating):
        night.remove_players(player.id)


def _taken(name: str) -> Conflict:
    return Conflict(f"{name} is already on tonight’s list. If this is someone else, add an initial.", "name")


def _newcomer(night: OpenNight, name: object, replaces: int | None = None) -> Player:
    roster, new_name = night.roster(), guest_name(name)
    if known := roster.called(new_name):
        if known.here:
            raise _taken(known.name)
        return known
    [player_id] = night.add_players([new_name])
    night.save_players(player := Player(player_id, new_name, replaces=replaces))
    return player


def _come_and_go(
    night: OpenNight, now: bool, joining: Player | None = None, leaving: Player | None = None
) -> Reseating:
    night.require(Status.PLANNING, Status.PLAYING)
    if joining:
        _amend(night, joining.id, presence=Presence.HERE)
    if leaving and leaving.here:
        _amend(night, leaving.id, presence=Presence.NO_SHOW if night.facts.planning else Presence.LEFT)
    night.check_list()
    night.touch()
    before = night.round().seating
    if night.facts.planning:
        seat_before_play(night)
    elif now:
        seat_mid_round(night, joining.id if joining else None, leaving.id if leaving else None)
    return Reseating(night.roster(), before, night.round().seating, joining, leaving)


def _amend(night: OpenNight, player_id: int, **changes: Any) -> None:
    """She is read afresh, since this transaction may have renamed her or removed whom she replaces."""
    night.save_players(replace(night.roster(only=[player_id])[player_id], **changes))
