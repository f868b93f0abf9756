"""Values for any house rule, worked out from its declaration."""

from bunco_host.rules.house_rules import SETTINGS
from bunco_host.rules.settings import Bounded, OneOf, OwnCounts, Prizes, SumOrShare, Switch, Text

#: Playable, though none of it could be typed today.
OUT_OF_BOUNDS = {
    "sets": 12,
    "target": 2000,
    "minutes": 90,
    "buy_in": 200_000_000,
    "currency": " gold  bars",
    "prizes": [
        {"for": "most_wipeouts", "title": "x" * 70, "percent": 80},
        {"for": "most_points", "gift": "A  candle", "percent": 70},
        {"for": "most_wins", "gift": "5"},
        *[{"for": "draw"}] * 200,
    ],
}


def other_value(name):
    """JSON that is allowed, and is not the default."""
    match setting := SETTINGS[name]:
        case OneOf():
            return next(choice.value for choice in setting.labels if choice != setting.default)
        case Switch():
            return not setting.default
        case Bounded():
            return setting.low if setting.high == setting.default else setting.high
        case Text():
            return "z" * setting.limit
        case OwnCounts():
            return ["Snake eyes", "Straights"]
        case SumOrShare():
            return {"percent": 20}
        case Prizes():
            return [{"for": "draw", "title": "Door prize", "cents": 250}]
    raise AssertionError(f"No other value is known for a {type(setting).__name__}")
