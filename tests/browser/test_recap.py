from urllib.parse import unquote

from playwright.sync_api import expect

from bunco_host.hosting import room


def recap_on(device, party):
    night = party(4).play().finish()
    night.do(room.cover_winners, False)
    box = device.open(f"{night.url}/recap").page.locator("#recap")
    box.fill(text := box.input_value() + "\nBring a dip & $5!")
    return box, text


def test_one_tap_copies_it_on_plain_http_with_her_own_line(tablet, party):
    box, text = recap_on(tablet, party)
    assert tablet.page.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    assert unquote(tablet.page.get_by_text("Text it").get_attribute("href")) == f"sms:?&body={text}"
    tablet.tap("[data-copy-recap]")
    tablet.sees("Copied")
    box.fill("")
    box.press("Control+V")
    expect(box).to_have_value(text)


def test_a_share_sheet_takes_the_place_of_mail_and_text(tablet, party):
    tablet.page.add_init_script("navigator.share = async (what) => { window.shared = what; }")
    _, text = recap_on(tablet, party)
    expect(tablet.page.get_by_text("Text it")).to_be_hidden()
    tablet.tap("[data-send]")
    assert tablet.page.evaluate("shared") == {"text": text}
