"""Whose buy-in each player is on, and what becomes of a buy-in when someone is taken off the list."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from bunco_host.rules.roster import Player, Roster

#: Stands for the rounds still to come, or for those that only a paper sheet knows.
LATER = 0


def buy_ins(
    roster: Roster,
    rounds: Mapping[int, Collection[int]],
    turns: Mapping[int, int] | None = None,
    most: int = 0,
) -> dict[int, int]:
    """The payer for each of those who play, given the rounds that each plays.

    A substitute is on the buy-in that came with her seat, unless she has paid one herself or plays in a
    round with someone who is on it. That is worked out afresh, so that it ends when its cause is undone.

    A sheet says only how many `turns` she had, so one buy-in covers the `most` that a night has.
    """
    turns = turns or {}
    seats: dict[int, list[Player]] = defaultdict(list)
    on_it: dict[int, list[int]] = defaultdict(list)
    payers: dict[int, int] = {}

    def has_room(payer: int, player: int) -> bool:
        apart = all(set(rounds[other]).isdisjoint(rounds[player]) for other in on_it[payer])
        return apart and sum(turns.get(p, 0) for p in (player, *on_it[payer])) <= most

    # In the order that they were listed, so that paying what is owed changes nobody else's buy-in.
    for player in sorted(roster.players.values(), key=lambda player: player.id):
        earlier = seats[roster.payer(player.id)]
        if player.id in rounds:
            offers = [] if player.paid else _on_offer(earlier, payers, player)
            payers[player.id] = next((payer for payer in offers if has_room(payer, player.id)), player.id)
            on_it[payers[player.id]].append(player.id)
        earlier.append(player)
    return payers


def _on_offer(earlier: list[Player], payers: Mapping[int, int], player: Player) -> list[int]:
    """Those in use come first, and then those that are paid, so that no seat is charged for twice."""
    hers_first = sorted(earlier, key=lambda other: other.id != player.replaces)
    in_use = [payers[other.id] for other in hers_first if other.id in payers]
    return [*dict.fromkeys([*in_use, *(p.id for p in earlier if p.paid), *(p.id for p in earlier[:1])])]


def heir_to_buy_in(roster: Roster, gone: int, payers: Mapping[int, int]) -> Player | None:
    """Whoever would be left with what she has paid, given each player's payer. Nobody, if it is unused."""
    if not any(payer == gone != player for player, payer in payers.items()):
        return None
    # The earliest, even if she is not playing, so that the seat is still paid for if it is handed back.
    later = (p for p in roster.players.values() if p.id > gone and roster.payer(p.id) == roster.payer(gone))
    return next(player for player in later if not player.paid and payers.get(player.id, gone) == gone)


def without(roster: Roster, gone: int) -> list[Player]:
    """Those who change when she is taken off the list: they keep sharing one buy-in."""
    on_hers = [p.id for p in roster.players.values() if p.id != gone and roster.payer(p.id) == gone]
    changed = []
    for player in (player for player in roster.players.values() if player.id != gone):
        holder = on_hers[0] if player.id in on_hers else roster.payer(player.id)
        after = replace(
            player,
            replaces=roster[gone].replaces if player.replaces == gone else player.replaces,
            buy_in_of=None if holder == player.id else holder,
        )
        changed += [after] if after != player else []
    return changed
