"""Names on the keypad, the running tally and the scorebook: never cut, and nothing moves for them."""

import pytest

from tests.support.boxes import WORDS
from tests.support.faults import faults
from tests.support.party import LONG_NAME
from tests.support.touch import PHONE, PORTRAIT, TABLET, ZOOMED

FULL = ["Priya Ramachandran", "Jo Christopherson", "Guadalupe Okafor", "Margaret Lindgren"]
LONGEST = [LONG_NAME, "W" * 60, "Jo", "Bev"]


def read(element):
    """Its text, its smallest type, and what is cut or overlaps."""
    found = element.evaluate(WORDS)
    return [run["text"] for run in found["runs"]], min(run["size"] for run in found["runs"]), found["faults"]


@pytest.mark.parametrize("size", [TABLET, PORTRAIT, PHONE, ZOOMED], ids=str)
def test_the_keypad_says_whose_points_in_full_and_its_keys_stay_put(device, party, size):
    host = device(size)
    for guests, entry, box, readable in (
        (FULL, "team_points", ".box", size != ZOOMED),
        (LONGEST, "team_points", ".box", False),
        (LONGEST, "totals", ".sheet .figure[data-cell$='/wins']", False),
    ):
        night = party(guests, entry=entry).start()
        page = host.open(f"{night.url}/totals" if entry == "totals" else night.url).page
        keypad, said, drops = page.locator(".keypad"), [], set()
        for target in page.locator(box).all():
            target.click()
            texts, _, wrong = read(keypad)
            said += texts
            assert wrong == []
            assert not readable or read(keypad.locator("strong"))[1] >= 18
            drops.add(round(keypad.locator(".key").first.bounding_box()["y"] - keypad.bounding_box()["y"]))
        assert [name for name in guests if not any(name in text for text in said)] == []
        assert len(drops) == 1


@pytest.mark.parametrize(
    "guests", [[f"{LONG_NAME[:-1]}{n}" for n in range(4)], ["W" * 60, *FULL[1:]]], ids=["alike", "unbroken"]
)
def test_the_running_tallys_buttons_hold_whole_names(app, device, party, guests):
    phone = device(PHONE, host=False).open(party(guests).start().link(app, 1))
    phone.tap("[value=tally]")
    for team in phone.page.locator(".running__team").all():
        texts, _, wrong = read(team)
        assert wrong == []
        assert len([text for text in texts if any(name.startswith(text) for name in guests)]) >= 2
    assert faults(phone.page, with_axe=False) == []


@pytest.mark.parametrize("prizes", [["most_wins"], ["most_points", "most_minis", "most_wipeouts"]], ids=len)
def test_nothing_in_the_scorebook_scrolls_sideways_on_a_phone(device, party, prizes):
    night = party(
        [*LONGEST[:2], *FULL[:2]], wipeouts=len(prizes) > 1, prizes=[{"for": kind} for kind in prizes]
    )
    night.play(4).record(1, [321, 108], buncos=[12, 0, 0, 0])
    page = device(PHONE).open(f"{night.url}/scorebook").page
    assert page.locator(".scroller").evaluate("box => box.scrollWidth - box.clientWidth") == 0
    assert faults(page, with_axe=True) + read(page.locator(".scorebook"))[2] == []
