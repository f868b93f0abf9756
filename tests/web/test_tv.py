"""A TV gets the board by showing a code that the host types."""

import pytest

from bunco_host.app import create_app
from bunco_host.hosting import room
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.web import tv_codes
from bunco_host.web.site import site_of
from bunco_host.web.tv_codes import MAX_AT_ONE_ADDRESS, MAX_TVS, PATIENCE_SECONDS, TvCodes
from tests.support.clients import PIN, Browser

WIFI = "192.0.2.7"


@pytest.fixture(autouse=True)
def on_a_network(app):
    site_of(app).room_urls = lambda: ["http://192.0.2.1:8021"]


def new_tv(app):
    return Browser(app, WIFI).open("/tv")


def code_on(tv):
    return tv.page.select_one("#code").get_text()


def type_code(host, night, code):
    return host.open(f"{night.url}/room").press("Show it on the TV", code=code).text


def refreshed(tv):
    """As a browser with no scripts does by itself."""
    return tv.open(tv.page.select_one("noscript meta")["content"].partition("url=")[2])


def test_a_tv_keeps_its_code_until_the_host_types_it(app, host, party):
    night, tv = party().start(), new_tv(app)
    code = code_on(tv)
    assert code_on(refreshed(tv)) == code
    assert "http://192.0.2.1:8021/tv" in host.open(f"{night.url}/room").text
    for _ in range(2):
        assert "The TV will show the board" in type_code(host, night, f" {' '.join(code.lower())} ")
    assert refreshed(tv).url == night.link(app)
    assert tv.open("/tv").page.select_one("#code")


def test_two_tvs_get_their_own_boards(app, host, party):
    nights, tvs = [party(), party()], [new_tv(app), new_tv(app)]
    type_code(host, nights[0], code_on(tvs[0]))
    assert refreshed(tvs[1]).url == "/tv"
    assert "has been used" in type_code(host, nights[1], code_on(tvs[0]))
    type_code(host, nights[1], code_on(tvs[1]))
    assert [refreshed(tv).url for tv in tvs] == [night.link(app) for night in nights]


def test_knowing_the_code_gets_a_stranger_nothing(app, host, party):
    night, tv, stranger = party(), new_tv(app), new_tv(app)
    code = code_on(tv)
    type_code(host, night, code)
    for url in ("/tv", "/tv/changes"):
        answer = stranger.open(f"{url}?code={code}&tv={code}")
        assert night.link(app) not in answer.url + answer.response.text
    assert stranger.open(f"{night.url}/room/tv", "POST", data={"code": code}).url == "/join"


@pytest.mark.parametrize(
    ("typed", "told"),
    [("aaaa", "No TV is showing AAAA."), *((junk, "Type the 4 letters") for junk in ("", "BCD", "<b>1"))],
)
def test_a_wrong_code_is_explained(app, host, party, typed, told):
    tv = new_tv(app)
    assert told in type_code(host, party(), typed)
    assert refreshed(tv).url == "/tv"


def test_a_code_outlasts_a_restart(app, tmp_path, party):
    night, tv = party(), new_tv(app)
    code, restarted = code_on(tv), create_app(tmp_path / "data", pin=PIN)
    site_of(restarted).room_urls = site_of(app).room_urls
    tv.client.application = restarted
    assert code_on(refreshed(tv)) == code
    type_code(Browser(restarted), night, code)
    assert refreshed(tv).url == night.link(app)
    site_of(restarted).db.close()


def test_a_board_whose_link_was_renewed_offers_a_new_code(app, host, party):
    night = party()
    tv = Browser(app, WIFI).open(night.link(app))
    night.do(room.renew_links, 0)
    assert tv.open(tv.url).response.status_code == 403
    type_code(host, night, code_on(tv.follow("Get a code")))
    assert "Find your seat" in refreshed(tv).text


def test_a_tv_without_cookies_is_told_so(app):
    page = app.test_client(use_cookies=False).get("/tv", follow_redirects=True).text
    assert "This TV needs cookies" in page
    assert 'id="code"' not in page


def test_a_code_ends_when_its_tv_stops_asking():
    now = 0
    codes = TvCodes(lambda: now)
    on, off = (codes.check_in(secret, WIFI).code for secret in ("on", "off"))
    for now in (PATIENCE_SECONDS - 1, PATIENCE_SECONDS + 1):
        assert codes.check_in("on", WIFI).code == on, now
    codes.confirm(on, "/board")
    with pytest.raises(Invalid, match="No TV is showing"):
        codes.confirm(off, "/board")


def test_a_crowd_is_turned_away_and_takes_no_tvs_code(monkeypatch):
    # So few codes that many secrets lead to the same one.
    monkeypatch.setattr(tv_codes, "LETTERS", "BCDH")
    now = 0
    codes = TvCodes(lambda: now)
    shown = [codes.check_in(f"{n}", f"device {n // MAX_AT_ONE_ADDRESS}").code for n in range(MAX_TVS)]
    assert len(set(shown)) == MAX_TVS
    with pytest.raises(Unavailable, match="Too many screens"):
        codes.check_in("late", WIFI)
    assert codes.check_in("0", "device 0").code == shown[0]
    now = PATIENCE_SECONDS
    assert codes.check_in("late", WIFI).code


def test_one_device_cannot_use_up_the_codes():
    codes = TvCodes()
    for n in range(MAX_AT_ONE_ADDRESS):
        codes.check_in(f"{n}", WIFI)
    with pytest.raises(Unavailable):
        codes.check_in("one more", WIFI)
    assert codes.check_in("the TV", "192.0.2.8").code
