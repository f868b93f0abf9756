"""A table's running tally: its buttons, and the rules that its script applies to their taps."""

from typing import NamedTuple

from bunco_host.hosting.reading import TableView
from bunco_host.rules.counts import COUNTS, OWN_FIELDS
from bunco_host.rules.dice import POINTS, Bell, bells, wiped_out
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.names import first_names
from bunco_host.rules.room import HEAD, SEATS, TEAMS, across

#: Stands in for a tap's points. Phones keep their taps, so the word cannot change.
WIPE = "wipe"

_TEAM_SEATS = [(team, across(team)) for team in TEAMS]


class Button(NamedTuple):
    label: str
    kind: str
    seat: int
    points: int | str
    #: The count that it adds to, if that is kept tonight.
    counts: str
    #: Whose roll it is, or nothing if either partner's will do.
    roller: str


def tally_buttons(view: TableView, team: int) -> list[Button]:
    rules = view.rules
    key = rules.key(view.table.round_number)
    kept = rules.tallies(key)
    # Each is a label, a kind for the stylesheet, the count that it adds to, and its points.
    rolls: list[tuple[str, str, str, int | str]] = [("+1", "plain", "", 1), ("+2", "plain", "", 2)]
    if rules.mini_points or "minis" in kept:
        rolls.append((rules.count("minis").button, "minis", "minis", rules.mini_points))
    if rules.wipes_out(key):
        rolls.append(("Wipeout", "wipeouts", "wipeouts", WIPE))
    rolls.append(("Bunco!", "buncos", "buncos", rules.bunco_points))
    # Any other count is only noted. Its points, if it has any, are tapped as usual.
    rolls += [(rules.count(name).button, "own", name, 0) for name in kept if name not in OWN_FIELDS]

    seats = _TEAM_SEATS[team]
    names = first_names([view.roster.name(view.table.seats[seat]) for seat in seats])
    partners, either = list(zip(seats, names, strict=True)), [(team, "")]
    return [
        Button(label, kind, seat, points, count if count in kept else "", roller)
        for label, kind, count, points in rolls
        for seat, roller in (partners if count in kept or rules.entry is Entry.PLAYER_POINTS else either)
    ]


def tally_rules(view: TableView) -> dict[str, object]:
    return {
        "teams": _TEAM_SEATS,
        "byPlayer": view.rules.entry is Entry.PLAYER_POINTS,
        "counts": list(view.rules.countable),
        # Sent whatever tonight's rule is, for taps made before it was changed.
        "clears": {WIPE: [wiped_out(seat) for seat in range(SEATS)]},
        "bells": [
            bell._asdict() | {"words": _call(bell)} for bell in bells(view.rules) if view.table.number == HEAD
        ],
    }


def _call(bell: Bell) -> str:
    why = f"That’s {bell.at}" if bell.total == POINTS else COUNTS[bell.total].one
    return f"{why}! Ring the bell."
