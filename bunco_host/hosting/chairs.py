"""Fitting the current round's seats to someone who has come or gone."""

from bunco_host.hosting import tapping_in
from bunco_host.hosting.night import Draw, OpenNight
from bunco_host.rules.names import MIN_PLAYERS
from bunco_host.rules.next_round import kept_chairs_now
from bunco_host.rules.reseating import fit, squeeze_in, vacate
from bunco_host.rules.results import Round
from bunco_host.rules.room import Seating, chairs, live
from bunco_host.rules.seating import spread_ghosts

REMEMBERED_SEATINGS = 20


def seat_before_play(night: OpenNight) -> None:
    roster, current = night.roster(), night.round().seating
    people_know_their_seats = (
        night.work.nights.printed_seats(night.id) or night.facts.draw is Draw.STARS_DRAWN
    )
    if people_know_their_seats:
        # Always working from the seats on paper keeps a run of changes from disturbing more than it must.
        [on_paper, *_] = night.earlier_seats() or [current]
        night.remember_seats([on_paper])
        night.seat(fit(on_paper, roster.here, roster.substitutes))
        tapping_in.end_if_nothing_to_ask(night)
    else:
        fitted = fit(current, roster.here, roster.substitutes)
        night.seat(current if fitted == current else spread_ghosts(fitted))


def seat_mid_round(night: OpenNight, joining: int | None, leaving: int | None) -> None:
    """A table with a result is never touched: a change that would have to waits for the move."""
    current = night.round()
    if any(table.result and leaving in table.seats for table in current.tables):
        return
    seated = live(chairs(current.seating))
    wanted = [player for player in seated if player not in (leaving, joining)] + (
        [joining] if joining else []
    )
    if set(wanted) == set(seated):
        return
    earlier = night.earlier_seats()
    heirs = {leaving: joining} if leaving and joining else {}
    seating = _as_before(earlier, current, wanted) or vacate(current.seating, wanted, heirs)
    if not current.has_results:
        # With too few left to play, those who were waiting for the next round sit down now.
        players = wanted if len(wanted) >= MIN_PLAYERS else night.roster().here
        last = night.round(current.number - 1) if current.number > 1 else None
        kept = kept_chairs_now(last, current.seating[0], night.rules) if last else ()
        seating = fit(seating, players, kept=kept)
    elif joining and joining not in chairs(seating):
        seating = squeeze_in(seating, joining, {table.number for table in current.tables if not table.result})
    night.remember_seats([*earlier, current.seating][-REMEMBERED_SEATINGS:])
    night.seat(seating)


def _as_before(earlier: list[Seating], current: Round, players: list[int]) -> Seating | None:
    """A seating that this round had with just these players, if no result stands in its way."""
    reported = [table for table in current.tables if table.result]
    for seating in reversed(earlier):
        same_room = not reported or len(seating) == len(current.tables)
        same_people = set(live(chairs(seating))) == set(players)
        if same_room and same_people and all(seating[table.number - 1] == table.seats for table in reported):
            return seating
    return None
