"""Reading what a program sent."""

import json
from collections.abc import Mapping

from flask import abort, request

from bunco_host.rules.checks import LARGEST, members, whole_number
from bunco_host.rules.errors import Invalid


def sent_json() -> object:
    try:
        return json.loads(request.get_data() or b"{}")
    except (ValueError, RecursionError):
        abort(400, "The request’s body is not valid JSON.")


def body(*known: str) -> Mapping[str, object]:
    return members(sent_json(), "The request", known)


def number(value: object, name: str) -> int:
    if value is None:
        raise Invalid(f"The request needs “{name}”.")
    return whole_number(value, f"“{name}”", 0, LARGEST)


def numbers(value: object, name: str) -> list[int]:
    if not isinstance(value, list):
        raise Invalid(f"Give “{name}” as a list of players’ ids.")
    return [number(item, name) for item in value]


def this_round(value: object) -> bool:
    if value not in (None, "this_round", "next_round"):
        raise Invalid("“when” must be this_round or next_round.")
    return value != "next_round"
