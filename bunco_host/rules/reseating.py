"""Fit a seating to a new head count, shifting as few people as possible."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from bunco_host.rules.room import (
    HEAD,
    SEATS,
    Seating,
    Sitter,
    across,
    chairs,
    has_ghost_team,
    in_fours,
    is_ghost,
    live,
    new_ghosts,
    places,
    tables_for,
)


def vacate(seating: Seating, players: Collection[int], substitutes: Mapping[int, int]) -> Seating:
    """Give the seat of anyone not in `players` to her substitute, or else to a ghost."""
    room, playing = chairs(seating), set(players)
    ghosts, unseated = new_ghosts(room), playing - set(room)
    for index, sitter in enumerate(room):
        if isinstance(sitter, int) and sitter not in playing:
            substitute = substitutes.get(sitter)
            room[index] = substitute if substitute in unseated else next(ghosts)
            unseated.discard(substitute)
    return in_fours(room)


def fit(
    seating: Seating,
    players: Sequence[int],
    substitutes: Mapping[int, int] | None = None,
    kept: Collection[int] = (),
) -> Seating:
    """Seat exactly these players, at the fewest tables, with no team of two ghosts.

    The team in the `kept` chairs of the head table is the last to be disturbed.
    """
    size = tables_for(len(players)) * SEATS
    room = chairs(vacate(seating, players, substitutes or {}))[:size]
    ghosts, seated = new_ghosts(room), set(room)
    room += [next(ghosts) for _ in range(size - len(room))]
    empty = [index for index, sitter in enumerate(room) if is_ghost(sitter)]
    for player in players:
        if player not in seated:
            index = _neediest(room, empty, kept)
            room[index] = player
            empty.remove(index)
    _break_up_ghost_teams(room, kept)
    return in_fours(room)


def squeeze_in(seating: Seating, player: int, open_tables: Collection[int]) -> Seating:
    """Give a latecomer a ghost's seat at one of these tables, if there is one. Nobody else moves."""
    room = chairs(seating)
    empty = [index for index in _chairs_at(open_tables) if index < len(room) and is_ghost(room[index])]
    in_company = [index for index in empty if live(seating[index // SEATS])]
    if empty:
        room[_neediest(room, in_company or empty)] = player
    return in_fours(room)


def part_ghosts(seating: Seating, open_tables: Collection[int], kept: Collection[int] = ()) -> Seating:
    """Leave nobody at these tables facing a team of two ghosts. The other tables are not touched.

    A player who is the only one left at any of them has nobody to play, and gives up her seat.
    """
    for number in sorted(open_tables, reverse=True):
        if live(seating[number - 1]) and has_ghost_team(seating[number - 1]):
            seating = _find_opponents(seating, number, open_tables, kept)
    return seating


def _find_opponents(
    seating: Seating, number: int, open_tables: Collection[int], kept: Collection[int]
) -> Seating:
    room, own = chairs(seating), _chairs_at([number])
    ghost = next(index for index in own if not live([room[index], room[across(index)]]))
    player, *partner = live(seating[number - 1])
    spare = _spare(room, own if partner else _chairs_at(open_tables), ghost, kept)
    elsewhere = [other for other in open_tables if other != number and live(seating[other - 1])]
    without_her = vacate(seating, set(live(room)) - {player}, {})
    joined = squeeze_in(without_her, player, elsewhere)
    # Joining another table breaks up no team, but the head table is needed to ring the bell.
    if spare is None or (joined != without_her and not partner and number != HEAD):
        return joined
    room[ghost], room[spare] = room[spare], room[ghost]
    return in_fours(room)


def shifted(before: Seating, after: Seating) -> list[int]:
    """The players in both seatings whose chair differs."""
    was, now = places(before), places(after)
    return [player for player in live(now) if was.get(player, now[player]) != now[player]]


def _neediest(room: list[Sitter], empty: list[int], kept: Collection[int] = ()) -> int:
    """A seat in a team of two ghosts if there is one, else the lowest in the room."""
    return max(
        empty, key=lambda index: (is_ghost(room[across(index)]), index // SEATS, index not in kept, -index)
    )


def _break_up_ghost_teams(room: list[Sitter], kept: Collection[int]) -> None:
    for ghost in range(len(room)):
        if is_ghost(room[ghost]) and is_ghost(room[across(ghost)]):
            player = _spare(room, range(len(room)), ghost, kept)
            if player is not None:
                room[ghost], room[player] = room[player], room[ghost]


def _spare(room: list[Sitter], among: Iterable[int], ghost: int, kept: Collection[int]) -> int | None:
    """The chair of whoever can best be spared from a team of two players, to change places with a ghost."""
    return max(
        (index for index in among if len(live([room[index], room[across(index)]])) == 2),
        # A neighbor if possible, since she only changes chairs; else from the lowest table.
        key=lambda index: (index not in kept, index // SEATS == ghost // SEATS, index),
        default=None,
    )


def _chairs_at(tables: Collection[int]) -> list[int]:
    return [(table - 1) * SEATS + seat for table in sorted(tables) for seat in range(SEATS)]
