"""The steady part of `online` with more and more parties, until one server no longer copes."""

from bunco_host.serving.open_files import make_room
from tests.benchmarks.evening import p95
from tests.benchmarks.link import Refused
from tests.benchmarks.online import PARTIES, StoredClubs, play, printing
from tests.benchmarks.parties import TABLES
from tests.support.online import OnlineServer

STEPS = (PARTIES, 150, 200, 250, 300, 400)
LONGEST_P95_SECONDS = 1


def copes(clubs, how_many):
    name, parties = f"{how_many} parties", clubs.parties(how_many)
    with OnlineServer(clubs.data) as server, printing(server):
        try:
            evening = play(name, server, parties, clubs.visits(), rush_rounds=0)
        except ExceptionGroup as failures:
            if failures.split((Refused, OSError, EOFError))[1]:
                raise
            print(f"{name}: a device was refused, cut off or left waiting: {failures.exceptions[0]!r}")
            return False
        print(f"  {server.peak_megabytes():.0f} MB")
    failed = evening.failed + sum(party.lost() for party in parties)
    return not failed and p95(evening.steady) <= LONGEST_P95_SECONDS


def run(folder):
    make_room(max(STEPS) * (TABLES + 2), 200)
    clubs, most = StoredClubs(folder), 0
    for how_many in STEPS:
        if not copes(clubs, how_many):
            break
        most = how_many
    return [("Online: parties that one server copes with", most, ">=", PARTIES)]
