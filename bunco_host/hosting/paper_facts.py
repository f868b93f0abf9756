"""What each paper says about the night, and which differences make it wrong.

How it looks is left out: a sheet in another theme is still right.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from bunco_host.hosting import paper_words
from bunco_host.hosting.paper_people import Guests, people
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules import wording
from bunco_host.rules.house_rules import Entry, HouseRules
from bunco_host.rules.jar import Jar
from bunco_host.rules.money import show_amount
from bunco_host.rules.movement import Movement
from bunco_host.rules.room import Seating, chairs, is_ghost, live
from bunco_host.rules.roster import Roster
from bunco_host.values.digests import digest
from bunco_host.values.night import Draw, Night
from bunco_host.values.papers import Change, Facts, Named, OnPaper

#: In the order in which they are printed.
PAPERS = (
    "rules",
    "seating",
    "table-signs",
    "tally-sheets",
    "score-sheets",
    "star-draw",
    "door-list",
    "results",
)
#: Those that put named people in the first round's seats.
WITH_SEATS = ("seating", "score-sheets")
#: The two kinds of sheet that a player may keep her score on.
SHEETS = ("score-sheets", "star-draw")
#: The door list has at least this many lines for those who are not on it.
WALK_INS = 4
_ON_THE_CARD = ("keys", "sets", "minutes", "seconds", "bunco_points", "mini_points", "wipeouts", "roll_off")
#: What a paper says if it was printed by a release that did not have these rules.
_UNSAID: Facts = {
    "seconds": None,
    "break": None,
    "mini_name": "",
    "own_counts": [],
    "own_rules": "",
    "kept_back": "",
}

#: Gives the addresses at which phones can reach us. It is asked only if there are QR codes on paper.
Addresses = Callable[[], Collection[str]]


@dataclass(frozen=True)
class Scene:
    """As much of the night as any paper shows."""

    night: Night
    roster: Roster
    first: Seating
    table_count: int
    #: Needed only for the results.
    book: Scorebook | None = None
    #: What the signs' QR codes begin with, if they have any.
    address: str = ""
    group_name: str = ""


class _Fact(NamedTuple):
    """Something that a paper would say if it were printed now."""

    value: object
    #: Whether it matters that the paper says something else, which a function is given.
    matters: bool | Callable[[Any], bool] = True
    #: False if more sheets put that right.
    spoils: bool = True

    def is_news(self, was: object) -> bool:
        return was != self.value and (self.matters(was) if callable(self.matters) else self.matters)


_Says = dict[str, _Fact]


def facts_of(paper: str, scene: Scene) -> Facts:
    return _values(_SAYS[paper](scene))


def sign_facts(night: Night, address: str, table_count: int) -> Facts:
    return _values(_signs(night, address, table_count))


def changes(paper: str, printed: OnPaper, scene: Scene, addresses: Addresses) -> list[Change]:
    night, then = scene.night, {**_UNSAID, **printed.facts}
    if not _still_needed(paper, night):
        return []
    if paper in WITH_SEATS and not night.seats_known:
        return [Change("stars", False, True)] if night.draw is Draw.STARS_WANTED else []
    found = [
        Change(name, then[name], fact.value, fact.spoils)
        for name, fact in _SAYS[paper](scene).items()
        if name in then and fact.is_news(then[name])
    ]
    return [*_who_changed(paper, printed, scene), *found, *_dead_codes(then, night, addresses)]


def _still_needed(paper: str, night: Night) -> bool:
    if paper == "results":
        return night.finished
    return night.planning if paper in ("seating", "door-list") else not night.finished


def _values(says: _Says) -> Facts:
    return {name: fact.value for name, fact in says.items()}


def _heading(night: Night, group: str, matters: bool = True) -> _Says:
    """Joining or leaving a group makes no paper wrong."""
    return {
        "name": _Fact(night.name, matters),
        "date": _Fact(night.date.isoformat(), matters),
        "group": _Fact(group, lambda was: bool(matters and was and group)),
    }


def _moving(rules: HouseRules, in_words: Callable[[HouseRules], object]) -> _Fact:
    """In a small room, two ways of moving can come to the same words."""

    def reads_otherwise(way: str) -> bool:
        movement, _, partners_stay = way.partition("+")
        then = replace(rules, movement=Movement(movement), head_partners_stay=bool(partners_stay))
        return in_words(then) != in_words(rules)

    return _Fact(wording.way_of_moving(rules), reads_otherwise)


def _entry(rules: HouseRules, shown: object) -> _Fact:
    """Whatever was printed will do for a night that goes over to paper."""
    return _Fact(shown, matters=not rules.on_paper)


def _rule_card(scene: Scene) -> _Says:
    rules, settings, count = scene.night.rules, scene.night.rules.to_json(), scene.table_count
    return {
        **_heading(scene.night, scene.group_name),
        **{name: _Fact(settings[name]) for name in (*_ON_THE_CARD, "ghost_buncos", "own_rules")},
        "entry": _entry(rules, settings["entry"]),
        "break": _Fact(paper_words.break_after(rules)),
        "mini_name": _Fact(rules.mini_name, bool(rules.mini_points)),
        "own_counts": _Fact(list(rules.counts)),
        "kept_back": _Fact(paper_words.kept_back(rules)),
        "target": _Fact(settings["target"], matters=not rules.round_seconds),
        "tables": _Fact(count, lambda was: 1 in (was, count)),
        "moving": _moving(rules, lambda rules: wording.how_we_play(rules, count)),
        "prizes": _Fact([len(rules.prizes), *map(list, wording.card_prizes(rules))]),
        "one_prize_each": _Fact(bool(rules.prizes) and rules.one_prize_each),
        "buy_in": _Fact(show_amount(rules.buy_in, rules.currency) if rules.prizes and rules.buy_in else ""),
    }


def _signs(night: Night, address: str, count: int, group: str = "") -> _Says:
    def directions(rules: HouseRules) -> object:
        return [
            (wording.where_teams_go(rules.movement, table, count), wording.partners_line(rules, table, count))
            for table in range(1, count + 1)
        ]

    says = _heading(night, group) | {"tables": _Fact(count), "moving": _moving(night.rules, directions)}
    return says | ({"address": _Fact(address), "links": _Fact(night.room.links)} if address else {})


def _dead_codes(then: Facts, night: Night, addresses: Addresses) -> Iterator[Change]:
    if "address" in then and night.room.phones and not night.rules.on_paper:
        if then["links"] != night.room.links:
            yield Change("links", then["links"], night.room.links)
        elif _leads_elsewhere(then["address"], addresses):
            yield Change("address", then["address"], None)


def _leads_elsewhere(printed: str, addresses: Addresses) -> bool:
    """A laptop knows its own numbers, but not every name that leads to it. Online there is only one path."""
    ours = addresses()
    is_online = any(urlsplit(address).path for address in (printed, *ours))
    return printed not in ours and (is_online or _is_numeric(printed))


def _is_numeric(address: str) -> bool:
    try:
        ip_address(urlsplit(address).hostname or "")
    except ValueError:
        return False
    return True


def _written_on(scene: Scene) -> _Says:
    """Once there are scores on a sheet, it is not worth replacing for its heading."""
    night, rules = scene.night, scene.night.rules
    heading = _heading(night, scene.group_name, night.planning)
    return heading | {"keys": _Fact(rules.keys.value), "sets": _Fact(rules.sets)}


def _tally_sheets(scene: Scene) -> _Says:
    return _written_on(scene) | {
        "entry": _entry(scene.night.rules, scene.night.rules.entry is Entry.PLAYER_POINTS),
        "tables": _Fact(scene.table_count, lambda was: was < scene.table_count, spoils=False),
    }


def _any_sheet(scene: Scene) -> _Says:
    night = scene.night
    rules, tallies = night.rules, night.rules.tallies()
    return _written_on(scene) | {
        "entry": _entry(rules, rules.enters_points),
        "counts": _Fact([name for name in tallies if name not in rules.counts]),
        "own_counts": _Fact(list(rules.counts)),
        "mini_name": _Fact(rules.mini_name, "minis" in tallies),
        "break": _Fact(paper_words.break_after(rules)),
        "spares": _Fact(night.stationery.spares, matters=False),
    }


def _first_seats(scene: Scene) -> _Says:
    return {
        "people": _Fact(people(scene.roster, scene.first), matters=False),
        "tables": _Fact(len(scene.first), matters=scene.night.planning),
        "stars": _Fact(scene.night.draw is not Draw.APP, matters=False),
    }


def _seating(scene: Scene) -> _Says:
    names = [scene.roster.name(sitter) for sitter in chairs(scene.first) if is_ghost(sitter)]
    # With more or fewer ghosts, it is the guests who have changed.
    ghosts = _Fact(names, lambda was: len(was) == len(names))
    return _heading(scene.night, scene.group_name) | _first_seats(scene) | {"ghosts": ghosts}


def _star_draw(scene: Scene) -> _Says:
    night = scene.night
    return _any_sheet(scene) | {
        "stars": _Fact(night.draw is not Draw.APP, lambda was: was and night.planning),
        "players": _Fact(len(live(chairs(scene.first))), matters=not _handed_out("star-draw", night)),
    }


def _door_list(scene: Scene) -> _Says:
    """Who has paid is left out, since the list is there to be checked off by hand."""
    night, rules = scene.night, scene.night.rules
    return _heading(scene.night, scene.group_name) | {
        "people": _Fact(people(scene.roster, scene.first if night.seats_known else ()), matters=False),
        "seated": _Fact(night.seats_known, lambda was: was),
        "buy_in": _Fact(show_amount(rules.buy_in, rules.currency) if rules.buy_in else ""),
    }


def _results(scene: Scene) -> _Says:
    """People are numbered here, so that a new spelling is not taken for a new winner."""
    if not (book := scene.book):
        return {}
    scored = sorted(player for player, totals in book.totals.items() if totals.played or totals.buncos)
    number = {player: index for index, player in enumerate(scored)}

    def numbers(players: Iterable[int]) -> list[int]:
        return sorted(number.get(player, -1) for player in players)

    scores = [
        (book.totals[p], [(n, line.won, line.points) for n, line in book.sheets.get(p, {}).items()])
        for p in scored
    ]
    awards = [(a.title, numbers(a.winners), numbers(a.tied), a.cents, a.prize.gift) for a in book.awards]
    pot = wording.pot_line(book.pot, scene.night.rules.currency) if book.pot.total or book.pot.paid else ""
    return _heading(scene.night, scene.group_name) | {
        "people": _Fact([Named(player, book.roster.name(player)) for player in scored], matters=False),
        "scores": _Fact(digest(scores)),
        "awards": _Fact(digest(awards)),
        "unsettled": _Fact([[index, award.money] for index, award in enumerate(book.awards) if award.open]),
        "rounds": _Fact(book.rounds_played),
        "columns": _Fact(list(paper_words.standings_headings(book).values())),
        "pot": _Fact(pot),
        "jar": _Fact(digest(_money(book.jar, numbers)) if book.jar.has_money else ""),
    }


def _money(jar: Jar, numbers: Callable[[Iterable[int]], list[int]]) -> object:
    """All but the prizes, which are facts of their own."""
    lines = [(line.label, line.cents, line.pot) for line in jar.lines]
    owing, refunds = numbers(player.id for player in jar.owing), [player.name for player in jar.refunds]
    kept = jar.kept_back and (jar.kept_back, jar.rules.kept_for)
    return jar.rules.currency, jar.collected, jar.owed, owing, refunds, kept, lines


_SAYS: dict[str, Callable[[Scene], _Says]] = {
    "rules": _rule_card,
    "seating": _seating,
    "table-signs": lambda scene: _signs(scene.night, scene.address, scene.table_count, scene.group_name),
    "tally-sheets": _tally_sheets,
    "score-sheets": lambda scene: _any_sheet(scene) | _first_seats(scene),
    "star-draw": _star_draw,
    "door-list": _door_list,
    "results": _results,
}


def _handed_out(paper: str, night: Night) -> bool:
    return not night.planning or (paper == "star-draw" and night.draw is Draw.STARS_DRAWN)


def _who_changed(paper: str, printed: OnPaper, scene: Scene) -> list[Change]:
    if paper not in (*SHEETS, "seating", "door-list", "results"):
        return []
    guests = Guests(printed.people, scene.roster, scene.first)
    if paper == "results":
        return [*guests.respelled()]
    if paper == "door-list":
        joined = [*guests.joined()]
        moved = guests.changed_table() if scene.night.seats_known else ()
        return [*(joined if len(joined) > WALK_INS else ()), *guests.respelled(), *moved]
    if _handed_out(paper, scene.night):
        return [*guests.without_sheets(printed.facts.get("players", 0) + printed.facts.get("spares", 0))]
    if paper == "star-draw":
        return []
    # A sheet left over harms nobody, but the chart gives her a chair.
    gone = guests.gone() if paper == "seating" else ()
    return [*guests.joined(), *gone, *guests.respelled(), *guests.moved()]
