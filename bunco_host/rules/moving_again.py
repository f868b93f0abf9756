"""A move that was taken back and is made again: which of the host's own seat changes still hold."""

from collections.abc import Iterator

from bunco_host.rules.room import Seating, Sitter, across, chairs, has_ghost_team, live, places


def keep_changes(first: Seating, changed: Seating, again: Seating) -> Seating:
    """The move gave `first`, which the host made into `changed`. Made again, it gives `again`.

    Her seats are kept wherever it sends the same people as before. Tables that she swapped people
    between stand or fall together.
    """
    in_both = set(live(chairs(first))) & set(chairs(again))
    shared = range(min(len(first), len(changed), len(again)))
    keepable = {
        index
        for index in shared
        if in_both & set(first[index]) == in_both & set(again[index])
        and changed[index] != first[index]
        and not has_ghost_team(changed[index])
    }
    kept = {index for group in _closed_groups(changed, again, keepable) for index in group}
    return tuple(changed[index] if index in kept else seats for index, seats in enumerate(again))


def lost_changes(first: Seating, changed: Seating, now: Seating) -> list[int]:
    """Those whom the host gave another table or partner, and who do not have them now."""
    given, chosen, has = map(_tables_and_partners, (first, changed, now))
    return [p for p in chosen if p in given and p in has and chosen[p] not in (given[p], has[p])]


def _closed_groups(changed: Seating, again: Seating, tables: set[int]) -> Iterator[set[int]]:
    """Groups of these tables that hold the same sitters between them in both seatings."""
    sent_to = {sitter: place.table - 1 for sitter, place in places(again).items()}
    left = set(tables)
    while left:
        group, reached = set[int](), {left.pop()}
        while group < reached <= tables:
            group = reached
            reached = group | {sent_to.get(sitter, -1) for index in group for sitter in changed[index]}
        if group == reached:
            left -= group
            yield group


def _tables_and_partners(seating: Seating) -> dict[int, tuple[int, list[Sitter]]]:
    return {
        player: (table, [*live([seats[across(seats.index(player))]])])
        for table, seats in enumerate(seating)
        for player in live(seats)
    }
