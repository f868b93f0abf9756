"""Arrivals, departures and substitutes.

A player's *presence* says whether the next move will seat her. With `now`, the change is made in
the current round too, unless that would touch a table that has a result.
"""

from dataclasses import dataclass

from bunco_host.hosting.membership import follow_rename
from bunco_host.hosting.night import Draw, OpenNight, Status, changing
from bunco_host.rules.checks import short_text
from bunco_host.rules.errors import Conflict, NotFound
from bunco_host.rules.names import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS, guest_name
from bunco_host.rules.reseating import fit, shifted, squeeze_in, vacate
from bunco_host.rules.results import Round
from bunco_host.rules.room import Ghost, Seating, chairs, from_codes, live, places, to_codes
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.rules.seating import spread_ghosts
from bunco_host.store import rounds
from bunco_host.store.database import Database
from bunco_host.store.models import PlayerRow

REMEMBERED_SEATINGS = 20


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
        night.session.delete(night.session.get_one(PlayerRow, player_id))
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
            row = night.session.get_one(PlayerRow, player_id)
            row.name = new_name
            follow_rename(night, row)
        if paid is not None:
            night.session.get_one(PlayerRow, roster.payer(player_id)).paid = paid
        night.touch()


def name_ghost(db: Database, night_id: int, number: int, name: object) -> None:
    """A blank name makes it plain “Ghost” again."""
    with changing(db, night_id) as night:
        if Ghost(number) not in chairs(night.round().seating):
            raise NotFound("That ghost is no longer in the room.")
        new_name = short_text(name, "A name", MAX_NAME, "name")
        if known := night.roster().called(new_name):
            raise _taken(known.name)
        names = night.row.ghost_names | {str(number): new_name}
        night.row.ghost_names = {ghost: name for ghost, name in names.items() if name}
        night.touch()


def _with_results(night: OpenNight) -> set[int]:
    reported = [player for table in night.round().tables if table.result for player in live(table.seats)]
    return rounds.seated_before(night.session, night.row.id, night.row.round_number).union(reported)


def seat_before_play(night: OpenNight) -> None:
    roster, current = night.roster(), night.round().seating
    if night.row.printed_seats is None and night.row.draw != Draw.STARS_DRAWN:
        fitted = fit(current, roster.here, roster.substitutes)
        night.seat(current if fitted == current else spread_ghosts(fitted))
        return
    # Always working from the seats on paper keeps a run of changes from disturbing more than it must.
    row = night.round_row()
    row.earlier_seats = row.earlier_seats or [to_codes(current)]
    night.seat(fit(from_codes(row.earlier_seats[0]), roster.here, roster.substitutes))


def _forget_if_unseated(night: OpenNight, player: Player) -> None:
    """A no-show who turns up as a substitute starts afresh, on the other's buy-in."""
    if player.id not in _with_results(night) and player.id not in chairs(night.round().seating):
        night.session.delete(night.session.get_one(PlayerRow, player.id))
        night.session.flush()


def _taken(name: str) -> Conflict:
    return Conflict(f"{name} is already on tonight’s list. If this is someone else, add an initial.", "name")


def _newcomer(night: OpenNight, name: object, replaces: int | None = None) -> Player:
    roster, new_name = night.roster(), guest_name(name)
    if known := roster.called(new_name):
        if known.here:
            raise _taken(known.name)
        return known
    if len(roster.players) >= MAX_PLAYERS:
        raise Conflict(f"A night can have at most {MAX_PLAYERS:,} players.", "name")
    row = PlayerRow(night_id=night.row.id, name=new_name, replaces_id=replaces)
    night.session.add(row)
    night.session.flush()
    return Player(row.id, new_name, replaces=replaces)


def _come_and_go(
    night: OpenNight, now: bool, joining: Player | None = None, leaving: Player | None = None
) -> Reseating:
    night.require(Status.PLANNING, Status.PLAYING)
    planning = night.status is Status.PLANNING
    if joining:
        night.session.get_one(PlayerRow, joining.id).presence = Presence.HERE
    if leaving and leaving.here:
        night.session.get_one(PlayerRow, leaving.id).presence = (
            Presence.NO_SHOW if planning else Presence.LEFT
        )
    roster, current = night.roster(), night.round()
    if len(roster.here) < MIN_PLAYERS:
        raise Conflict(f"Bunco needs at least {MIN_PLAYERS} players. Add someone first, or finish the night.")
    night.touch()
    if planning:
        seat_before_play(night)
    elif now:
        _seat_mid_round(night, current, roster, *(p.id if p else None for p in (joining, leaving)))
    return Reseating(roster, current.seating, night.round().seating, joining, leaving)


def _seat_mid_round(
    night: OpenNight, current: Round, roster: Roster, joining: int | None, leaving: int | None
) -> None:
    where = places(current.seating)
    open_tables = {table.number for table in current.tables if table.result is None}
    if leaving and leaving in where and where[leaving].table not in open_tables:
        return
    players = [player for player in live(where) if player not in (leaving, joining)]
    players += [joining] if joining else []
    if set(players) == set(live(where)):
        return
    row = night.round_row()
    heir = {leaving: joining} if leaving and joining else {}
    seating = _as_before(row.earlier_seats, current, players) or vacate(current.seating, players, heir)
    if not current.has_results:
        seating = fit(seating, players if len(players) >= MIN_PLAYERS else roster.here)
    elif joining and joining not in places(seating):
        seating = squeeze_in(seating, joining, open_tables)
    row.earlier_seats = [*row.earlier_seats, to_codes(current.seating)][-REMEMBERED_SEATINGS:]
    night.seat(seating)


def _as_before(earlier: list[list[int]], current: Round, players: list[int]) -> Seating | None:
    """A seating that this round had with just these players, if no result stands in its way."""
    reported = [table for table in current.tables if table.result]
    for seating in map(from_codes, reversed(earlier)):
        same_room = not reported or len(seating) == len(current.tables)
        same_people = set(live(chairs(seating))) == set(players)
        if same_room and same_people and all(seating[table.number - 1] == table.seats for table in reported):
            return seating
    return None
