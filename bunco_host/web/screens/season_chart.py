"""The lines of a season's chart."""

from itertools import accumulate
from typing import NamedTuple

from bunco_host.hosting.season import Season

CHARTED = 5


class Chart(NamedTuple):
    """The leaders' wins less losses, by night, or by round for one night. Positions are percentages."""

    #: A name, where her line ends, and its points as SVG writes them.
    lines: list[tuple[str, int, str]]
    marks: list[tuple[int, float]]
    by_round: bool
    #: Whether it shows wins alone, since some of the leaders' losses are not known.
    wins_only: bool


def chart(season: Season) -> Chart:
    leaders = season.records[:CHARTED]
    by_round = len(season.nights) == 1 and not any(record.typed for record in season.records)
    wins_only = any(record.partly_known for record in leaders)
    runs = {}
    for record in leaders:
        steps = [wins - (0 if wins_only else losses) for wins, losses in map(record.on, season.nights)]
        if by_round:
            steps = [1 if won else -1 for night in record.results.values() for won in night]
        runs[record.member.name] = list(accumulate(steps, initial=0))
    width = max([2, *map(len, runs.values())]) - 1
    values = [value for run in runs.values() for value in run]
    low, high = min(values, default=0), max([1, *values])

    def height(value: int) -> float:
        return round(100 * (high - value) / (high - low), 1)

    across = [round(100 * step / width, 1) for step in range(width + 1)]
    down = {value: height(value) for value in set(values)}
    lines = [
        (name, run[-1], " ".join(f"{across[step]},{down[value]}" for step, value in enumerate(run)))
        for name, run in runs.items()
    ]
    # A mark is left off when it would sit on top of the zero.
    marks = [(n, height(n)) for n in dict.fromkeys([high, 0, low]) if not n or abs(height(n) - height(0)) > 8]
    return Chart(lines, marks, by_round, wins_only)
