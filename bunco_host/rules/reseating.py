"""Fit a seating to a new head count, shifting as few people as possible."""

from collections.abc import Collection, Mapping, Sequence

from bunco_host.rules.room import (
    SEATS,
    Seating,
    Sitter,
    across,
    chairs,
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
    empty = [i for i, sitter in enumerate(room) if is_ghost(sitter) and i // SEATS + 1 in open_tables]
    if empty:
        room[_neediest(room, empty)] = player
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
            spare = [i for i in range(len(room)) if len(live([room[i], room[across(i)]])) == 2]
            # A neighbour if possible, since she only changes chairs; else from the lowest table.
            *_, player = max((index not in kept, index // SEATS == ghost // SEATS, index) for index in spare)
            room[ghost], room[player] = room[player], room[ghost]
