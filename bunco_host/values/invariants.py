"""What is true of every night. Play may not break these, and a file that does is not taken in."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MAX_PLAYERS, MIN_PLAYERS
from bunco_host.rules.results import Round
from bunco_host.rules.room import SEATS, chairs, live
from bunco_host.rules.roster import Player, Presence
from bunco_host.values.night import Draw, Status

#: No-shows stay on the list, in case they come after all.
MAX_LISTED = 2 * MAX_PLAYERS


class Fault(NamedTuple):
    sentence: str
    #: What a host can do about it.
    remedy: str = ""
    field: str | None = None
    #: How far past a limit it is.
    size: int = 1


def list_faults(players: Collection[Player]) -> Iterator[Fault]:
    if sum(player.here for player in players) < MIN_PLAYERS:
        yield Fault(f"Bunco needs at least {MIN_PLAYERS} players.", "Add someone first, or finish the night.")
    if (over := sum(player.presence is not Presence.NO_SHOW for player in players) - MAX_PLAYERS) > 0:
        yield Fault(f"A night can have at most {MAX_PLAYERS:,} players.", field="name", size=over)
    if (over := len(players) - MAX_LISTED) > 0:
        sentence = f"A night can list at most {MAX_LISTED:,} names, with those who are not coming."
        yield Fault(sentence, "Plan a new night instead.", size=over)
    if (over := len(players) - len({player.name.casefold() for player in players})) > 0:
        yield Fault("Two players have the same name.", "Add an initial to tell them apart.", "name", over)


def night_faults(
    status: Status, draw: Draw, rules: HouseRules, players: Collection[Player], rounds: Sequence[Round]
) -> Iterator[Fault]:
    """`rounds` ends with the current one, and may leave out earlier ones that have not changed."""
    yield from list_faults(players)
    ids = {player.id for player in players}
    if any(p.buy_in_of is not None and not (p.buy_in_of in ids and p.buy_in_of < p.id) for p in players):
        yield Fault("Someone plays on the buy-in of a guest who is not listed before her.")
    if not rounds:
        yield Fault("The night has no rounds.")
        return
    current, came = rounds[-1], {p.id for p in players if p.presence is not Presence.NO_SHOW}
    for round_ in rounds:
        yield from _seating_faults(round_, came)
        if round_ is not current and not round_.complete:
            yield Fault(f"Round {round_.number} is over but lacks a result.")
    seated = {round_.number: set(chairs(round_.seating)) for round_ in rounds}
    if any(p.id in seated.get(rolled.round_number, ()) for p in players for rolled in p.unseated):
        yield Fault("Someone’s rolls are kept apart from a seat that she has.")
    if current.number > rules.rounds:
        yield Fault("The night has more rounds than its sets allow.", field="sets")
    if status is not Status.PLANNING and draw is Draw.STARS_WANTED:
        remedy = "Say who drew the stars first, so that they get the head table."
        yield Fault("Play cannot start before the star draw.", remedy)
    if status is Status.PLANNING and (
        current.number > 1
        or current.has_results
        or set(live(chairs(current.seating))) != {player.id for player in players if player.here}
    ):
        yield Fault("The night has not started, yet has results or guests without seats.")


def _seating_faults(round_: Round, came: set[int]) -> Iterator[Fault]:
    room = chairs(round_.seating)
    if any(len(seats) != SEATS for seats in round_.seating):
        yield Fault(f"Every table in round {round_.number} must seat four.")
    if not room or len(set(room)) < len(room):
        yield Fault(f"Round {round_.number} seats someone twice, or nobody.")
    if not came.issuperset(live(room)):
        yield Fault(f"Round {round_.number} seats someone who never came.")
