"""A night held open within one transaction."""

import datetime as dt
import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import Any

from bunco_host.rules import buy_ins
from bunco_host.rules.checks import LARGEST
from bunco_host.rules.counts import Rolled
from bunco_host.rules.errors import Conflict, NotFound, Unavailable
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import Round, Table
from bunco_host.rules.rolled import Rolls, carried
from bunco_host.rules.room import Seating
from bunco_host.rules.roster import Player, Roster
from bunco_host.rules.tally import lines
from bunco_host.store import backups
from bunco_host.store.database import Database
from bunco_host.store.work import Work
from bunco_host.values.countdown import at_rest, paced
from bunco_host.values.invariants import Fault, list_faults, night_faults
from bunco_host.values.night import Draw, Night, Receipt, Room, Status

__all__ = ["Draw", "Night", "OpenNight", "Room", "Status", "changing", "looking_at", "remove_night"]

_WRONG_TIME = {
    Status.PLANNING: "Play has not started yet. Start the night first.",
    Status.PLAYING: "That cannot be done while the night is being played.",
    Status.FINISHED: "This night is finished. Reopen it first.",
}
#: The facts that the invariants are about. A save changes none, and so is spared the check.
_SHAPE = {"status", "draw", "rules", "round_number"}

log = logging.getLogger(__name__)


class OpenNight:
    def __init__(self, work: Work, facts: Night) -> None:
        self.work, self.facts, self.id, self.now = work, facts, facts.id, work.now
        #: Whether this transaction ends play or settles the prizes, which calls for a backup.
        self.worth_a_backup = False
        self._reshaped = self._tables_changed = False
        self._new_revision = facts.revision + 1

    @property
    def rules(self) -> HouseRules:
        return self.facts.rules

    @property
    def status(self) -> Status:
        return self.facts.status

    @property
    def room(self) -> Room:
        return self.facts.room

    @property
    def round_number(self) -> int:
        return self.facts.round_number

    def is_on(self, round_number: int) -> bool:
        return self.facts.is_on(round_number)

    def rng(self, purpose: str) -> Random:
        return self.facts.luck(purpose)

    def require(self, *allowed: Status) -> None:
        if self.status not in allowed:
            raise Conflict(_WRONG_TIME[self.status])

    def change(self, **facts: Any) -> None:
        """Any of a `Night`'s own fields."""
        self._reshaped |= not _SHAPE.isdisjoint(facts)
        self._write(facts, one_table=False)

    def set_rules(self, rules: HouseRules) -> None:
        self.change(rules=rules)

    def set_room(self, **changes: Any) -> None:
        self.change(room=replace(self.room, **changes))

    def touch(self, one_table: bool = False) -> int:
        """Note a change, and give its revision, which is the same for the whole transaction."""
        self._write({}, one_table)
        return self.facts.revision

    def roster(self, only: Collection[int] | None = None) -> Roster:
        return self.work.players.roster(self.facts, only)

    def add_players(self, names: Sequence[str]) -> list[int]:
        self._reshaped = True
        return self.work.players.add(self.id, names)

    def save_players(self, *players: Player) -> None:
        self._reshaped = True
        self.work.players.save(players)

    def amend_player(self, player_id: int, **changes: Any) -> None:
        """She is read afresh, since this transaction may have renamed her or removed whom she replaces."""
        self.save_players(replace(self.roster(only=[player_id])[player_id], **changes))

    def remove_players(self, *player_ids: int) -> None:
        """Substitutes who had their buy-ins from these keep them."""
        self._reshaped = True
        subs = [player for player in self.roster().players.values() if player.replaces or player.buy_in_of]
        sharing = {player for sub in subs for player in (sub.id, sub.replaces, sub.buy_in_of)}
        for gone in (player for player in player_ids if player in sharing):
            self.work.players.save(buy_ins.without(self.roster(), gone))
            self.work.players.remove([gone])
        self.work.players.remove(player_ids)

    def keep_books(self, **changes: Any) -> None:
        self.change(bookkeeping=replace(self.facts.bookkeeping, **changes))

    def check_round(self, number: int) -> None:
        if not 1 <= number <= self.round_number:
            raise NotFound(f"There is no round {number}. This night is at round {self.round_number}.")

    def round(self, number: int | None = None) -> Round:
        number = self.round_number if number is None else number
        self.check_round(number)
        return self.work.rounds.get(self.id, number)

    def rounds(self) -> list[Round]:
        return self.work.rounds.of_night(self.id)

    def table(self, round_number: int, number: int) -> Table:
        self.check_round(round_number)
        if table := self.find_table(round_number, number):
            return table
        raise NotFound(f"Round {round_number} has no table {number}.")

    def find_table(self, round_number: int, number: int) -> Table | None:
        return self.work.rounds.table(self.id, round_number, number) if 0 < number <= LARGEST else None

    def started_at(self, number: int | None = None) -> dt.datetime | None:
        """None while people are finding their seats."""
        return self.work.rounds.started_at(self.id, number or self.round_number)

    def start_clock(self) -> None:
        self.work.rounds.start(self.id, self.round_number, self.now)

    def stop_clock(self) -> None:
        self.work.rounds.start(self.id, self.round_number, None)
        self.touch()

    def put(
        self,
        tables: Sequence[Table],
        one_table: bool = False,
        same_score: bool = False,
        was: Table | None = None,
    ) -> list[Table]:
        """Store changed tables under a new revision.

        `one_table` says that nobody has changed seats, and `same_score` that only what was rolled differs.
        `was` is the one table as it is stored, if that is at hand.
        """
        self._reshaped |= not one_table
        self._tables_changed = True
        revision = self.touch(one_table)
        tables = [
            replace(table, revision=revision)
            if same_score
            else replace(table, revision=revision, score_revision=revision, checked=False)
            for table in tables
        ]
        if one_table:
            [table] = tables
            self.work.rounds.save_in_place(self.id, table, was)
        else:
            self.work.rounds.save_tables(self.id, tables)
        return tables

    def seat(self, seating: Seating) -> None:
        """Make this the current round's seating. Tables that stay the same keep their results."""
        current = self.round()
        same = {(table.number, table.seats): table for table in current.tables}
        self.reseat(
            current,
            [same.get((n, seats), Table(current.number, n, seats)) for n, seats in enumerate(seating, 1)],
        )

    def reseat(self, round_: Round, tables: Sequence[Table], all_along: bool = False) -> None:
        """Make these a round's tables. What each person has rolled in it goes with her."""
        tables, unseated = carried(round_.tables, self.unseated(round_.number), tables, self.rules, all_along)
        self.work.rounds.remove_tables(self.id, round_.tables[len(tables) :])
        self.put([new for new, old in zip_longest(tables, round_.tables) if new and new != old])
        self.keep_unseated(round_.number, unseated)

    def unseated(self, number: int) -> Rolls:
        """What was rolled in a round by those who have no seat in it."""
        players = self.work.players.with_unseated_rolls(self.facts).players.values()
        rolls = {p.id: {r.name: r.times for r in p.unseated if r.round_number == number} for p in players}
        return {player: own for player, own in rolls.items() if own}

    def keep_unseated(self, number: int, rolls: Rolls) -> None:
        players = self.work.players.with_unseated_rolls(self.facts).players.values()
        kept = {p.id: [r for r in p.unseated if r.round_number != number] for p in players}
        for player, own in rolls.items():
            kept.setdefault(player, []).extend(Rolled(number, name, n) for name, n in own.items() if n)
        self.work.players.keep_unseated(kept)

    def has_rolled(self, player_id: int) -> bool:
        """Anything that is counted, in the current round, in one where she has no seat, or on her sheet."""
        seated = (line for table in self.round().tables for line in lines(table, self.rules))
        rolled = any(line.player == player_id and line.rolled for line in seated)
        player = self.roster(only=[player_id])[player_id]
        return rolled or bool(player.unseated) or any(figure for _, figure in player.typed)

    def seat_afresh(self, seating: Seating) -> None:
        """As `seat`, for seats that reversing an arrival or departure must not undo."""
        self.seat(seating)
        self.remember_seats([])

    def earlier_seats(self) -> list[Seating]:
        """This round's seating before each recent arrival or departure, for reversing it exactly."""
        return self.work.rounds.earlier_seats(self.id, self.round_number)

    def remember_seats(self, seatings: Sequence[Seating], number: int | None = None) -> None:
        self.work.rounds.remember_seats(self.id, number or self.round_number, seatings)

    def open_round(self, seating: Seating, shifted: Sequence[int] = ()) -> None:
        self.change(round_number=self.round_number + 1, room=replace(self.room, stopped_in=0))
        self.work.rounds.add(self.id, self.round_number, shifted=shifted)
        self.seat(seating)

    def drop_round(self) -> None:
        """Go back one. What was rolled in the round that goes is kept for when it comes again."""
        self.reseat(self.round(), [])
        self.work.rounds.remove_from(self.id, self.round_number)
        self.change(round_number=self.round_number - 1)
        self.hold_the_room()

    def hold_the_room(self) -> None:
        """Whoever went back to a finished round does not want it to move on by itself."""
        if self.room.tables_run:
            self.set_room(stopped_in=self.round_number)

    def receipt(self, key: str) -> Receipt | None:
        return self.work.receipts.find(self.id, key) if key else None

    def give_receipt(self, key: str, receipt: Receipt | None = None) -> None:
        if key:
            self.work.receipts.add(self.id, key, receipt or Receipt(self.facts.revision))

    def keep_pace(self) -> None:
        """Start or stop the countdown to the move, after any change."""
        room = at_rest(self.room)
        if room.running_itself and self.facts.playing:
            room = paced(self.room, self.round(), self.rules, self.now, self._tables_changed)
        if room != self.room:
            self.change(room=room)

    def check_list(self) -> None:
        """For before seating anyone, which cannot be done for a list that is at fault."""
        self._refuse_new(lambda night: list_faults(night.roster().players.values()))

    def check(self) -> None:
        if self._reshaped:
            self._refuse_new(_faults)

    def _refuse_new(self, faults_of: Callable[["OpenNight"], Iterable[Fault]]) -> None:
        """A fault that the night was stored with must not stop it being played."""
        if not (faults := list(faults_of(self))):
            return
        with self.work.committed() as work:
            before = work.nights.find(self.id)
            stored = {f.sentence: f.size for f in faults_of(OpenNight(work, before))} if before else {}
        for fault in faults:
            if fault.size > stored.get(fault.sentence, 0):
                raise Conflict(f"{fault.sentence} {fault.remedy}".strip(), fault.field)

    def _write(self, facts: dict[str, Any], one_table: bool) -> None:
        revision = self._new_revision
        self.facts = replace(self.facts, revision=revision, **facts)
        for_everyone = {} if one_table else {"room_revision": revision}
        self.work.nights.change(self.id, revision=revision, changed_at=self.now, **for_everyone, **facts)


@contextmanager
def changing(db: Database, night_id: int) -> Iterator[OpenNight]:
    with db.writing() as work:
        night = OpenNight(work, work.nights.get(night_id))
        yield night
        night.check()
        night.keep_pace()
    if night.worth_a_backup and not night.facts.demo:
        try:
            backups.keep(db, backups.Reason.FINISHED, night_id)
        except Unavailable as error:
            # The night itself is already safe, so this must not spoil prize time.
            log.warning("The automatic backup failed: %s", error)


@contextmanager
def looking_at(db: Database, night_id: int) -> Iterator[OpenNight]:
    with db.reading() as work:
        yield OpenNight(work, work.nights.get(night_id))


def remove_night(work: Work, night: Night) -> None:
    """The ledger keeps its links, so that those that were ended stay so if the night ever comes back."""
    work.ledger.note(night)
    work.nights.remove(night.id)


def _faults(night: OpenNight) -> Iterable[Fault]:
    players = night.roster().players.values()
    return night_faults(night.status, night.facts.draw, night.rules, players, [night.round()])
