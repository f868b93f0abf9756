"""The season page for 12 nights and for 120, each of 12 players and 24 rounds."""

import secrets
from functools import partial
from unittest.mock import patch

from bunco_host.app import create_app
from bunco_host.hosting import demo, groups, scoring, summaries
from bunco_host.hosting.night import changing
from bunco_host.hosting.reading import get_table
from bunco_host.hosting.season import season
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.results import decide
from bunco_host.web.site import site_of
from tests.benchmarks.scoring import medians, timed
from tests.support.party import DATE


def group_of(db, nights):
    group = groups.start_group(db, "Maple Street", ["Maria", "Joyce"], secrets.token_hex(16))
    for seed in range(nights):
        night_id = demo.demo_night(db, DATE, seed, secrets.token_hex(16), 12, HouseRules(), None)
        with changing(db, night_id) as night:
            night.change(demo=False)
        groups.add_night(db, night_id, group)
    return group


def run(folder):
    app = create_app(folder)
    db, client = site_of(app).db, app.test_client()
    both = [group_of(db, nights) for nights in (12, 120)]

    def again(group, page="season"):
        return timed(client.get, f"/groups/{group}/{page}")

    def first(group):
        with patch.object(summaries, "_kept", summaries.Kept(summaries.MOST_SHARES)):
            return again(group)

    def corrected(group):
        night = min(season(db, group).nights)
        table = get_table(db, night, 1, 2).table
        scoring.record(db, night, 1, 2, table.revision, decide([21, 8] if table.winner else [8, 21]))
        return again(group)

    ratios = {}
    for label, view in {
        "Season page, first view": first,
        "Season page": again,
        "Season page, after a correction": corrected,
        "Kitty page": partial(again, page="kitty"),
    }.items():
        small, large = medians([partial(view, group) for group in both], 15)
        print(f"{label}: {small:.0f} ms for 12 nights, {large:.0f} ms for 120")
        ratios[label] = large / small
    # A first view still adds up every night.
    return [
        (f"{label}: 120 nights ÷ 12", ratio, "<=", 10 if "first" in label else 3)
        for label, ratio in ratios.items()
    ]
