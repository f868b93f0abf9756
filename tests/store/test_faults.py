"""Trouble with the disk or the file: a clear message, and nothing lost."""

import sqlite3
from contextlib import closing

from sqlalchemy import event

from bunco_host.hosting.transfer import whole
from bunco_host.store import connections
from bunco_host.store.backups import backups
from bunco_host.web.site import site_of
from tests.support.party import names


def test_a_full_disk(app, api, host, party):
    night, ours = party().play(), site_of(app).db

    def no_more_pages(connection, _record):
        connection.execute("PRAGMA max_page_count=1")

    ours.close()
    event.listen(ours._engine, "connect", no_more_pages)
    assert "disk is full" in api("POST", "", {"players": names(400)}, status=503)["error"]
    host.open("/nights/new").press("Draw the seats", players="\n".join(names(400)))
    assert "disk is full" in host.text
    assert "Guest0399" in host.page.select_one("#players").text
    ours.close()
    event.remove(ours._engine, "connect", no_more_pages)
    assert [found["id"] for found in api("GET", "")["nights"]] == [night.id]
    assert night.play().round.number == 3


def test_a_locked_database_keeps_what_was_typed(monkeypatch, request):
    monkeypatch.setattr(connections, "BUSY_SECONDS", 0.05)
    host, night = request.getfixturevalue("host"), request.getfixturevalue("party")().start()
    host.open(night.url)
    with closing(sqlite3.connect(night.db.path, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert "Another program is using" in host.press("Save", t1__points=["21", "8"]).text
    host.press("Save")
    assert night.table(1).result.points == (21, 8)


def test_a_damaged_database_says_how_to_recover_and_that_works(app, host, db, party):
    night = party().play().finish()
    for opened in (db, site_of(app).db):
        opened.close()
    wrecked = db.path.read_bytes()[:4096] + b"\xff" * 40960
    db.path.write_bytes(wrecked)
    assert "is damaged" in host.open(night.url).text
    assert "bunco-host restore" in host.text
    site_of(app).db.close()
    whole.restore_folder(db.path.parent, backups(db)[0].path)
    assert "Prize time" in host.open(night.url).text
    assert [kept.read_bytes() for kept in db.path.parent.glob("damaged-*.sqlite3")] == [wrecked]
