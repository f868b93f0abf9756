"""How one group plays, and the order of rounds that follows from it.

Each rule is declared once, as a field of `HouseRules`. Its readers and its form field follow from that.
"""

# `declare` returns a dataclass field, which ruff takes for a shared default.
# ruff: noqa: RUF009

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from bunco_host.rules.checks import members, same_json
from bunco_host.rules.counts import COUNTS, MAX_COUNT_NAME, Count, own_count
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.money import Share
from bunco_host.rules.movement import Movement
from bunco_host.rules.names import plural
from bunco_host.rules.prizes import DEFAULT_PRIZES, Category, Prize, prize_titles
from bunco_host.rules.settings import (
    Amount,
    Number,
    OneOf,
    OptionalNumber,
    OwnCounts,
    Part,
    Prizes,
    Setting,
    SumOrShare,
    Switch,
    Text,
    declare,
)

MAX_SETS = 10


class Keys(StrEnum):
    ONE_TO_SIX = "1-6"
    TWO_TO_SIX = "2-6"
    SIXES = "sixes"


class Entry(StrEnum):
    TEAM_POINTS = "team_points"
    PLAYER_POINTS = "player_points"
    WINNER_ONLY = "winner_only"
    TOTALS = "totals"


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
    movement: Movement = declare(
        OneOf(
            Movement.LADDER,
            labels={
                Movement.LADDER: "Ladder",
                Movement.CIRCLE: "Circle",
                Movement.CLIMB: "Climb",
                Movement.LOSERS_MOVE: "Losers move",
                Movement.WINNERS_MOVE: "Winners move",
            },
            label="How do people move?",
            called="The movement",
            part=Part.MOVING,
            in_play=True,
            since=1,
        )
    )
    sets: int = declare(
        Number(
            4,
            low=1,
            high=MAX_SETS,
            listed=True,
            hint="A set takes about half an hour.",
            label="Sets",
            called="The number of sets",
            part=Part.NIGHT,
            in_play=True,
            since=1,
        )
    )
    keys: Keys = declare(
        OneOf(
            Keys.ONE_TO_SIX,
            labels={
                Keys.ONE_TO_SIX: "1s up to 6s",
                Keys.TWO_TO_SIX: "2s up to 6s",
                Keys.SIXES: "6s, six times",
            },
            label="A set rolls for",
            called="The key numbers",
            part=Part.HOUSE,
            in_play=False,
            since=1,
        )
    )
    entry: Entry = declare(
        OneOf(
            Entry.TEAM_POINTS,
            labels={
                Entry.TEAM_POINTS: "Points each round",
                Entry.PLAYER_POINTS: "Each player’s points",
                Entry.WINNER_ONLY: "Just the winners",
                Entry.TOTALS: "On paper",
            },
            label="How will you keep score?",
            called="The way of entering results",
            part=Part.SCORE,
            in_play=True,
            since=1,
        )
    )
    target: int = declare(
        Number(
            21,
            low=1,
            high=999,
            label="Head table plays to",
            called="The target",
            part=Part.HOUSE,
            in_play=False,
            since=1,
        )
    )
    bunco_points: int = declare(
        Number(
            21,
            low=1,
            high=100,
            label="Points for a Bunco",
            called="A Bunco’s points",
            part=Part.HOUSE,
            in_play=False,
            since=1,
        )
    )
    mini_points: int = declare(
        Number(
            5,
            low=0,
            high=100,
            label="Points for a mini Bunco",
            called="A mini Bunco’s points",
            part=Part.HOUSE,
            in_play=False,
            since=1,
        )
    )
    minutes: int | None = declare(
        OptionalNumber(
            None,
            low=1,
            high=60,
            label="Minutes per round, if timed",
            called="Minutes per round",
            part=Part.HOUSE,
            in_play=False,
            since=1,
        )
    )
    wipeouts: bool = declare(
        Switch(
            False,
            label="Wipeouts: three 1s send a team back to 0",
            called="Wipeouts",
            part=Part.HOUSE,
            in_play=False,
            since=1,
        )
    )
    roll_off: RollOff = declare(
        OneOf(
            RollOff.ONE_DIE,
            labels={
                RollOff.ONE_DIE: "One die per team",
                RollOff.EXTRA_TURN: "One more turn each",
                RollOff.SUDDEN_DEATH: "Keep rolling until a team scores",
            },
            label="To break a tie",
            called="The roll-off",
            part=Part.HOUSE,
            in_play=True,
            since=1,
        )
    )
    ghost_buncos: GhostBuncos = declare(
        OneOf(
            GhostBuncos.PARTNER,
            labels={GhostBuncos.PARTNER: "Its partner", GhostBuncos.NOBODY: "Nobody"},
            label="A ghost’s Buncos go to",
            called="Who gets a ghost’s Buncos",
            part=Part.HOUSE,
            in_play=False,
            since=1,
        )
    )
    buy_in: int = declare(
        Amount(
            0, label="Buy-in for each player", called="The buy-in", part=Part.PRIZES, in_play=True, since=1
        )
    )
    currency: str = declare(
        Text(
            "$",
            limit=4,
            label="Currency symbol",
            called="The currency symbol",
            part=Part.PRIZES,
            in_play=True,
            since=1,
        )
    )
    one_prize_each: bool = declare(
        Switch(
            False,
            label="One prize each, given in this order",
            called="One prize each",
            part=Part.PRIZES,
            in_play=True,
            since=1,
        )
    )
    prizes: tuple[Prize, ...] = declare(
        Prizes(
            DEFAULT_PRIZES,
            label="Prizes and the pot",
            called="The prizes",
            part=Part.PRIZES,
            in_play=True,
            since=1,
        )
    )
    head_partners_stay: bool = declare(
        Switch(
            False,
            label="Head-table winners stay partners",
            hint="While they stay there: all night with one table, and never with “Winners move”.",
            called="Head-table winners staying partners",
            part=Part.HOUSE,
            in_play=True,
            since=2,
        )
    )
    seconds: int | None = declare(
        OptionalNumber(
            None,
            low=1,
            high=3600,
            label="Seconds per round, if timed",
            called="Seconds per round",
            part=Part.HOUSE,
            in_play=False,
            since=2,
        )
    )
    break_after: int | None = declare(
        OptionalNumber(
            None,
            low=1,
            high=MAX_SETS - 1,
            label="Take a break after set",
            called="The set before the break",
            part=Part.HOUSE,
            in_play=True,
            since=2,
        )
    )
    mini_name: str = declare(
        Text(
            "",
            limit=MAX_COUNT_NAME,
            label="Your word for a mini Bunco",
            called="The word for a mini Bunco",
            part=Part.HOUSE,
            in_play=True,
            since=2,
        )
    )
    own_rules: str = declare(
        Text(
            "",
            limit=400,
            long=True,
            label="Rules of your own",
            hint="For the rule card and How we play.",
            called="Your own rules",
            part=Part.HOUSE,
            in_play=True,
            since=2,
        )
    )
    kept_back: Share = declare(
        SumOrShare(
            Share(),
            label="Keep back from the pot",
            called="What is kept back",
            part=Part.PRIZES,
            in_play=True,
            since=2,
        )
    )
    kept_for: str = declare(
        Text(
            "",
            limit=60,
            label="Kept back for",
            called="What it is kept for",
            part=Part.PRIZES,
            in_play=True,
            since=2,
        )
    )
    counts: tuple[str, ...] = declare(
        OwnCounts(
            (),
            label="Other things that you count",
            hint="Up to three, with commas between. Each can have a prize for most, first or last.",
            called="The group’s own counts",
            part=Part.PRIZES,
            in_play=True,
            since=2,
        )
    )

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
