"""The first seating, and the host's own changes to any seating."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import counted
from bunco_host.rules.room import (
    SEATS,
    Place,
    Seating,
    Seats,
    Sitter,
    across,
    chairs,
    ghosts_for,
    has_ghost_team,
    in_fours,
    is_ghost,
    live,
    new_ghosts,
    tables_for,
)


def opening_ghosts(head_count: int) -> list[int]:
    """How many ghosts each table starts with: dealt out from the low table, the head table last of all."""
    ghosts = [0] * tables_for(head_count)
    lower = list(range(len(ghosts) - 1, 0, -1))
    for index in (lower * 2 + [0, 0])[: ghosts_for(head_count)]:
        ghosts[index] += 1
    return ghosts


def star_count(head_count: int) -> int:
    return SEATS - opening_ghosts(head_count)[0]


def app_draw(players: Sequence[int], rng: Random) -> Seating:
    return _deal(rng.sample(players, len(players)))


def star_draw(players: Sequence[int], starred: Collection[int], rng: Random) -> Seating:
    wanted = star_count(len(players))
    if len(set(starred)) != wanted or not set(starred) <= set(players):
        raise Invalid(f"Choose the {counted(wanted, 'guest')} who drew a star.", "stars")
    shuffled = rng.sample(players, len(players))
    return _deal(sorted(shuffled, key=lambda player: player not in starred))


def with_stars(seating: Seating, starred: Collection[int]) -> Seating:
    """Each star who is not at the head table changes places with someone who should not be."""
    outgoing = [player for player in live(seating[0]) if player not in starred]
    for star, other in zip(sorted(set(starred) - set(seating[0])), outgoing, strict=True):
        seating = swap(seating, star, other)
    return seating


def _deal(players: Sequence[int]) -> Seating:
    waiting, ghosts = iter(players), new_ghosts()
    # Ghosts take the last seats, which are neighbors and so never partners.
    return tuple(
        tuple(next(waiting) if seat < SEATS - empty else next(ghosts) for seat in range(SEATS))
        for empty in opening_ghosts(len(players))
    )


def spread_ghosts(seating: Seating) -> Seating:
    """Put the ghosts where an opening seating has them, shifting one player for each that is not."""
    room = chairs(seating)
    wanted = opening_ghosts(len(live(room)))

    def surplus(index: int) -> int:
        table = index // SEATS
        return sum(map(is_ghost, room[table * SEATS : (table + 1) * SEATS])) - wanted[table]

    for ghost in [index for index, sitter in enumerate(room) if is_ghost(sitter)]:
        if surplus(ghost) > 0:
            player = max(
                index
                for index in range(len(room))
                if surplus(index) < 0 and len(live([room[index], room[across(index)]])) == 2
            )
            room[ghost], room[player] = room[player], room[ghost]
    return in_fours(room)


def swap(seating: Seating, one: Sitter, other: Sitter) -> Seating:
    swapped = tuple(exchanged(seats, one, other) for seats in seating)
    for before, after in zip(seating, swapped, strict=True):
        if before != after:
            check_partners(after)
    return swapped


def check_partners(seats: Seats) -> None:
    if has_ghost_team(seats):
        raise Invalid("That would make two ghosts partners, with nobody to roll for them.")


def other_ways(seats: Seats, came_from: Mapping[Sitter, Place]) -> list[Seats]:
    """The table's other pairings. One that keeps last round's teams together comes last."""
    options = [exchanged(seats, seats[2], neighbor) for neighbor in (seats[3], seats[1])]
    sound = (option for option in options if not has_ghost_team(option))
    return sorted(sound, key=lambda option: _old_teams(option, came_from))


def next_way(seats: Seats, came_from: Mapping[Sitter, Place]) -> Seats | None:
    """What one tap on “Other partners” gives, or None if nobody's partner would really change.

    It goes back and forth between the two pairings that split last round's teams. With no old team to
    split, it goes around all three: so give no `came_from` for a table whose teams may stay together.
    """
    options = other_ways(seats, came_from)
    if not options or (len(live(seats)) == 2 and not has_ghost_team(seats)):
        return None
    if len(options) == 1 or any(_old_teams(option, came_from) for option in (seats, *options)):
        return options[0]
    first, second, third, fourth = seats
    return first, third, fourth, second


def _old_teams(seats: Seats, came_from: Mapping[Sitter, Place]) -> int:
    was = {player: came_from[player] for player in live(seats) if player in came_from}
    teams = [(was[s].table, was[s].seat % 2) if isinstance(s, int) and s in was else s for s in seats]
    return (teams[0] == teams[2]) + (teams[1] == teams[3])


def exchanged(seats: Seats, one: Sitter, other: Sitter) -> Seats:
    return tuple({one: other, other: one}.get(sitter, sitter) for sitter in seats)
