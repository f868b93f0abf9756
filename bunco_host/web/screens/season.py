"""A group's season, with its chart."""

from itertools import accumulate
from typing import NamedTuple

from flask import render_template, request

from bunco_host.hosting.season import Season, season
from bunco_host.web.access import Audience, Routes
from bunco_host.web.site import db

routes = Routes("season", Audience.HOST)

CHARTED = 5


class Chart(NamedTuple):
    """The leaders' wins less losses, by night, or by round for one night. Positions are percentages."""

    lines: list[tuple[str, int, list[tuple[float, float]]]]
    marks: list[tuple[int, float]]


@routes.get("/groups/<int:group_id>/season")
def show(group_id: int) -> str:
    found = season(db(), group_id, request.args.get("year", type=int))
    return render_template("season.html", group=found.group, season=found, chart=_chart(found))


def _chart(found: Season) -> Chart:
    runs = {}
    for record in found.records[:CHARTED]:
        nightly = [record.results.get(night, []) for night in found.nights]
        steps = nightly if len(nightly) > 1 else [[result] for result in nightly[0]]
        runs[record.member.name] = list(accumulate((2 * sum(step) - len(step) for step in steps), initial=0))
    width = max(map(len, runs.values()), default=2) - 1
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
    )
