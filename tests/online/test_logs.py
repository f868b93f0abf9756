"""The operator's log says what went wrong and where, and holds no secret and no name."""

import logging
import re
import socket
from contextlib import suppress
from urllib.error import HTTPError

import pytest

from bunco_host.hosting import reading
from bunco_host.online.logs import Discreet
from bunco_host.store.connections import Damaged
from tests.support.online import HOME_WIFI, OnlineServer
from tests.support.party import Party
from tests.support.sql import query


@pytest.fixture
def written(caplog, monkeypatch):
    monkeypatch.setattr(caplog.handler, "formatter", Discreet())
    return caplog


def test_a_bug_is_logged_by_club_route_and_line(online, written, monkeypatch):
    def fail(*_):
        raise KeyError(club.key) from ValueError("Maria")

    club, online.front.app.testing = online.club(), False
    monkeypatch.setattr("bunco_host.online.sign_in.LinkSignIn.try_key", fail)
    assert club.host().response.status_code == 500
    assert f"[GET {club.root}/host/<key>]" in written.text
    assert re.search(r"KeyError\n.*test_logs.py:\d+ in fail\n  ValueError", written.text, re.DOTALL)
    assert [secret for secret in (club.key, "Maria", HOME_WIFI) if secret in written.text] == []


def test_what_the_store_complains_of_is_left_out(online, written):
    club = online.club()
    night = Party(club.db)
    query(club.db.path, "UPDATE night SET rules = ?", '{"sets": "Maria"}')
    with suppress(Damaged):
        night.do(reading.get_night)
    assert "WARNING" in written.text
    assert "Maria" not in written.text


def test_a_librarys_own_words_are_left_out(written):
    logging.getLogger("waitress").error("Exception while serving /c/aaaaaaaa/host/secret")
    assert re.fullmatch(r"\S+ ERROR waitress, in \w+ \(test_logs.py:\d+\)\n", written.text)


def test_a_damaged_club_is_noted_once_a_minute(online, written):
    club = online.club()
    (club.folder / "bunco.sqlite3").write_bytes(b"damaged" * 1000)
    for seconds in (0, 30, 30, 1):
        online.now += seconds
        club.api("GET", status=503)
    assert written.text.count(f"[GET {club.root}/api/nights] Answered 503: Damaged.") == 2


def test_the_real_servers_whole_output(tmp_path):
    with OnlineServer(tmp_path / "data", "--invite-code", "snakeeyes") as server:
        club = server.club({"invite": "snakeeyes"})
        server.club_api(club, "POST", "", {"players": ["Maria", "Joyce", "Dee", "Priya"]})
        query(server.data / "clubs" / club["id"] / "bunco.sqlite3", "UPDATE night SET date = 'Maria'")
        with pytest.raises(HTTPError, match=r"50\d"):
            server.club_api(club, "GET", "/1")
        with socket.create_connection(("127.0.0.1", server.port)) as rude:
            rude.sendall(f"GET /c/{club['id']}/host/{club['key']} HTTP/1.1\r\nMaria\r\n\r\n".encode())
            assert b" 400 " in rude.recv(100)
    output = server.banner + server.log.read_text()
    assert f"Club {club['id']} was started." in output
    assert f"[GET /c/{club['id']}/api/nights/<int:night_id>] Answered 50" in output
    assert [secret for secret in (club["key"], "Maria", "snakeeyes") if secret in output] == []
