"""All that the window does, without the window."""

import json
import logging
import socket
from pathlib import Path
from urllib.request import Request

import pytest

from bunco_host.hosting.transfer import whole
from bunco_host.launcher import running
from bunco_host.launcher.keeper import Keeper
from bunco_host.launcher.logbook import Logbook
from bunco_host.launcher.options import Options
from bunco_host.launcher.scene import Button
from bunco_host.rules.errors import Unavailable
from bunco_host.serving import server
from bunco_host.store import restoring
from bunco_host.store.backups import backups
from tests.support.clients import BEARER, PIN
from tests.support.server import DIRECT
from tests.support.sql import query, wreck_one_table


class Host:
    def __init__(self, data, port=0, has_browser=True):
        self.data, self.opened, self.has_browser, self.logbook = data, [], has_browser, Logbook(data)
        self.keeper = Keeper(
            Options(data, "127.0.0.1", port, pin=PIN), self.logbook, self._show, self._browse
        )
        self.keeper.start()

    def _show(self, scene):
        self.scene = scene

    def _browse(self, address):
        self.opened.append(address)
        return self.has_browser

    @property
    def text(self):
        self.keeper.refresh()
        return " ".join([self.scene.heading, *self.scene.words, *(self.scene.notice or ())[:1]])

    @property
    def url(self):
        return json.loads((self.data / "running.json").read_text())["url"]

    def press(self, button, file=None):
        self.keeper.refresh()
        assert button in self.scene.choices, self.scene
        self.keeper.pressed(button, file)
        self.keeper.refresh()
        return self

    def get(self, path, headers=BEARER):
        with DIRECT.open(Request(self.url.replace("localhost", "127.0.0.1") + path, None, headers)) as answer:
            return answer.read()

    def nights(self):
        return [night["id"] for night in json.loads(self.get("/api/nights"))["nights"]]


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_LEAST_REST", 0)
    monkeypatch.setattr(running, "_SHARE_OF_TIME", float("inf"))
    monkeypatch.setattr(server.KeepAwake, "run", lambda _: None)
    monkeypatch.setattr(server, "on_battery", lambda: False)
    monkeypatch.setattr("platformdirs.user_log_path", lambda *_, **__: tmp_path / "logs")
    hosts = []

    def double_click(data=tmp_path / "data", **options):
        hosts.append(Host(data, **options))
        return hosts[-1]

    yield double_click
    for host in hosts:
        host.keeper.quit()


def wreck(db):
    db.close()
    db.path.write_bytes(db.path.read_bytes()[:4096] + b"\xff" * 40960)


def edited(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def sql(statement):
    return lambda path: query(path, statement)


DAMAGE = {
    "deleted": Path.unlink,
    "emptied": edited(lambda _: b""),
    "one byte left": edited(lambda data: data[:1]),
    "half left": edited(lambda data: data[: len(data) // 2]),
    "unknown format": edited(lambda data: data[:47] + b"\x09" + data[48:]),
    "schema not text": edited(lambda data: data.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE")),
    "column misspelled": sql("ALTER TABLE night RENAME COLUMN seed TO seeb"),
    "no nights table": sql("DROP TABLE night"),
    "no version": sql("DELETE FROM alembic_version"),
    "version garbled": sql("UPDATE alembic_version SET version_num = '0#x3'"),
}


def test_it_opens_the_browser_once_for_an_impatient_host_and_again_when_asked(start):
    host = start()
    host.keeper.double_clicked()
    assert host.opened == [host.url]
    host.press(Button.OPEN).press(Button.HELP)
    assert host.opened[1:] == [host.url, f"{host.url}/tablet"]


def test_with_no_browser_she_is_given_the_address(start):
    host = start(has_browser=False)
    assert f"go to {host.url}" in host.text
    assert host.press(Button.GOT_IT).scene.notice is None


def test_the_code_follows_the_network_and_shows_the_tablet_arriving(start, monkeypatch):
    host = start()
    assert host.scene.tablet.link == ""
    monkeypatch.setattr(server, "room_urls", lambda *_: ["http://laptop.test:1"])
    host.get("/", {"Host": "laptop.test:1"})
    host.keeper.refresh()
    assert host.scene.tablet.link == f"http://laptop.test:1/join?pin={PIN}"
    assert "got through" in host.scene.tablet.status
    host.get(f"/join?pin={PIN}", {"Host": "laptop.test:1"})
    host.keeper.refresh()
    assert (host.scene.tablet.connected, host.scene.tablet.covered) == (True, True)
    assert not host.press(Button.SHOW_CODE).scene.tablet.covered


def test_a_busy_port_is_passed_over_and_the_new_one_is_kept_for_the_printed_signs(start, monkeypatch):
    monkeypatch.setattr(running, "USUAL_PORT", 0)
    first = start()
    usual = first.url
    first.press(Button.QUIT)
    with socket.create_server(("127.0.0.1", int(usual.rpartition(":")[2]))):
        host = start(port=None)
        assert (host.nights(), host.url == usual, "Scan the code" in host.text) == ([], False, True)
    address = host.url
    host.press(Button.QUIT)
    again = start(port=None)
    assert (again.url, again.scene.notice) == (address, None)


def test_quit_asks_only_in_the_middle_of_a_night(start, party):
    night, host = party(), start()
    port = int(host.url.rpartition(":")[2])
    night.start()
    assert "middle of a night" in host.press(Button.QUIT).text
    assert host.press(Button.STAY).nights() == [night.id]
    night.fill().finish()
    assert host.press(Button.QUIT).keeper.done
    assert not (host.data / "running.json").exists()
    socket.create_server(("127.0.0.1", port)).close()


def test_the_battery_is_mentioned_only_once_the_party_is_on(start, party, monkeypatch):
    monkeypatch.setattr(server, "on_battery", lambda: True)
    night, host = party(), start()
    assert "Plug it in" not in host.text
    night.play()
    assert "Plug it in" in host.text
    assert b"Plug it in" in host.get(f"{night.url}/rounds/2/seats")
    assert host.press(Button.GOT_IT).scene.notice is None


def test_closing_the_window_asks_however_often_it_is_clicked(start):
    host = start()
    for _ in range(2):
        host.keeper.closed()
        assert ("Quit Bunco Host?" in host.text, host.keeper.done) == (True, False)
    assert host.press(Button.REALLY_QUIT).keeper.done


def test_a_folder_that_cannot_be_used_gets_a_sentence_a_log_and_another_try(start, tmp_path):
    (tmp_path / "in the way").touch()
    host = start(tmp_path / "in the way" / "data")
    assert ("cannot keep its data in" in host.text, "--data" in host.text) == (True, False)
    assert host.logbook.path == tmp_path / "logs" / "bunco-host.log"
    (tmp_path / "in the way").unlink()
    assert host.press(Button.TRY_AGAIN).opened == [host.url]


def test_a_damaged_database_is_restored_once_from_the_newest_backup(start, db, party):
    nights = [party().play().finish().id for _ in range(2)]
    wreck(db)
    host = start()
    assert "is damaged" in host.text
    assert "and 1 earlier night" in host.text
    assert "earlier" not in host.press(Button.ANOTHER).text
    host.press(Button.ANOTHER).press(Button.RESTORE)
    host.keeper.pressed(Button.RESTORE)
    assert (sorted(host.nights()), "backup is restored" in host.text) == (nights, True)
    assert (len(list(host.data.glob("damaged-*.sqlite3"))), len(backups(db))) == (1, 2)


def test_a_backup_that_is_damaged_too_gives_way_to_the_next(start, db, party):
    first = party().play().finish().id
    party().play().finish()
    query(backups(db)[0].path, "DROP TABLE seat")
    wreck(db)
    host = start()
    assert "That backup is damaged too" in host.press(Button.RESTORE).text
    assert host.press(Button.RESTORE).nights() == [first]


def test_with_no_automatic_backup_she_can_choose_her_own(start, db, party, tmp_path):
    night = party()
    whole.back_up(db, mine := tmp_path / "mine.sqlite3")
    (letter := tmp_path / "letter.txt").write_text("Dear Bev")
    wreck(db)
    host = start()
    assert "not a Bunco Host backup" in host.press(Button.CHOOSE_FILE, letter).text
    assert "has “December Bunco”" in host.press(Button.CHOOSE_FILE, mine).text
    assert host.press(Button.RESTORE).nights() == [night.id]


def test_with_no_backup_at_all_she_can_start_again_and_the_damaged_file_is_kept(start, db):
    wreck(db)
    wrecked = db.path.read_bytes()
    host = start().press(Button.AFRESH)
    assert host.nights() == []
    assert [kept.read_bytes() for kept in host.data.glob("damaged-*.sqlite3")] == [wrecked]


@pytest.mark.parametrize("damage", DAMAGE)
def test_any_kind_of_damage_is_offered_the_backup_and_can_be_quit(start, db, party, damage):
    night = party().play().finish()
    db.close()
    DAMAGE[damage](db.path)
    host = start()
    host.keeper.closed()
    assert host.keeper.done or host.press(Button.REALLY_QUIT).keeper.done
    assert start().press(Button.RESTORE).nights() == [night.id]


def test_someone_who_deleted_the_database_on_purpose_is_asked_once(start, db, party):
    party().play().finish()
    db.close()
    db.path.unlink()
    assert "is missing" in start().text
    assert start().press(Button.AFRESH).nights() == start().nights() == []


def test_she_may_play_on_past_hidden_damage_and_tonight_survives_the_restore(start, db, party):
    party().play().finish()
    tonight = party(8).play().play().fill()
    totals = list(tonight.book.totals.values())
    wreck_one_table(db, "member")
    host = start()
    address = host.url
    assert host.press(Button.NOT_NOW).scene.tablet
    assert "came through as well" in host.press(Button.REPAIR).press(Button.RESTORE).text
    assert (len(host.nights()), host.url) == (2, address)
    assert list(tonight.book.totals.values()) == totals


def test_a_newer_night_that_cannot_be_read_is_named(start, db, party):
    finished = party().play().finish().id
    party().play()
    wreck_one_table(db, "seat")
    host = start().press(Button.RESTORE)
    assert "Anything newer in “December Bunco” (December 18, 2026) could not be read" in host.text
    assert host.nights() == [finished]


def test_a_restore_that_fails_leaves_the_nights_and_the_offer_as_they_were(start, db, party, monkeypatch):
    def full(*_):
        raise Unavailable("The disk is full.")

    nights = [party().play().finish().id, party().id]
    wreck_one_table(db, "member")
    monkeypatch.setattr(restoring, "_copy_rows", full)
    host = start().press(Button.RESTORE)
    assert ("disk is full" in host.text, sorted(host.nights())) == (True, nights)
    assert Button.RESTORE in host.scene.buttons


def test_an_offer_that_is_out_of_date_changes_nothing(start, db, party):
    party().play().finish()
    wreck(db)
    host = start()
    whole.restore_folder(host.data, backups(db)[0].path)
    party()
    db.close()
    assert "already been repaired" in host.press(Button.RESTORE).text
    assert len(host.nights()) == 2


def test_a_newer_releases_database_is_not_offered_a_restore(start, db, party):
    party().play().finish()
    db.close()
    query(db.path, "UPDATE alembic_version SET version_num = '9999'")
    host = start()
    assert "Install the newer release" in host.text
    assert host.scene.choices == (Button.QUIT, Button.TRY_AGAIN)


def test_an_error_in_the_log_is_mentioned_until_dismissed(start):
    host = start()
    host.logbook.handle(logging.makeLogRecord({"levelno": logging.ERROR}))
    assert "Something went wrong at" in host.text
    assert host.press(Button.GOT_IT).scene.notice is None
