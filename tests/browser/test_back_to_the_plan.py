"""Chromium, as Playwright runs it, fetches a page again for Back. WebKit brings it back as it was left."""

import pytest
from selenium.webdriver import Keys

from bunco_host.hosting import reading
from tests.support.clients import PIN
from tests.support.touch import TABLET
from tests.support.webkit import open_webkit


def nights(db):
    return [(players, night.rules.buy_in) for night, players in reading.all_nights(db)]


def drawn(tablet):
    tablet.go("Plan a night")
    tablet.page.fill("#players", "Ana\nBo\nCy")
    tablet.tap("summary:has-text('Prizes and the pot')")
    tablet.page.fill("#buy_in", "5")
    tablet.go("Draw the seats")
    return tablet


@pytest.mark.parametrize(("scripts", "by_way_of_home"), [(True, False), (False, False), (True, True)])
def test_in_chromium(device, db, scripts, by_way_of_home):
    tablet = drawn(device(java_script_enabled=scripts))
    if by_way_of_home:
        tablet.open("/").page.go_back()
    tablet.page.go_back()
    tablet.page.fill("#players", "Ana\nBo\nCy\nDi")
    tablet.go("Draw the seats")
    tablet.sees("Your changes to")
    assert nights(db) == [(4, 500)]


@pytest.mark.webkit
@pytest.mark.parametrize("scripts", [True, False])
def test_in_webkit(server, db, tmp_path, scripts):
    with open_webkit(server, tmp_path / "tablet", TABLET, scripts) as tablet:
        tablet.open(f"/join?pin={PIN}&next=/nights/new").type(
            "#players", Keys.ENTER.join(["Ana", "Bo", "Cy"])
        )
        tablet.tap("summary", "Prizes and the pot")
        tablet.type("#buy_in", "5" + Keys.ENTER)
        tablet.arrives_at("button", "Start rolling")
        tablet.driver.back()
        tablet.type("#players", Keys.ENTER + "Di")
        tablet.tap("button", "Draw the seats")
        tablet.sees(".notice", "Your changes to")
    assert nights(db) == [(4, 500)]
