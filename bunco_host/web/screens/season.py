"""A group's season, with its chart."""

from itertools import accumulate
from typing import NamedTuple

from flask import render_template, request

from bunco_host.hosting.season import Record, Season, season
from bunco_host.web.access import Audience, Routes
from bunco_host.web.site import db

routes = Routes("season", Audience.HOST)

CHARTED = 5


class Chart(NamedTuple):
    """The leaders' wins less losses, by night, or by round for one night. Positions are percentages."""

    lines: list[tuple[str, int, list[tuple[float, float]]]]
    marks: list[tuple[int, float]]
    by_round: bool


@routes.get("/groups/<int:group_id>/season")
def show(group_id: int) -> str:
    found = season(db(), group_id, request.args.get("year", type=int))
    return render_template("season.html", group=found.group, season=found, chart=_chart(found))


def _lead(record: Record, night: int) -> int:
    rounds, (wins, losses) = record.results.get(night, []), record.typed.get(night, (0, 0))
    return 2 * sum(rounds) - len(rounds) + wins - losses


def _chart(found: Season) -> Chart:
    runs, by_round = {}, len(found.nights) == 1 and not any(record.typed for record in found.records)
    for record in found.records[:CHARTED]:
        steps = [_lead(record, night) for night in found.nights]
        if by_round:
            steps = [1 if won else -1 for night in record.results.values() for won in night]
        runs[record.member.name] = list(accumulate(steps, initial=0))
    width = max([2, *map(len, runs.values())]) - 1
    values = [value for run in runs.values() for value in run]
    low, high = min(values, default=0), max([1, *values])

    def height(value: int) -> float:
        return round(100 * (high - value) / (high - low), 1)

    lines = [
        (
            name,
            run[-1],
            [(round(100 * step / width, 1), height(value)) for step, value in enumerate(run)],
        )
        for name, run in runs.items()
    ]
    # The lowest mark is left off when it would sit on top of the zero.
    return Chart(
        lines,
        [
            (value, height(value))
            for value in (high, 0, low)
            if not value or abs(height(value) - height(0)) > 8
        ],
        by_round,
    )
