"""Sending, replacing and deleting the host's link."""

import pytest
from playwright.sync_api import expect

from bunco_host.hosting.transfer import whole
from tests.support.faults import faults
from tests.support.touch import PHONE, TV

SHARE_SHEET = """navigator.share = async ({ url }) => {
    document.documentElement.dataset.shared = url;
    if (window.refusal) throw new DOMException("", window.refusal);
}"""


def replace_link(host):
    for label in ("Your link", "Replace your link", "Yes, replace it"):
        host.go(label)
    return host.page.locator(".own-link").inner_text()


def stored_for(device):
    """The clubs that this browser keeps anything for."""
    return {f"/c/{key.split('/')[2]}" for key in device.page.evaluate("Object.keys(localStorage)")}


def test_she_copies_her_link_from_the_seating_screen(device, club_night):
    night, tablet = club_night(), device(permissions=["clipboard-read", "clipboard-write"])
    tablet.open(night.host_link).open(f"{night.url}/guests").go("Back to")
    tablet.go("Your link")
    tablet.tap("[data-copy]")
    tablet.sees("Copied")
    assert tablet.page.evaluate("navigator.clipboard.readText()") == night.host_link


@pytest.mark.parametrize(
    ("refusal", "by_mail"), [("", False), ("AbortError", False), ("NotAllowedError", True)]
)
def test_the_share_sheet_gives_way_to_mail_only_if_it_will_not_open(tablet, club_night, refusal, by_mail):
    night, page = club_night(), tablet.page
    page.add_init_script(f"window.refusal = '{refusal}'; {SHARE_SHEET}")
    tablet.open(night.host_link).go("Your link")
    expect(page.get_by_text("Email it")).to_be_hidden()
    tablet.tap("[data-share]")
    expect(page.locator("html")).to_have_attribute("data-shared", night.host_link)
    expect(page.get_by_text("Email it")).to_be_visible(visible=by_mail)


def test_with_no_scripts_she_still_gets_her_link_and_ways_to_send_it(device):
    phone = device(PHONE, java_script_enabled=False).open("/")
    phone.go("Plan a night")
    expect(phone.page.locator(".sending > :visible")).to_have_text(["Email it", "Text it"])


def test_a_page_left_open_does_not_go_on_offering_a_link_that_was_replaced(device, club_night):
    night = club_night()
    tablet = device().open(night.host_link).open(f"{night.root}/link")
    replace_link(device(PHONE).open(night.host_link))
    tablet.page.evaluate("dispatchEvent(new Event('focus'))")
    tablet.sees("Your link was replaced")
    assert night.host_link not in tablet.page.content()


def test_the_first_plan_drops_a_link_that_was_replaced_and_keeps_her_typing(device):
    tablet = device().open("/")
    tablet.go("Plan a night")
    tablet.page.fill("#players", "Dee")
    replace_link(device(PHONE).open(tablet.page.locator(".own-link").inner_text()))
    tablet.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(tablet.page.locator(".own-link")).to_have_count(0)
    expect(tablet.page.locator("#players")).to_have_value("Dee")


def test_waiting_for_a_pdf_ends_when_the_device_is_signed_out(device, club_night):
    night = club_night()
    tablet = device().open(night.host_link).open(f"{night.url}/print")
    replace_link(device(PHONE).open(night.host_link))
    tablet.tap("text=Print the whole kit")
    tablet.sees("Your link was replaced")
    expect(tablet.page.get_by_role("progressbar")).to_be_hidden()


def test_a_round_screen_says_when_a_restore_has_put_another_night_in_its_place(tablet, club_night, tmp_path):
    ours, theirs = club_night().start(), club_night(8).start()
    assert ours.id == theirs.id
    tablet.open(ours.host_link).open(ours.url)
    whole.back_up(theirs.db, tmp_path / "theirs")
    whole.restore(ours.db, tmp_path / "theirs")
    tablet.sees("A backup was restored, and this night is not in it")


def by_pasting(tablet, link):
    tablet.go("Sign in again")
    tablet.page.fill("#link", link)
    tablet.go("Open it")
    tablet.go("Back to the game")


def in_another_tab(tablet, link):
    with tablet.context.new_page() as tab:
        tab.goto(link)


@pytest.mark.parametrize("sign_in", [by_pasting, in_another_tab])
def test_a_tablet_whose_link_is_replaced_in_mid_round_is_told_and_loses_nothing(device, club_night, sign_in):
    night = club_night().start()
    tablet = device().open(night.host_link).open(f"{night.url}/room?table=3")
    phone = device(PHONE).open(tablet.page.locator("a[href*='/table/']").inner_text())
    tablet.open(night.url).enter(21, 8)
    tablet.status(1).to_have_text("Saved")

    new_link = replace_link(device(PHONE).open(night.host_link))
    tablet.sees("Your link was replaced")
    tablet.tap("#table-2 .tally__more")
    tablet.enter(26, 9)
    tablet.status(2).to_have_text("Not sent yet")
    phone.enter(5, 6)
    phone.status(3).to_have_text("Saved")
    assert night.table(2).result is None
    assert faults(tablet.page, with_axe=True) == []

    sign_in(tablet, new_link)
    tablet.sees("Every table is in.")
    expect(tablet.page.locator("#out-of-touch")).to_be_hidden()
    results = [night.table(number).result for number in (1, 2, 3)]
    assert [(r.points, sum(r.buncos)) for r in results] == [((21, 8), 0), ((26, 9), 1), ((5, 6), 0)]


def test_deleting_everything_leaves_nothing_of_that_club_in_the_browser(server, device, club_night):
    gone, kept, tablet = club_night().start(), club_night().start(), device()
    for night in (kept, gone):
        tablet.open(night.host_link).open(night.url).tap("[data-key='7']")
    assert stored_for(tablet) == {gone.root, kept.root}
    other_host = device().open(gone.host_link).open(gone.url)
    tv = device(TV).open(
        other_host.open(f"{gone.url}/room").page.locator("a[href*='/board/']").first.get_attribute("href")
    )
    other_host.open(gone.url)
    gone.db.close()

    tablet.open(f"{gone.root}/link").go("Delete everything")
    with tablet.page.expect_download() as saved:
        tablet.tap("text=Save a backup")
    assert saved.value.path().read_bytes().startswith(b"SQLite format 3")
    tablet.page.fill("#word", "delete")
    tablet.go("Delete everything")
    tablet.sees("Everything is deleted")
    assert stored_for(tablet) == {kept.root}
    assert {cookie["path"] for cookie in tablet.context.cookies()} == {"/", kept.root}
    assert [f"/c/{folder.name}" for folder in (server.data / "clubs").iterdir()] == [kept.root]
    other_host.sees("Everything at this link has been deleted")
    tv.sees("Nothing here")
    tablet.go("Go to the first page")
    tablet.go("Back to your nights")
    assert tablet.page.url.endswith(f"{kept.root}/")
