from playwright.sync_api import expect

from tests.support.party import NAMES
from tests.support.pdfs import pages, text_of
from tests.support.touch import PHONE, PORTRAIT, TV

CLIPBOARD = ["clipboard-read", "clipboard-write"]
FETCH = "async url => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]"


def stay_on_the_page(route):
    if route.request.is_navigation_request():
        route.fulfill(status=204)
    else:
        route.continue_()


def test_from_the_first_page_to_a_printed_and_scored_night_on_four_devices(device):
    tablet = device(permissions=CLIPBOARD).open("/")
    page = tablet.page
    assert page.evaluate("[location.protocol, isSecureContext]") == ["https:", True]
    page.evaluate("names => navigator.clipboard.writeText(names)", ", ".join(NAMES))

    tablet.go("Plan a night")
    link = page.locator(".own-link").inner_text()
    assert link.rpartition("/")[2] not in page.url
    tablet.tap("#players")
    page.keyboard.press("ControlOrMeta+V")
    tablet.sees("12 players: 3 tables")
    tablet.go("Draw the seats")
    tablet.go("Start rolling 1s")
    tablet.sees("Rolling 1s")
    assert tablet.taps <= 5
    round_screen = page.url

    # Chromium would show the PDF in a viewer, out of the test's reach, so the page fetches it instead.
    printer = device().open(link)
    printer.go("Back to the game")
    printer.go("More")
    printer.go("Print")
    printer.page.route("**/kit.pdf*", stay_on_the_page)
    with printer.page.expect_request(lambda asked: asked.is_navigation_request(), timeout=120_000) as opening:
        printer.tap("text=Print the whole kit")
    kit = "".join(map(text_of, pages(bytes(printer.page.evaluate(FETCH, opening.value.url)))))
    assert [name for name in NAMES if name.replace(" ", "") not in kit] == []

    tablet.go("More")
    tablet.go("Phones and the TV")
    tablet.go("Middle table")
    phone = device(PHONE).open(page.locator("a[href*='/table/']").inner_text())
    tv = device(TV).open(page.locator(".tv-steps__address").inner_text())
    page.fill("#tv-code", tv.page.locator("#code").get_attribute("data-code"))
    tablet.tap("text=Show it on the TV")
    tv.sees("0 of 3 tables in")
    phone.enter(14, 9)
    phone.status(2).to_have_text("Saved")
    tv.sees("1 of 3 tables in")

    next_host = device(PORTRAIT).open(link)
    next_host.go("Back to the game")
    assert next_host.page.url == round_screen
    for box, points in zip(next_host.card(2).locator(".box").all(), ("14", "9"), strict=True):
        expect(box).to_have_value(points)
    assert [
        (c["secure"], c["httpOnly"]) for c in next_host.context.cookies() if c["name"] == "bunco_host"
    ] == [(True, True)]
    phone.open(round_screen).sees("This device is not signed in")


def test_two_clubs_in_one_browser_keep_their_outboxes_apart(tablet, club_night):
    ours, theirs = club_night().start(), club_night().start()
    our_tab = tablet.open(theirs.host_link).open(ours.host_link).open(ours.url).page
    # The tab stays open and cut off: a page that has just been left can still send, for a moment.
    our_tab.route("**/*", lambda route: route.abort())
    tablet.enter(21, 8)
    tablet.status(1).to_have_text("Not sent yet")
    tablet.sees("Check that this device is on the internet")

    tablet.new_tab().open(theirs.url).enter(3, 21)
    tablet.status(1).to_have_text("Saved")
    tablet.notices.to_be_empty()
    assert ours.table(1).result is None
    our_tab.close()
    tablet.open(ours.url).status(1).to_have_text("Saved")
    assert [night.table(1).result.points for night in (ours, theirs)] == [(21, 8), (3, 21)]


def test_the_round_screen_holds_a_wake_lock_and_so_gives_no_advice_on_sleep(tablet, club_night):
    night = club_night().start()
    tablet.page.add_init_script(
        """WakeLock.prototype.request = async kind => {
            document.documentElement.dataset.lock = kind;
            return new EventTarget();
        }"""
    )
    tablet.open(night.host_link).open(night.url).enter(21)
    expect(tablet.page.locator("html")).to_have_attribute("data-lock", "screen")
    expect(tablet.page.locator(".readiness__help")).to_have_css("display", "none")


def test_a_typed_list_that_she_must_check_says_so_in_view_under_her_link(device):
    phone = device(PHONE).open("/")
    phone.go("Plan a night")
    phone.page.fill("#players", ", ".join(NAMES))
    phone.go("Draw the seats")
    asking = phone.page.get_by_text("Then tap the button at the bottom again").bounding_box()
    assert 0 < asking["y"] + asking["height"] < phone.page.locator(".action-bar").bounding_box()["y"]
    phone.go("Draw the seats")
    phone.sees("Start rolling 1s")
