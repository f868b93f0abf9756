import re

from playwright.sync_api import expect

from bunco_host.hosting import guests, room, scoring
from tests.support.touch import PHONE, TV

COUNT_TONES = """let tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) {
    document.documentElement.dataset.tones = ++tones;
    return start.apply(this, when);
};"""


def test_a_tablet_three_phones_and_a_board_through_bad_wifi_and_a_restart(app, device, party, server):
    night = party().start()
    tablet = device().open(night.url)
    head, middle, low = (device(PHONE, host=False).open(night.link(app, table)) for table in (1, 2, 3))
    board = device(TV, host=False)
    board.page.add_init_script(COUNT_TONES)
    board.open(night.link(app)).sees("0 of 3 tables in")
    assert board.page.evaluate("isSecureContext") is False
    board.tap("[data-sound]")
    tones = int(board.page.locator("html").get_attribute("data-tones"))

    # The head table keeps a running tally, through a slip and a reload, and rings the bell.
    roller = night.name(night.table(1).seats[2])
    head.tap("[value=tally]")
    for seat, points in ((0, 2), (1, 1), (1, 5), (1, 2)):
        head.tap(f".roll[data-seat='{seat}'][data-points='{points}']")
    head.tap("#undo")
    head.page.reload()
    expect(head.page.locator("output")).to_have_text(["2", "6"])
    head.tap(".roll--buncos[data-seat='2']")
    head.sees("Bunco! Ring the bell.")
    head.tap("[data-bell]")
    expect(board.page.locator("html")).to_have_attribute("data-tones", str(2 * tones))
    head.tap("text=Turn in 23–6")
    head.status(1).to_have_text("Saved")
    expect(board.page.locator("#flourish")).to_contain_text(f"Bunco! {roller}")
    tablet.status(1).to_have_text("Saved")

    # The middle table loses the Wi-Fi, and its tie arrives when it is back.
    middle.context.set_offline(True)
    middle.enter(9, 9)
    middle.status(2).to_have_text("Not sent yet")
    middle.context.set_offline(False)
    middle.tap(".card [type=radio][value='1']")
    middle.status(2).to_have_text("Saved")

    # The server dies. The low table's result outlasts that, and its page being closed.
    server.kill()
    low.enter(5, 26)
    for screen in (low, board, tablet):
        screen.sees("cannot reach the computer")
    low.open("about:blank")
    server.start()
    low.open(night.link(app, 3)).status(3).to_have_text("Saved")
    board.sees("3 of 3 tables in")
    tablet.sees("Every table is in.")
    tablet.go("See who moves")
    board.sees("Find your seat")
    middle.sees(f"{night.name(night.table(2, 1).seats[1])} to the head table")
    results = [table.result for table in night.book.rounds[0].tables]
    assert [(r.points, r.winner, r.buncos[2]) for r in results] == [
        ((23, 6), 0, 1),
        ((9, 9), 1, 0),
        ((5, 26), 1, 0),
    ]

    # The room moves on while the low table is cut off.
    tablet.go("Start rolling 2s")
    expect(low.page.locator("#seats")).not_to_have_attribute("open", "")
    low.sees("Rolling 2s")
    low.context.set_offline(True)
    low.page.wait_for_timeout(460)
    low.enter(1, 2)
    low.status(3).to_have_text("Not sent yet")
    night.play()
    low.context.set_offline(False)
    low.notices.to_contain_text(re.compile("Not saved: round 2, the low table.*1 for .*, 2 for .*moved on"))
    assert (night.table(3, 2).result.points, night.table(3, 3).result) == ((21, 8), None)

    tablet.open(night.finish().url).go("Reveal the winners")
    board.sees("Most Buncos")
    tablet.go("And the winner is")
    expect(board.page.locator(".award__who")).to_have_text(roller)


def test_a_tally_follows_the_house_rules(app, device, party):
    rules = {"wipeouts": True, "target": 25, "mini_points": 11, "entry": "winner_only"}
    night = party(4, **rules).play()
    phone = device(PHONE, host=False).open(night.link(app, 1))
    phone.tap("#early > summary")
    phone.tap("[value=tally]")
    for selector in (".roll--minis[data-seat='1']", ".roll--wipeouts[data-seat='1']", *[".roll--minis"] * 3):
        phone.page.wait_for_timeout(750)
        phone.tap(selector)
    phone.sees("That’s 25! Ring the bell.")
    phone.tap("text=Turn in 33–0")
    phone.answer("It is for round 2")
    phone.status(1).to_have_text("Saved")
    assert night.table(1).winner == 0


def test_a_result_for_seats_that_have_changed_is_shown_as_a_conflict(app, device, party):
    night = party().start()
    phone = device(PHONE, host=False).open(night.link(app, 2))
    phone.context.set_offline(True)
    phone.enter(12, 7)
    phone.status(2).to_have_text("Not sent yet")
    a, b, c, d = night.table(2).seats
    night.do(scoring.rearrange, 1, 2, night.table(2).revision, (a, b, d, c))
    phone.context.set_offline(False)
    phone.notices.to_contain_text(f"12 for {night.name(a)} & {night.name(c)}, 7 for")
    assert night.table(2).result is None


def test_the_timer_ignores_the_devices_own_clock(app, device, party):
    board = device(TV, host=False)
    board.page.clock.install(time=0)
    board.open(party(minutes=3).start().link(app))
    expect(board.page.locator("#timer")).to_contain_text("2:")
    board.page.clock.fast_forward(180_000)
    board.sees("Time!")


def test_a_big_room_pages_on_the_board_and_is_searched_on_the_tablet(app, device, tablet, party):
    night = party(100).play()
    board = device(TV, host=False)
    board.page.clock.install()
    board.open(night.link(app)).sees("Page 1 of 2")
    board.page.clock.fast_forward(6000)
    board.sees("Page 2 of 2")
    assert board.page.evaluate("document.documentElement.scrollHeight") == 1080

    tablet.open(f"{night.url}/rounds/2").page.fill("#finder", "lucia")
    expect(tablet.page.locator(".card:visible")).to_contain_text("Lucía")
    a, b, *_ = map(night.name, night.table(1).seats)
    tablet.page.fill("#finder", f"{a} {b}")
    tablet.sees("No player or table matches")
    tablet.page.fill("#finder", "table 2")
    tablet.tap(".box:visible")
    tablet.enter(4, 5)
    tablet.status(2).to_have_text("Saved")
    night.do(room.renew_links, 0)
    board.sees("This link no longer works")


def test_a_tally_stays_with_its_teams_when_people_come_and_go(app, device, party):
    night = party(7).start()
    phone = device(PHONE, host=False).open(night.link(app, 2))
    phone.tap("[value=tally]")
    phone.tap(".roll[data-seat='0'][data-points='2']")
    phone.tap(".roll--buncos[data-seat='3']")
    for change, who, shown in (
        (guests.arrive, "Zoë", "Zoë"),
        (guests.leave, night.table(2).seats[0], "Ghost"),
    ):
        night.do(change, who)
        phone.sees(shown)
        expect(phone.page.locator("output")).to_have_text(["2", "21"])
