"""The tally's script knows no rule of its own: it applies those that the page is given."""

from playwright.sync_api import expect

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
    phone.tap("text=Hand in 1–26")
    phone.status(1).to_have_text("Saved")
    assert (night.table(1).result.points, night.table(1).result.buncos) == ((1, 26), (0, 0, 0, 1))
