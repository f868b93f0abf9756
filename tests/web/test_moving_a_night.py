"""A group's night takes another date: what becomes of the schedule, and how a slip is taken back."""

import datetime as dt

import pytest

from bunco_host.hosting import groups, planning
from tests.support.circle import Circle, in_days, today

DRAW, SEVEN = "Draw the seats", dt.time(19)


def booked(circle):
    evenings = [evening for evening in circle.ahead.evenings if evening.booked]
    return {(e.date - today()).days: e.host and e.host.name for e in evenings}


def test_a_programs_new_date_takes_the_booking_along_and_back(api, db):
    circle = Circle(db, 4).book(10, "Dee", "1 Elm", SEVEN).book(40, "Joyce").answer(10, False, "Maria")
    night, before = circle.night(10), circle.ahead
    for _ in range(2):
        api("PATCH", f"/{night.id}", {"date": str(in_days(12))})
        now = circle.ahead.next
        assert (booked(circle), now.place, now.time) == ({12: "Dee", 40: "Joyce"}, "1 Elm", SEVEN)
    assert circle.ahead.answers(in_days(12)) == {}
    api("PATCH", f"/{night.id}", {"date": str(in_days(10))})
    assert (booked(circle), circle.ahead.replies) == ({10: "Dee", 40: "Joyce"}, before.replies)


def test_a_played_night_takes_it_along_too(db):
    circle = Circle(db, 4).book(0, "Dee")
    circle.night().play().finish().do(planning.rename_night, "", in_days(-1))
    assert booked(circle) == {-1: "Dee"}


@pytest.mark.parametrize(("nights", "to"), [([10], 40), ([10, 10], 12), ([11], 12)], ids=str)
def test_a_program_moves_no_booking_that_is_in_doubt(api, db, nights, to):
    circle = Circle(db, 4).book(10, "Dee").book(40, "Joyce")
    night, *_ = [circle.night(days) for days in nights]
    api("PATCH", f"/{night.id}", {"date": str(in_days(to))})
    assert booked(circle) == {10: "Dee", 40: "Joyce"}


def test_a_screen_still_asks_first(host, db):
    circle = Circle(db, 4).book(10, "Dee")
    form = host.open(circle.url).tab()
    host.press(DRAW)
    form.press(DRAW, date=str(in_days(11))).press("Change that night")
    plan = host.tab().open("/nights/1/plan").press("Save the plan", date=str(in_days(10)))
    plan.open("/nights/1/name").press("Save", date=str(in_days(12)))
    assert ("Has a date moved?" in form.text, "Has a date moved?" in plan.text) == (True, True)
    assert booked(circle) == {10: "Dee"}


def asked(host, circle, days):
    return host.open(circle.url).press(DRAW, date=str(in_days(days)))


def test_a_wrong_yes_is_undone_with_its_host_place_time_and_replies(host, db):
    circle = Circle(db, 4).book(10, "Dee", "1 Elm", SEVEN).answer(10, False, "Maria")
    before = circle.ahead.on(in_days(10))
    asked(host, circle, 3).press("Yes, it replaces")
    for _ in range(2):
        again = host.tab().press("Undo")
        assert ("is back on the schedule" in again.text, "Has a date moved?" in again.text) == (True, True)
    again.press("No, it is an extra")
    assert (booked(circle), circle.ahead.on(in_days(10))) == ({10: "Dee"}, before)
    assert circle.ahead.answers(in_days(10)) == {circle.id_of("Maria"): False}
    assert circle.ahead.on(in_days(3)).night
    assert "Undo" not in host.open(host.url).text


@pytest.mark.parametrize("had", [None, "Joyce"], ids=str)
def test_undo_gives_back_a_turn_that_the_yes_took_up(host, db, had):
    circle = Circle(db, 4).book(10, had)
    circle.do(groups.change_group, next_host=circle.id_of("Dee"))
    asked(host, circle, 3).tab().press("Yes, it replaces")
    host.press("Yes, it replaces")
    assert booked(circle) == {3: had or "Dee"}
    host.press("Undo")
    assert (booked(circle), circle.group.next_host.name) == ({10: had}, "Dee")


def test_going_back_to_say_no_leads_to_undo(host, db):
    circle = Circle(db, 4).book(10, "Dee").book(20, "Joyce")
    asked(host, circle, 3).tab().press("Yes, it replaces")
    host.press("No, it is an extra").press("Undo")
    assert booked(circle) == {10: "Dee", 20: "Joyce"}


def test_a_late_undo_overwrites_no_date(host, db):
    circle = Circle(db, 4).book(10, "Dee")
    asked(host, circle, 3).press("Yes, it replaces")
    circle.book(10, "Joyce")
    assert "left as it is" in host.press("Undo").text
    assert booked(circle) == {3: "Dee", 10: "Joyce"}


def test_a_page_about_a_date_that_the_night_has_left_moves_nothing(host, db):
    circle = Circle(db, 4).book(10, "Dee").book(20, "Joyce")
    question = asked(host, circle, 3).tab()
    host.press("Yes, it replaces")
    planning.rename_night(db, 1, "", in_days(20))
    assert "given another date since" in host.press("Undo").text
    planning.rename_night(db, 1, "", in_days(5), move_booking=False)
    assert "given another date since" in question.press("Yes, it replaces").text
    assert booked(circle) == {3: "Dee", 20: "Joyce"}


def test_setting_the_date_back_restores_the_booking_and_replies(host, db):
    circle = Circle(db, 4).book(10, "Dee", "1 Elm", SEVEN).answer(10, False, "Maria")
    night = circle.night(10)
    for days in (100, 10):
        host.open(f"{night.url}/plan").press("Save the plan", date=str(in_days(days))).press(
            "Yes, it replaces"
        )
        assert booked(circle) == {days: "Dee"}
    assert (circle.ahead.next.place, len(circle.ahead.answers(in_days(10)))) == ("1 Elm", 1)


def test_a_wrong_yes_is_put_right_later_from_the_schedule(host, db):
    circle = Circle(db, 4).book(10, "Dee")
    asked(host, circle, 3).press("Yes, it replaces")
    assert "Leave the night" in host.open(f"{circle.url}/schedule/{in_days(3)}").text
    for _ in range(2):
        assert "not saved" not in host.tab().press("Save", date=str(in_days(10)), night_stays="y").text
    assert (booked(circle), circle.ahead.next.night.date) == ({10: "Dee"}, in_days(3))
