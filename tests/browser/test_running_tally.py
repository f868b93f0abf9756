"""The tally's script knows no rule of its own: it applies those that the page is given."""

from playwright.sync_api import expect

from bunco_host.hosting import planning
from tests.support.touch import PHONE

QUIET = "Tap each roll that scores."


def tallying(device, link):
    phone = device(PHONE, host=False).open(link)
    phone.tap("[value=tally]")
    return phone


def test_offline_the_bell_follows_the_points_and_a_wipeout_clears_both_partners(app, device, party):
    night = party(4, wipeouts=True, entry="player_points", target=7, mini_points=5).play().roll()
    phone = tallying(device, night.link(app, 1))
    phone.context.set_offline(True)
    banner, totals = expect(phone.page.locator("#target")), expect(phone.page.locator("output"))
    for seat, points in ((1, 1), (0, 5), (2, 1)):
        phone.tap(f".roll[data-seat='{seat}'][data-points='{points}']")
    banner.to_have_text(QUIET)
    phone.tap(".roll[data-seat='2'][data-points='1']")
    banner.to_have_text("That’s 7! Ring the bell.")
    phone.tap(".roll--wipeouts[data-seat='2']")
    totals.to_have_text(["0", "1"])
    banner.to_have_text(QUIET)
    phone.tap("#undo")
    totals.to_have_text(["7", "1"])


def test_only_the_head_table_of_an_untimed_round_is_told_to_ring(app, device, party):
    for night, table in ((party().start(), 2), (party(minutes=3).start(), 1)):
        phone = tallying(device, night.link(app, table))
        phone.tap(".roll--buncos")
        expect(phone.page.locator("output")).to_have_text(["21", "0"])
        expect(phone.page.locator("#target")).to_have_text(QUIET)


def test_a_tally_kept_by_version_0_1_0_is_carried_on(app, device, party):
    night = party(4, wipeouts=True).play().roll()
    taps = [(0, "2", ""), (1, "5", ""), (0, "wipe", ""), (0, "1", ""), (3, "21", "buncos")]
    kept = {
        "seats": [str(player) for player in night.table(1).seats],
        "rolls": [{"seat": seat, "points": points, "counts": counts} for seat, points, counts in taps],
    }
    phone = tallying(device, night.link(app, 1))
    phone.page.evaluate(
        "([key, value]) => localStorage.setItem(key, JSON.stringify({ at: Date.now(), value }))",
        [f"tally/{night.book.night.key}/table-1/2", kept],
    )
    phone.page.reload()
    phone.sees("Bunco! Ring the bell.")
    phone.tap("text=Turn in 1–26")
    phone.status(1).to_have_text("Saved")
    assert (night.table(1).result.points, night.table(1).result.buncos) == ((1, 26), (0, 0, 0, 1))


def test_an_emptied_tally_follows_other_partners(app, device, party):
    phone = tallying(device, party().start().link(app, 2))
    third = phone.page.locator(".roll--buncos[data-seat='2']")
    before = third.inner_text()
    for target in (".roll--plain", "#undo", "#running .card__partners"):
        phone.tap(target)
    expect(third).not_to_have_text(before, use_inner_text=True)
    phone.tap(third)
    phone.page.reload()
    expect(phone.page.locator("output")).to_have_text(["21", "0"])


def test_undo_does_not_take_off_a_bunco_that_the_host_already_has(app, device, tablet, party):
    night = party().start()
    phone = tallying(device, night.link(app, 2))
    for _ in range(2):
        phone.tap(".roll--buncos")
        phone.page.wait_for_timeout(750)
    tablet.open(night.url).tap("#table-2 .tally__less")
    expect(phone.page.locator(".roll--buncos").first).to_have_attribute("data-badge", "1")
    phone.tap("#undo")
    phone.tap("#hand-in")
    phone.status(2).to_have_text("Saved")
    assert (night.table(2).result.points, night.table(2).result.buncos) == ((21, 0), (1, 0, 0, 0))


def test_a_phone_does_not_dispute_its_own_roll_off(app, device, party):
    night = party().start()
    phone = tallying(device, night.link(app, 2))
    for target in (
        ".roll--plain[data-seat='0']",
        ".roll--plain[data-seat='1']",
        "#hand-in",
        "[type=radio][value='1']",
    ):
        phone.tap(target)
    for more, stored in (([], ((1, 1), 1)), ([".roll--plain"], ((2, 1), 0))):
        phone.status(2).to_have_text("Saved")
        for target in ("[value=tally]", *more, "#hand-in"):
            phone.settle().tap(target)
        phone.status(2).to_have_text("Saved")
        assert (night.table(2).result.points, night.table(2).winner) == stored


def test_a_teams_points_do_not_become_one_players_when_the_rules_change(app, device, party):
    night = party().start()
    phone = tallying(device, night.link(app, 2))
    phone.tap(".roll[data-points='2']")
    night.do(planning.change_rules, {"entry": "player_points"})
    expect(phone.page.locator(".roll--plain")).to_have_count(8)
    phone.tap("#hand-in")
    phone.status(2).to_have_text("Saved")
    assert (night.table(2).result.points, night.table(2).result.player_points) == ((2, 0), None)


def test_a_bunco_that_the_host_has_tapped_too_can_be_counted_once(app, device, tablet, party):
    night = party().start()
    phone = tallying(device, night.link(app, 2))
    tablet.open(night.url).tap("#table-2 .tally__more")
    phone.tap(".roll--buncos")
    phone.sees(f"Another screen has a Bunco for {night.name(night.table(2).seats[0])} too.")
    phone.tap("text=Count it once")
    phone.tap("#hand-in")
    phone.status(2).to_have_text("Saved")
    assert (night.table(2).result.points, night.table(2).result.buncos) == ((21, 0), (1, 0, 0, 0))


def test_a_bunco_undone_offline_is_not_one_to_tell_the_host_about(app, device, party):
    night = party(4).start()
    phone = tallying(device, night.link(app, 1))
    phone.context.set_offline(True)
    for selector in (".roll--buncos[data-seat='0']", "#undo", ".roll--buncos[data-seat='1']"):
        phone.tap(selector)
    undone, rolled, *_ = map(night.name, night.table(1).seats)
    night.play()
    phone.context.set_offline(False)
    phone.notices.to_contain_text(f"1 Bunco for {rolled}")
    phone.notices.not_to_contain_text(f"1 Bunco for {undone}")
