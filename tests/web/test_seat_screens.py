"""Tapping in who sat where after a star draw, and swapping seats."""

from bunco_host.hosting import guests, planning, scoring
from bunco_host.rules.room import live, places
from tests.support.party import NAMES


def stars_drawn(host, night, stars=NAMES[:4]):
    return host.open(night.url).press("Hold a star draw").press("Seat the stars", stars=ids(night, stars))


def ids(night, names):
    return [str(night.id_of(name)) for name in names]


def tap(host, *names):
    for name in names:
        host.press(name)
    return host


def named(night, number):
    return list(map(night.name, night.table(number).seats))


def offered(host):
    return {button.get_text().strip() for button in host.page.select("[name=player]:not([disabled])")}


def swap(night, one, other):
    where = places(night.round.seating)
    night.do(scoring.swap_players, 1, {one: where[one], other: where[other]})


def test_one_tap_a_guest_seats_the_room(host, party):
    night = party(11)
    assert "Who is at the middle table?" in stars_drawn(host, night).text
    assert set(map(night.name, night.book.night.room.to_seat)) == set(NAMES[4:11])
    assert "Who is Kim’s partner?" in tap(host, "Kim").text
    assert "Who else is at the middle table?" in tap(host, "Empty chair").text
    tap(host, "Bev", "Tess")
    assert night.book.night.room.to_seat == ()
    host.press("Start rolling")
    assert (named(night, 2), set(named(night, 1))) == (["Kim", "Bev", "Ghost", "Tess"], set(NAMES[:4]))


def test_every_tap_can_be_undone_even_the_last(host, party):
    night = party()
    tap(stars_drawn(host, night), "Kim", "Bev", "Tess", "Omar")
    tap(host, "Undo Omar", "Undo Tess", "Walt", "Tess")
    assert named(night, 2) == ["Kim", "Walt", "Bev", "Tess"]


def test_repeats_and_old_pages_change_nothing(host, party):
    night = party()
    choosing = host.open(night.url).tab().press("Hold a star draw")
    first = host.press("Hold a star draw").press("Seat the stars", stars=ids(night, NAMES[:4])).tab()
    second = tap(host, "Kim").tab()
    tap(host, "Bev")
    state = night.round.seating, night.book.night.room.to_seat
    assert "have changed" not in first.tab().press("Kim").text
    assert "have changed" in first.press("Walt").text
    second.press("Undo Kim")
    choosing.tab().press("Seat the stars", stars=ids(night, NAMES[:4]))
    assert "Let the app draw instead" in choosing.press("Go back to the app’s draw").text
    assert (night.round.seating, night.book.night.room.to_seat) == state
    night.start()
    assert "Play has started" in host.press("Omar").text
    assert night.book.night.room.to_seat == ()


def test_the_app_can_seat_the_rest_and_be_overruled(host, party):
    night = party(14)
    tap(stars_drawn(host, night), "Kim", "Bev", "Let the app seat the rest")
    assert (named(night, 2)[::2], night.book.night.room.to_seat) == (["Kim", "Bev"], ())
    assert len(offered(host.press("Tap in who sat where again"))) == 10


def test_guests_who_come_or_go_meanwhile(host, party):
    night = party()
    tap(stars_drawn(host, night), "Kim")
    held_for_the_next_chair = night.name(night.table(2).seats[2])
    for name in ("Zoë", "Yuki"):
        night.do(guests.arrive, name)
    night.do(guests.leave, night.id_of(held_for_the_next_chair))
    assert "Who is Kim’s partner?" in host.open(night.url).text
    assert offered(host) >= {*NAMES[4:], "Zoë", "Yuki"} - {"Kim", held_for_the_next_chair}
    tap(host, "Yuki")
    assert named(night, 2)[::2] == ["Kim", "Yuki"]


def test_the_seats_are_known_once_a_departure_leaves_nothing_to_ask(host, party):
    night = party(9)
    stars_drawn(host, night)
    assert not night.book.night.seats_known
    night.do(guests.leave, night.id_of(NAMES[8]))
    assert night.book.night.seats_known
    assert "Everyone has a seat" in host.open(night.url).text


def test_seats_that_are_only_being_held_are_not_shown(app, host, party):
    night = party()
    tap(stars_drawn(host, night), "Kim")
    pages = [night.link(app), f"{night.url}/print/kit.html", f"{night.url}/rounds/1/swap"]
    board, kit, swapping = (host.tab().open(page).text for page in pages)
    assert "Take a seat!" in board
    assert "Omar" not in board + kit
    assert "Who is Kim’s partner?" in swapping
    host.press("Let the app seat the rest")
    assert all("Omar" in host.open(page).text for page in pages)


def test_a_wrong_star_is_put_right_without_losing_the_taps(host, party):
    night = party()
    tap(stars_drawn(host, night), "Kim")
    host.follow("Change the stars").press("Seat the stars", stars=ids(night, [*NAMES[:3], "Omar"]))
    assert "Who is Kim’s partner?" in host.text
    assert offered(host) == set(NAMES[3:]) - {"Kim", "Omar"}


def test_swaps_outlast_choosing_the_same_stars_again(host, party):
    night = party()
    tap(stars_drawn(host, night), "Let the app seat the rest")
    swap(night, night.seated[4], night.seated[-1])
    swapped = night.round.seating
    assert "Start rolling" in host.follow("Choose the stars again").press("Seat the stars").text
    night.do(planning.choose_draw, stars=True)
    night.do(planning.seat_stars, live(swapped[0]))
    assert night.round.seating == swapped


def test_the_app_draws_only_where_the_button_says_so(host, party):
    night = party()
    drawn = night.round.seating
    host.open(night.url).press("Hold a star draw").press("Go back to the app’s draw")
    assert night.round.seating == drawn
    stars_drawn(host, night).follow("Change the stars").press("Let the app draw instead")
    assert set(named(night, 1)) != set(NAMES[:4])
    assert (night.book.night.draw, night.book.night.room.to_seat) == ("app", ())


def test_a_program_that_names_the_stars_has_seated_everyone(api, host, party):
    night = party()
    stars_drawn(host, night)
    api("POST", f"/{night.id}/draw", {"stars": night.seated[:4]})
    assert night.book.night.room.to_seat == ()
    assert api("POST", f"/{night.id}/start")["status"] == "playing"


def test_swapping_stays_on_its_screen_until_done(host, party):
    night = party().play()
    host.open(night.url).follow("Swap seats")
    for one, other in [(0, 5), (1, 11)]:
        boxes, before = host.page.select("[name=chair]"), night.seated
        for tab in (host.tab(), host):
            tab.press("Swap these two", chair=[boxes[one]["value"], boxes[other]["value"]])
        assert (night.seated[one], night.seated[other]) == (before[other], before[one])
        said = host.page.select_one(".action-bar [role=status]").text
        assert said == f"{night.name(before[one])} and {night.name(before[other])} have swapped seats."
    assert "Choose two people" in host.press("Swap these two").text
    assert "have swapped" not in host.text
    assert "Find your seat" in host.tab().press("Done").text
    boxes, before = host.page.select("[name=chair]"), night.seated
    assert "Find your seat" in host.press("Done", chair=[boxes[2]["value"], boxes[7]["value"]]).text
    assert (night.seated[2], night.seated[7]) == (before[7], before[2])
