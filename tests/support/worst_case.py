"""Rules that ask the most of a page."""

from tests.support.party import LONG_NAME

COUNTS = ["Snake eyes twice", "Traveling dragon", "W" * 16]
OWN_RULES = (
    "Whoever rolls a Bunco wears the tiara until the next one is rolled. Dice that leave the table get "
    "rerolled, and cost a dollar for the jar. Nobody may blow on another player’s dice. The head table picks "
    "the music, and the low table fetches the snacks. <b>No phones</b> at the table, except for pictures of "
    "grandchildren. Last month’s biggest loser rings the first bell and brings the dessert."
)[:400]
PRIZES = [
    {"for": "most_minis", "gift": LONG_NAME},
    {"for": "most_wipeouts", "percent": 33},
    {"for": "most_points", "cents": 100_000},
    {"for": "most", "count": COUNTS[0], "title": LONG_NAME, "gift": LONG_NAME},
    {"for": "last", "count": COUNTS[1], "percent": 10},
    {"for": "most_wins", "gift": "A candle"},
    {"for": "most_wins", "cents": 501},
    {"for": "host_picks", "title": "Best costume", "gift": "A tiara"},
    {"for": "draw"},
]
RULES = {
    "sets": 10,
    "movement": "circle",
    "head_partners_stay": True,
    "entry": "player_points",
    "roll_off": "sudden_death",
    "ghost_buncos": "nobody",
    "wipeouts": True,
    "minutes": 2,
    "seconds": 30,
    "break_after": 4,
    "mini_name": "Itty-bitty Bunco",
    "counts": COUNTS,
    "own_rules": OWN_RULES,
    "buy_in": 500,
    "kept_back": {"percent": 10},
    "kept_for": LONG_NAME,
    "prizes": PRIZES,
}
