"""Every house rule, declared once as a field. Its readers and its form field follow from that."""

# `declare` returns a dataclass field, which ruff takes for a shared default.
# ruff: noqa: RUF009

from dataclasses import dataclass
from enum import StrEnum

from bunco_host.rules.counts import MAX_COUNT_NAME
from bunco_host.rules.money import Share
from bunco_host.rules.movement import Movement
from bunco_host.rules.prizes import DEFAULT_PRIZES, Prize
from bunco_host.rules.settings import (
    Amount,
    Number,
    OneOf,
    OptionalNumber,
    OwnCounts,
    Part,
    Prizes,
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


@dataclass(frozen=True)
class DeclaredRules:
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
