"""The real online server, killed or told to stop while twenty clubs are writing."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from random import Random

import psutil
import pytest

from bunco_host.store.folder import open_database
from tests.support.doorway import answer_on, connect, head
from tests.support.killing import check, write_until_killed
from tests.support.online import OnlineServer
from tests.support.party import Party
from tests.support.workers import running, until

CLUBS = 20


class Club:
    def __init__(self, server, players=12):
        started = server.club()
        self.root, self.bearer = f"/c/{started['id']}", {"Authorization": f"Bearer {started['key']}"}
        self.folder, self.acknowledged = server.data / "clubs" / started["id"], {}
        with closing(open_database(self.folder)) as db:
            self.night = Party(db, players, sets=10).start()

    def play(self, port, rng, on_answer):
        write_until_killed(port, self.night.id, self.acknowledged, rng, on_answer, self.root, self.bearer)

    def check(self):
        with closing(open_database(self.folder)) as self.night.db:
            check(self.night, self.acknowledged)


@pytest.fixture
def server(tmp_path):
    with OnlineServer(tmp_path / "online", "--clubs-per-hour", str(CLUBS)) as running:
        yield running


def end_during_play(server, clubs, ending, rng):
    """Once all the clubs are writing at once."""
    answers, all_open = dict.fromkeys(clubs, 0), threading.Barrier(len(clubs), timeout=60)

    def answered(club):
        # Or the first to be opened could play its whole night before the last had begun.
        if not answers[club]:
            all_open.wait()
        answers[club] += 1

    with ThreadPoolExecutor(CLUBS) as threads:
        plays = [
            threads.submit(club.play, server.port, Random(rng.random()), partial(answered, club))
            for club in clubs
        ]
        try:
            until(lambda: min(answers.values()) > 1)
            assert not any(play.done() for play in plays)
        finally:
            server.process.send_signal(ending)
            server.process.communicate(timeout=60)
    for play in plays:
        play.result()


def test_kills_with_twenty_clubs_writing_lose_no_acknowledged_result(server):
    clubs, rng, kills = [Club(server) for _ in range(CLUBS)], Random(13), 6
    # Nothing else opens the databases between kills, so it is the server that recovers them.
    for _ in range(kills):
        end_during_play(server, clubs, signal.SIGKILL, rng)
        server.start()
    for club in clubs:
        assert sum(map(len, club.acknowledged.values())) >= kills
        club.check()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT], ids=lambda ending: ending.name)
def test_told_to_stop_it_closes_every_database_and_has_nothing_to_complain_of(server, ending):
    clubs = [Club(server) for _ in range(3)]
    with connect(server.port):
        end_during_play(server, clubs, ending, Random(13))
    assert server.process.returncode == 0
    assert [line for line in server.log.read_text().splitlines() if "was started" not in line] == []
    assert list(server.data.rglob("*-wal")) == []
    for club in clubs:
        club.check()


def test_a_pdf_is_made_at_the_least_priority_and_a_stop_does_not_wait_for_it(server):
    club = Club(server, players=400)
    request = head("GET", f"{club.root}/api/nights/1/print/kit.pdf", *map(": ".join, club.bearer.items()))
    with connect(server.port, request) as link:
        [worker] = until(psutil.Process(server.process.pid).children)
        until(lambda: worker.nice() == 19)
        # Linux shares the processor between sessions first, and heeds priority only within one.
        assert os.getsid(worker.pid) == os.getsid(server.process.pid)
        # It would now never finish.
        worker.suspend()
        server.process.terminate()
        assert answer_on(link).status == 503
    server.process.communicate(timeout=60)
    assert (server.process.returncode, running(worker.pid)) == (0, False)
