"""Settling tied prizes, picking winners, and keeping the lucky draws."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bunco_host.hosting.night import OpenNight, Status, changing
from bunco_host.hosting.scorebook import Scorebook, add_up
from bunco_host.rules.awards import Award, Decision, in_the_hat
from bunco_host.rules.decisions import rolled_off
from bunco_host.rules.errors import Conflict, Invalid, NotFound
from bunco_host.store.database import Database

_CHANGED = "The prizes have changed since you looked. Check them, then try again."


def settle_tie(
    db: Database,
    night_id: int,
    index: int,
    winners: Collection[int],
    seen: Collection[int] | None = None,
    nobody: bool = False,
    title: str | None = None,
) -> None:
    """One winner won the roll-off, several share, none reopens the tie. `seen` is who showed as tied.

    It also names the winners of a pick, which may be `nobody`, or gives a draw back to a name that was turned
    down. `title` is what the prize in this position was called when the host looked.
    """
    with _deciding(db, night_id, index, title) as (night, book, award):
        if seen is not None and set(seen) != set(award.leaders):
            raise Conflict("The scores have changed since you looked. Check who is tied now.")
        if award.picked:
            _pick(night, book, award, frozenset(winners), nobody)
        elif award.waiting:
            raise Conflict(f"“{award.title}” depends on another tie. Settle that one first.")
        elif set(winners) == set(award.winners):
            return
        elif len(winners) == 1 and set(winners) <= set(award.turned_down):
            _give_back(night, book, award, *winners)
        else:
            _roll_off(night, book, award, frozenset(winners))
        night.worth_a_backup = bool(winners)


def draw_again(db: Database, night_id: int, index: int, instead_of: int) -> None:
    """Naming the one who was drawn makes a second tap harmless."""
    with _deciding(db, night_id, index) as (night, book, award):
        if not award.prize.kind.drawn:
            raise Conflict(f"“{award.title}” is not a lucky draw.")
        if instead_of in award.turned_down:
            return
        if award.winners != (instead_of,):
            raise Conflict(_CHANGED)
        if any(other.open for other in book.awards):
            raise Conflict("A draw is among those who won nothing else, so settle the other prizes first.")
        if not (hat := _hat(book)):
            raise Conflict(
                "There is nobody else to draw. Everyone still here has a prize, or was passed over."
            )
        _redraw(night, award, night.rng(f"again:{award.key}:{len(award.turned_down)}").choice(hat))


def keep_draws(night: OpenNight) -> None:
    """Store any lucky draw that can now be made, so that it is never drawn again."""
    if night.status is Status.FINISHED and night.rules.has_draw:
        decisions = night.work.decisions.of_night(night.id)
        for award in add_up(night).awards:
            if award.prize.kind.drawn and award.winners:
                drawn, made = frozenset(award.winners), decisions.get(award.key)
                if made is None:
                    night.work.decisions.keep(night.id, award.key, Decision(drawn, drawn))
                elif not drawn <= made.among:
                    stand_ins = (*made.stand_ins, *drawn)
                    night.work.decisions.keep(
                        night.id, award.key, replace(made, among=made.among | drawn, stand_ins=stand_ins)
                    )


@contextmanager
def _deciding(
    db: Database, night_id: int, index: int, title: str | None = None
) -> Iterator[tuple[OpenNight, Scorebook, Award]]:
    with changing(db, night_id) as night:
        if night.status is not Status.FINISHED:
            raise Conflict("Prizes are given once the night is finished.")
        book = add_up(night)
        if not 0 <= index < len(book.awards):
            raise NotFound("There is no such prize.")
        if title not in (None, book.awards[index].title):
            raise Conflict(_CHANGED)
        yield night, book, book.awards[index]


def _keep(night: OpenNight, award: Award, decision: Decision | None) -> None:
    night.work.decisions.keep(night.id, award.key, decision)
    night.touch()
    keep_draws(night)


def _roll_off(night: OpenNight, book: Scorebook, award: Award, winners: frozenset[int]) -> None:
    if len(award.leaders) < 2:
        raise Conflict(f"“{award.title}” is not tied, so there is nothing to settle.")
    if not winners <= set(award.leaders):
        raise Invalid(f"Choose from those who tied: {book.roster.names(award.leaders)}.", "winners")
    in_use = {other.key: other.settled_by for other in book.awards if other.settled_by}
    decisions, new = night.work.decisions.of_night(night.id), Decision(frozenset(award.leaders), winners)
    night.work.decisions.replace(night.id, rolled_off(decisions, in_use, award.key, new))
    night.touch()
    keep_draws(night)


def _pick(night: OpenNight, book: Scorebook, award: Award, winners: frozenset[int], nobody: bool) -> None:
    if not winners <= book.totals.keys():
        raise Invalid("Choose from those who came tonight.", "winners")
    among = winners or frozenset(book.totals if nobody else ())
    _keep(night, award, Decision(among, winners, picked=True))


def _give_back(night: OpenNight, book: Scorebook, award: Award, name: int) -> None:
    if any(name in other.winners for other in book.awards):
        raise Conflict(f"{book.roster.name(name)} has won another prize since.")
    made = night.work.decisions.of_night(night.id)[award.key]
    if not award.winners:
        _keep(night, award, replace(made, stand_ins=(*made.stand_ins, name)))
        return
    # The one who had it did nothing to be turned down, so her name goes back in the hat.
    given = made.drawn_again(award.winners[0], name)
    _keep(night, award, replace(given, among=given.among.difference(award.winners)))


def _redraw(night: OpenNight, award: Award, name: int) -> None:
    drawn = frozenset(award.winners)
    made = night.work.decisions.of_night(night.id).get(award.key, Decision(drawn, drawn))
    _keep(night, award, made.drawn_again(award.winners[0], name))


def _hat(book: Scorebook) -> list[int]:
    out = {name for award in book.awards for name in (*award.winners, *award.turned_down)}
    return sorted(set(in_the_hat(book.totals, book.roster.away, book.typed.awaited)) - out)
