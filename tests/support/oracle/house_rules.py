"""The settings that the manual lists, and which changes to them it allows."""

from tests.support.oracle.refusals import Why, refuse

DEFAULTS = {
    "movement": "ladder",
    "sets": 4,
    "keys": "1-6",
    "entry": "team_points",
    "target": 21,
    "wipeouts": False,
    "ghost_buncos": "partner",
    "buy_in": 0,
    "one_prize_each": False,
    "head_partners_stay": False,
    "prizes": [{"for": "most_buncos"}, {"for": "most_wins"}, {"for": "most_losses"}],
}
FIXED_IN_PLAY = ("keys", "target", "wipeouts", "ghost_buncos")


def last_round(rules):
    return rules["sets"] * (5 if rules["keys"] == "2-6" else 6)


def changed(rules, settings, round_reached=0):
    new = rules | settings
    prizes_for = {prize["for"] for prize in new["prizes"]}
    no_points = new["entry"] == "winner_only" and prizes_for & {"most_points", "fewest_points"}
    refuse(
        {
            Why.SETS_OUT_OF_RANGE: not 1 <= new["sets"] <= 10,
            Why.OVER_100_PERCENT: sum(prize.get("percent", 0) for prize in new["prizes"]) > 100,
            Why.UNWINNABLE: no_points or ("most_wipeouts" in prizes_for and not new["wipeouts"]),
            Why.FIXED_RULE: round_reached and any(new[name] != rules[name] for name in FIXED_IN_PLAY),
            Why.SETS_PLAYED: last_round(new) < round_reached,
        }
    )
    return new
