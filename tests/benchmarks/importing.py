"""A party plays on the real server while the command takes in a group of 500 nights."""

import subprocess
import time
from dataclasses import replace
from itertools import count
from statistics import median

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.store.folder import open_database
from tests.benchmarks.season import group_of
from tests.support.party import names
from tests.support.server import COMMAND, Server

NIGHTS = 500


def run(folder):
    theirs = open_database(folder / "theirs")
    group = export_group(theirs, group_of(theirs, 1))
    nights = [replace(group.nights[0], key=f"night{number}") for number in range(NIGHTS)]
    (file := folder / "group.json").write_bytes(write_file(replace(group, nights=nights)))

    with Server(folder / "ours") as server:
        server.api("POST", "", {"players": names(12)})
        table, points, saves = server.api("POST", "/1/start")["round"]["tables"][0], count(), []
        began = time.perf_counter()
        words = [*COMMAND, "import", file, "--data", server.data]
        with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as importing:
            while importing.poll() is None:
                result = {"revision": table["revision"], "points": [21 + next(points) % 900, 8]}
                sent = time.perf_counter()
                table = server.api("PUT", "/1/rounds/1/tables/1", result)
                saves.append(time.perf_counter() - sent)
                time.sleep(0.05)
        whole = time.perf_counter() - began
        assert len(server.api("GET", "")["nights"]) == NIGHTS + 1
    print(
        f"Import: {whole:.1f} s. {len(saves)} saves meanwhile, none refused: "
        f"median {1000 * median(saves):.0f} ms, slowest {1000 * max(saves):.0f} ms"
    )
    return [("Importing 500 nights: slowest save ÷ the import", max(saves) / whole, "<=", 0.1)]
