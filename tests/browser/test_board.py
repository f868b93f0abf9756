"""The board on a TV: getting there, filling the screen, cheering and counting down."""

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import moving, room
from tests.support.mid_round import roll_buncos, set_room
from tests.support.party import LONG_NAME, names
from tests.support.touch import PHONE, TABLET, TV

COUNT_CHEERS = """() => {
    window.cheers = [];
    const names = document.querySelector("#flourish span");
    new MutationObserver(() => cheers.push(names.textContent)).observe(names, {childList: true});
}"""


@pytest.fixture
def tv(device):
    return device(TV, host=False)


def type_code(tablet, night, tv):
    code = tv.page.locator("#code").get_attribute("data-code")
    tablet.open(f"{night.url}/room").page.fill("#tv-code", code.lower())
    tablet.tap("text=Show it on the TV")
    tablet.sees("The TV will show the board")


def test_a_tv_joins_by_its_code_and_again_when_the_links_are_renewed(tv, tablet, party):
    night = party().start()
    type_code(tablet, night, tv.open("/tv"))
    tv.sees("0 of 3 tables in")
    night.do(room.renew_links, 0)
    expect(tv.page.get_by_text("Get a code for this screen")).to_be_focused()
    tv.page.keyboard.press("Enter")
    type_code(tablet, night, tv)
    tv.sees("0 of 3 tables in")


def test_a_tv_without_scripts_joins_too(app, device, tablet, party):
    night, tv = party().start(), device(TV, host=False, java_script_enabled=False)
    type_code(tablet, night, tv.open("/tv"))
    tv.page.wait_for_url(f"**{night.link(app)}")


@pytest.mark.parametrize("lacking", ["", "requestFullscreen"], ids=["standard", "prefixed"])
def test_the_board_fills_the_screen_and_comes_back(app, tv, party, lacking):
    tv.page.add_init_script(f"delete Element.prototype['{lacking}']")
    tv.open(party().link(app))
    for label, full in (("Leave full screen", True), ("Full screen", False)):
        tv.tap("#full-screen")
        expect(tv.page.locator("#full-screen")).to_have_text(label)
        assert tv.page.evaluate("Boolean(document.fullscreenElement)") == full


def test_there_is_no_full_screen_button_where_it_could_do_nothing(app, tv, party):
    tv.page.add_init_script(
        "delete Element.prototype.requestFullscreen; delete Element.prototype.webkitRequestFullscreen"
    )
    expect(tv.open(party().link(app)).page.locator("#full-screen")).to_be_hidden()


def test_a_bunco_is_cheered_when_it_is_rolled_and_not_again_with_the_result(app, tv, party):
    night = party().start()
    roller = night.name(night.table(2).seats[1])
    tv.open(night.link(app)).page.evaluate(COUNT_CHEERS)
    tile = tv.page.locator(".tile").nth(1)
    # The first is a slip, and is taken back.
    for count in (1, 0, 1):
        roll_buncos(night, 2, [0, count, 0, 0])
        expect(tile.get_by_text(f"Bunco! {roller}")).to_have_count(count)
    expect(tile).to_contain_text("Still rolling")
    assert tv.page.evaluate("cheers") == [roller, roller]
    night.record(2, [8, 21], buncos=[0, 1, 0, 0])
    expect(tile).to_contain_text("21–8")
    assert tv.page.evaluate("cheers") == [roller, roller]


def test_the_board_stays_on_one_page_from_round_to_round(app, tv, party):
    night = party().start()
    tv.open(night.link(app)).tap("[data-sound]")
    tv.page.evaluate("window.samePage = true")
    night.fill().do(moving.close_round, 1)
    tv.sees("Find your seat")
    night.do(moving.start_round, 2)
    tv.sees("Rolling 2s")
    tv.sees("Sound is on")
    assert tv.page.evaluate("window.samePage")


def test_a_board_on_a_tablet_says_how_to_keep_it_awake(app, device, party):
    board = device(TABLET, host=False).open(party().link(app))
    board.tap("text=This screen may fall asleep")
    board.sees("make the screen stay on")


def test_a_board_on_a_phone_has_names_that_can_be_read(app, device, party):
    night, phone = party(), device(PHONE, host=False)
    size = "name => parseFloat(getComputedStyle(name).fontSize)"
    assert phone.open(night.link(app)).page.locator(".board__seats strong").first.evaluate(size) >= 18
    night.start()
    assert phone.page.locator(".tile__who").first.evaluate(size) >= 18


def test_the_countdown_ticks_between_polls(app, tv, party):
    night = party().start()
    link = night.link(app)
    tv.page.clock.install(time=0)
    tv.open(link).page.clock.pause_at(3600)
    # The server's own countdown would run out under a slow test, so its news is held still.
    news = {}
    tv.page.route("**/changes?*", lambda route: route.fulfill(json=news.pop("next", None)))
    set_room(night.fill(), tables_run=True)
    news["next"] = app.test_client().get(f"{link}/changes").json | {"moving_in": 7}
    tv.page.reload()
    banner = tv.page.locator("#moving")
    expect(banner).to_have_text("Moving in 7…")
    for seconds, words in ((3, "Moving in 4…"), (5, "Moving…")):
        tv.page.clock.run_for(seconds * 1000)
        expect(banner).to_have_text(words)


def test_four_tables_with_buncos_fit_with_the_countdown(app, tv, party):
    night = party([*names(15), LONG_NAME[:24]]).start()
    for number in range(1, 5):
        night.record(number, [42, 42] if number == 4 else [42, 21], buncos=[1, 1, 0, 0])
    page = tv.open(set_room(night, tables_run=True).link(app)).page
    expect(page.locator(".tile:visible")).to_have_count(4)
    first, banner = (page.locator(part).first.bounding_box() for part in (".tile", ".board__banner"))
    assert banner["y"] + banner["height"] <= first["y"]
    assert page.evaluate("document.documentElement.scrollHeight") == TV[1]
