"""What someone rolled is hers, and goes with her through any change of seats."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from bunco_host.rules.house_rules import GhostBuncos, HouseRules
from bunco_host.rules.results import MAX_TALLY, Table
from bunco_host.rules.room import Sitter, across, is_ghost

#: What each person rolled in one round, by the name of the count.
Rolls = Mapping[int, Mapping[str, int]]


def carried(
    before: Sequence[Table],
    unseated: Rolls,
    after: Sequence[Table],
    rules: HouseRules,
    all_along: bool = False,
) -> tuple[list[Table], Rolls]:
    """`after` with everyone's counts at her new seat, and the counts of those who now have none.

    `all_along` says that they had sat like this from the start, so each ghost's new partner rolled for it.
    """
    partners = {sitter: table.seats[across(i)] for table in after for i, sitter in enumerate(table.seats)}
    own: dict[Sitter, Counter[str]] = defaultdict(Counter)
    own.update({player: Counter(counts) for player, counts in unseated.items()})
    for table in before:
        for name, by_seat in table.tallies.items():
            for index in (index for index, count in enumerate(by_seat) if count):
                sitter, partner = table.seats[index], table.seats[across(index)]
                # A ghost's roll was made by its partner, and is settled with her when the two part.
                parted = is_ghost(sitter) and partners.get(sitter) != partner and not all_along
                owner = partner if parted and rules.ghost_buncos is GhostBuncos.PARTNER else sitter
                own[owner][name] = min(own[owner][name] + by_seat[index], MAX_TALLY)

    def with_counts(table: Table) -> Table:
        names = {name for sitter in table.seats for name in own[sitter]}
        return table.tallied({name: tuple(own[sitter][name] for sitter in table.seats) for name in names})

    left = {who: dict(counts) for who, counts in own.items() if isinstance(who, int) and who not in partners}
    return list(map(with_counts, after)), left
