"""The course of a night: start, move, take back, finish, reopen."""

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.membership import link_members
from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.rules.errors import Conflict
from bunco_host.rules.next_round import next_seating
from bunco_host.rules.results import Round
from bunco_host.rules.room import the_table
from bunco_host.rules.wording import still_needed
from bunco_host.store.database import Database


def start(db: Database, night_id: int) -> None:
    with changing(db, night_id) as night:
        if night.status is not Status.PLANNING:
            return
        night.change(status=Status.PLAYING)
        _ring_in(night)


def start_round(db: Database, night_id: int, number: int, again: bool = False) -> None:
    """Everyone has found her seat. `again` restarts a timed round's clock."""
    with changing(db, night_id) as night:
        night.check_round(number)
        if night.is_on(number) and (again or night.started_at() is None):
            _ring_in(night)


def _ring_in(night: OpenNight) -> None:
    night.start_clock()
    night.set_room(bells=night.room.bells + 1)


def close_round(db: Database, night_id: int, number: int) -> None:
    """Move everyone, or finish after the last round."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        night.check_round(number)
        if number == night.round_number:
            advance(night, night.rounds())


def advance(night: OpenNight, played: list[Round]) -> None:
    last = played[-1]
    if night.status is Status.FINISHED and last.complete:
        return
    night.require(Status.PLAYING)
    if not last.complete:
        raise Conflict(still_needed(last, night.rules.entry))
    if claimed := next((table for table in last.tables if table.claim), None):
        name = the_table(claimed.number, len(last.tables))
        raise Conflict(f"The phone at {name} gives another result. Choose which is right.")
    if last.number >= night.rules.rounds:
        _finish(night)
        return
    night.open_round(*next_seating(played, night.roster(), night.rules, night.rng(f"move:{last.number}")))
    # Roll-offs and draws from before a night was reopened say nothing about a longer one.
    night.work.decisions.clear(night.id)


def take_back_move(db: Database, night_id: int, number: int) -> None:
    """Return to round `number`, undoing the move that closed it."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING)
        night.check_round(number)
        if number == night.round_number:
            return
        if number + 1 < night.round_number or night.round().has_results:
            raise Conflict(
                f"Round {number + 1} already has results, so that move cannot be taken back. "
                f"You can still correct round {number} in the scorebook."
            )
        night.work.rounds.remove_from(night_id, number + 1)
        night.change(round_number=number)


def finish(db: Database, night_id: int) -> None:
    """End the night now. A half-entered round is kept, but does not count unless the night is reopened."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        if night.status is Status.PLAYING:
            _finish(night)


def reopen(db: Database, night_id: int) -> None:
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        night.change(status=Status.PLAYING)


def extend(db: Database, night_id: int, sets: int) -> None:
    """Lengthen the night to this many sets, moving everyone on if it had finished."""
    with changing(db, night_id) as night:
        rules = night.rules.changed({"sets": sets})
        if rules.sets > night.rules.sets:
            night.set_rules(rules)
            if night.status is Status.FINISHED:
                night.change(status=Status.PLAYING)
                if (played := night.rounds())[-1].complete:
                    advance(night, played)


def _finish(night: OpenNight) -> None:
    night.change(status=Status.FINISHED)
    night.worth_a_backup = True
    night.set_room(reveal=None)
    link_members(night)
    keep_draws(night)
