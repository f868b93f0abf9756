"""A night apart from any database, in which players are numbered from 1 in their order."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bunco_host.hosting.night import Draw, Status
from bunco_host.hosting.planning import read_plan
from bunco_host.hosting.stationery import Stationery
from bunco_host.hosting.transfer.versions import fingerprint, items, read_key, read_keys
from bunco_host.rules.awards import Decision, PrizeKey
from bunco_host.rules.checks import LARGEST, iso_date, members, one_of, whole_number, yes_or_no
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import MAX_PLAYERS, MIN_PLAYERS, guest_name
from bunco_host.rules.prizes import MAX_PRIZES, Category
from bunco_host.rules.results import NONE_ROLLED, REPORTED, Result, Round, Table, decide
from bunco_host.rules.room import SEATS, chairs, from_code, live, sitter_code, tables_for
from bunco_host.rules.roster import Player, Presence

#: What the night is. The rest of a record says how it is filed and printed.
_PLAY = (
    "name",
    "date",
    "demo",
    "seed",
    "status",
    "draw",
    "rules",
    "ghosts",
    "players",
    "rounds",
    "decisions",
)
_FILING = ("key", "history", "group", "members", "stationery", "started")


@dataclass(frozen=True)
class NightRecord:
    key: str
    history: list[str]
    #: The keys of its group, and of the member that each player is.
    group: str | None
    members: list[str | None]
    name: str
    date: dt.date
    demo: bool
    seed: int
    status: Status
    draw: Draw
    rules: HouseRules
    stationery: Stationery
    ghosts: Mapping[int, str]
    players: list[Player]
    rounds: list[Round]
    #: Whether the last round has begun, or people are still finding their seats.
    started: bool
    decisions: dict[PrizeKey, Decision]

    @property
    def fingerprint(self) -> str:
        content = self.to_json()
        return fingerprint({name: content[name] for name in _PLAY})

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "date": self.date.isoformat(),
            "rules": self.rules.to_json(),
            "stationery": self.stationery.to_json(),
            "ghosts": {str(number): name for number, name in self.ghosts.items()},
            "players": [{k: v for k, v in vars(player).items() if k != "id"} for player in self.players],
            "rounds": [[_table_json(table) for table in round_.tables] for round_ in self.rounds],
            "decisions": [
                {"for": category, "place": place, "among": sorted(d.among), "winners": sorted(d.winners)}
                for (category, place), d in sorted(self.decisions.items())
            ],
        }


def _table_json(table: Table) -> dict[str, object]:
    results = {"result": table.result, "claim": table.claim}
    return {"seats": [sitter_code(sitter) for sitter in table.seats]} | {
        name: {
            k: v
            for k, v in result.to_json().items()
            if v not in (None, NONE_ROLLED) or (k == "player_points" and v)
        }
        for name, result in results.items()
        if result
    }


def read_night(value: object) -> NightRecord:
    """Refuses whatever could not have come about by playing."""
    given = members(value, "A night", (*_PLAY, *_FILING)).get
    players = [
        _player(item, n) for n, item in enumerate(items(given("players"), "The players", MAX_PLAYERS), 1)
    ]
    rules = HouseRules().changed(given("rules"))
    plan = read_plan([player.name for player in players], iso_date(given("date")), given("name"), rules)
    rounds = items(given("rounds"), "The rounds", rules.rounds)
    decisions = items(given("decisions"), "The decisions", MAX_PRIZES * len(Category))
    record = NightRecord(
        key=read_key(given("key")),
        history=read_keys(given("history"), "The history"),
        group=None if given("group") is None else read_key(given("group")),
        members=[
            None if key is None else read_key(key) for key in items(given("members"), "Members", MAX_PLAYERS)
        ],
        name=plan.name,
        date=plan.date,
        demo=yes_or_no(given("demo"), "“demo”"),
        seed=whole_number(given("seed"), "The seed", -LARGEST, LARGEST),
        status=one_of(Status, given("status"), "The status"),
        draw=one_of(Draw, given("draw"), "The draw"),
        rules=rules,
        stationery=Stationery().changed(given("stationery")),
        ghosts=_ghosts(given("ghosts")),
        players=players,
        rounds=[_round(tables, number, len(players)) for number, tables in enumerate(rounds, 1)],
        started=yes_or_no(given("started"), "“started”"),
        decisions=dict(_decision(item, len(players)) for item in decisions),
    )
    _check_whole(record)
    return record


def _ghosts(value: object) -> dict[int, str]:
    if not isinstance(value, dict) or not all(
        key.isascii() and key.isdigit() and len(key) < 5 for key in value
    ):
        raise Invalid("The ghosts must be names by number.")
    return {int(number): guest_name(name) for number, name in value.items()}


def _player(value: object, number: int) -> Player:
    given = members(value, "A player", ("name", "presence", "paid", "replaces")).get
    replaces = given("replaces")
    return Player(
        number,
        guest_name(given("name")),
        one_of(Presence, given("presence"), "A player’s presence"),
        yes_or_no(given("paid"), "“paid”"),
        None if replaces is None else whole_number(replaces, f"Whom player {number} replaces", 1, number - 1),
    )


def _round(value: object, number: int, head_count: int) -> Round:
    tables = []
    for index, item in enumerate(items(value, f"Round {number}", tables_for(MAX_PLAYERS)), 1):
        given, label = members(item, "A table", ("seats", "result", "claim")).get, f"A seat in round {number}"
        codes = [
            whole_number(code, label, -MAX_PLAYERS, head_count)
            for code in items(given("seats"), label, SEATS)
        ]
        if len(codes) != SEATS or 0 in codes:
            raise Invalid(f"Table {index} in round {number} must seat four.")
        seats = tuple(map(from_code, codes))
        tables.append(Table(number, index, seats, _result(given("result")), claim=_result(given("claim"))))
    round_ = Round(number, tuple(tables))
    if not tables or len(set(chairs(round_.seating))) != SEATS * len(tables):
        raise Invalid(f"Round {number} seats someone twice, or nobody.")
    return round_


def _result(value: object) -> Result | None:
    return None if value is None else decide(**members(value, "A result", REPORTED))


def _decision(value: object, head_count: int) -> tuple[PrizeKey, Decision]:
    given = members(value, "A decision", ("for", "place", "among", "winners")).get
    among, winners = (
        frozenset(
            whole_number(p, "A player’s number", 1, head_count) for p in items(given(name), name, head_count)
        )
        for name in ("among", "winners")
    )
    if not winners or not winners <= among:
        raise Invalid("A prize was settled for someone who was not tied for it.")
    key = (
        one_of(Category, given("for"), "A prize"),
        whole_number(given("place"), "A prize’s place", 1, MAX_PRIZES),
    )
    return key, Decision(among, winners)


def _check_whole(night: NightRecord) -> None:
    here = {player.id for player in night.players if player.here}
    absent = {player.id for player in night.players if player.presence is Presence.NO_SHOW}
    if not night.rounds or len(here) < MIN_PLAYERS or len(night.members) != len(night.players):
        raise Invalid("The night lacks its rounds, its players or their members.")
    for round_ in night.rounds:
        if absent.intersection(chairs(round_.seating)):
            raise Invalid(f"Round {round_.number} seats someone who never came.")
        if round_ is not night.rounds[-1] and not round_.complete:
            raise Invalid(f"Round {round_.number} is over but lacks a result.")
    first = night.rounds[0]
    if night.status is Status.PLANNING and (first.has_results or set(live(chairs(first.seating))) != here):
        raise Invalid("The night has not started, yet has results or guests without seats.")
    if night.status is not Status.PLANNING and night.draw is Draw.STARS_WANTED:
        raise Invalid("The night has started, yet its stars have not been drawn.")
