"""Screens take each other's place with no page load, and behave as pages all the same."""

from playwright.sync_api import expect

from bunco_host.hosting import guests, planning, room, scoring
from bunco_host.rules.room import places
from tests.support.speaker import Speaker
from tests.support.touch import PHONE


def test_the_address_back_forward_and_reload_follow_the_screens(tablet, party):
    night = party().play()
    page = tablet.open(night.url).page
    page.evaluate("window.samePage = true")
    for label, address in (
        ("Start rolling", "/rounds/2"),
        ("Scorebook", "/scorebook"),
        ("Round 1", "/rounds/1"),
    ):
        tablet.go(label)
        assert page.url.endswith(night.url + address)
    assert page.title() == "Correct round 1 · Bunco Host"
    page.go_back()
    page.go_back()
    tablet.sees("Rolling 2s")
    expect(page.locator(".card").first).to_have_css("border-radius", "16px")
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Scorebook")
    assert page.evaluate("window.samePage")
    page.reload()
    expect(page.locator("h1")).to_have_text("Scorebook")


def test_a_timed_round_rings_at_the_start_and_at_time_whichever_screen_she_is_on(tablet, party):
    speaker = Speaker(tablet)
    tablet.page.clock.install()
    tablet.open(party(minutes=3).play().url).go("Start rolling")
    speaker.has_rung(1)
    tablet.go("Scorebook")
    tablet.go("Round 1")
    tablet.page.route("**/changes*", lambda route: route.fulfill(status=204))
    tablet.page.clock.fast_forward(170_000)
    speaker.has_rung(1)
    tablet.page.clock.run_for(11_000)
    speaker.has_rung(2)


def test_a_tap_that_cannot_get_through_says_so_and_keeps_what_she_typed(tablet, party):
    night = party(11).start()
    tablet.open(night.url).go("Guests")
    tablet.page.fill("#name", "Zoë")
    tablet.context.set_offline(True)
    tablet.tap("button:has-text('this round')")
    tablet.notices.to_contain_text("That did not go through")
    tablet.context.set_offline(False)
    tablet.go("this round")
    tablet.notices.to_be_empty()
    assert night.id_of("Zoë") in night.seated


def test_a_phone_follows_a_swap_after_the_move(app, device, party):
    night = party().play()
    phone = device(PHONE, host=False).open(night.link(app, 1))
    here, there = night.table(1).seats[1], night.table(3).seats[0]
    night.do(scoring.swap_players, 2, {who: places(night.round.seating)[who] for who in (here, there)})
    expect(phone.page.locator(".chair--2")).to_contain_text(night.name(there))


def test_a_phone_opened_while_phones_are_off_comes_back_by_itself(app, device, party):
    night = party().start()
    night.do(room.switch, phones=False)
    phone = device(PHONE, host=False).open(night.link(app, 2))
    phone.sees("turned the tables’ phones off")
    night.do(room.switch, phones=True)
    phone.sees("Rolling 1s")


def test_a_change_of_guests_leaves_her_typing_and_her_open_menu_alone(tablet, party):
    night = party(11).start()
    tablet.open(night.url).enter(21)
    tablet.tap("#table-2 summary")
    night.do(guests.arrive, "Zoë")
    expect(tablet.card(3)).to_contain_text("Zoë")
    tablet.tap("#table-2 .menu__close")
    tablet.enter(8)
    tablet.status(1).to_have_text("Saved")
    assert night.table(1).result.points == (21, 8)


def test_her_ticks_outlast_a_change_from_elsewhere(tablet, party):
    night = party(11)
    night.do(planning.choose_draw, stars=True)
    maria = tablet.open(f"{night.url}/stars").page.get_by_label("Maria")
    tablet.tap(maria)
    night.do(guests.arrive, "Abby")
    tablet.sees("Abby")
    expect(maria).to_be_checked()
    expect(tablet.page.locator(":checked")).to_have_count(1)


def test_back_to_a_screen_that_is_gone_leads_to_the_night(tablet, party):
    night = party(11).start()
    night.do(guests.arrive, "Zoë")
    tablet.open(f"{night.url}/guests/{night.id_of('Zoë')}").go("Back to the guests")
    night.do(guests.cancel_arrival, night.id_of("Zoë"))
    tablet.page.go_back()
    tablet.sees("Rolling 1s")
