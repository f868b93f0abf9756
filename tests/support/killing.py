"""Serve, write and `kill -9`, over and over, checking each time that nothing acknowledged is lost.

Run as a program of its own, so that it can fork a ready-made server instead of starting Python 200 times.
"""

import json
import os
import signal
import sqlite3
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random

from bunco_host.app import create_app
from bunco_host.serving.connections import Http
from bunco_host.serving.ports import listen
from bunco_host.web.site import site_of
from tests.support.clients import BEARER, PIN
from tests.support.party import Party


def write_until_killed(port, night_id, acknowledged, rng, first_answer, root="", bearer=BEARER):
    """`acknowledged` holds each round's results by table, and gains a round when the move is answered."""

    def call(method, path, body=None):
        link.request(method, f"{root}/api/nights/{night_id}{path}", body and json.dumps(body), bearer)
        response = link.getresponse()
        answer = json.loads(response.read())
        assert response.status == 200, answer
        return answer

    with (
        closing(HTTPConnection("127.0.0.1", port, timeout=30)) as link,
        suppress(ConnectionError, HTTPException),
    ):
        night = call("GET", "")
        while night["status"] == "playing":
            number = night["round"]["number"]
            results = acknowledged.setdefault(number, {})
            for table in night["round"]["tables"]:
                if table["winner"] is None:
                    body = {
                        "revision": table["revision"],
                        "points": [rng.randint(21, 99), 8],
                        "buncos": [1, 0, 0, 0],
                    }
                    results[table["number"]] = tuple(
                        call("PUT", f"/rounds/{number}/tables/{table['number']}", body)["points"]
                    )
                    first_answer()
            night = call("POST", f"/rounds/{number}/close")
    first_answer()


def check(night, acknowledged):
    with closing(sqlite3.connect(night.db.path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    rounds = night.book.rounds
    assert max(acknowledged, default=1) <= len(rounds) <= max(acknowledged, default=1) + 1
    for round_ in rounds:
        assert len(round_.tables) == 3
        assert round_.complete or round_ is rounds[-1]
        for table in round_.tables:
            assert table.result is None or table.result.buncos == (1, 0, 0, 0)
        for number, points in acknowledged.get(round_.number, {}).items():
            assert round_.tables[number - 1].result.points == points


def main(folder, kills):
    app, rng, total = create_app(folder, pin=PIN), Random(9), 0
    db = site_of(app).db
    night, acknowledged = Party(db).start(), {}
    for _ in range(kills):
        db.close()
        with listen("127.0.0.1", 0) as listener:
            port, child = listener.getsockname()[1], os.fork()
            if not child:
                Http(app, listener).run()
                os._exit(1)
        killer = threading.Timer(rng.uniform(0, 0.05), os.kill, [child, signal.SIGKILL])
        try:
            write_until_killed(
                port, night.id, acknowledged, rng, lambda killer=killer: killer.ident or killer.start()
            )
            killer.join()
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        check(night, acknowledged)
        if night.book.night.finished:
            total += sum(map(len, acknowledged.values()))
            night, acknowledged = Party(db).start(), {}
    print(total + sum(map(len, acknowledged.values())))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
