"""“Let the tables run it”: stopping the countdown, the move at its end, and the head table's start."""

from bunco_host.hosting import moving
from bunco_host.hosting.night import changing
from bunco_host.hosting.scoring import MovedOn
from bunco_host.rules.errors import Conflict
from bunco_host.store.database import Database
from bunco_host.values.countdown import seconds_to_go


def hold(db: Database, night_id: int, number: int) -> None:
    with changing(db, night_id) as night:
        if not night.is_on(number):
            raise MovedOn("It was too late to stop the move. The host can take it back.")
        night.hold_the_room()


def carry_on(db: Database, night_id: int, number: int) -> None:
    """The countdown starts over, so that whoever stopped it can do so again."""
    with changing(db, night_id) as night:
        if night.is_on(number) and night.room.stopped_in == number:
            night.set_room(stopped_in=0)


def move_if_due(db: Database, night_id: int, number: int) -> None:
    """Every device asks when its own countdown ends. The server's clock decides."""
    with changing(db, night_id) as night:
        move_at = night.room.move_at
        if night.is_on(number) and move_at and not seconds_to_go(move_at, night.now):
            moving.advance(night)


def start_from_head_table(db: Database, night_id: int, number: int) -> None:
    with changing(db, night_id) as night:
        if not night.room.running_itself:
            raise Conflict("The host starts each round.")
        if not night.facts.seats_known:
            raise Conflict("The host is still seating everyone.")
        if night.rules.on_paper and not night.facts.planning:
            return
        if number == night.round_number and not night.facts.finished:
            moving.begin(night)
