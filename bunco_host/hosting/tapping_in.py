"""After a star draw: the host taps in who sat where.

Each step names the chair that it is about, so that a repeat or an old page cannot answer for another.
"""

from bunco_host.hosting.night import Draw, OpenNight, Status, changing, looking_at
from bunco_host.hosting.reading import RoundView, view_round
from bunco_host.rules.errors import Conflict
from bunco_host.rules.room import Place, is_ghost, places
from bunco_host.rules.sitting_down import SittingDown
from bunco_host.store.database import Database


def progress(db: Database, night_id: int) -> tuple[RoundView, SittingDown]:
    """The first round, and how far she has got with it."""
    with looking_at(db, night_id) as night:
        return view_round(night, 1), so_far(night)


def begin_again(db: Database, night_id: int) -> None:
    """Ask about everyone who is not at the head table, unless that is under way."""
    with changing(db, night_id) as night:
        _require_stars(night)
        if not so_far(night).asked:
            keep(night, SittingDown.begun(night.round().seating))


def tap_in(db: Database, night_id: int, chair: Place, player_id: int | None) -> None:
    """With no player, the chair was left empty and a ghost takes it."""
    with changing(db, night_id) as night:
        _require_stars(night)
        sitting = so_far(night)
        possible = sitting.may_be_empty if player_id is None else player_id in sitting.waiting
        if chair == sitting.asked and possible:
            keep(night, sitting.answered(player_id))
        elif not _already_there(sitting, chair, player_id):
            raise Conflict("The seats have changed since you looked. Check them and try again.")


def undo_tap(db: Database, night_id: int, chair: Place) -> None:
    with changing(db, night_id) as night:
        _require_stars(night)
        sitting = so_far(night)
        if chair == sitting.last_answered:
            keep(night, sitting.undone())


def seat_the_rest(db: Database, night_id: int) -> None:
    """They get the chairs that were being held for them, which were drawn by lot."""
    with changing(db, night_id) as night:
        if night.room.to_seat:
            keep(night, SittingDown(so_far(night).seating))


def end_if_nothing_to_ask(night: OpenNight) -> None:
    """A guest who drops out can leave only the low table to fill."""
    if night.room.to_seat and not (sitting := so_far(night)).asked:
        keep(night, sitting)


def so_far(night: OpenNight) -> SittingDown:
    seating = night.round(1).seating
    # Before play, what is remembered is the seating from before any guests came or went.
    [last_seen, *_] = night.earlier_seats() or [seating]
    return SittingDown.resumed(seating, set(night.room.to_seat), last_seen)


def keep(night: OpenNight, sitting: SittingDown) -> None:
    night.seat_afresh(sitting.seating)
    night.set_room(to_seat=tuple(sitting.waiting))


def _require_stars(night: OpenNight) -> None:
    if night.status is not Status.PLANNING:
        raise Conflict("Play has started. If someone is in another seat, use Swap seats.")
    if night.facts.draw is not Draw.STARS_DRAWN:
        raise Conflict("Guests choose their own tables only after a star draw.")


def _already_there(sitting: SittingDown, chair: Place, player_id: int | None) -> bool:
    there = [sitter for sitter, place in places(sitting.seating).items() if place == chair]
    same = any(is_ghost(sitter) if player_id is None else sitter == player_id for sitter in there)
    return same and not sitting.is_open(chair)
