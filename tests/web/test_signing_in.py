import json
import re
import time

import pytest
from werkzeug.exceptions import TooManyRequests

from bunco_host.app import create_app
from bunco_host.web.keys import Keys
from bunco_host.web.site import site_of
from bunco_host.web.throttle import LOCKOUT_SECONDS, Throttle
from tests.support.clients import BEARER, PIN, Browser

# From a range kept for documentation. It is only ever a label in the test client's requests.
WIFI = "192.0.2.7"
YEAR = 365 * 24 * 3600

KEYS = {"secret": "a test's secret", "pin": "135790", "issue": "first"}
# Made by version 0.1.0 from those keys.
RELEASED_COOKIE = (
    ".eJwNzDsOgzAMANC7eGaIQxLHXAY5_qhSVaiATlXvXuYnvS-sbz9esvl2wXIdH59AzyPWa3_6BgtQ6mrCgaozmeVwRioxrFpXyb2"
    "SBFZxmOCxn_cBQmpkzKEFyWuSkUfT5Fg6GndmnEcyTRjGwVlan8vNXYq1TJLg9wfdkyzJ.ay6SPw.V5VYUUYHX42OABk3gt47DNtrdnM"
)
RELEASED_TOKEN = "IjcwOGNkYTlmMWNjMzdkZDJmZTkxNzRmYmQ1ZDhjYTI4NTdhZjE1YWUi.ay6SPw.O893nrxI82rNWpsFyD7uhnKJUNg"


def signed_in(browser, **options):
    return not browser.open("/", **options).url.startswith("/join")


def test_a_tablet_types_the_pin_once_and_lands_where_it_was_going(app, party):
    tablet = Browser(app, WIFI).open(f"{party().url}/guests")
    assert "That is not the PIN" in tablet.press("Sign in", pin="000000").text
    assert "Maria" in tablet.press("Sign in", pin="246 810").text


def test_the_qr_code_signs_in_and_never_leads_off_the_site(app):
    assert Browser(app, WIFI).open(f"/join?pin={PIN}&next=//example.com").url == "/"


@pytest.mark.parametrize(
    "headers", [{"Host": "bunco.test"}, {"X-Forwarded-For": WIFI}, {"Forwarded": f"for={WIFI}"}, {"Via": "x"}]
)
def test_loopback_alone_does_not_make_a_host(host, headers):
    assert signed_in(host)
    assert not signed_in(host, headers=headers)


def test_the_real_server_sees_forwarding_headers(server):
    assert b"Plan a night" in server.get("/", headers={})
    assert b"Host PIN" in server.get("/", headers={"X-Forwarded-For": WIFI})


def test_require_pin(tmp_path):
    assert not signed_in(Browser(create_app(tmp_path, require_pin=True)))


def test_ten_wrong_pins_lock_an_address_out_but_not_a_device_already_in(app):
    tablet, guesser = Browser(app, WIFI).open(f"/join?pin={PIN}"), Browser(app, WIFI)
    assert [guesser.open("/join?pin=1").response.status_code for _ in range(11)] == [401] * 10 + [429]
    assert guesser.open(f"/join?pin={PIN}").response.status_code == 429
    assert guesser.open("/api/nights", headers=BEARER).response.status_code == 429
    assert signed_in(tablet)
    assert signed_in(Browser(app, "192.0.2.8").open(f"/join?pin={PIN}"))


def test_a_lockout_ends():
    now = [0]
    throttle = Throttle(lambda: now[0])
    for _ in range(10):
        throttle.attempt(WIFI, right=False)
    with pytest.raises(TooManyRequests, match="Wait 5 minutes"):
        throttle.attempt(WIFI, right=True)
    now[0] = LOCKOUT_SECONDS
    assert throttle.attempt(WIFI, right=True)


def test_a_new_pin_signs_every_other_device_out(tmp_path):
    app = create_app(tmp_path)
    old = site_of(app).keys.pin
    mine, other = (Browser(app, WIFI).open(f"/join?pin={old}") for _ in range(2))
    mine.open("/tablet").press("Yes, sign them out")
    assert (signed_in(mine), signed_in(other)) == (True, False)
    assert site_of(create_app(tmp_path)).keys.pin == site_of(app).keys.pin != old


def test_a_form_outlasts_a_long_party_and_a_restart(app, party, tmp_path, monkeypatch):
    night = party()
    tablet = Browser(app, WIFI).open(f"/join?pin={PIN}").open(night.url)
    tablet.client.application = create_app(tmp_path / "data", pin=PIN)
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert "Rolling 1s" in tablet.press("Start rolling").text


@pytest.mark.parametrize("seconds", [-120, 120, -20 * YEAR, 2 * YEAR])
def test_setting_the_clock_signs_nobody_out_and_spoils_no_form(app, party, monkeypatch, seconds):
    tablet = Browser(app, WIFI).open(f"/join?pin={PIN}").open(party().url)
    then = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)
    assert "Rolling 1s" in tablet.press("Start rolling").text


def test_the_cookie_lasts_by_the_browsers_clock_and_is_kept_from_scripts(app):
    client = Browser(app, WIFI).client
    client.get(f"/join?pin={PIN}")
    cookie = client.get_cookie("bunco_host")
    assert (cookie.max_age, cookie.http_only, cookie.same_site) == (400 * 24 * 3600, True, "Lax")


def test_a_cookie_and_a_form_from_version_0_1_0_still_work(tmp_path):
    (tmp_path / "keys.json").write_text(json.dumps(KEYS))
    tablet = Browser(create_app(tmp_path), WIFI)
    tablet.client.set_cookie("bunco_host", RELEASED_COOKIE)
    tablet.open("/tablet/new-pin", "POST", data={"csrf_token": RELEASED_TOKEN})
    assert "Every other device is now signed out." in tablet.text


@pytest.mark.parametrize("mangled", ["", " ", "\n", "\ud800", None, 7, True, [], {"a": "b"}])
@pytest.mark.parametrize("name", KEYS)
def test_a_mangled_key_is_mended_and_the_others_are_kept(tmp_path, name, mangled):
    path = tmp_path / "keys.json"
    path.write_text(json.dumps(KEYS | {name: mangled}))
    keys = Keys(tmp_path)
    stored = json.loads(path.read_text())
    assert re.fullmatch("[0-9a-f]{6,}", stored[name])
    assert stored | {name: KEYS[name]} == KEYS
    assert (keys.secret, keys.pin) == (stored["secret"], stored["pin"])
    assert Keys(tmp_path).host_pass == keys.host_pass


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff", b"[]", b"7", b"{}", b"[" * 10**5, b'{"secret": "", "pin": " ", "issue": null}'],
    ids=lambda content: repr(content[:12]),
)
def test_a_mangled_keys_file_costs_no_more_than_signing_in_again(tmp_path, content):
    (tmp_path / "keys.json").write_bytes(content)
    app = create_app(tmp_path)
    tablet = Browser(app, WIFI).open("/")
    assert "That is not the PIN" in tablet.press("Sign in", pin=" ").text
    assert "Plan a night" in tablet.press("Sign in", pin=site_of(app).keys.pin).text


def test_a_form_without_its_token_changes_nothing(host, party):
    night = party()
    assert host.open(f"{night.url}/start", "POST").response.status_code == 400
    assert night.book.night.planning


def test_the_pin_is_behind_a_tap(host, party):
    for url in ("/tablet", party().url):
        assert PIN in host.open(url).text
        for fold in host.page.select("details:not([open])"):
            fold.clear()
        assert PIN not in str(host.page)
