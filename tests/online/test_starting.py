"""Starting a club, and the limits on one address."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from bunco_host.online import clubs, limits
from bunco_host.rules.errors import Unavailable
from tests.support.online import ADDRESS, HOME_WIFI, Online

ELSEWHERE = "198.51.100.9"
SCRIPT = {"X-Requested-With": "bunco-host"}


def ask(online, body=None, peer=HOME_WIFI, **headers):
    client = online.test_client()
    client.environ_base["REMOTE_ADDR"] = peer
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return client.post("/api/clubs", json={} if body is None else body, headers=named)


def tap(online, key="a" * 32, peer=HOME_WIFI, **typed):
    return online.browser(peer).client.post("/start", data={"key": key, **typed})


def count(online):
    return len(online.service.clubs.ids())


def test_a_program_gets_an_id_a_key_and_a_link(online):
    answer = ask(online)
    club_id, key = answer.json["id"], answer.json["key"]
    link = f"{ADDRESS}/c/{club_id}/host/{key}"
    assert (answer.status_code, answer.json) == (201, {"id": club_id, "key": key, "link": link})
    nights = online.test_client().get(f"/c/{club_id}/api/nights", headers={"Authorization": f"Bearer {key}"})
    assert nights.json == {"nights": []}


def test_a_club_is_a_laptops_data_folder(online):
    assert sorted(path.name for path in online.club().folder.iterdir()) == ["bunco.sqlite3", "keys.json"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ([], 422, "The request"),
        ({"name": "x"}, 422, "name"),
        ({"invite": 7}, 422, "as text"),
        ({"invite": "x" * 10_000}, 413, "too large"),
    ],
)
def test_a_bad_body_starts_nothing(online, body, status, words):
    answer = ask(online, body)
    assert (answer.status_code, words in answer.json["error"], count(online)) == (status, True, 0)


def test_looking_starts_nothing(online):
    for path in ("/", "/start", "/api/clubs", "/health"):
        online.browser().open(path)
    assert count(online) == 0


def test_another_sites_form_starts_nothing(online):
    assert (ask(online, Sec_Fetch_Site="cross-site").status_code, count(online)) == (403, 0)


def test_a_double_tap_starts_one_club(online):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: tap(online).location, range(4)))) == 1
    assert count(online) == 1


def test_the_same_form_from_elsewhere_or_much_later_is_not_given_her_link(online):
    links = [tap(online).location, tap(online, peer=ELSEWHERE).location]
    online.now += 121
    assert len({*links, tap(online).location}) == 3


def test_going_back_after_deleting_everything_starts_afresh(online):
    first = tap(online).location
    online.service.open_clubs.delete(*online.service.clubs.ids())
    assert (tap(online).location != first, count(online)) == (True, 1)


def test_an_invite_code(tmp_path):
    with Online(tmp_path, invite_code="Lucky Dice") as online:
        for body, words in (
            ({}, "need an invite"),
            ({"invite": "lucky"}, "not the"),
            ({"invite": "\ud800"}, "not"),
        ):
            answer = ask(online, body)
            assert (answer.status_code, words in answer.json["error"]) == (403, True)
        assert "not the invite code" in tap(online, invite="x").text
        assert "Lucky" not in online.browser().open("/").response.text
        assert count(online) == 0
        assert ask(online, {"invite": " luckydice "}).status_code == 201
        assert tap(online, invite="LUCKY DICE").status_code == 303


def test_guessing_the_invite_code_is_stopped_for_that_address(tmp_path):
    with Online(tmp_path, invite_code="dice") as online:
        statuses = [ask(online, {"invite": guess}).status_code for guess in [*"0123456789", "dice"]]
        assert statuses == [403] * 10 + [429]
        assert ask(online, {"invite": "dice"}, ELSEWHERE).status_code == 201
        online.now += 3600
        assert ask(online, {"invite": "dice"}).status_code == 201


def test_so_many_clubs_an_hour_from_one_address(tmp_path):
    with Online(tmp_path, clubs_per_hour=2) as online:
        assert [ask(online).status_code, tap(online).status_code] == [201, 303]
        online.now += 600
        refusal = ask(online)
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "3000")
        assert "Wait 50 minutes" in refusal.json["error"]
        assert "Wait 50 minutes" in tap(online, "b" * 32).text
        assert (ask(online, peer=ELSEWHERE).status_code, count(online)) == (201, 3)
        online.now += 3000
        assert ask(online).status_code == 201


def test_a_forwarding_header_counts_only_from_the_proxy(tmp_path):
    with Online(tmp_path, clubs_per_hour=1) as online:
        direct = [ask(online, X_Forwarded_For=f"192.0.2.{n}").status_code for n in (1, 2)]
        claims = ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2")
        proxied = [ask(online, peer="127.0.0.1", X_Forwarded_For=claim).status_code for claim in claims]
        assert (direct, proxied) == ([201, 429], [201, 201, 429])


def test_with_none_an_hour_the_door_is_shut_but_links_work(tmp_path):
    with Online(tmp_path) as online:
        link = online.club().link
    with Online(tmp_path, clubs_per_hour=0) as online:
        assert "not taking anyone new" in ask(online).json["error"]
        assert online.browser().open(link).response.status_code == 200


def test_a_nearly_full_disk_is_kept_for_the_parties(online, monkeypatch):
    club = online.club()
    assert online.test_client().get("/health").json == {"status": "ok"}
    monkeypatch.setattr(limits, "SPARE_DISK_BYTES", 2 * shutil.disk_usage(online.data).total)
    assert (ask(online).status_code, online.test_client().get("/health").status_code) == (503, 503)
    assert "no room" in tap(online).text
    club.api("POST", "", {"players": list("ABCD")}, 201)


def test_a_start_that_fails_leaves_nothing_and_names_no_path(online, monkeypatch):
    def fail(folder):
        raise Unavailable(f"Bunco Host cannot write {folder}.")

    before = set(online.data.rglob("*"))
    monkeypatch.setattr(clubs, "Keys", fail)
    assert ask(online).json == {"error": clubs.NO_ROOM}
    assert set(online.data.rglob("*")) == before


def test_too_many_requests_stop_only_that_address_in_that_club(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", 3)
    with Online(tmp_path) as online:
        club, neighbor = online.club(), online.club()
        for status in (200, 200, 200, 429):
            club.api("GET", status=status)
        page = online.browser().open(f"{club.root}/")
        assert ("Wait a few seconds" in page.text, page.response.headers["Retry-After"]) == (True, "10")
        assert "Wait" in online.browser().open(f"{club.root}/", headers=SCRIPT).response.json["error"]
        neighbor.api("GET")
        assert online.browser(ELSEWHERE).open(club.link).response.status_code == 200
        online.now += 10
        club.api("GET")


def test_guessing_at_ids_shares_one_allowance(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", 3)
    with Online(tmp_path) as online:
        statuses = [online.test_client().get(f"/c/aaaaaaa{n}/").status_code for n in range(4)]
        assert statuses == [404, 404, 404, 429]


def test_no_page_is_to_be_indexed_or_to_tell_where_it_was(online):
    for path in ("/", "/nothing", "/c/aaaaaaaa/", f"{online.club().root}/"):
        headers = online.test_client().get(path).headers
        assert (headers["X-Robots-Tag"], headers["Referrer-Policy"]) == ("noindex, nofollow", "no-referrer")
        assert "default-src 'self'" in headers["Content-Security-Policy"]
