"""Typed totals, the prizes and the money."""

from collections.abc import Mapping

from bunco_host.hosting import awarding, money, typing_in
from bunco_host.rules.checks import yes_or_no
from bunco_host.rules.errors import Invalid
from bunco_host.rules.jar import read_line
from bunco_host.values.invariants import MAX_LISTED
from bunco_host.web.api.requests import body, number, numbers
from bunco_host.web.api.routes import NIGHT, get_night, routes
from bunco_host.web.api.shapes import Json
from bunco_host.web.site import db


@routes.put(f"{NIGHT}/totals")
def type_totals(night_id: int) -> Json:
    given = body("players", "rounds")
    typing_in.type_totals(db(), night_id, _sheets(given.get("players", [])), given.get("rounds"))
    return get_night(night_id)


def _sheets(listed: object) -> dict[int, dict[str, object]]:
    """The group's own counts may be under `counts`, as a night gives them."""
    if (
        not isinstance(listed, list)
        or len(listed) > MAX_LISTED
        or not all(isinstance(s, Mapping) for s in listed)
    ):
        raise Invalid("Give “players” as a list of objects, each with an “id” and her totals.", "players")
    sheets: dict[int, dict[str, object]] = {}
    for sheet in map(dict, listed):
        player, counts = number(sheet.pop("id", None), "id"), sheet.pop("counts", {})
        if player in sheets:
            raise Invalid(f"Player {player} is in the list twice.", "players")
        if not isinstance(counts, Mapping):
            raise Invalid("Give “counts” as a number under each name.", "counts")
        sheets[player] = sheet | dict(counts)
    return sheets


@routes.put(f"{NIGHT}/awards/<int:index>")
def settle_tie(night_id: int, index: int) -> Json:
    given = body("winners", "nobody")
    winners, nobody = (
        numbers(given.get("winners"), "winners"),
        yes_or_no(given.get("nobody", False), "“nobody”"),
    )
    awarding.settle_tie(db(), night_id, index, winners, nobody=nobody)
    return get_night(night_id)


@routes.post(f"{NIGHT}/awards/<int:index>/draw")
def draw_again(night_id: int, index: int) -> Json:
    awarding.draw_again(db(), night_id, index, number(body("instead_of").get("instead_of"), "instead_of"))
    return get_night(night_id)


@routes.put(f"{NIGHT}/money/<key>")
def keep_line(night_id: int, key: str) -> Json:
    given = body("label", "cents", "pot")
    money.keep_line(
        db(), night_id, read_line(key, given.get("label"), given.get("cents"), given.get("pot", False))
    )
    return get_night(night_id)


@routes.delete(f"{NIGHT}/money/<key>")
def remove_line(night_id: int, key: str) -> Json:
    money.remove_line(db(), night_id, key)
    return get_night(night_id)
