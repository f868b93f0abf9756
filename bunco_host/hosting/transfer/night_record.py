"""A night apart from any database, in which players are numbered from 1 in their order."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bunco_host.hosting.transfer import formats
from bunco_host.hosting.transfer.formats import parts, read_date, read_text
from bunco_host.hosting.transfer.versions import items, read_key, read_keys
from bunco_host.rules.checks import LARGEST, LEEWAY, one_of, stored_text, whole_number, yes_or_no
from bunco_host.rules.counts import MAX_COUNT_NAME, Rolled
from bunco_host.rules.decisions import Decision, PrizeKey, parts_of
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import MAX_SETS, HouseRules
from bunco_host.rules.names import MAX_NAME, MAX_PLAYERS
from bunco_host.rules.prizes import MAX_PRIZES, MAX_WORDS, Category, Prize
from bunco_host.rules.results import (
    MAX_TALLY,
    NONE_ROLLED,
    REPORTED,
    Result,
    Round,
    Table,
    decide,
    read_tallies,
)
from bunco_host.rules.room import SEATS, from_code, sitter_code, tables_for
from bunco_host.rules.roster import Player, Presence, Roster
from bunco_host.rules.typed_totals import MAX_TYPED_POINTS
from bunco_host.values.bookkeeping import Bookkeeping, stored_figures
from bunco_host.values.digests import fingerprint
from bunco_host.values.invariants import MAX_LISTED, night_faults
from bunco_host.values.night import Draw, Status
from bunco_host.values.stationery import Stationery

_MOST_ROUNDS = LEEWAY * HouseRules(sets=MAX_SETS).rounds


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
    bookkeeping: Bookkeeping = field(default_factory=Bookkeeping)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self._play())

    @property
    def version(self) -> int:
        """The oldest file that can hold it."""
        tables = [table for round_ in self.rounds for table in round_.tables]
        own_counts = any(result.counts for t in tables for result in (t.result, t.claim) if result)
        no_result = any(table.noted for table in tables) or any(player.unseated for player in self.players)
        counts = formats.COUNTS_SINCE if own_counts or no_result else 1
        roster = Roster(self.players, {})
        books = [
            self.bookkeeping.to_json(),
            *(_newer_facts(player, roster) for player in self.players),
            *(_newer_terms(key, decision) for key, decision in self.decisions.items()),
        ]
        settings = formats.version_for(self.rules), formats.version_for_stationery(self.stationery)
        return max(counts, formats.BOOKS_SINCE if any(books) else 1, *settings)

    def to_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "history": self.history,
            "group": self.group,
            "members": self.members,
            "stationery": formats.stationery_json(self.stationery),
            "started": self.started,
            **self._play(),
        }

    def _play(self) -> dict[str, Any]:
        """What the night is, rather than how it is filed. Spelled out, so no new field can get in unasked."""
        roster, books = Roster(self.players, {}), self.bookkeeping.to_json()
        return ({"bookkeeping": books} if books else {}) | {
            "name": self.name,
            "date": self.date.isoformat(),
            "demo": self.demo,
            "seed": self.seed,
            "status": self.status,
            "draw": self.draw,
            "rules": formats.rules_json(self.rules),
            "ghosts": {str(number): name for number, name in self.ghosts.items()},
            "players": [
                {"name": p.name, "presence": p.presence, "paid": p.paid, "replaces": p.replaces}
                | ({"unseated": list(map(list, p.unseated))} if p.unseated else {})
                | _newer_facts(p, roster)
                for p in self.players
            ],
            "rounds": [[_table_json(table) for table in round_.tables] for round_ in self.rounds],
            "decisions": [
                {
                    "for": parts_of(key[0])[0],
                    "place": key[1],
                    "among": sorted(d.among),
                    "winners": sorted(d.winners),
                }
                | _newer_terms(key, d)
                for key, d in sorted(self.decisions.items())
            ],
        }


def _newer_facts(player: Player, roster: Roster) -> dict[str, object]:
    """Her buy-in goes without saying if it is that of the one she replaced."""
    holder = roster.payer(player.id)
    usual = roster.payer(player.replaces) if player.replaces else player.id
    facts = {
        "buy_in_of": holder != usual and holder,
        "to_pot": player.to_pot,
        "typed": dict(player.typed),
        "part_time": player.part_time,
    }
    return {name: fact for name, fact in facts.items() if fact}


def _newer_terms(key: PrizeKey, decision: Decision) -> dict[str, object]:
    terms = {
        "count": parts_of(key[0])[1],
        "stand_ins": list(decision.stand_ins),
        "picked": decision.picked,
        "title": decision.title,
    }
    return {name: term for name, term in terms.items() if term}


def _table_json(table: Table) -> dict[str, object]:
    results = {"result": table.result, "claim": table.claim}
    noted = {"noted": dict(table.noted)} if table.noted else {}
    return {"seats": [sitter_code(sitter) for sitter in table.seats], **noted} | {
        name: {
            k: v
            for k, v in result.to_json().items()
            if v not in (None, NONE_ROLLED) or (k == "player_points" and v)
        }
        for name, result in results.items()
        if result
    }


def read_night(value: object) -> NightRecord:
    """Refuses what could not have come about by playing, but not what today's forms would turn down."""
    record = read_parts(value)
    for fault in night_faults(record.status, record.draw, record.rules, record.players, record.rounds):
        raise Invalid(fault.sentence)
    return record


def read_parts(value: object) -> NightRecord:
    """Each of its kind and within its range, whether or not they make a night together."""
    given = parts(value, "A night").get
    listed = items(given("players"), "The players", MAX_LISTED)
    players = _with_buy_ins([_player(item, number) for number, item in enumerate(listed, 1)])
    rounds = items(given("rounds"), "The rounds", _MOST_ROUNDS)
    decisions = items(given("decisions"), "The decisions", LEEWAY * MAX_PRIZES * len(Category))
    decided = [_decision(item, len(players)) for item in decisions]
    record = NightRecord(
        key=read_key(given("key")),
        history=read_keys(given("history"), "The history"),
        group=None if given("group") is None else read_key(given("group")),
        members=[
            None if key is None else read_key(key) for key in items(given("members"), "Members", MAX_LISTED)
        ],
        name=read_text(given("name"), "The night’s name", MAX_NAME),
        date=read_date(given("date")),
        demo=yes_or_no(given("demo"), "“demo”"),
        seed=whole_number(given("seed"), "The seed", -LARGEST, LARGEST),
        status=one_of(Status, given("status"), "The status"),
        draw=one_of(Draw, given("draw"), "The draw"),
        rules=formats.read_rules(given("rules")),
        stationery=Stationery.stored(given("stationery")),
        ghosts=_ghosts(given("ghosts")),
        players=players,
        rounds=[_round(tables, number, len(players)) for number, tables in enumerate(rounds, 1)],
        started=yes_or_no(given("started"), "“started”"),
        decisions={key: decision for key, decision in decided if decision.stands},
        bookkeeping=Bookkeeping.stored(given("bookkeeping", {})),
    )
    if len(record.members) != len(players):
        raise Invalid("The night must say which member, if any, each player is.")
    return record


def _ghosts(value: object) -> dict[int, str]:
    if not isinstance(value, dict) or not all(
        key.isascii() and key.isdigit() and len(key) < 5 for key in value
    ):
        raise Invalid("The ghosts must be names by number.")
    return {int(number): read_text(name, "A ghost’s name", MAX_NAME) for number, name in value.items()}


def _player(value: object, number: int) -> Player:
    given = parts(value, "A player").get
    replaces, holder = given("replaces"), given("buy_in_of")
    return Player(
        number,
        read_text(given("name"), "A name", MAX_NAME),
        one_of(Presence, given("presence"), "A player’s presence"),
        yes_or_no(given("paid"), "“paid”"),
        None if replaces is None else whole_number(replaces, f"Whom player {number} replaces", 1, number - 1),
        tuple(sorted(map(_rolled, items(given("unseated", []), "A player’s rolls", _MOST_ROUNDS * LEEWAY)))),
        None if holder is None else whole_number(holder, f"Whose buy-in player {number} has", 1, number - 1),
        yes_or_no(given("to_pot", False), "“to_pot”"),
        stored_figures(given("typed", {}), "A player’s typed totals", MAX_TYPED_POINTS),
        yes_or_no(given("part_time", False), "“part_time”"),
    )


def _with_buy_ins(players: list[Player]) -> list[Player]:
    """Each names the first holder of hers, who is earlier in the list."""
    holders: dict[int, int] = {}
    for player in players:
        if earlier := player.buy_in_of or player.replaces:
            holders[player.id] = holders.get(earlier, earlier)
    return [replace(player, buy_in_of=holders.get(player.id)) for player in players]


def _rolled(value: object) -> Rolled:
    number, name, times = [*items(value, "A roll", 3), None, None, None][:3]
    return Rolled(
        whole_number(number, "A roll’s round", 1, _MOST_ROUNDS),
        read_text(name, "A roll’s name", MAX_NAME),
        whole_number(times, "A roll’s count", 1, MAX_TALLY),
    )


def _round(value: object, number: int, head_count: int) -> Round:
    tables = []
    for index, item in enumerate(items(value, f"Round {number}", tables_for(MAX_LISTED)), 1):
        given, label = parts(item, "A table").get, f"A seat in round {number}"
        codes = items(given("seats"), label, SEATS)
        seats = tuple(from_code(whole_number(code, label, -MAX_PLAYERS, head_count)) for code in codes)
        table = Table(number, index, seats, _result(given("result")), claim=_result(given("claim")))
        tables.append(table if table.result else table.tallied(read_tallies(counts=given("noted", {}))))
    return Round(number, tuple(tables))


def _result(value: object) -> Result | None:
    if value is None:
        return None
    given = parts(value, "A result")
    return decide(**{name: given[name] for name in (*REPORTED, "counts") if name in given})


def _decision(value: object, head_count: int) -> tuple[PrizeKey, Decision]:
    given = parts(value, "A decision").get
    among, winners, stand_ins = (
        [
            whole_number(p, "A player’s number", 1, head_count)
            for p in items(given(name, []), name, head_count)
        ]
        for name in ("among", "winners", "stand_ins")
    )
    if not {*winners, *stand_ins} <= set(among):
        raise Invalid("A prize was settled for someone who was not tied for it.")
    count = stored_text(given("count", ""), "A count’s name", MAX_COUNT_NAME)
    key = (
        Prize(one_of(Category, given("for"), "A prize"), count=count).contest,
        whole_number(given("place"), "A prize’s place", 1, LEEWAY * MAX_PRIZES),
    )
    return key, Decision(
        frozenset(among),
        frozenset(winners),
        tuple(dict.fromkeys(stand_ins)),
        yes_or_no(given("picked", False), "“picked”"),
        read_text(title, "A pick’s title", MAX_WORDS) if (title := given("title")) else "",
    )
