"""How one group plays, and the order of rounds that follows from it.

The rules themselves are listed in `declared_rules.py`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from bunco_host.rules.checks import members, same_json
from bunco_host.rules.counts import COUNTS, Count, own_count
from bunco_host.rules.declared_rules import MAX_SETS as MAX_SETS
from bunco_host.rules.declared_rules import DeclaredRules
from bunco_host.rules.declared_rules import Entry as Entry
from bunco_host.rules.declared_rules import GhostBuncos as GhostBuncos
from bunco_host.rules.declared_rules import Keys as Keys
from bunco_host.rules.declared_rules import RollOff as RollOff
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.movement import Movement
from bunco_host.rules.names import plural
from bunco_host.rules.prizes import Category, prize_titles
from bunco_host.rules.settings import (
    Setting,
)

_KEYS = {Keys.ONE_TO_SIX: (1, 2, 3, 4, 5, 6), Keys.TWO_TO_SIX: (2, 3, 4, 5, 6), Keys.SIXES: (6,) * 6}


@dataclass(frozen=True)
class HouseRules(DeclaredRules):
    @property
    def set_keys(self) -> tuple[int, ...]:
        """The key number of each round in a set."""
        return _KEYS[self.keys]

    @property
    def rounds(self) -> int:
        return self.sets * len(self.set_keys)

    @property
    def keeps_head_partners(self) -> bool:
        """The rule does nothing in the movement that sends the head table's winners away."""
        return self.head_partners_stay and self.movement is not Movement.WINNERS_MOVE

    @property
    def enters_points(self) -> bool:
        return self.entry is not Entry.WINNER_ONLY

    @property
    def on_paper(self) -> bool:
        return self.entry is Entry.TOTALS

    @property
    def round_seconds(self) -> int:
        """0 unless rounds are timed."""
        return (self.minutes or 0) * 60 + (self.seconds or 0)

    @property
    def has_break(self) -> bool:
        """Not if the night ends there."""
        return 0 < (self.break_after or 0) < self.sets

    @property
    def prize_titles(self) -> list[str]:
        return prize_titles(self.prizes, self.mini_name)

    @property
    def countable(self) -> dict[str, Count]:
        """All that can be counted by player, whether or not it is asked for."""
        return {name: self.count(name) for name in (*COUNTS, *self.counts)}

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

    def breaks_before(self, round_number: int) -> bool:
        return bool(self.break_after) and round_number - 1 == (self.break_after or 0) * len(self.set_keys)

    def count(self, name: str) -> Count:
        """In the group's words."""
        if name == "minis" and self.mini_name:
            return Count(self.mini_name, plural(self.mini_name), self.mini_name)
        return COUNTS.get(name) or own_count(name)

    def has_prize(self, category: Category) -> bool:
        return any(prize.category is category for prize in self.prizes)

    def wipes_out(self, key: int) -> bool:
        """Three ones are a Bunco in the round for ones, whatever the house rule."""
        return self.wipeouts and key != 1

    def tallies(self, key: int | None = None) -> list[str]:
        """What is counted by player: Buncos and the group's own counts, and any that a prize depends on."""
        wanted = {"buncos", *(prize.kind.tally for prize in self.prizes)}
        if key is not None and not self.wipes_out(key):
            wanted.discard("wipeouts")
        return [*(name for name in COUNTS if name in wanted), *self.counts]

    def to_json(self) -> dict[str, object]:
        return {name: setting.to_json(getattr(self, name)) for name, setting in SETTINGS.items()}

    def changed(self, settings: object) -> "HouseRules":
        """These rules with some settings replaced, from their JSON form. Only what differs is judged."""
        held = self.to_json()
        changes = {
            name: SETTINGS[name].read(given, name, getattr(self, name))
            for name, given in members(settings, "The rules", SETTINGS).items()
            if not same_json(given, held[name])
        }
        rules = replace(self, **changes)
        check_prizes_can_be_won(self, rules)
        return rules

    @classmethod
    def stored(cls, settings: object, damaged: Callable[[str], None] = lambda name: None) -> "HouseRules":
        """The rules that a database or a file holds, which were judged when they were typed.

        What is unknown is passed over. What cannot be played with takes its default, and `damaged` is
        given its name, or `rules` if that is all of them.
        """
        if not isinstance(settings, Mapping):
            damaged("rules")
            return cls()
        known = (name for name in SETTINGS if name in settings)
        return cls(**{name: SETTINGS[name].stored(settings[name], name, damaged) for name in known})


SETTINGS: Mapping[str, Setting[Any]] = {rule.name: rule.metadata["setting"] for rule in fields(HouseRules)}
FIXED_AT_START = tuple(name for name, setting in SETTINGS.items() if not setting.in_play)


def check_prizes_can_be_won(old: HouseRules, new: HouseRules) -> None:
    """A prize that already could not be won is no reason to refuse a change."""
    for index, prize in enumerate(new.prizes):
        if (
            prize.count
            and prize.count not in new.counts
            and (prize not in old.prizes or prize.count in old.counts)
        ):
            raise Invalid(
                f"“{prize.kind.title}” needs “{prize.count}” among the things that you count.",
                f"prizes-{index}-category",
            )
        need = prize.kind.needs
        if need and not need.met(new) and (need.met(old) or not old.has_prize(prize.category)):
            raise Invalid(f"“{prize.kind.title}” needs {need.words}", f"prizes-{index}-category")


def check_change_in_play(old: HouseRules, new: HouseRules, round_number: int) -> None:
    for name in FIXED_AT_START:
        if getattr(old, name) != getattr(new, name):
            raise Conflict(f"{SETTINGS[name].called} cannot change once play has started.", name)
    if new.rounds < round_number:
        raise Conflict(
            f"Play has reached set {new.set_of(round_number)}. To stop sooner, finish the night early.",
            "sets",
        )
