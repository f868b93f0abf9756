"""Arrivals, departures and substitutes.

A player's *presence* says whether the next move will seat her. With `now`, the change is made in
the current round too, unless that would touch a table that has a result.

A change that is sent again under the same `key` is not made again, and is only described.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from bunco_host.hosting.chairs import REMEMBERED_SEATINGS as REMEMBERED_SEATINGS
from bunco_host.hosting.chairs import mid_round_seating, seat_before_play, seat_mid_round
from bunco_host.hosting.membership import Renaming, follow_rename, left_behind
from bunco_host.hosting.night import OpenNight, Status, changing, looking_at
from bunco_host.hosting.scorebook import add_up
from bunco_host.rules.buy_ins import heir_to_buy_in, without
from bunco_host.rules.checks import LARGEST, short_text
from bunco_host.rules.errors import Conflict, NotFound
from bunco_host.rules.names import MAX_NAME, MIN_PLAYERS, counted, guest_name
from bunco_host.rules.reseating import shifted
from bunco_host.rules.room import Ghost, Seating, chairs, live
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.rules.tally import sheets, total, unseated_lines
from bunco_host.store.database import Database
from bunco_host.values.group import Member

#: For asking what would happen if somebody came, before her name is known.
SOMEONE = Player(LARGEST, "Someone")


@dataclass(frozen=True)
class Reseating:
    """What a change did to the current round."""

    roster: Roster
    before: Seating
    after: Seating
    joining: Player | None
    leaving: Player | None
    #: False while the seats wait on a star draw.
    seats_known: bool = True

    @property
    def shifted(self) -> list[int]:
        return shifted(self.before, self.after)

    @property
    def sitting_out(self) -> list[int]:
        """Those who lost their seats for want of anyone to play."""
        return self._only_in(self.before, self.after)

    @property
    def called_in(self) -> list[int]:
        """Those who were waiting for the next round, and are needed in this one."""
        joiner = self.joining.id if self.joining else None
        return [player for player in self._only_in(self.after, self.before) if player != joiner]

    def _only_in(self, one: Seating, other: Seating) -> list[int]:
        only = set(chairs(one)) - set(chairs(other))
        return [player for player in self.roster.here if player in only]


def what_if(db: Database, night_id: int, joining: Player | None, leaving: Player | None) -> Reseating:
    """What this change would do to the round being played, if it were made now."""
    with looking_at(db, night_id) as night:
        listed, before = night.roster(), night.round().seating
        players = dict(listed.players)
        if joining:
            newcomer = replace(joining, replaces=leaving.id if leaving else None, buy_in_of=None)
            players[joining.id] = replace(players.get(joining.id, newcomer), presence=Presence.HERE)
        if leaving:
            players[leaving.id] = replace(listed[leaving.id], presence=Presence.LEFT)
        roster, after = Roster(players.values(), listed.ghost_names), before
        if night.facts.playing and len(roster.here) >= MIN_PLAYERS:
            after = mid_round_seating(
                night, roster, joining.id if joining else None, leaving.id if leaving else None
            )
        return Reseating(roster, before, after, joining, leaving)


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
        if player_id in _with_results(night):
            raise _must_stay(player, "results")
        check_nothing_rolled(night, [player_id])
        original = roster[player.replaces] if player.replaces and player.here else None
        outcome = _come_and_go(night, True, key, joining=original, leaving=player)
        strike_off(night, [player_id])
        return outcome


def strike_off(night: OpenNight, player_ids: Collection[int]) -> None:
    """Anyone whose money would go with her stays on the list, as not coming, with no claim on a seat."""
    owed = _pass_on_payments(night, player_ids)
    night.remove_players(*(player for player in player_ids if player not in owed))
    for player in owed:
        night.save_players(*without(night.roster(), player))
        _amend(night, player, replaces=None, buy_in_of=None)


def _pass_on_payments(night: OpenNight, going: Collection[int]) -> list[int]:
    """Each goes to whoever plays on it. Gives those whose payments nobody does."""
    roster = night.roster()
    if not (paid := [player for player in going if roster[player].paid]):
        return []
    night.save_players(*(replace(roster[player], presence=Presence.NO_SHOW) for player in going))
    # Those who are going count as paying their own way, so that none of them is left with a payment.
    payers = add_up(night).on_buy_in_of | {player: player for player in going}
    unused = []
    for player in paid:
        if heir := heir_to_buy_in(night.roster(), player, payers):
            _amend(night, heir.id, paid=True)
        else:
            unused.append(player)
    return unused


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
            _amend(night, add_up(night).payer(player_id), paid=True)
        elif paid is not None:
            _unmark_buy_in(night, player_id)
        if to_pot is not None:
            if to_pot and not night.roster()[player_id].paid:
                raise Conflict(f"{player.name} is not marked as paid, so there is nothing to add to the pot.")
            _amend(night, player_id, to_pot=to_pot)
        night.touch()


def _unmark_buy_in(night: OpenNight, player_id: int) -> None:
    """A substitute may then be on her seat's earlier buy-in, which a repeat must leave paid."""

    def spared(payer: int) -> str:
        return f"spared:{player_id}/{payer}"

    if night.receipt(spared(payer := add_up(night).payer(player_id))):
        return
    _amend(night, payer, paid=False, to_pot=False)
    book = add_up(night)
    earlier = book.roster[book.payer(player_id)]
    if earlier.paid and not night.receipt(spared(earlier.id)):
        night.give_receipt(spared(earlier.id))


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


def check_nothing_rolled(night: OpenNight, player_ids: Collection[int], remedy: str = "") -> None:
    """For before taking people off the list, since their rolls would go with them."""
    roster = night.roster()
    lines = sheets([night.round()], night.rules, unseated_lines(roster.players.values()))
    for player in player_ids:
        if any(figure for _, figure in roster[player].typed):
            raise _must_stay(roster[player], "a sheet typed in", remedy)
        if rolled := [line for line in lines.get(player, {}).values() if line.rolled]:
            buncos = total(rolled).buncos
            raise _must_stay(roster[player], counted(buncos, "Bunco") if buncos else "rolls counted", remedy)


def _must_stay(player: Player, has: str, remedy: str = "") -> Conflict:
    return Conflict(
        f"{player.name} has {has} tonight, so can leave but must stay on the list. {remedy}".strip()
    )


def _with_results(night: OpenNight) -> set[int]:
    reported = [player for table in night.round().tables if table.result for player in live(table.seats)]
    return night.work.rounds.seated_before(night.id, night.round_number).union(reported)


def _start_afresh_if_unseated(night: OpenNight, player: Player, replaces: int) -> None:
    """A no-show who turns up as a substitute is listed after the other. What she paid is still paid."""
    played = player.id in _with_results(night) or night.has_rolled(player.id)
    if not played and player.id not in chairs(night.round().seating):
        still_hers = bool(_pass_on_payments(night, [player.id]))
        night.remove_players(player.id)
        newcomer = _newcomer(night, player.name, replaces)
        _amend(night, newcomer.id, paid=still_hers, to_pot=still_hers and player.to_pot)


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
        _amend(night, joining.id, presence=Presence.HERE, **unseen)
    if leaving and leaving.here:
        # Rolls outlast a start that was undone, and they count only for someone who came.
        came = not night.facts.planning or night.has_rolled(leaving.id)
        _amend(night, leaving.id, presence=Presence.LEFT if came else Presence.NO_SHOW, **unseen)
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


def _amend(night: OpenNight, player_id: int, **changes: Any) -> None:
    """She is read afresh, since this transaction may have renamed her or removed whom she replaces."""
    night.save_players(replace(night.roster(only=[player_id])[player_id], **changes))
