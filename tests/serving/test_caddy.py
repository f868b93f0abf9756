"""The Caddyfile that we ship, in the real Caddy, in front of a stand-in for the app."""

import json
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from scripts import system
from scripts.environment import ROOT
from tests.support.caddy import Caddy
from tests.support.workers import until

PATHS = ["/c/abcdefgh/host/SECRET-key", "/c/abcdefgh/t/SECRET-table?name=SECRET-guest"]
HEADERS = {
    "Cookie": "bunco_host=SECRET-cookie",
    "Authorization": "Bearer SECRET-token",
    "Referer": "https://bunco.test/c/abcdefgh/t/SECRET-referring-table",
    "X-CSRFToken": "SECRET-form",
}


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        said = json.dumps(dict(self.headers)).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(said)))
        self.end_headers()
        self.wfile.write(said)

    def do_POST(self):
        """Hangs up, as an app does that is killed."""

    def do_PUT(self):
        """Hangs up halfway through."""
        self.send_response(200)
        self.send_header("Set-Cookie", "bunco_host=SECRET-new-cookie")
        self.send_header("Content-Length", "100")
        self.end_headers()


@pytest.fixture(scope="module")
def caddy(tmp_path_factory):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as app:
        threading.Thread(target=app.serve_forever, daemon=True).start()
        with Caddy(tmp_path_factory.mktemp("caddy"), "bunco.test").in_front_of(app.server_port) as running:
            yield running
        app.shutdown()


def test_the_app_is_told_the_real_caller_whatever_the_caller_claims(caddy):
    response = caddy.ask("GET", "/", headers={"X-Forwarded-For": "192.0.2.7"})
    assert json.loads(response.data)["X-Forwarded-For"] == "127.0.0.1"
    assert "max-age" in response.headers["Strict-Transport-Security"]


def test_no_key_reaches_the_log_even_when_the_app_fails(caddy):
    for path in PATHS:
        assert caddy.ask("GET", path, headers=HEADERS).status == 200
        assert caddy.ask("POST", path, b"", HEADERS).status == 502
        with pytest.raises((OSError, HTTPException)):
            caddy.ask("PUT", path, b"", HEADERS)
    until(lambda: caddy.log.count('"status":502') == caddy.log.count("incomplete response") == len(PATHS))
    assert "SECRET" not in caddy.log


def test_no_key_reaches_the_log_while_the_app_is_down(tmp_path):
    with socket.socket() as deaf, ThreadPoolExecutor() as threads:
        # The port is ours, and refuses every call.
        deaf.bind(("127.0.0.1", 0))
        with Caddy(tmp_path, "bunco.test").in_front_of(deaf.getsockname()[1]) as caddy:
            answers = threads.map(lambda path: caddy.ask("POST", path, b"name=SECRET", HEADERS), PATHS)
            assert {answer.status for answer in answers} == {502}
            until(lambda: caddy.log.count('"status":502') == len(PATHS))
    assert "connection refused" in caddy.log
    assert "SECRET" not in caddy.log


def test_while_the_app_is_down_a_page_says_so_and_tries_again_but_no_form_is_sent_twice(tmp_path):
    with socket.socket() as deaf, ThreadPoolExecutor() as threads:
        deaf.bind(("127.0.0.1", 0))
        with Caddy(tmp_path, "bunco.test").in_front_of(deaf.getsockname()[1]) as caddy:
            page, form = threads.map(lambda method: caddy.ask(method, PATHS[0], b""), ("GET", "POST"))
    assert [b"Back in a moment" in answer.data for answer in (page, form)] == [True, True]
    assert [answer.headers["Refresh"] for answer in (page, form)] == ["5", None]
    assert [b"go Back and try it again" in answer.data for answer in (page, form)] == [False, True]
    assert b"try again by itself" in page.data


def test_under_test_it_listens_on_one_loopback_port_and_nowhere_else(caddy):
    sockets = psutil.Process(caddy.process.pid).net_connections()
    assert [tuple(each.laddr) for each in sockets if not each.raddr] == [("127.0.0.1", caddy.port)]
    assert {each.raddr.ip for each in sockets if each.raddr} <= {"127.0.0.1"}


def test_the_file_is_laid_out_as_caddy_likes_it():
    laid_out = subprocess.run([system.caddy(), "fmt", ROOT / "Caddyfile"], capture_output=True, text=True)
    assert laid_out.stdout.strip() == (ROOT / "Caddyfile").read_text().strip()
