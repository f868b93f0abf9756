"""The whole app online behind our own loop, with one club asking for too much."""

import json
import re
import sys
from contextlib import closing

import pytest

from bunco_host.online import limits
from bunco_host.printing.press import Press
from bunco_host.serving.lanes import LANES, PDF, QUICK, SAVES, SLOW, online_terms
from tests.support.doorway import PATIENCE_SECONDS, Doorway, answer_on, has_word
from tests.support.online import Online
from tests.support.party import Party
from tests.support.slow_press import SlowPress
from tests.support.workers import until


@pytest.fixture
def press():
    return SlowPress()


@pytest.fixture
def online(tmp_path, press):
    with Online(tmp_path / "online", press) as running:
        yield running


@pytest.fixture
def doorway(online, press):
    with Doorway(online_terms(online.front), online.front) as serving, closing(press):
        yield serving


def playing(online):
    club = online.club()
    club.night = Party(club.db, 4).start()
    return club


def saves(doorway, club):
    body = json.dumps({"revision": club.night.table(1).revision, "points": [21, 8]})
    path = f"{club.root}/api{club.night.url}/rounds/1/tables/1"
    link = doorway.send(
        path, f"Authorization: Bearer {club.key}", f"Content-Length: {len(body)}", method="PUT"
    )
    link.sendall(body.encode())
    return answer_on(link).status == 200 and club.night.table(1).result.points == (21, 8)


def test_every_route_that_is_given_a_lane_exists(online):
    assert set(LANES) <= {*online.front.app.view_functions, *online.front.app.blueprints}


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/demo", SLOW),
        ("POST", "/files", SLOW),
        ("GET", "/files/backup", SLOW),
        ("HEAD", "/groups/1/export", SLOW),
        ("GET", "/groups/1/season.xlsx", SLOW),
        ("GET", "/nights/1/print/kit.pdf", PDF),
        ("GET", "/blank-kit.pdf", PDF),
        ("GET", "/blank-kit.html", SLOW),
        ("POST", "/nights/1/rounds/1/tables/1", SAVES),
        ("GET", "/table/1/1/token/changes", QUICK),
        ("GET", "", QUICK),
        ("BREW", "//\xff", SAVES),
    ],
)
def test_a_request_is_placed_by_its_club_and_its_route(online, method, path, lane):
    assert online_terms(online.front).place_for(method, f"/c/bcdfghjk{path}")[:2] == (lane, "bcdfghjk")


def test_with_every_slow_thread_taken_and_a_queue_full_every_club_still_saves(online, doorway):
    def export(**_):
        doorway.begun.append("export")
        assert doorway.may_finish.wait(PATIENCE_SECONDS)
        return "done"

    online.front.app.view_functions["files.night_file"] = export
    greedy, *others = clubs = [playing(online) for _ in range(SLOW.threads)]

    def ask(club):
        cookie = club.host().client.get_cookie("bunco_host", "bunco.example", club.root)
        return lambda: doorway.send(f"{club.root}/nights/1/export", f"Cookie: bunco_host={cookie.value}")

    again = ask(greedy)
    flood = [again() for _ in range(SLOW.share + SLOW.queue + 1)]
    [refused] = until(lambda: list(filter(has_word, flood)))
    assert answer_on(refused).status == 503
    for club in others:
        ask(club)()
    until(lambda: len(doorway.begun) == SLOW.threads)
    assert all(saves(doorway, club) for club in clubs)
    assert doorway.ask("/health").status == 200


def test_with_more_pdfs_awaited_than_there_are_quick_threads_every_club_still_saves(online, doorway, press):
    clubs = [playing(online) for _ in range(SAVES.threads // PDF.share + 1)]
    waiting = [
        doorway.send(f"{club.root}/api/nights/1/print/{name}.pdf", f"Authorization: Bearer {club.key}")
        for club in clubs
        for name in ("rules", "seating", "score-sheets")
    ]
    until(lambda: len(online.service._line._waiting) == len(clubs) * PDF.share - limits.PDF_WORKERS)
    assert all(saves(doorway, club) for club in clubs)
    assert (len(press.jobs), any(map(has_word, waiting))) == (limits.PDF_WORKERS, False)
    press.may_finish.set()
    assert {answer_on(link).data for link in waiting} == {b"%PDF-1.7"}


def test_too_large_an_upload_is_refused_before_it_is_sent(online, doorway):
    club = online.club()
    cookie = club.host().client.get_cookie("bunco_host", "bunco.example", club.root)
    most = limits.ALLOWANCE.upload_bytes
    headers = [f"Cookie: bunco_host={cookie.value}", f"Content-Length: {most + 1}"]
    answer = answer_on(doorway.send(f"{club.root}/files", *headers, method="POST"))
    assert (answer.status, f"limit is {most // limits.MB} MB" in answer.data.decode()) == (413, True)
    assert answer_on(doorway.send("/api/clubs", *headers, method="POST")).status == 413


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"makers": []}, "Print from the browser"),
        ({"command": ["/no/such/python"]}, "Try again later"),
        ({"command": [sys.executable, "-c", "import weasy"]}, "Your scores are safe"),
        ({"command": [sys.executable, "-c", "import time; time.sleep(99)"], "seconds": 0.1}, "took too long"),
    ],
)
def test_a_pdf_that_fails_names_nothing_of_the_server(tmp_path, options, words):
    with Online(tmp_path / "failing", Press(**options)) as online:
        said = playing(online).api("GET", "/1/print/rules.pdf", status=503)["error"]
    assert words in said
    assert not re.search("/|python|weasy|pango|chrome|install|computer|file", said, re.IGNORECASE)
