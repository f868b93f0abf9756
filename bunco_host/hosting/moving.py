"""The course of a night: start, move, take back, finish, reopen."""

from dataclasses import replace

from bunco_host.hosting.awarding import keep_draws
from bunco_host.hosting.membership import link_members
from bunco_host.hosting.night import Draw, OpenNight, Status, changing
from bunco_host.hosting.scorebook import add_up
from bunco_host.hosting.taking_back import set_seats_aside, with_her_changes
from bunco_host.rules.errors import Conflict
from bunco_host.rules.next_round import next_seating
from bunco_host.rules.reseating import fit
from bunco_host.rules.results import Round
from bunco_host.rules.room import the_table
from bunco_host.rules.roster import Presence
from bunco_host.rules.wording import still_needed
from bunco_host.store.database import Database


def start(db: Database, night_id: int) -> None:
    with changing(db, night_id) as night:
        if night.status is Status.PLANNING:
            begin(night)


def begin(night: OpenNight) -> None:
    """Start the night, or else the current round, unless that is under way."""
    if night.status is Status.PLANNING:
        leave_planning(night)
        _ring_in(night)
    elif night.status is Status.PLAYING and night.started_at() is None:
        _ring_in(night)


def leave_planning(night: OpenNight) -> None:
    """Anyone not yet tapped into a seat keeps the one that the app was holding for her."""
    # On paper the app never needs to know who drew the stars.
    if night.rules.on_paper and night.facts.draw is Draw.STARS_WANTED:
        night.change(draw=Draw.APP)
        night.set_room(stars_unasked=True)
    night.change(status=Status.PLAYING)
    night.set_room(to_seat=())


def start_round(db: Database, night_id: int, number: int, again: bool = False) -> None:
    """Everyone has found her seat. `again` restarts a timed round's clock."""
    with changing(db, night_id) as night:
        night.check_round(number)
        if night.is_on(number) and (again or night.started_at() is None):
            _ring_in(night)


def _ring_in(night: OpenNight) -> None:
    night.start_clock()
    night.set_room(bells=night.room.bells + 1)


def undo_start(db: Database, night_id: int, number: int) -> None:
    """Go back to finding seats, or from the first round to planning. What has been rolled is kept."""
    with changing(db, night_id) as night:
        night.check_round(number)
        if night.status is Status.PLANNING:
            return
        night.require(Status.PLAYING)
        if night.roster().has_typed_totals:
            raise Conflict("Sheets have been typed in, so the start cannot be undone. Clear them first.")
        if night.round(number).has_results:
            remedy = " Clear them first." if number == night.round_number else ""
            raise Conflict(f"Round {number} already has results, so its start cannot be undone.{remedy}")
        if night.started_at() is not None:
            night.stop_clock()
        if number == 1:
            _back_to_planning(night)


def _back_to_planning(night: OpenNight) -> None:
    """Before play nobody has left and nobody waits: each guest has a seat, or is not coming."""
    night.change(status=Status.PLANNING)
    if night.room.stars_unasked:
        night.change(draw=Draw.STARS_WANTED)
    night.set_room(called=0, on_break=False, stars_unasked=False)
    night.save_players(*(replace(p, part_time=False) for p in night.roster().players.values() if p.part_time))
    roster = night.roster()
    # Whoever has rolled did come, and her rolls would not count if she were a no-show.
    left = [p for p in roster.players.values() if p.presence is Presence.LEFT and not night.has_rolled(p.id)]
    night.save_players(*(replace(player, presence=Presence.NO_SHOW) for player in left))
    night.seat_afresh(fit(night.round().seating, roster.here, roster.substitutes))


def close_round(db: Database, night_id: int, number: int) -> None:
    """Move everyone, or finish after the last round."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        night.check_round(number)
        if number == night.round_number:
            advance(night)


def advance(night: OpenNight) -> None:
    last = night.round()
    if night.status is Status.FINISHED and last.complete:
        return
    night.require(Status.PLAYING)
    if not last.complete:
        raise Conflict(still_needed(last, night.rules.entry))
    if dispute := open_dispute(last):
        raise Conflict(dispute)
    if last.number >= night.rules.rounds:
        _finish(night)
        return
    roster, history = night.roster(), night.work.rounds.partners(night.id)
    move = next_seating([last], roster, night.rules, night.rng(f"move:{last.number}"), history)
    night.open_round(*with_her_changes(night, roster, move))


def open_dispute(round_: Round) -> str:
    """What the host must settle before anyone moves, if anything."""
    for table in round_.tables:
        if table.claim:
            name = the_table(table.number, len(round_.tables))
            return f"The phone at {name} gives another result. Choose which is right."
    return ""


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
        set_seats_aside(night)
        night.drop_round()


def finish(db: Database, night_id: int) -> None:
    """End the night now. A half-entered round is kept, but does not count unless the night is reopened."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        if night.status is Status.PLAYING:
            _finish(night)


def reopen(db: Database, night_id: int) -> None:
    with changing(db, night_id) as night:
        night.require(Status.PLAYING, Status.FINISHED)
        if night.status is Status.FINISHED:
            night.change(status=Status.PLAYING)
            night.hold_the_room()


def extend(db: Database, night_id: int, sets: int) -> None:
    """Lengthen the night to this many sets, moving everyone on if it had finished with nothing open."""
    with changing(db, night_id) as night:
        rules = night.rules.changed({"sets": sets})
        if rules.sets > night.rules.sets:
            if rules.on_paper:
                _lengthen_on_paper(night)
            night.set_rules(rules)
            if night.status is Status.FINISHED:
                night.change(status=Status.PLAYING)
                last = night.round()
                if last.complete and not open_dispute(last) and not rules.on_paper:
                    advance(night)


def _lengthen_on_paper(night: OpenNight) -> None:
    """Only the host will know whether the set was played, so she is asked for the rounds afresh."""
    if night.status is Status.FINISHED:
        night.set_room(called=add_up(night).typed.rounds, on_break=True)
        night.stop_clock()
    night.keep_books(rounds=None)


def _finish(night: OpenNight) -> None:
    night.change(status=Status.FINISHED)
    night.worth_a_backup = True
    night.set_room(reveal=None, covered=not night.facts.added_later, on_break=False)
    link_members(night)
    keep_draws(night)
