"""The season page for 12 nights and for 120, each of 12 players and 24 rounds."""

import secrets

from bunco_host.app import create_app
from bunco_host.hosting import demo, groups
from bunco_host.hosting.night import changing
from bunco_host.rules.house_rules import HouseRules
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
    urls, client = (
        [f"/groups/{group_of(site_of(app).db, nights)}/season" for nights in (12, 120)],
        app.test_client(),
    )
    small, large = medians([lambda url=url: timed(client.get, url) for url in urls], 15)
    print(f"Season page: {small:.0f} ms for 12 nights, {large:.0f} ms for 120")
    return [("Season page: 120 nights ÷ 12", large / small, "<=", 10)]
