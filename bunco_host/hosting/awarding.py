"""Settling tied prizes, and keeping the lucky draws."""

from collections.abc import Collection

from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.scorebook import add_up
from bunco_host.rules.awards import Award
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.rules.prizes import Category
from bunco_host.store.database import Database
from bunco_host.store.models import AwardRow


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
        _keep(night, award, award.leaders if winners else (), winners)
        night.touch()
        keep_draws(night)


def keep_draws(night: OpenNight) -> None:
    """Store any lucky draw that can now be made, so that it is never drawn again."""
    if night.status is Status.FINISHED and night.rules.has_prize(Category.DRAW):
        for award in add_up(night).awards:
            if award.prize.category is Category.DRAW and award.winners:
                _keep(night, award, award.winners, award.winners)


def _keep(night: OpenNight, award: Award, among: Collection[int], winners: Collection[int]) -> None:
    night.row.awards = [row for row in night.row.awards if (row.category, row.place) != award.key]
    night.session.flush()
    night.row.awards += [
        AwardRow(category=award.prize.category, place=award.place, player_id=player, won=player in winners)
        for player in among
    ]
