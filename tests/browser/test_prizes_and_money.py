"""What only a browser shows of the plan, the prize editor and the door."""

import pytest
from playwright.sync_api import expect

from bunco_host.hosting import awarding, guests, money, room
from bunco_host.rules.jar import MoneyLine
from tests.support.faults import faults
from tests.support.party import LONG_NAME, MARKUP_NAME, names
from tests.support.touch import PHONE, TABLET


@pytest.mark.parametrize("players", [0, 12, 40])
def test_the_question_house_rules_and_prizes_are_in_view_however_long_the_list(device, players):
    page = device(TABLET).open("/nights/new").page
    page.evaluate(
        "names => { players.value = names; players.rows = 24 * (names.length > 0) || 8 }",
        "\n".join(names(players)),
    )
    floor = page.locator(".action-bar").bounding_box()["y"]
    for target in (page.locator("#entry"), *page.locator("[data-unfold]").all()):
        box = target.bounding_box()
        assert 0 < box["y"] + box["height"] < floor <= TABLET[1]
    page.get_by_role("link", name="Prizes and the pot").tap()
    expect(page.get_by_label("Buy-in for each player")).to_be_in_viewport()


def test_a_double_tap_on_remove_takes_one_prize(device, party):
    page = device(TABLET).open(f"{party().url}/rules").page
    # The second tap comes as soon as the next row has taken the first one's place.
    page.evaluate(
        """() => new Promise((done) => {
          const tap = () => document.querySelector("[value=remove-0]").click();
          new MutationObserver((_, self) => { self.disconnect(); setTimeout(() => done(tap())); })
            .observe(document.getElementById("prize-list"), { childList: true });
          const now = Date.now();
          Date.now = () => now;
          tap();
        })"""
    )
    page.get_by_role("button", name="Add a prize").tap()
    expect(page.locator(".prize-row")).to_have_count(3)
    expect(page.locator("#pays-0")).to_contain_text("Most wins")


def test_a_new_count_is_offered_for_a_prize_as_she_types(device, party):
    night = party()
    tablet = device(TABLET).open(f"{night.url}/rules")
    tablet.page.get_by_label("Other things that you count").fill('Snake "eyes"')
    tablet.page.locator("#prizes-0-category").select_option(label='Last Snake "eyes"')
    tablet.go("Save the changes")
    assert night.book.night.rules.prize_titles[0] == 'Last Snake "eyes"'


def test_a_guest_is_found_and_marked_at_the_door(device, party):
    night = party(40, buy_in=500)
    tablet = device(TABLET).open(f"{night.url}/guests")
    tablet.page.locator("#finder").fill("luc")
    expect(tablet.page.locator(".guest:visible")).to_have_count(1)
    tablet.page.locator(".guest:visible button").tap()
    expect(tablet.page.locator(".masthead")).to_contain_text("1 of 40 paid")
    assert [player.name for player in night.book.jar.paid] == ["Lucía"]


def test_a_table_taps_the_groups_own_count(app, device, party):
    name = 'Two "1s" \\ <b>'
    night = party(4, counts=[name]).start()
    phone = device(PHONE, host=False).open(night.link(app, 1))
    phone.tap("[value=tally]")
    with phone.page.expect_response(lambda answer: answer.request.method == "POST"):
        phone.tap(".roll--own")
    assert night.table(1).tally(name) == (1, 0, 0, 0)


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=str)
def test_the_prize_and_money_screens_fit_and_pass_axe(device, party, size):
    door = {"for": "draw", "title": LONG_NAME, "gift": LONG_NAME}
    prizes = [{"for": "most_wins", "percent": 45}, {"for": "host_picks", "title": LONG_NAME}, door]
    night = party([LONG_NAME, MARKUP_NAME, *names(24)], buy_in=500, prizes=prizes, counts=["W" * 16])
    night.do(money.mark_paid, list(night.book.totals)[:12])
    night.do(money.keep_line, MoneyLine("a", LONG_NAME, -123456, True))
    night.do(guests.leave, night.book.jar.paid[0].id)
    host = device(size, reduced_motion="reduce")
    found = {"round": faults(host.open(night.start().url).page, with_axe=True)}
    night.play().finish()
    for page in ("prizes", "prizes/0", "prizes/1", "reveal/3", "money", "money?line=a", "guests", "rules"):
        found[page] = faults(host.open(f"{night.url}/{page}").page, with_axe=True)
    night.do(awarding.settle_tie, 0, night.book.awards[0].tied[:3])
    night.do(awarding.settle_tie, 1, [night.id_of(LONG_NAME)])
    night.do(awarding.draw_again, 2, night.book.awards[2].winners[0])
    night.do(room.cover_winners, False)
    for page in ("prizes", "reveal/3", "reveal/5"):
        found[f"{page}, settled"] = faults(host.open(f"{night.url}/{page}").page, with_axe=True)
    expect(host.page.get_by_role("button", name="See all the winners")).to_be_in_viewport(ratio=1)
    assert {page: problems for page, problems in found.items() if problems} == {}
