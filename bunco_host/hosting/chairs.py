"""Fitting the current round's seats to someone who has come or gone."""

from bunco_host.hosting import tapping_in
from bunco_host.hosting.night import Draw, OpenNight
from bunco_host.rules.names import MIN_PLAYERS
from bunco_host.rules.next_round import kept_chairs_now
from bunco_host.rules.reseating import fit, part_ghosts, squeeze_in, vacate
from bunco_host.rules.results import Round
from bunco_host.rules.room import SEATS, Seating, chairs, in_fours, is_ghost, live
from bunco_host.rules.roster import Roster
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
    current, seating = night.round().seating, mid_round_seating(night, night.roster(), joining, leaving)
    if seating != current:
        night.remember_seats([*night.earlier_seats(), current][-REMEMBERED_SEATINGS:])
        night.seat(seating)


def mid_round_seating(night: OpenNight, roster: Roster, joining: int | None, leaving: int | None) -> Seating:
    """How the round would sit. With both, the one takes the other's seat, even if it has been given up.

    `roster` is the list after the change. A table with a result is never touched: a change that would
    have to waits for the move.
    """
    current, earlier = night.round(), night.earlier_seats()
    seated = live(chairs(current.seating))
    if joining and leaving:
        leaving = _last_in_the_seat(roster, [*earlier, current.seating], leaving)
    if any(table.result and leaving in table.seats for table in current.tables):
        return current.seating
    wanted = [player for player in seated if player not in (leaving, joining)]
    wanted += [joining] if joining else []
    if set(wanted) == set(seated):
        return current.seating
    open_tables = [table.number for table in current.tables if not table.result]
    if current.has_results and not any(live(current.seating[number - 1]) for number in open_tables):
        wanted += _opponent(roster, wanted, earlier)
    if joining and leaving and joining not in seated:
        seating = vacate(
            _with_her_seat(earlier, current, wanted, leaving, joining), wanted, {leaving: joining}
        )
    else:
        seating = _as_before(earlier, current, wanted) or vacate(current.seating, wanted, {})
    last = night.round(current.number - 1) if current.number > 1 else None
    kept = kept_chairs_now(last, current.seating[0], night.rules) if last else ()
    if not current.has_results:
        if len(wanted) < MIN_PLAYERS:
            # With too few left to play, those who were waiting for the next round sit down now.
            wanted = roster.here
        return fit(seating, wanted, kept=kept)
    open_tables += range(len(current.tables) + 1, len(seating) + 1)
    placed = set(chairs(seating))
    for player in [player for player in wanted if player not in placed]:
        seating = squeeze_in(seating, player, open_tables)
    seating = part_ghosts(seating, open_tables, kept)
    return current.seating if set(live(chairs(seating))) == set(seated) else seating


def _last_in_the_seat(roster: Roster, seatings: list[Seating], leaver: int) -> int:
    """She, or whoever else has gone and was the last to sit on her buy-in in this round."""
    payer = roster.payer(leaver)
    sharers = [p.id for p in roster.players.values() if not p.here and roster.payer(p.id) == payer]
    rooms = map(chairs, reversed(seatings))
    return next((player for room in rooms for player in (leaver, *sharers) if player in room), leaver)


def _opponent(roster: Roster, playing: list[int], earlier: list[Seating]) -> list[int]:
    """Someone waiting, for a player who would be alone. First choice is whoever last had a seat."""
    in_use = {roster.payer(player) for player in playing}
    waiting = [player for player in roster.here if roster.payer(player) not in in_use]
    last_seated = {sitter: index for index, seating in enumerate(earlier, 1) for sitter in chairs(seating)}
    return sorted(waiting, key=lambda player: -last_seated.get(player, 0))[:1]


def _with_her_seat(
    earlier: list[Seating], current: Round, wanted: list[int], leaver: int, heir: int
) -> Seating:
    """The room with a leaver back in her seat, as far as results and later arrivals allow."""
    if leaver in chairs(current.seating):
        return current.seating
    if exact := _as_before(earlier, current, [leaver if player == heir else player for player in wanted]):
        return exact
    for seating in [seating for seating in earlier if leaver in chairs(seating)][-1:]:
        if len(seating) > len(current.tables) and not current.has_results:
            return vacate(seating, {*wanted, leaver} - {heir}, {})
        room, index = chairs(current.seating), chairs(seating).index(leaver)
        if index < len(room) and is_ghost(room[index]) and not current.tables[index // SEATS].result:
            room[index] = leaver
            return in_fours(room)
    return current.seating


def _as_before(earlier: list[Seating], current: Round, players: list[int]) -> Seating | None:
    """A seating that this round had with just these players, if no result stands in its way."""
    reported = [table for table in current.tables if table.result]
    for seating in reversed(earlier):
        enough_tables = not reported or len(seating) >= len(current.tables)
        same_people = set(live(chairs(seating))) == set(players)
        if enough_tables and same_people and all(seating[t.number - 1] == t.seats for t in reported):
            return seating
    return None
