"""Arrivals, departures and substitutes.

A player's *presence* says whether the next move will seat her. With `now`, the change is made in
the current round too, unless that would touch a table that has a result.

A change that is sent again under the same `key` is not made again, and is only described.
"""

from dataclasses import replace

from bunco_host.hosting.chairs import REMEMBERED_SEATINGS as REMEMBERED_SEATINGS
from bunco_host.hosting.chairs import seat_before_play, seat_mid_round
from bunco_host.hosting.forecast import Reseating as Reseating
from bunco_host.hosting.membership import Renaming, follow_rename, left_behind
from bunco_host.hosting.money import pass_on_payments, unmark_buy_in
from bunco_host.hosting.night import OpenNight, Status, changing, looking_at
from bunco_host.hosting.scorebook import add_up
from bunco_host.hosting.striking_off import check_nothing_rolled, must_stay, strike_off, with_results
from bunco_host.rules.checks import short_text
from bunco_host.rules.errors import Conflict, NotFound
from bunco_host.rules.names import MAX_NAME, guest_name
from bunco_host.rules.room import Ghost, chairs
from bunco_host.rules.roster import Player, Presence
from bunco_host.store.database import Database
from bunco_host.values.group import Member


def arrive(db: Database, night_id: int, name: object, now: bool = True, key: str = "") -> Reseating:
    """A latecomer, or, by her name, someone coming back."""
    with changing(db, night_id) as night:
        done = _done_before(night, key, joining=guest_name(name))
        return done or _come_and_go(night, now, key, joining=_newcomer(night, name))


def come_back(db: Database, night_id: int, player_id: int, now: bool = True, key: str = "") -> Reseating:
    with changing(db, night_id) as night:
        done = _done_before(night, key, joining=player_id)
        return done or _come_and_go(night, now, key, joining=night.roster()[player_id])


def leave(db: Database, night_id: int, player_id: int, now: bool = True, key: str = "") -> Reseating:
    with changing(db, night_id) as night:
        done = _done_before(night, key, leaving=player_id)
        return done or _come_and_go(night, now, key, leaving=night.roster()[player_id])


def substitute(
    db: Database, night_id: int, player_id: int, name: object, now: bool = True, key: str = ""
) -> Reseating:
    """Hand a seat over, even one that has been given up. Naming the one who first had it hands it back."""
    with changing(db, night_id) as night:
        roster = night.roster()
        leaver, known = roster[player_id], roster.called(guest_name(name))
        if done := _done_before(night, key, guest_name(name), player_id):
            return done
        if known and known.here and not leaver.here and roster.payer(known.id) == roster.payer(player_id):
            return _come_and_go(night, now, key, joining=known, leaving=leaver)
        if known == leaver:
            raise Conflict(f"Give the name of whoever is taking over from {leaver.name}.", "name")
        if player_id in roster.substitutes and (holder := add_up(night).in_place_of(player_id)):
            heir = roster.name(holder)
            raise Conflict(f"{heir} has {leaver.name}’s place now. Hand it on from {heir} instead.")
        if known and not known.here and roster.payer(known.id) != roster.payer(player_id):
            _start_afresh_if_unseated(night, known, player_id)
            return _come_and_go(night, now, key, joining=night.roster().called(known.name), leaving=leaver)
        return _come_and_go(night, now, key, joining=_newcomer(night, name, player_id), leaving=leaver)


def cancel_arrival(db: Database, night_id: int, player_id: int, key: str = "") -> Reseating:
    """Take someone with no results off the list. Anyone she replaced gets her seat back."""
    with changing(db, night_id) as night:
        if done := _done_before(night, key):
            return done
        roster = night.roster()
        player = roster[player_id]
        if player_id in with_results(night):
            raise must_stay(player, "results")
        check_nothing_rolled(night, [player_id])
        original = roster[player.replaces] if player.replaces and player.here else None
        outcome = _come_and_go(night, True, key, joining=original, leaving=player)
        strike_off(night, [player_id])
        return outcome


def edit_player(
    db: Database,
    night_id: int,
    player_id: int,
    name: object = None,
    paid: bool | None = None,
    to_pot: bool | None = None,
    renaming: Renaming | None = None,
) -> None:
    """Rename her, mark the buy-in that she plays on, or leave hers in the pot though she never plays."""
    with changing(db, night_id) as night:
        roster = night.roster()
        player = roster[player_id]
        if name is not None:
            if (known := roster.called(new_name := guest_name(name))) and known != player:
                raise _taken(known.name)
            night.save_players(renamed := replace(player, name=new_name))
            follow_rename(night, renamed, renaming)
        if paid:
            night.amend_player(add_up(night).payer(player_id), paid=True)
        elif paid is not None:
            unmark_buy_in(night, player_id)
        if to_pot is not None:
            if to_pot and not night.roster()[player_id].paid:
                raise Conflict(f"{player.name} is not marked as paid, so there is nothing to add to the pot.")
            night.amend_player(player_id, to_pot=to_pot)
        night.touch()


def member_in_question(db: Database, night_id: int, player_id: int, name: object) -> Member | None:
    """Whom to ask about before this renaming, since only the host knows whether it is the same person."""
    with looking_at(db, night_id) as night:
        new_name = guest_name(name)
        return None if night.roster().called(new_name) else left_behind(night, player_id, new_name)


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


def _start_afresh_if_unseated(night: OpenNight, player: Player, replaces: int) -> None:
    """A no-show who turns up as a substitute is listed after the other. What she paid is still paid."""
    played = player.id in with_results(night) or night.has_rolled(player.id)
    if not played and player.id not in chairs(night.round().seating):
        still_hers = bool(pass_on_payments(night, [player.id]))
        night.remove_players(player.id)
        newcomer = _newcomer(night, player.name, replaces)
        night.amend_player(newcomer.id, paid=still_hers, to_pot=still_hers and player.to_pot)


def _taken(name: str) -> Conflict:
    return Conflict(f"{name} is already on tonight’s list. If this is someone else, add an initial.", "name")


def _newcomer(night: OpenNight, name: object, replaces: int | None = None) -> Player:
    roster, new_name = night.roster(), guest_name(name)
    if known := roster.called(new_name):
        if known.here:
            raise _taken(known.name)
        return known
    [player_id] = night.add_players([new_name])
    night.save_players(
        player := Player(
            player_id, new_name, replaces=replaces, buy_in_of=replaces and roster.payer(replaces)
        )
    )
    return player


def _come_and_go(
    night: OpenNight, now: bool, key: str, joining: Player | None = None, leaving: Player | None = None
) -> Reseating:
    night.require(Status.PLANNING, Status.PLAYING)
    unseen = {"part_time": True} if night.rules.on_paper and night.facts.playing else {}
    if joining:
        night.amend_player(joining.id, presence=Presence.HERE, **unseen)
    if leaving and leaving.here:
        # Rolls outlast a start that was undone, and they count only for someone who came.
        came = not night.facts.planning or night.has_rolled(leaving.id)
        night.amend_player(leaving.id, presence=Presence.LEFT if came else Presence.NO_SHOW, **unseen)
    night.check_list()
    night.touch()
    night.give_receipt(key)
    before = night.round().seating
    if night.facts.planning:
        seat_before_play(night)
    elif now:
        seat_mid_round(night, joining.id if joining else None, leaving.id if leaving else None)
    return Reseating(night.roster(), before, night.round().seating, joining, leaving, night.facts.seats_known)


def _done_before(
    night: OpenNight, key: str, joining: int | str | None = None, leaving: int | None = None
) -> Reseating | None:
    """As much as still holds of what this key did. The host sees only the answer to her second tap."""
    if not (receipt := night.receipt(key)):
        return None
    roster, current = night.roster(), night.round()
    joiner = roster.called(joining) if isinstance(joining, str) else roster.players.get(joining or 0)
    leaver = roster.players.get(leaving or 0)
    last_to_reseat = receipt.revision == max(table.score_revision for table in current.tables)
    earlier = night.earlier_seats() if last_to_reseat else []
    return Reseating(
        roster,
        earlier[-1] if earlier else current.seating,
        current.seating,
        joiner if joiner and joiner.here else None,
        leaver if leaver and not leaver.here else None,
        night.facts.seats_known,
    )
