"""How one group plays, and the order of rounds that follows from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Any

from bunco_host.rules.checks import members, one_of, short_text, whole_number, yes_or_no
from bunco_host.rules.counts import COUNTS
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.money import MAX_CENTS
from bunco_host.rules.movement import Movement
from bunco_host.rules.prizes import DEFAULT_PRIZES, Category, Prize, read_prizes

MAX_SETS = 10


class Keys(StrEnum):
    ONE_TO_SIX = "1-6"
    TWO_TO_SIX = "2-6"
    SIXES = "sixes"


class Entry(StrEnum):
    TEAM_POINTS = "team_points"
    PLAYER_POINTS = "player_points"
    WINNER_ONLY = "winner_only"


class RollOff(StrEnum):
    ONE_DIE = "one_die"
    EXTRA_TURN = "extra_turn"
    SUDDEN_DEATH = "sudden_death"


class GhostBuncos(StrEnum):
    PARTNER = "partner"
    NOBODY = "nobody"


_KEYS = {Keys.ONE_TO_SIX: (1, 2, 3, 4, 5, 6), Keys.TWO_TO_SIX: (2, 3, 4, 5, 6), Keys.SIXES: (6,) * 6}


@dataclass(frozen=True)
class HouseRules:
    movement: Movement = Movement.LADDER
    sets: int = 4
    keys: Keys = Keys.ONE_TO_SIX
    entry: Entry = Entry.TEAM_POINTS
    target: int = 21
    bunco_points: int = 21
    mini_points: int = 5
    minutes: int | None = None
    wipeouts: bool = False
    roll_off: RollOff = RollOff.ONE_DIE
    ghost_buncos: GhostBuncos = GhostBuncos.PARTNER
    buy_in: int = 0
    currency: str = "$"
    one_prize_each: bool = False
    prizes: tuple[Prize, ...] = DEFAULT_PRIZES

    @property
    def set_keys(self) -> tuple[int, ...]:
        """The key number of each round in a set."""
        return _KEYS[self.keys]

    @property
    def rounds(self) -> int:
        return self.sets * len(self.set_keys)

    @property
    def enters_points(self) -> bool:
        return self.entry is not Entry.WINNER_ONLY

    @property
    def has_draw(self) -> bool:
        return any(prize.kind.drawn for prize in self.prizes)

    @property
    def has_traveling_die(self) -> bool:
        return any(prize.kind.travels for prize in self.prizes)

    def key(self, round_number: int) -> int:
        return self.set_keys[(round_number - 1) % len(self.set_keys)]

    def set_of(self, round_number: int) -> int:
        return (round_number - 1) // len(self.set_keys) + 1

    def has_prize(self, category: Category) -> bool:
        return any(prize.category is category for prize in self.prizes)

    def wipes_out(self, key: int) -> bool:
        """Three ones are a Bunco in the round for ones, whatever the house rule."""
        return self.wipeouts and key != 1

    def tallies(self, key: int | None = None) -> list[str]:
        """What is counted by player: Buncos always, the rest only when a prize depends on it."""
        wanted = {"buncos", *(prize.kind.tally for prize in self.prizes)}
        if key is not None and not self.wipes_out(key):
            wanted.discard("wipeouts")
        return [name for name in COUNTS if name in wanted]

    def to_json(self) -> dict[str, object]:
        return vars(self) | {"prizes": [prize.to_json() for prize in self.prizes]}

    def changed(self, settings: object) -> "HouseRules":
        """These rules with some settings replaced, from their JSON form."""
        given = members(settings, "The rules", _READERS)
        rules = replace(self, **{name: _READERS[name](value, field=name) for name, value in given.items()})
        _check_prizes_can_be_won(rules)
        return rules


def _minutes(value: object, field: str) -> int | None:
    return None if value is None else whole_number(value, "Minutes a round", 1, 60, field)


_READERS: dict[str, Callable[..., Any]] = {
    "movement": partial(one_of, Movement, label="The movement"),
    "sets": partial(whole_number, label="The number of sets", low=1, high=MAX_SETS),
    "keys": partial(one_of, Keys, label="The key numbers"),
    "entry": partial(one_of, Entry, label="The way of entering results"),
    "target": partial(whole_number, label="The target", low=1, high=999),
    "bunco_points": partial(whole_number, label="A Bunco’s points", low=1, high=100),
    "mini_points": partial(whole_number, label="A mini Bunco’s points", low=0, high=100),
    "minutes": _minutes,
    "wipeouts": partial(yes_or_no, label="Wipeouts"),
    "roll_off": partial(one_of, RollOff, label="The roll-off"),
    "ghost_buncos": partial(one_of, GhostBuncos, label="Who gets a ghost’s Buncos"),
    "buy_in": partial(whole_number, label="The buy-in, in cents,", low=0, high=MAX_CENTS),
    "currency": partial(short_text, label="The currency symbol", limit=4),
    "one_prize_each": partial(yes_or_no, label="One prize each"),
    "prizes": lambda value, field: read_prizes(value),
}

#: Changing one of these would change the meaning of rounds already played.
FIXED_AT_START = ("keys", "target", "bunco_points", "mini_points", "minutes", "wipeouts", "ghost_buncos")


def _check_prizes_can_be_won(rules: HouseRules) -> None:
    for index, prize in enumerate(rules.prizes):
        if (need := prize.kind.needs) and not need.met(rules):
            raise Invalid(f"“{prize.kind.title}” needs {need.words}", f"prizes-{index}-category")


def check_change_in_play(old: HouseRules, new: HouseRules, round_number: int) -> None:
    for name in FIXED_AT_START:
        if getattr(old, name) != getattr(new, name):
            raise Conflict(f"“{name}” cannot change once play has started.", name)
    if new.rounds < round_number:
        raise Conflict(
            f"Play has reached set {new.set_of(round_number)}. To stop sooner, finish the night early.",
            "sets",
        )
