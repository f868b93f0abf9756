"""Waiting for a PDF, on good Wi-Fi and bad."""

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import planning
from tests.support.pdfs import pages
from tests.support.touch import HOST_NAME

RULE_CARD = "[data-pdf]:has-text('Rule card')"


def save_pdfs(page, addresses="**/print/*.pdf*"):
    """As in a browser that saves a PDF and stays on the page. Closing on one that is opening can hang."""

    def handle(route):
        if not route.request.is_navigation_request():
            route.continue_()
            return
        response = route.fetch(url=route.request.url.replace(HOST_NAME, "127.0.0.1"))
        route.fulfill(response=response, headers={"Content-Disposition": "attachment"})

    page.route(addresses, handle)


def answer_with(page, answer):
    """Stands in for a long job: the script is told whatever `answer` holds at the time."""

    def handle(route):
        if route.request.is_navigation_request() or not answer:
            route.continue_()
        else:
            route.fulfill(json=answer)

    page.route("**/print/*.pdf*", handle)


def test_previews_and_pdfs_follow_the_settings_even_one_still_being_typed(tablet, party):
    night = party(4)
    page = tablet.open(f"{night.url}/print").page
    save_pdfs(page)
    page.fill("#title", "Dice night")
    page.select_option("#paper", "a4")
    expect(page.frame_locator("iframe >> nth=0").get_by_text("Dice night").first).to_be_attached()
    page.fill("#title", "Girls’ night")
    with page.expect_download() as saved:
        tablet.tap(RULE_CARD)
    [card] = pages(saved.value.path().read_bytes())
    assert (round(card.width), "Girls’ night" in card.extract_text()) == (595, True)
    assert night.book.night.stationery.title == "Girls’ night"


def test_a_setting_changed_offline_is_kept_and_printed_once_the_wi_fi_is_back(tablet, party):
    night = party(4)
    page = tablet.open(f"{night.url}/print").page
    place = page.locator(RULE_CARD).bounding_box()
    tablet.context.set_offline(True)
    page.select_option("#paper", "a4")
    tablet.sees("Your print settings are not saved yet. This device cannot reach the computer.")
    assert page.locator(RULE_CARD).bounding_box() == place
    tablet.context.set_offline(False)
    expect(page.locator("#not-kept")).to_be_hidden()
    assert night.book.night.stationery.paper == "a4"

    # What the page shows is printed, whatever another device has chosen since.
    night.do(planning.change_stationery, {"paper": "letter"})
    tablet.context.set_offline(True)
    tablet.tap(RULE_CARD)
    tablet.sees("Still trying")
    save_pdfs(page)
    with page.expect_download() as saved:
        tablet.context.set_offline(False)
    [card] = pages(saved.value.path().read_bytes())
    assert round(card.width) == 595


def test_a_setting_that_cannot_be_printed_with_offers_only_the_way_back(tablet, party):
    page = tablet.open(f"{party(4).url}/print").page
    page.fill("#spares", "two")
    tablet.tap(RULE_CARD)
    expect(page.locator(".making__words")).to_contain_text("spare sheets")
    expect(page.locator(".making .button:visible")).to_have_text(["Close"])


def test_progress_then_a_failure_lie_over_the_page_and_lead_to_the_browser(tablet, party):
    page, answer = tablet.open(party(4).url).page, {"making": "x", "done": 0, "total": 0}
    answer_with(page, answer)
    kit, cancel = page.get_by_role("link", name="Whole kit"), page.locator(".making [data-close]")
    place = kit.bounding_box()
    tablet.tap(kit)
    tablet.sees("so far")
    cancel_place = cancel.bounding_box()
    answer.update(done=120, total=290)
    tablet.sees("Page 120 of 290")
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "41")
    answer.update(failed="The PDF could not be made.")
    tablet.sees("The PDF was not made")
    assert (kit.bounding_box(), cancel.bounding_box()) == (place, cancel_place)
    page.wait_for_timeout(650)
    tablet.go("Print from the browser")
    expect(page.locator(".page")).to_have_count(5)
    page.go_back()
    expect(kit).to_be_visible()
    expect(page.locator(".making")).to_have_count(0)


@pytest.mark.parametrize("screen", ["", "/guests", "/rules"])
def test_printing_again_from_the_notice_clears_it(tablet, party, screen):
    night = party(4).play()
    tablet.open(f"{night.url}/print/rules.html")
    night.do(planning.change_rules, {"sets": 5})
    page = tablet.open(night.url + screen).page
    save_pdfs(page)
    with page.expect_download():
        tablet.tap("text=Print the rule card")
    tablet.sees("The PDF is ready")
    page.keyboard.press("Escape")
    expect(page.locator("#outdated, .making")).to_have_count(0)


def test_a_blank_kit_is_for_what_the_form_shows_and_a_wrong_number_moves_nothing(tablet):
    tablet.open("/").go("Print a blank kit")
    page = tablet.page
    save_pdfs(page, "**/blank-kit.pdf*")
    place = page.locator("#movement").bounding_box()
    page.fill("#players", "1")
    tablet.sees("The number of players must be a whole number from 2 to 1,000.")
    assert page.locator("#movement").bounding_box() == place
    page.fill("#players", "5")
    tablet.sees("The 3 with a star")
    page.reload()
    page.select_option("#paper", "a4")
    with page.expect_download() as saved:
        page.press("#players", "Enter")
    assert [round(sheet.width) for sheet in pages(saved.value.path().read_bytes())] == [595] * 7
