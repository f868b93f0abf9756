"""The rest of the room: the tables' phones, the board and the bell."""

from dataclasses import dataclass
from typing import NamedTuple

from bunco_host.hosting.night import Night, Status, changing, looking_at
from bunco_host.hosting.papers import keep_signs
from bunco_host.hosting.reading import TableView, seconds_left, table_view
from bunco_host.hosting.scorebook import add_up
from bunco_host.rules.room import Place, Seats, Sitter, live
from bunco_host.store.database import Database
from bunco_host.values.countdown import Countdown, countdown
from bunco_host.values.night import Pulse as Pulse


class Going(NamedTuple):
    name: str
    #: None for someone who has left.
    place: Place | None


@dataclass(frozen=True)
class PhoneView:
    night: Night
    table_count: int
    #: None if the room has no such table this round.
    table: TableView | None
    #: Where those who sat here last round are now.
    going: list[Going]
    started: bool
    seconds_left: float | None
    countdown: Countdown | None = None


def pulse(db: Database, night_id: int, table: int = 0) -> Pulse:
    with db.reading() as work:
        return work.nights.pulse(night_id, table)


def phone_view(db: Database, night_id: int, number: int) -> PhoneView:
    """Reads this table's rows alone, so a roomful of phones costs no more each than one."""
    with looking_at(db, night_id) as night:
        rounds, current = night.work.rounds, night.round_number
        table, before = (rounds.table(night_id, n, number) for n in (current, current - 1))
        were_here: Seats = before.seats if before else ()
        now: dict[Sitter, Place] = rounds.places(current, live(were_here))
        names, started_at = night.roster(only=live(were_here)), night.started_at()
        return PhoneView(
            night.facts,
            count := rounds.table_count(night_id, current),
            table_view(night, table) if table else None,
            [Going(names.name(player), now.get(player)) for player in live(were_here)],
            started=started_at is not None,
            seconds_left=seconds_left(night, started_at),
            countdown=countdown(night.facts, count, night.now),
        )


def ring(db: Database, night_id: int, heard: int) -> int:
    """`heard` is the count of rings that the ringer knows of, so two ringing together ring once."""
    with changing(db, night_id) as night:
        night.require(Status.PLAYING)
        if heard == night.room.bells:
            night.set_room(bells=heard + 1)
        return night.room.bells


def switch(
    db: Database,
    night_id: int,
    phones: bool | None = None,
    standings: bool | None = None,
    tables_run: bool | None = None,
) -> None:
    with changing(db, night_id) as night:
        wanted = {"phones": phones, "standings": standings, "tables_run": tables_run}
        night.set_room(**{name: on for name, on in wanted.items() if on is not None})
        night.work.ledger.note(night.facts)


def renew_links(db: Database, night_id: int, old: int) -> None:
    with changing(db, night_id) as night:
        if old == night.room.links:
            night.set_room(links=old + 1)
            night.work.ledger.note(night.facts)


def note_signs(db: Database, printed: Night, address: str, table_count: int) -> None:
    """`printed` is the night as it was when the signs were made."""
    with changing(db, printed.id) as night:
        keep_signs(night, printed, address, table_count)


def show_reveal(db: Database, night_id: int, step: int | None) -> None:
    with changing(db, night_id) as night:
        night.require(Status.FINISHED)
        night.set_room(reveal=step, reveal_of="" if step is None else add_up(night).revealed_at(step))


def cover_winners(db: Database, night_id: int, covered: bool) -> None:
    """On the host's own screen. The board shows only what she reveals."""
    with changing(db, night_id) as night:
        night.require(Status.FINISHED)
        night.set_room(covered=covered)
