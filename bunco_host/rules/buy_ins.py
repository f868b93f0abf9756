"""Whose buy-in each player is on, and what becomes of a buy-in when someone is taken off the list."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from bunco_host.rules.roster import Player, Roster

#: Stands for the rounds still to come, or for those that only a paper sheet knows.
LATER = 0


def buy_ins(roster: Roster, rounds: Mapping[int, Collection[int]]) -> dict[int, int]:
    """The payer for each of those who play, given the rounds that each plays.

    A substitute is on the buy-in that came with her seat, unless she has paid one herself or plays in a
    round with someone who is on it. That is worked out afresh, so that it ends when its cause is undone.
    """
    in_use: dict[int, dict[int, set[int]]] = defaultdict(dict)
    payers = {}
    # Those who have paid go first, so that a later holder of their seats can play on what they paid.
    for player in sorted(rounds, key=lambda p: (roster.payer(p) != p, not roster[p].paid, p)):
        holder = roster.payer(player)
        shared = in_use[holder]
        shared.setdefault(holder, set())
        free = (payer for payer, used in shared.items() if used.isdisjoint(rounds[player]))
        payers[player] = player if roster[player].paid else next(free, player)
        shared.setdefault(payers[player], set()).update(rounds[player])
    return payers


def heir_to_buy_in(roster: Roster, gone: int) -> Player | None:
    """Whoever would be left with what she has paid."""
    holder = roster.payer(gone)
    sharers = (p for p in roster.players.values() if p.id > gone and roster.payer(p.id) == holder)
    return next((player for player in sharers if not player.paid), None)


def without(roster: Roster, gone: int) -> list[Player]:
    """Those who change when she is taken off the list: they keep sharing one buy-in, and it stays paid."""
    leaver, heir = roster[gone], heir_to_buy_in(roster, gone)
    on_hers = [p.id for p in roster.players.values() if p.id != gone and roster.payer(p.id) == gone]
    changed = []
    for player in (player for player in roster.players.values() if player.id != gone):
        holder = on_hers[0] if player.id in on_hers else roster.payer(player.id)
        after = replace(
            player,
            replaces=leaver.replaces if player.replaces == gone else player.replaces,
            buy_in_of=None if holder == player.id else holder,
            paid=player.paid or (leaver.paid and player == heir),
        )
        changed += [after] if after != player else []
    return changed
