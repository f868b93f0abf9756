"""Settling tied prizes, and keeping the lucky draws."""

from collections.abc import Collection

from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.scorebook import add_up
from bunco_host.rules.awards import Decision
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.store.database import Database


def settle_tie(
    db: Database, night_id: int, index: int, winners: Collection[int], seen: Collection[int] | None = None
) -> None:
    """One winner won the roll-off, several share, none reopens the tie. `seen` is who showed as tied."""
    with changing(db, night_id) as night:
        if night.status is not Status.FINISHED:
            raise Conflict("Prizes are given once the night is finished.")
        book = add_up(night)
        if not 0 <= index < len(book.awards):
            raise NotFound("There is no such prize.")
        award = book.awards[index]
        if seen is not None and set(seen) != set(award.leaders):
            raise Conflict("The scores have changed since you looked. Check who is tied now.")
        if award.waiting:
            raise Conflict(f"“{award.title}” depends on another tie. Settle that one first.")
        if set(winners) == set(award.winners):
            return
        if len(award.leaders) < 2:
            raise Conflict(f"“{award.title}” is not tied, so there is nothing to settle.")
        if not set(winners) <= set(award.leaders):
            raise Invalid(f"Choose from those who tied: {book.roster.names(award.leaders)}.", "winners")
        night.work.decisions.keep(night_id, award.key, Decision(frozenset(award.leaders), frozenset(winners)))
        night.touch()
        keep_draws(night)
        night.worth_a_backup = bool(winners)


def keep_draws(night: OpenNight) -> None:
    """Store any lucky draw that can now be made, so that it is never drawn again."""
    if night.status is Status.FINISHED and night.rules.has_draw:
        for award in add_up(night).awards:
            if award.prize.kind.drawn and award.winners:
                drawn = frozenset(award.winners)
                night.work.decisions.keep(night.id, award.key, Decision(drawn, drawn))
