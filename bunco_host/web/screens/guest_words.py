"""What an arrival or departure will do to the room, and what it has done."""

from bunco_host.hosting.forecast import Reseating
from bunco_host.rules.names import counted
from bunco_host.rules.room import places, table_name, the_table
from bunco_host.rules.roster import Presence

#: Past this many, nobody would read the list.
MOST_NAMED = 12

_DONE_EARLIER = "That was done earlier, and the list has changed since."


def forecast(change: Reseating) -> str:
    """A few words for the button that makes the change in this round. Empty if it has to wait."""
    was, now = places(change.before), places(change.after)
    joiner, tables = change.joining, len(change.after)
    if change.after == change.before or (joiner and joiner.id not in now):
        return ""
    if tables < len(change.before):
        effect = "The low table breaks up"
    elif tables > len(change.before):
        effect = "The low table comes back" if change.leaving else "Adds a table"
    elif joiner:
        effect = f"{table_name(now[joiner.id].table, tables)}, seat {now[joiner.id].seat}"
    elif change.sitting_out:
        effect = f"{change.roster.names(change.sitting_out)} has nobody to play"
    elif change.called_in:
        effect = f"{change.roster.names(change.called_in)} must sit down now"
    elif any(was[player].table != now[player].table for player in change.shifted):
        return f"{change.roster.names(change.shifted)} must change tables"
    elif change.shifted:
        return "The other two get a ghost each"
    else:
        effect = "A ghost takes the seat"
    return f"{effect}; {counted(len(change.shifted), 'player')} must move" if change.shifted else effect


def report(change: Reseating, struck_off: str = "") -> str:
    """`struck_off` is the name of someone who is no longer on the list at all."""
    where, tables, name = places(change.after), len(change.after), change.roster.name
    joiner, leaver = change.joining, change.leaving

    def seat(player: int) -> str:
        return f"{the_table(where[player].table, tables)}, seat {where[player].seat}"

    said = []
    if struck_off:
        said.append(f"{struck_off} is off the list.")
    elif leaver and change.roster[leaver.id].presence is Presence.NO_SHOW:
        said.append(f"{leaver.name} is not coming.")
    elif leaver:
        said.append(
            f"{leaver.name} {'leaves after this round' if leaver.id in where else 'is out of the game'}."
        )
    if joiner and not change.seats_known:
        said.append(f"{joiner.name} is on the list.")
    elif joiner:
        sits = f"sits at {seat(joiner.id)}" if joiner.id in where else "joins at the next round"
        said.append(f"{joiner.name} {sits}.")
    if tables != len(change.before):
        said.append(f"The room now has {counted(tables, 'table')}.")
    if change.seats_known:
        said += [f"{name(player)} shifts to {seat(player)}." for player in change.shifted[:MOST_NAMED]]
        if (unnamed := len(change.shifted) - MOST_NAMED) > 0:
            said.append(f"The seat list has {counted(unnamed, 'more change')}.")
        said += [f"{name(player)} sits down now, at {seat(player)}." for player in change.called_in]
        said += [f"{name(p)} has nobody left to play, and sits this round out." for p in change.sitting_out]
    return " ".join(said) or _DONE_EARLIER


def report_on_paper(change: Reseating, struck_off: str = "") -> str:
    """The app does not know the seats."""
    said = [f"{struck_off} is off the list."] if struck_off else []
    if change.leaving and not struck_off:
        said.append(f"{change.leaving.name} has left. Keep that sheet for the totals.")
    said += [f"{change.joining.name} is on the list."] if change.joining else []
    return " ".join(said) or _DONE_EARLIER
