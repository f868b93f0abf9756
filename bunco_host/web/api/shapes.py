"""The JSON that the API gives out. Programs depend on these names: add, but never rename."""

from bunco_host.hosting.doubts import warnings
from bunco_host.hosting.reading import TableView
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.rules.awards import Award
from bunco_host.rules.counts import Counts
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import Result, Round
from bunco_host.rules.room import is_ghost
from bunco_host.rules.roster import Player, Roster

Json = dict[str, object]


def night_json(book: Scorebook) -> Json:
    night = book.night
    return {
        "id": night.id,
        "name": night.name,
        "date": night.date.isoformat(),
        "demo": night.demo,
        "status": night.status,
        "draw": night.draw,
        "rules": night.rules.to_json(),
        "players": [_player_json(book, book.roster[player]) for player in sorted(book.totals)],
        "round": round_json(book.rounds[-1], night.rules, book.roster, not night.added_later),
        "awards": [_award_json(award) for award in book.awards],
        "pot": _pot_json(book),
        "money": [line._asdict() for line in book.jar.lines],
        "warnings": warnings(book),
    }


def _pot_json(book: Scorebook) -> Json:
    pot, jar = book.pot, book.jar
    return {
        "total": pot.total,
        "left_over": pot.left_over,
        "held": pot.held,
        "collected": jar.collected,
        "to_return": jar.to_return,
        "owed": jar.owed,
        "kept_back": jar.kept_back,
        "left_in_jar": jar.left,
    }


def round_json(round_: Round, rules: HouseRules, roster: Roster, seated: bool = True) -> Json:
    """Nobody knows who sat where on an earlier night, so it is not `seated`."""
    return {
        "number": round_.number,
        "set": rules.set_of(round_.number),
        "key": rules.key(round_.number),
        "tables": [
            table_json(TableView(table, len(round_.tables), rules, roster))
            for table in round_.tables
            if seated
        ],
    }


def table_json(view: TableView) -> Json:
    table, result = view.table, view.table.result or Result(None, None).tallied(view.table.tallies)
    return {
        "number": table.number,
        "seats": [None if is_ghost(sitter) else sitter for sitter in table.seats],
        "names": [view.roster.name(sitter) for sitter in table.seats],
        "points": result.points,
        "player_points": result.player_points,
        "buncos": result.buncos,
        "minis": result.minis,
        "wipeouts": result.wipeouts,
        "winner": result.winner,
        "claim": table.claim and table.claim.to_json(),
        "revision": table.revision,
        "warnings": view.questions,
    } | _counts_json(result.counts)


def _player_json(book: Scorebook, player: Player) -> Json:
    totals = book.totals[player.id]
    return {
        "id": player.id,
        "name": player.name,
        "present": player.here,
        "paid": player.paid,
        "replaces": player.replaces,
        "buy_in_of": book.payer(player.id),
        **{name: book.known(player.id, name) for name in ("wins", "losses", "buncos")},
        "minis": totals.minis,
        "wipeouts": totals.wipeouts,
        "points": totals.points,
    } | _counts_json(totals.counts)


def _counts_json(counts: Counts[object]) -> Json:
    return {"counts": dict(counts)} if counts else {}


def _award_json(award: Award) -> Json:
    return {
        "for": award.prize.category,
        "place": award.place,
        "title": award.title,
        "gift": award.prize.gift or None,
        "winners": award.winners,
        "cents": award.cents,
        "tied": award.tied,
        "waiting": award.waiting,
        "to_pick": award.to_pick,
        "shared_with": award.shared_with,
    } | ({"count": award.prize.count} if award.prize.count else {})
