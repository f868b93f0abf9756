"""Idle, slow and greedy connections. No test is timed: whatever is stalled here stays stalled for good."""

import json
import resource
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest
from waitress.buffers import TempfileBasedBuffer

from bunco_host.serving.open_files import make_room
from bunco_host.serving.terms import Lane, Place, Terms
from tests.support.clients import BEARER
from tests.support.doorway import Doorway, answer_on, connect, has_word, head, read_to_the_end
from tests.support.workers import until

MB = 2**20
#: More than the system's own buffers hold.
DOWNLOAD = 40 * MB
NEVER = {"header_seconds": 3600, "idle_seconds": 3600}
LANE = Lane("test", threads=3, share=2, queue=3)


def by_club(_method, path):
    return Place(LANE, path.split("/")[1], most_bytes=MB)


@pytest.fixture
def door():
    with ExitStack() as stack:
        yield lambda **terms: stack.enter_context(Doorway(Terms(by_club, **NEVER | terms)))


def test_a_laptop_takes_a_save_with_more_idle_sockets_than_it_has_room_for(server, party):
    night = party().start()
    make_room(Terms.connections, other_files=0)
    with ExitStack() as stack:
        idle = [stack.enter_context(connect(server.port)) for _ in range(Terms.connections + 5)]
        body = {"revision": night.round.tables[0].revision, "points": [21, 8]}
        assert server.api("PUT", f"/{night.id}/rounds/1/tables/1", body)["points"] == [21, 8]
        # Had the save waited for the idle to time out, they would all be gone.
        idle[-1].sendall(head("GET", "/"))
        assert answer_on(idle[-1]).status == 200
        assert read_to_the_end(idle[0]) == 0


@pytest.mark.parametrize(
    ("path", "size", "words"),
    [("/api/nights", 6 * MB, b"limit is 5 MB"), ("/files", 900 * MB, b"limit is 200 MB")],
)
def test_a_laptop_refuses_a_large_body_in_its_own_words_before_it_is_sent(server, path, size, words):
    bearer = f"Authorization: {BEARER['Authorization']}"
    with connect(server.port, head("POST", path, bearer, f"Content-Length: {size}")) as link:
        answer = answer_on(link)
    assert (answer.status, words in answer.data) == (413, True)


STALLS = {
    "silent": b"",
    "in its headers": b"GET /a HTTP/1.1\r\nHost",
    "in its body": head("POST", "/a", "Content-Length: 9") + b"abc",
    "after a refusal": head("POST", "/a", f"Content-Length: {2 * MB}"),
    "not reading": head("GET", f"/a?size={DOWNLOAD}"),
}


@pytest.mark.parametrize("stall", STALLS)
def test_at_the_limit_the_one_stalled_longest_makes_way(door, stall):
    doorway = door(connections=3, bytes_per_second=10**12)
    served, stalled = doorway.send("/a/hold"), doorway.connect(STALLS[stall])
    until(lambda: "a/hold" in doorway.begun)
    until(lambda: sum(each.in_service for each in list(doorway.http._channels)) == 1)
    if stall in ("after a refusal", "not reading"):
        until(lambda: has_word(stalled) and len(doorway.http._unserved()) == 1)
    lively = doorway.send("/b?size=0")
    assert answer_on(lively).status == 204

    assert doorway.ask("/c", b"a save").status == 200
    assert read_to_the_end(stalled) < DOWNLOAD
    lively.sendall(head("GET", "/b"))
    doorway.may_finish.set()
    assert [answer_on(link).status for link in (lively, served)] == [200, 200]


def test_when_every_connection_is_being_served_a_newcomer_waits_and_nobody_is_dropped(door):
    doorway = door(connections=2)
    served = [doorway.send("/a/hold"), doorway.send("/b/hold")]
    until(lambda: len(doorway.begun) == 2)
    newcomer = doorway.send("/c")
    doorway.may_finish.set()
    assert [answer_on(link).status for link in (*served, newcomer)] == [200] * 3


@pytest.mark.parametrize(
    ("start", "terms"),
    [
        (b"GET /a HTTP/1.1\r\nX: ", {"header_seconds": 0.1}),
        (head("POST", "/a", f"Content-Length: {MB}"), {"idle_seconds": 0.2}),
    ],
    ids=["headers", "body"],
)
def test_a_request_that_trickles_is_dropped_though_it_is_never_silent(door, start, terms):
    doorway = door(**terms)
    link = doorway.connect(start)

    def trickle():
        with suppress(ConnectionError):
            link.sendall(b"x")
        return has_word(link)

    until(trickle)
    assert (read_to_the_end(link), doorway.begun) == (0, [])


def test_a_slow_upload_that_keeps_up_outlasts_every_deadline(door):
    doorway = door(header_seconds=0.2, idle_seconds=1.5, bytes_per_second=1)
    link = doorway.send("/a", "Content-Length: 40", method="POST")
    for _ in range(40):
        link.sendall(b"x")
        time.sleep(0.05)
    assert (answer_on(link).status, doorway.bodies) == (200, [40])


@pytest.mark.parametrize("stall", ["silent", "not reading"])
def test_an_idle_connection_is_dropped_but_not_one_that_waits_for_us(door, stall):
    doorway = door(header_seconds=0.3, idle_seconds=0.3)
    served, stalled = doorway.send("/a/hold"), doorway.connect(STALLS[stall])
    until(lambda: len(doorway.http._channels) == 2)
    until(lambda: len(doorway.http._channels) == 1)
    assert read_to_the_end(stalled) < DOWNLOAD
    doorway.may_finish.set()
    assert answer_on(served).status == 200


def test_slow_readers_hold_no_thread_and_get_everything_in_the_end(door):
    doorway = door()
    readers = [doorway.send(f"/{club}?size={DOWNLOAD}") for club in range(LANE.threads)]
    until(lambda: all(map(has_word, readers)))
    assert doorway.ask("/other", b"a save").status == 200
    assert len(answer_on(readers[0]).data) == DOWNLOAD


def test_nothing_new_leaves_the_connection_open_unless_asked_not_to(door):
    link = door().connect()
    for _ in range(200):
        link.sendall(head("GET", "/a?size=0"))
        assert answer_on(link).status == 204
    link.sendall(head("GET", "/a?size=0", "Connection: close"))
    assert (answer_on(link).status, read_to_the_end(link)) == (204, 0)


def test_of_requests_sent_without_waiting_only_the_first_is_answered(door):
    doorway = door()
    link = doorway.connect(head("GET", "/a?size=0") * 50)
    assert answer_on(link).headers["Connection"] == "close"
    assert (read_to_the_end(link), doorway.begun) == (0, ["a"])


def test_a_body_over_the_limit_never_reaches_the_disk_and_its_sender_hears_why(door, monkeypatch):
    doorway = door()
    assert (doorway.ask("/a", b"x" * MB).status, doorway.bodies) == (200, [MB])
    monkeypatch.delattr(TempfileBasedBuffer, "newfile")
    assert doorway.ask("/a", b"x" * DOWNLOAD).status == 413
    asking_first = doorway.send("/a", f"Content-Length: {MB + 1}", "Expect: 100-continue", method="POST")
    assert asking_first.recv(12) == b"HTTP/1.1 413"


def test_asking_leave_to_send_a_body_is_answered_whether_or_not_there_is_one(door):
    link = door().send("/a?size=0", "Expect: 100-continue")
    assert link.recv(1000).startswith(b"HTTP/1.1 204")
    link.sendall(head("POST", "/a", "Content-Length: 1", "Expect: 100-continue"))
    assert link.recv(1000).startswith(b"HTTP/1.1 100")
    link.sendall(b"x")
    assert answer_on(link).status == 200


def test_a_body_of_no_stated_length_is_refused_as_it_passes_the_limit(door):
    doorway = door()
    assert doorway.ask("/a", iter([b"x" * 1000] * 100)).status == 200
    endless = doorway.send("/a", "Transfer-Encoding: chunked", method="POST")
    endless.sendall((b"1000\r\n" + b"x" * 0x1000 + b"\r\n") * 300)
    assert (answer_on(endless).status, doorway.bodies) == (413, [100_000])


def test_when_uploads_fill_the_spool_the_club_with_most_gives_way(door):
    doorway = door(spool_bytes=3 * MB)

    def all_but_a_byte(club):
        return doorway.connect(head("POST", f"/{club}/api/", f"Content-Length: {MB}") + b"x" * (MB - 1))

    modest, greedy = all_but_a_byte("modest"), [all_but_a_byte("greedy") for _ in range(5)]
    until(lambda: sum(map(has_word, greedy)) == 3)
    refusal = answer_on(next(filter(has_word, greedy)))
    assert (refusal.status, "Too many files" in json.loads(refusal.data)["error"]) == (503, True)
    assert doorway.ask("/greedy", b"a save").status == 200
    modest.sendall(b"x")
    assert answer_on(modest).status == 200


def test_unread_downloads_count_toward_the_spool(door):
    doorway = door(spool_bytes=2 * DOWNLOAD)
    modest = doorway.send(f"/modest?size={DOWNLOAD // 2}")
    greedy = [doorway.send(f"/greedy?size={DOWNLOAD}") for _ in range(3)]
    until(lambda: len(doorway.begun) == 4 and len(doorway.http._channels) == 2)
    assert len(answer_on(modest).data) == DOWNLOAD // 2
    assert sorted(read_to_the_end(link) > DOWNLOAD for link in greedy) == [False, False, True]


def test_a_flood_takes_only_its_own_share_and_its_own_queue(door):
    doorway = door()
    flood = [doorway.send("/greedy/hold") for _ in range(LANE.share + LANE.queue + 1)]
    [refused] = until(lambda: list(filter(has_word, flood)))
    page = answer_on(refused)
    assert (page.status, page.headers["Retry-After"]) == (503, "5")
    assert (b"nothing was changed" in page.data, b"refresh" in page.data) == (True, True)
    assert b"refresh" not in doorway.ask("/greedy/form", b"a=1").data
    for answer in (
        doorway.ask("/greedy/api/x"),
        doorway.ask("/greedy", **{"X-Requested-With": "bunco-host"}),
    ):
        assert (answer.status, "Try again" in json.loads(answer.data)["error"]) == (503, True)

    assert doorway.ask("/other", b"a save").status == 200
    until(lambda: doorway.begun.count("greedy/hold") == LANE.share)
    doorway.may_finish.set()
    assert {answer_on(link).status for link in flood if link is not refused} == {200}


@pytest.mark.parametrize(
    "junk", [b"\x16\x03\x01\r\n\r\n", b"GET http://[ HTTP/1.1\r\n\r\n", b"x" * 2**17], ids=len
)
def test_junk_ends_only_its_own_connection(door, junk):
    doorway = door()
    read_to_the_end(doorway.connect(junk))
    assert (doorway.ask("/a").status, doorway.begun) == (200, ["a"])


def test_no_path_is_logged_when_the_app_fails(door, caplog):
    doorway = door()
    doorway.http._office.application = lambda *_: 1 / 0
    assert doorway.ask("/a/SECRET").status == 500
    assert ("ZeroDivisionError" in caplog.text, "SECRET" in caplog.text) == (True, False)


def test_stopping_answers_what_has_begun_and_takes_no_more(door):
    doorway = door()
    idle, served = doorway.connect(), doorway.send("/a/hold")
    until(lambda: doorway.begun)
    doorway.http.stop()
    assert read_to_the_end(idle) == 0
    with pytest.raises(ConnectionRefusedError):
        doorway.connect()
    doorway.may_finish.set()
    assert answer_on(served).status == 200
    until(lambda: not doorway.loop.is_alive())


@pytest.mark.parametrize(("hard", "fit", "soft"), [(2000, 100, 800), (400, 50, 400)])
def test_the_limit_on_open_files_is_raised_or_else_shared_out(hard, fit, soft):
    code = "from resource import *; from bunco_host.serving.open_files import make_room\n"
    code += "print(make_room(100, other_files=500), getrlimit(RLIMIT_NOFILE)[0])"
    said = subprocess.check_output(
        [sys.executable, "-c", code],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, hard)),
    )
    assert said.split() == [b"%d" % fit, b"%d" % soft]
