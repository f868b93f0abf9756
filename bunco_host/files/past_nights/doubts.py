"""Figures that cannot be one night's, which most often means that they are totals for a season."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bunco_host.rules.names import counted, name_key
from bunco_host.values.past_night import PastNight

#: A group that plays fewer now may have played the usual four sets then.
_USUAL_ROUNDS = 24
#: Fewer rises than this, with no fall, can be luck.
_TELLING_RISES = 6


def too_many(night: PastNight, rounds: int) -> str:
    """A sentence about the highest figure that `rounds` could not give, or nothing."""
    found = []
    for name, wins, losses, buncos, _ in night.scores:
        record = [counted(wins, "win")] if wins else []
        record += [counted(losses, "loss", "losses")] if losses else []
        found.append(((wins or 0) + (losses or 0), f"{name} has {' and '.join(record)}"))
        found.append((buncos or 0, f"{name} has {counted(buncos or 0, 'Bunco')}"))
    most, words = max(found)
    return f"{words}, but your group plays {rounds} rounds." if most > max(rounds, _USUAL_ROUNDS) else ""


def running_totals(nights: Sequence[PastNight]) -> Iterator[str]:
    """A sentence for each figure that goes up from night to night, and never down for anyone."""
    for figure, label in (
        ("wins", "wins"),
        ("losses", "losses"),
        ("buncos", "Buncos"),
        ("cents", "winnings"),
    ):
        own = defaultdict(list)
        for score in (score for night in nights for score in night.scores):
            if (number := getattr(score, figure)) is not None:
                own[name_key(score.name)].append(number)
        steps = [later - earlier for numbers in own.values() for earlier, later in pairwise(numbers)]
        if sum(step > 0 for step in steps) >= _TELLING_RISES and min(steps) >= 0:
            yield (
                f"Nobody’s {label} ever go down from one night to the next, so they may be running totals. "
                "If they are, do not add these nights: the season would count them over and over."
            )
