"""A group's night takes another date: what becomes of the schedule, and how a slip is taken back."""

import datetime as dt

import pytest

from bunco_host.hosting import planning
from tests.support.circle import TODAY, Circle, in_days

DRAW, SEVEN = "Draw the seats", dt.time(19)


def booked(circle):
    evenings = [evening for evening in circle.ahead.evenings if evening.booked]
    return {(e.date - TODAY).days: e.host and e.host.name for e in evenings}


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
