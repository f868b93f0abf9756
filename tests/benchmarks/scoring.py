"""Saving a result, and drawing the main pages, as a night grows."""

import secrets
import time
from itertools import count
from statistics import median

from bunco_host.app import create_app
from bunco_host.hosting import demo, moving
from bunco_host.hosting.night import changing
from bunco_host.hosting.reading import get_table
from bunco_host.web.screens.table_card import write_seats
from bunco_host.web.site import site_of
from tests.benchmarks.bare import bare_app
from tests.support.clients import Browser
from tests.support.party import Party


def medians(actions, runs):
    """Taken in turns, so that a busy moment falls on all alike."""
    seconds = [[] for _ in actions]
    for _ in range(runs):
        for action, taken in zip(actions, seconds, strict=True):
            taken.append(action())
    return [1000 * median(taken) for taken in seconds]


def timed(request, *args, **kwargs):
    began = time.perf_counter()
    response = request(*args, **kwargs)
    taken = time.perf_counter() - began
    assert response.status_code == 200
    return taken


def late_night(db, players, finished=False):
    night = Party(db, players)
    with changing(db, night.id) as opened:
        opened.change(demo=True)
    night.do(demo.play_out)
    if not finished:
        night.do(moving.reopen)
    return night


def saving(host, night):
    """As the tablet does it, CSRF check and redrawn card included."""
    token, points = host.open(night.url).token, count()
    headers = {"X-Requested-With": "bunco-host"}

    def save():
        table, mine = night.do(get_table, 24, 2).table, 100 + next(points) % 800
        form = {"t2-revision": table.revision, "t2-seats": write_seats(table.seats), "t2-points": [mine, 8]}
        taken = timed(
            host.client.post,
            f"{night.url}/rounds/24/tables/2",
            data=form | {"csrf_token": token, "t2-key": secrets.token_hex(13)},
            headers=headers,
        )
        assert night.do(get_table, 24, 2).table.result.points == (mine, 8)
        return taken

    return save


def run(folder):
    app = create_app(folder)
    db, host, bare = site_of(app).db, Browser(app), bare_app(folder).test_client()
    saves = [saving(host, late_night(db, players)) for players in (12, 400)]
    small, large, yardstick = medians([*saves, lambda: timed(bare.post, "/save", data={"points": 21})], 300)
    print(f"Save: {small:.2f} ms at 12 players, {large:.2f} ms at 400; bare commit {yardstick:.2f} ms")
    figures = [
        ("Save: 400 players ÷ 12", large / small, "<=", 1.5),
        ("Save: 400 players ÷ bare commit", large / yardstick, "<=", 2),
    ]
    for name, page in (("Round", "rounds/24"), ("Move", "rounds/24/seats"), ("Prize", "prizes")):
        urls = [f"{late_night(db, players, finished=name == 'Prize').url}/{page}" for players in (12, 120)]
        small, large = medians([lambda url=url: timed(host.client.get, url) for url in urls], 30)
        print(f"{name} page: {small:.1f} ms at 12 players, {large:.1f} ms at 120")
        figures.append((f"{name} page: 120 players ÷ 12", large / small, "<=", 10))
    return figures
