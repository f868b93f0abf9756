"""The reveal on the host's tablet and on the board: an entrance and a fanfare, only going forward."""

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import awarding, room
from tests.support.boxes import WORDS
from tests.support.faults import faults
from tests.support.party import LONG_NAME
from tests.support.speaker import Speaker
from tests.support.touch import PHONE, PORTRAIT, TABLET, TV

PRIZES = [{"for": "most_buncos", "cents": 4000}, {"for": "most_wins", "cents": 2000}]
MOVING = "document.getAnimations().map(animation => animation.animationName)"


@pytest.fixture
def night(party):
    night = party(4, buy_in=1500, prizes=PRIZES).start()
    night.record(1, [21, 8], buncos=[1, 0, 0, 0])
    return night.finish()


def notes(device):
    counts = device.page.evaluate("({...document.documentElement.dataset})")
    assert "queued" not in counts
    return int(counts.get("played", 0))


def test_a_winner_enters_to_a_fanfare_once_and_the_top_prize_to_a_grander_one(app, device, night):
    screens = tablet, tv = device(TABLET), device(TV, host=False)
    for screen in screens:
        Speaker(screen)
    winner, partner = (night.name(player) for player in night.table(1).seats[::2])
    tv.open(night.link(app)).tap("[data-sound]")
    expect(tv.page.locator("html")).to_have_attribute("data-played", "8")

    def step(label, shows):
        """The notes that each screen plays for it."""
        before = list(map(notes, screens))
        tablet.tap(f"button:has-text('{label}')")
        for screen in screens:
            expect(screen.page.locator(shows)).to_be_visible()
        tablet.settle()
        return [notes(screen) - had for screen, had in zip(screens, before, strict=True)]

    tablet.open(night.url)
    assert step("Reveal the winners", ".stage--waiting") == [0, 0]
    assert winner not in tv.page.content() + tablet.page.content()
    grand, on_tv = step("And the winner is", ".stage--top.stage--won.entering")
    assert grand == on_tv > 0
    for screen in screens:
        expect(screen.page.locator(".stage")).to_contain_text(f"{winner} $40 1 Bunco", use_inner_text=True)
    assert step("Next prize", ".stage--waiting") == [0, 0]
    assert step("Back", ".stage--won:not(.entering)") == [0, 0]
    step("Next prize", ".stage--waiting")
    assert step("And the winner is", ".stage--open") == [0, 0]
    plain, on_tv = step(partner, ".stage--won.entering")
    assert grand > plain == on_tv > 0
    step("See all the winners", ".winner--top")
    step("Back", ".stage--won")
    for screen in screens:
        screen.page.reload()
        expect(screen.page.locator(".stage:not(.entering) .award__who")).to_have_text(partner)
        assert notes(screen) == 0


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_with_reduced_motion_the_winner_is_simply_there(device, night, motion):
    tablet = device(TABLET, reduced_motion=motion).open(f"{night.url}/reveal/0")
    tablet.tap("button:has-text('And the winner is')")
    tablet.page.wait_for_selector(".stage--won.entering")
    moving = tablet.page.evaluate(MOVING)
    assert moving == [] if motion == "reduce" else "fall" in moving


@pytest.mark.parametrize("size", [TABLET, PORTRAIT, PHONE], ids=str)
def test_the_hosts_reveal_holds_the_longest_names(device, party, size):
    guests = [LONG_NAME, "W" * 60, "Jo Christopherson", "Bev"]
    night = party(guests, prizes=[{"for": "host_picks", "title": LONG_NAME, "gift": LONG_NAME}] * 3)
    night.play().finish()
    for index, winners in enumerate((guests[:3], guests[2:3], guests)):
        night.do(awarding.settle_tie, index, list(map(night.id_of, winners)))
    night.do(room.show_reveal, 6)
    host = device(size, reduced_motion="reduce")
    for step in (0, 1, 3, 5, 6):
        page = host.open(f"{night.url}/reveal/{step}").page
        assert (step, faults(page, with_axe=size == TABLET and step in (1, 6))) == (step, [])
        assert (step, page.locator("[data-step]").evaluate(WORDS)["faults"]) == (step, [])


def test_the_tablet_follows_a_correction_made_elsewhere(device, night):
    first, second = (night.name(player) for player in night.table(1).seats[:2])
    who = device(TABLET).open(f"{night.url}/reveal/1").page.locator(".award__who")
    expect(who).to_have_text(first)
    night.record(1, [8, 21], buncos=[0, 1, 0, 0])
    expect(who).to_have_text(second)
