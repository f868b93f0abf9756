"""The guests, scorebook and who-sat screens, as plain forms."""

from dataclasses import replace

import pytest

from bunco_host.hosting import guests, moving, planning
from bunco_host.hosting.night import changing
from bunco_host.rules.results import decide
from tests.support.clients import words


def notices(host):
    return [words(notice) for notice in host.page.select(".notice")]


def tap_bunco(night, table, seat):
    tallies = {"buncos": tuple(int(number == seat) for number in range(1, 5))}
    with changing(night.db, night.id) as open_night:
        open_night.put([open_night.round().tables[table - 1].tallied(tallies)])
    return night.table(table).seats[seat - 1]


@pytest.mark.parametrize(
    ("page", "button", "typed"),
    [
        ("guests", "Joins this round", {"name": "Zoë"}),
        ("guests", "Joins next round", {"name": "Zoë"}),
        ("guests/1", "Leaves now", {}),
        ("guests/1", "Takes over this round", {"name": "Zoë"}),
    ],
)
def test_a_double_tap_acts_once_and_says_the_same(host, party, page, button, typed):
    night = party(12 if page == "guests" else 13).play()
    second = host.open(f"{night.url}/{page}").tab()
    said, book = notices(host.press(button, **typed)), night.book
    assert notices(second.press(button, **typed)) == said
    assert night.book.night == book.night


@pytest.mark.parametrize("button", ["Take off the list", "Back this round", "Back next round"])
def test_a_double_tap_on_a_latecomers_page_says_the_same(host, party, button):
    night = party().play()
    late = night.do(guests.arrive, "Zoë").joining.id
    if button.startswith("Back"):
        night.do(guests.leave, late)
    second = host.open(f"{night.url}/guests/{late}").tab()
    [said], book = notices(host.press(button)), night.book
    assert (notices(second.press(button)), night.book.night) == ([said], book.night)
    assert said.startswith("Zoë")


def test_a_name_typed_again_is_questioned_but_an_old_page_can_add_another(host, party):
    night = party().start()
    old = host.open(f"{night.url}/guests").tab()
    host.press("Joins this round", name="Zoë")
    assert "Zoë is already on tonight’s list" in host.press("Joins this round", name="Zoë").text
    assert "Yan sits at" in old.press("Joins this round", name="Yan").text


def test_a_late_second_tap_does_not_send_home_someone_who_came_back(host, party):
    night = party().start()
    late = host.open(f"{night.url}/guests/1").tab()
    host.press("Leaves now")
    night.do(guests.come_back, 1)
    assert "That was done earlier" in late.press("Leaves now").text
    assert 1 in night.seated


def test_buttons_say_what_will_happen_and_a_leavers_page_offers_her_seat(host, party):
    twelve, night = party().start(), party(13).start()
    assert "Leaves now A ghost takes the seat" in host.open(f"{twelve.url}/guests/1").text
    leaver = night.seated[0]
    page = f"{night.url}/guests/{leaver}"
    assert "Leaves now The low table breaks up; 3 players must move" in host.open(page).text
    host.press("Leaves now").open(page).press("Takes over this round The low table comes back", name="Zoë")
    assert "Zoë sits at the head table, seat 1. The room now has 4 tables." in host.text
    host.open(page).press("Hand back this round")
    assert night.seated[0] == leaver


def test_no_button_offers_a_round_that_has_no_seat(host, party):
    night = party().start()
    night.record(1, [21, 8])
    assert "Joins this round" not in host.open(f"{night.url}/guests").text


def test_no_seats_are_announced_before_the_stars_are_drawn(host, party):
    night = party()
    night.do(planning.choose_draw, stars=True)
    host.open(f"{night.url}/guests").press("Add to the list", name="Zoë")
    assert notices(host) == ["Zoë is on the list. The room now has 4 tables."]
    assert "seat" not in words(host.page.select_one(".guests"))


def test_the_scorebook_shows_a_bunco_that_has_no_result(host, party):
    night = party().play()
    rolling, gone = tap_bunco(night, 1, 1), tap_bunco(night, 2, 1)
    night.do(guests.leave, gone)

    def cell(player):
        rows = host.open(f"{night.url}/scorebook").page.select("tbody tr")
        shown = next(row for row in rows if words(row.th) == night.name(player)).select("td")[1]
        return words(shown), shown.a["href"].removeprefix(night.url) if shown.a else ""

    assert cell(rolling) == ("Bunco rolling", "/rounds/2#table-1")
    assert cell(gone) == ("Bunco no seat", "/rounds/2")
    night.do(moving.take_back_move, 1)
    assert cell(rolling) == ("Bunco no seat", "")


def test_the_scorebook_tells_unknown_points_from_a_night_that_keeps_none(host, party):
    points, winners = party(4).start(), party(4, entry="winner_only").start()
    with changing(points.db, points.id) as open_night:
        open_night.put([replace(points.table(1), result=decide(winner=0))])
    winners.record(1, winner=0)
    for night, unknown in ((points, " – points not known"), (winners, "")):
        cells = host.open(f"{night.url}/scorebook").page.select("tbody td a")
        assert {words(cell) for cell in cells} == {f"W{unknown}", f"L{unknown}"}


def test_correcting_a_chair_asks_whose_bunco_it_was(host, party):
    night = party(buy_in=500).start()
    listed = night.name(tap_bunco(night, 1, 1))
    night.record(1, [30, 8], buncos=[1, 0, 0, 0])
    old = host.open(f"{night.play(2).url}/rounds/1/who-sat?table=1").follow(listed).tab()
    assert f"{listed} has 1 Bunco" in host.press("Put in this chair", name="Zoë").text
    second = host.tab()
    assert f"Zoë sat at the head table, seat 1. {listed} did not play round 1." in host.press("Zoë").text
    assert "Saved: Zoë sat" in second.press("Zoë").text
    assert "changed on another screen" in old.press("Nobody").text
    assert night.book.totals[night.id_of("Zoë")].buncos == 1


def test_a_program_corrects_a_chair_and_replaces_a_leaver(api, party):
    night = party(13, buy_in=500).play()
    table, other = night.table(1, 1), night.table(2, 1).seats[0]
    url, sent = f"/{night.id}/rounds/1/tables/1/seats/1", {"revision": table.revision}
    assert api("PUT", url, sent | {"player": other})["tables"][1]["seats"][0] == table.seats[0]
    assert api("PUT", url, sent | {"player": None}, 409)["table"]["seats"][0] == other
    api("PUT", url, sent, 422)
    api("DELETE", f"/{night.id}/players/{(leaver := night.seated[0])}")
    answer = api("POST", f"/{night.id}/players", {"name": "Zoë", "replaces": leaver})
    assert answer["round"]["tables"][0]["names"][0] == "Zoë"
    assert answer["pot"]["total"] == 13 * 500


def test_next_round_means_the_one_after_her_pages_though_the_room_has_moved(host, party):
    night = party().start()
    host.open(f"{night.url}/guests/{night.id_of('Dee')}")
    night.play()
    host.press("Takes over next round", name="Sue")
    assert night.id_of("Sue") in night.seated
    assert night.id_of("Dee") not in night.seated
