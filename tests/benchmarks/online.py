"""One server stores 2,000 clubs, while 100 of them play on five devices each and another prints."""

import asyncio
import shutil
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count, islice
from statistics import median

import psutil

from bunco_host.online.sign_in import host_link
from bunco_host.serving.open_files import make_room
from bunco_host.store.folder import DATABASE_FILE, open_database
from bunco_host.web.keys import Keys
from tests.benchmarks.evening import Evening, p95
from tests.benchmarks.parties import TABLES, BareParty, OurParty
from tests.benchmarks.season import group_of
from tests.support.online import ADDRESS, Club, Online, OnlineServer
from tests.support.party import Party, names
from tests.support.server import Server

STORED, PARTIES, RUSH_ROUNDS = 2000, 100, 2
PRINTED_PLAYERS, STARTS = 400, 9


class StoredClubs:
    """Each has a year of nights, and one in play."""

    def __init__(self, folder):
        self.data, self._keys = folder / "full", {}
        with closing(open_database(folder / "model")) as db:
            group_of(db, 12)
            self._night_id = Party(db, 4 * TABLES).start().id
        for number in range(STORED):
            (home := self.data / "clubs" / f"club{number:04}").mkdir(parents=True)
            shutil.copyfile(db.path, home / DATABASE_FILE)
            self._keys[home.name] = Keys(home)

    def parties(self, how_many):
        """Of clubs that have not played yet."""
        with Online(self.data) as online:
            parties = []
            for club_id in list(islice(self._keys, how_many)):
                keys = self._keys.pop(club_id)
                club = Club(online, club_id, keys.link_key, host_link(ADDRESS, club_id, keys))
                parties.append(OurParty(club, self._night_id))
        return parties

    def visits(self):
        """A request for each of the others."""
        return [
            (f"/c/{club_id}/api/nights", [f"Authorization: Bearer {keys.link_key}"])
            for club_id, keys in self._keys.items()
        ]


def start_up(folder):
    """The least seconds to the first answer, with no clubs and with them all. A busy machine only adds."""
    seconds = {"empty": [], "full": []}
    for _ in range(STARTS):
        for name, taken in seconds.items():
            began = time.perf_counter()
            with OnlineServer(folder / name) as server:
                server.get("/health")
                taken.append(time.perf_counter() - began)
    return map(min, seconds.values())


@contextmanager
def repeating(action):
    """On a thread, until the block ends. Gives what each go has given."""
    done, results = threading.Event(), []

    def repeat():
        while not done.is_set():
            results.append(action())

    with ThreadPoolExecutor(1) as thread:
        going = thread.submit(repeat)
        try:
            yield results
        finally:
            done.set()
        going.result()


def printing(server):
    """The kit for a new night each time, so that none has been made before."""
    club, seeds = server.club(), count()

    def print_kit():
        night = server.club_api(club, "POST", "", {"players": names(PRINTED_PLAYERS), "seed": next(seeds)})
        url, bearer = f"/c/{club['id']}/api/nights/{night['id']}", {"Authorization": f"Bearer {club['key']}"}
        assert server.get(f"{url}/print/kit.pdf", headers=bearer).startswith(b"%PDF")

    return repeating(print_kit)


def watching_memory(server):
    """Gives samples of the megabytes that it holds, and that its PDF workers do."""
    process = psutil.Process(server.process.pid)

    def sample():
        time.sleep(0.25)
        workers = 0
        for worker in process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                workers += worker.memory_info().rss
        return process.memory_info().rss / 2**20, workers / 2**20

    return repeating(sample)


def play(name, server, parties, visits, rush_rounds=RUSH_ROUNDS):
    process, evening = psutil.Process(server.process.pid), Evening(server.port, parties, visits)
    process.cpu_percent()
    asyncio.run(evening.play(rush_rounds))
    print(
        f"{name}: steady saves, median {1000 * median(evening.steady):.1f} ms,",
        f"p95 {1000 * p95(evening.steady):.1f} ms; {evening.failed} failed;",
        f"{process.cpu_percent():.0f}% of a core",
        flush=True,
    )
    if evening.rushes:
        print("  p95 of each rush, ms:", *(f"{1000 * figure:.0f}" for figure in evening.rushes))
    return evening


def run(folder):
    make_room(PARTIES * (TABLES + 2), 200)
    clubs = StoredClubs(folder)
    parties = clubs.parties(PARTIES)
    empty, full = start_up(folder)
    print(f"Start-up: {empty:.2f} s with no clubs, {full:.2f} s with {STORED:,}", flush=True)
    bare_command = (sys.executable, "-m", "tests.benchmarks.bare_online", str(PARTIES))
    # Our server prints on while the bare one is measured, so that both have the same rival for the machine.
    with OnlineServer(clubs.data) as server, watching_memory(server) as held, printing(server) as pdfs:
        ours = play("Ours", server, parties, clubs.visits())
        printed = len(pdfs)
        with Server(folder / "bare", bare_command) as yardstick:
            bare = play("Bare", yardstick, list(map(BareParty, range(PARTIES))), [("/0/poll", [])])
        peak = server.peak_megabytes()
    assert not bare.failed
    print(
        f"{printed} kits printed in our evening. Peak memory: the server {peak:.0f} MB, its PDF workers",
        f"{max(workers for _, workers in held):.0f} MB, both at once {max(map(sum, held)):.0f} MB",
    )
    return [
        ("Online: saves that failed or were lost", ours.failed + sum(p.lost() for p in parties), "<=", 0),
        ("Online: save p95 ÷ bare commit, steady", p95(ours.steady) / p95(bare.steady), "<=", 3),
        ("Online: save p95 ÷ bare commit, all at once", median(ours.rushes) / median(bare.rushes), "<=", 3),
        ("Online: server's peak memory, MB", peak, "<=", 300),
        (f"Online: start-up with {STORED:,} clubs ÷ none", full / empty, "<=", 1.2),
    ]
