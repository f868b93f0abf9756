"""“Yes, sign them out”, sent twice. A browser drops the first answer, and with it the new cookie."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bunco_host.app import create_app
from bunco_host.web.pin import REPEAT_SECONDS, PinSignIn
from bunco_host.web.site import site_of
from tests.support.clients import Browser

# From a range kept for documentation. It is only ever a label in the test client's requests.
WIFI = "192.0.2.7"
YES = "Yes, sign them out"


@pytest.fixture
def app(tmp_path):
    application = create_app(tmp_path)
    yield application
    site_of(application).db.close()


def pin(app):
    return site_of(app).keys.pin


def device(app):
    return Browser(app, WIFI).open(f"/join?pin={pin(app)}").open("/tablet")


def unanswered(app, browser):
    """The same page and cookie, for a request whose answer that browser never hears."""
    twin = browser.tab()
    twin.client = Browser(app, WIFI).client
    twin.client.set_cookie("bunco_host", browser.client.get_cookie("bunco_host").value)
    return twin


def signed_in(browser):
    return browser.tab().open("/").url == "/"


@pytest.mark.parametrize("first_answer_heard", [False, True])
def test_it_acts_once_and_this_tablet_stays_in(app, first_answer_heard):
    tablet, other = device(app), device(app)
    (tablet.tab() if first_answer_heard else unanswered(app, tablet)).press(YES)
    newcomer = device(app)
    assert tablet.press(YES).text.count("Every other device is now signed out.") == 1
    assert [signed_in(each) for each in (tablet, other, newcomer)] == [True, False, True]
    tablet.press(YES)
    assert [signed_in(each) for each in (tablet, newcomer)] == [True, False]


def test_taps_that_arrive_together_all_get_the_same_pass(app):
    tablet = device(app)
    taps = [unanswered(app, tablet) for _ in range(4)]
    with ThreadPoolExecutor(len(taps)) as pool:
        list(pool.map(lambda tap: tap.press(YES), taps))
    assert all(map(signed_in, taps))


def test_a_device_that_was_signed_out_stays_out_whichever_page_it_sends(app):
    tablet, other = device(app), device(app)
    key, old_cookie = tablet.page.select_one("[name=key]")["value"], unanswered(app, tablet)
    tablet.press(YES)
    new_pin = pin(app)
    for page in (
        other.tab().press(YES),
        other.tab().press(YES, key=key),
        old_cookie.press(YES, key="0" * 32),
    ):
        assert not signed_in(page)
    assert (signed_in(tablet), pin(app)) == (True, new_pin)


def test_a_tablet_signed_out_since_cannot_return_by_its_own_old_tap(app):
    tablet = device(app)
    tablet.tab().press(YES)
    device(app).press(YES)
    assert not signed_in(tablet.press(YES))


def test_a_repeat_is_only_waited_for_so_long(app):
    site, now = site_of(app), [0]
    site.sign_in = PinSignIn(site.keys, clock=lambda: now[0])
    tablet = device(app)
    unanswered(app, tablet).press(YES)
    now[0] += REPEAT_SECONDS
    assert not signed_in(tablet.press(YES))
