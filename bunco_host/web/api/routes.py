"""Each route reads its request, calls one `hosting` function, and answers with the new state."""

import secrets

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue

from bunco_host.hosting import guests, moving, planning, reading, scoring, who_sat
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.checks import iso_date, members, yes_or_no
from bunco_host.rules.errors import Invalid, NotFound
from bunco_host.rules.house_rules import Entry, HouseRules
from bunco_host.rules.names import guest_name
from bunco_host.rules.results import REPORTED, SCORED, decide, read_tallies
from bunco_host.rules.room import Place, Sitter, is_ghost, places
from bunco_host.web.access import Audience, Routes
from bunco_host.web.api import requests
from bunco_host.web.api.requests import body, number, numbers, this_round
from bunco_host.web.api.shapes import Json, night_json, round_json, table_json
from bunco_host.web.pdf import pdf_response
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

routes = Routes("api", Audience.API, "/api/nights")

NIGHT = "/<int:night_id>"
ROUND = f"{NIGHT}/rounds/<int:round_number>"
TABLE = f"{ROUND}/tables/<int:table_number>"
PLAYER = f"{NIGHT}/players/<int:player_id>"


@routes.errorhandler(scoring.Stale)
def stale(error: scoring.Stale) -> ResponseReturnValue:
    return {"error": error.message, "table": table_json(error.current)}, 409


@routes.get("")
def list_nights() -> Json:
    return {
        "nights": [
            {"id": n.id, "name": n.name, "date": n.date.isoformat(), "status": n.status, "demo": n.demo}
            for n, _ in reading.all_nights(db())
        ]
    }


@routes.post("")
def create_night() -> ResponseReturnValue:
    given = {k: v for k, v in body("players", "name", "date", "rules", "seed").items() if v is not None}
    date = iso_date(given.get("date", today()))
    rules = HouseRules().changed(given.get("rules", {}))
    plan = planning.read_plan(given.get("players"), date, given.get("name", ""), rules)
    night_id = planning.plan_night(db(), plan, given.get("seed", secrets.randbits(32)), secrets.token_hex(16))
    return get_night(night_id), 201, {"Location": url_for(".get_night", night_id=night_id)}


@routes.get(NIGHT)
def get_night(night_id: int) -> Json:
    return night_json(scorebook(db(), night_id))


@routes.patch(NIGHT)
def edit_night(night_id: int) -> Json:
    given, book = body("players", "name", "date", "rules"), scorebook(db(), night_id)
    plan = planning.read_plan(
        given.get("players", [book.roster.name(player) for player in book.roster.here]),
        iso_date(given.get("date", book.night.date)),
        given.get("name", book.night.name),
        book.night.rules.changed(given.get("rules", {})),
    )
    planning.edit_plan(db(), night_id, plan)
    return get_night(night_id)


@routes.delete(NIGHT)
def delete_night(night_id: int) -> ResponseReturnValue:
    planning.delete_night(db(), night_id)
    return "", 204


@routes.patch(f"{NIGHT}/rules")
def change_rules(night_id: int) -> Json:
    planning.change_rules(db(), night_id, requests.sent_json())
    return get_night(night_id)


@routes.post(f"{NIGHT}/draw")
def draw_seats(night_id: int) -> Json:
    if (stars := body("stars").get("stars")) is None:
        planning.draw_seats(db(), night_id)
    else:
        planning.seat_stars(db(), night_id, numbers(stars, "stars"))
    return get_night(night_id)


@routes.post(f"{NIGHT}/start")
def start(night_id: int) -> Json:
    moving.start(db(), night_id)
    return get_night(night_id)


@routes.post(f"{NIGHT}/finish")
def finish(night_id: int) -> Json:
    moving.finish(db(), night_id)
    return get_night(night_id)


@routes.post(f"{NIGHT}/reopen")
def reopen(night_id: int) -> Json:
    moving.reopen(db(), night_id)
    return get_night(night_id)


@routes.post(f"{NIGHT}/extend")
def extend(night_id: int) -> Json:
    moving.extend(db(), night_id, number(body("sets").get("sets"), "sets"))
    return get_night(night_id)


@routes.get(ROUND)
def get_round(night_id: int, round_number: int) -> Json:
    view = reading.round_view(db(), night_id, round_number)
    return round_json(view.round, view.night.rules, view.roster, not view.night.added_later)


@routes.post(f"{ROUND}/close")
def close_round(night_id: int, round_number: int) -> Json:
    moving.close_round(db(), night_id, round_number)
    return get_night(night_id)


@routes.post(f"{ROUND}/reopen")
def take_back_move(night_id: int, round_number: int) -> Json:
    moving.take_back_move(db(), night_id, round_number)
    return get_night(night_id)


@routes.post(f"{ROUND}/swap")
def swap(night_id: int, round_number: int) -> Json:
    given = body("players", "tables")
    players, tables = numbers(given.get("players"), "players"), given.get("tables")
    where = places(reading.round_view(db(), night_id, round_number).round.seating)
    if len(set(players)) != 2 or len(players) != 2 or not where.keys() >= set(players):
        raise Invalid("Give “players” as the ids of two who are seated in this round.")
    now = [where[player] for player in players]
    if tables not in ([place.table for place in now], [place.table for place in reversed(now)]):
        raise Invalid("Give “tables” as the numbers of the tables that the two are leaving.")
    # Naming the tables lets a repeat be told from a swap back.
    seen = now if tables == [place.table for place in now] else now[::-1]
    if seen[0].table == seen[1].table:
        raise Invalid("Those two are at one table. Put its seats in a new order instead.")
    scoring.swap_players(db(), night_id, round_number, dict(zip(players, seen, strict=True)))
    return get_round(night_id, round_number)


@routes.put(TABLE)
def record(night_id: int, round_number: int, table_number: int) -> Json:
    given = dict(body("revision", *REPORTED, "counts"))
    rules = reading.get_night(db(), night_id).rules
    given["counts"] = members(given.get("counts", {}), "“counts”", rules.countable)
    revision = number(given.pop("revision", None), "revision")
    table = db(), night_id, round_number, table_number, revision
    tallies = read_tallies(**{name: value for name, value in given.items() if name not in SCORED})
    if tallies and all(given.get(name) is None for name in SCORED):
        return table_json(scoring.note(*table, tallies))
    result = decide(**given)
    if rules.entry is Entry.PLAYER_POINTS and result.entry is Entry.TEAM_POINTS:
        _check_was_by_team(night_id, round_number, table_number)
    return table_json(scoring.record(*table, result, exact=tallies))


def _check_was_by_team(night_id: int, round_number: int, table_number: int) -> None:
    """A team's points would be taken for each partner's own."""
    view = reading.get_table(db(), night_id, round_number, table_number)
    if view.table.entry(view.rules) is not Entry.TEAM_POINTS:
        raise Invalid("Tonight’s points are by player. Give “player_points”, or only the “winner”.", "points")


@routes.delete(TABLE)
def clear(night_id: int, round_number: int, table_number: int) -> Json:
    revision = number(body("revision").get("revision"), "revision")
    return table_json(scoring.record(db(), night_id, round_number, table_number, revision, None))


@routes.put(f"{TABLE}/seats")
def rearrange(night_id: int, round_number: int, table_number: int) -> Json:
    given = body("revision", "seats", "winner")
    if not isinstance(sent := given.get("seats"), list):
        raise Invalid("Give “seats” as four players’ ids, with null for a ghost.")
    table = reading.get_table(db(), night_id, round_number, table_number).table
    ghosts = filter(is_ghost, table.seats)
    seats: list[Sitter] = [next(ghosts, 0) if seat is None else number(seat, "seats") for seat in sent]
    revision = number(given.get("revision"), "revision")
    return table_json(
        scoring.rearrange(db(), night_id, round_number, table_number, revision, seats, given.get("winner"))
    )


@routes.put(f"{TABLE}/seats/<int:seat>")
def correct_seat(night_id: int, round_number: int, table_number: int, seat: int) -> Json:
    given = body("revision", "player", "name", "rolled_by")
    if ("player" in given) == ("name" in given):
        raise Invalid("Give either “player”, as an id or null for nobody, or “name”.")
    player = None if given.get("player") is None else number(given["player"], "player")
    who = guest_name(given["name"]) if "name" in given else player
    place, revision = Place(table_number, seat), number(given.get("revision"), "revision")
    who_sat.correct(db(), night_id, round_number, place, revision, who, given.get("rolled_by"))
    return get_round(night_id, round_number)


@routes.post(f"{NIGHT}/players")
def arrive(night_id: int) -> Json:
    given = body("name", "replaces", "when")
    name, now = given.get("name"), this_round(given.get("when"))
    if given.get("replaces") is None:
        guests.arrive(db(), night_id, name, now)
    else:
        guests.substitute(db(), night_id, number(given["replaces"], "replaces"), name, now)
    return get_night(night_id)


@routes.delete(PLAYER)
def leave(night_id: int, player_id: int) -> Json:
    guests.leave(db(), night_id, player_id, this_round(request.args.get("when")))
    return get_night(night_id)


@routes.post(f"{PLAYER}/return")
def come_back(night_id: int, player_id: int) -> Json:
    guests.come_back(db(), night_id, player_id, this_round(body("when").get("when")))
    return get_night(night_id)


@routes.post(f"{PLAYER}/cancel")
def cancel_arrival(night_id: int, player_id: int) -> Json:
    guests.cancel_arrival(db(), night_id, player_id)
    return get_night(night_id)


@routes.patch(PLAYER)
def edit_player(night_id: int, player_id: int) -> Json:
    given = body("name", "paid", "to_pot")
    paid, to_pot = (
        yes_or_no(given[name], f"“{name}”") if name in given else None for name in ("paid", "to_pot")
    )
    guests.edit_player(db(), night_id, player_id, given.get("name"), paid, to_pot)
    return get_night(night_id)


@routes.put(f"{ROUND}/tables/<int:table_number>/seats/<int:seat>/ghost")
def name_ghost(night_id: int, round_number: int, table_number: int, seat: int) -> Json:
    seats = reading.get_table(db(), night_id, round_number, table_number).table.seats
    ghost = dict(enumerate(seats, 1)).get(seat)
    if ghost is None or isinstance(ghost, int):
        raise NotFound("There is no ghost in that seat.")
    guests.name_ghost(db(), night_id, ghost.number, body("name").get("name"))
    return table_json(reading.get_table(db(), night_id, round_number, table_number))


@routes.get(f"{NIGHT}/print/<name>.pdf")
def print_document(night_id: int, name: str) -> Response:
    return pdf_response(night_id, name)
