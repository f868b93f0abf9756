import datetime as dt

import pytest
from icalendar import Calendar

from bunco_host.files.calendar_file import write_calendar
from bunco_host.hosting import booking, groups, guests, moving, replies
from bunco_host.hosting.outlook import outlook
from bunco_host.hosting.taking_turns import Repeat, bookings_for, run_of_dates
from bunco_host.rules.checks import clock_reading
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.wording import subs_needed
from bunco_host.values.booking import MAX_BOOKINGS, Booking
from tests.support.circle import Circle, in_days, today

SEVEN = dt.time(19)


def hosts(circle):
    return [((e.date - today()).days, e.host and e.host.name) for e in circle.ahead.upcoming]


@pytest.mark.parametrize(
    ("first", "repeat", "expected"),
    [
        ("2027-01-08", "monthly", "01-08 02-12 03-12 04-09"),
        ("2027-01-29", "monthly", "01-29 02-26 03-26 04-30"),
        ("2027-02-26", "monthly", "02-26 03-26 04-23 05-28"),
        ("2027-02-26", "months_end", "02-26 03-26 04-30 05-28"),
        ("2027-01-08", "four_weeks", "01-08 02-05 03-05 04-02"),
        ("2027-01-08", "two_weeks", "01-08 01-22 02-05 02-19"),
        ("2027-01-08", "never", "01-08"),
    ],
)
def test_a_run_of_dates(first, repeat, expected):
    dates = run_of_dates(dt.date.fromisoformat(first), Repeat(repeat), 4)
    assert " ".join(f"{date:%m-%d}" for date in dates) == expected


@pytest.mark.parametrize(
    ("first", "repeat", "count", "cause"),
    [
        ("2027-01-08", "months_end", 4, "not the last Friday"),
        ("2027-01-08", "weekly", 54, "from 1 to 53"),
        ("9999-12-31", "weekly", 2, "year"),
    ],
)
def test_a_run_that_cannot_be(first, repeat, count, cause):
    with pytest.raises(Invalid, match=cause):
        run_of_dates(dt.date.fromisoformat(first), Repeat(repeat), count)


@pytest.mark.parametrize("typed", ["19:00", "19:00:00", "7:00 PM", "7pm", " 7 p.m. "])
def test_a_time_as_it_is_sent_or_typed(typed):
    assert clock_reading(typed) == SEVEN


def test_turns_go_to_whoever_has_waited_longest(db):
    circle = Circle(db, ["Ana", "Bo", "Cy", "Di"], subs=["Sue"]).book(-60, "Ana", "1 Elm").book(-30, "Bo")
    circle.book(14, "Cy")
    dates = [in_days(7 * week) for week in range(1, 7)]
    circle.do(
        booking.book_all, bookings_for(circle.ahead, dates, Booking(today(), time=SEVEN), in_turns=True)
    )
    assert hosts(circle) == [(7, "Di"), (14, "Cy"), (21, "Ana"), (28, "Bo"), (35, "Cy"), (42, "Di")]


def test_it_moves_on_when_the_night_finishes_and_back_if_that_is_undone(db):
    circle = Circle(db).book(0, "Dee").book(30, "Bev")
    night = circle.night().play()
    assert circle.ahead.next_host.name == "Dee"
    night.finish()
    assert (circle.ahead.next_host.name, circle.ahead.to_plan.date) == ("Bev", in_days(30))
    night.do(moving.reopen)
    assert circle.ahead.next_host.name == "Dee"


def test_it_moves_on_when_the_date_goes_by_but_not_at_a_partys_midnight(db):
    circle = Circle(db).book(0, "Dee").book(30, "Bev")
    night = circle.night()
    assert circle.do(outlook, in_days(1)).next_host.name == "Bev"
    night.start()
    assert circle.do(outlook, in_days(1)).next_host.name == "Dee"
    later = circle.do(outlook, in_days(2))
    assert (later.next_host.name, [each.id for each in later.left_open]) == ("Bev", [night.id])


def test_a_date_and_its_plan_move_together(db):
    circle = Circle(db).book(10, "Dee", "1 Elm")
    night = circle.night(10)
    circle.do(booking.book, Booking(in_days(45), circle.id_of("Dee")), was=in_days(10))
    assert (night.book.night.date, night.book.night.name) == (in_days(45), f"{in_days(45):%B} Bunco")


def test_one_date_never_overwrites_another(db):
    circle = Circle(db).book(10, "Dee").book(10, "Dee").book(20, "Bev")
    for was in (None, in_days(20)):
        with pytest.raises(Conflict, match="already on the schedule"):
            circle.do(booking.book, Booking(in_days(10), circle.id_of("Bev")), was=was)
    assert hosts(circle) == [(10, "Dee"), (20, "Bev")]


def test_the_schedule_has_a_limit(db):
    circle = Circle(db)
    with pytest.raises(Conflict, match="at most 1,000 dates"):
        circle.do(booking.book_all, [Booking(in_days(day)) for day in range(MAX_BOOKINGS + 1)])
    assert circle.ahead.evenings == []


def test_replies_are_for_their_date_and_come_back_with_it(db):
    circle = Circle(db, 4, subs=["Sue", "Zoe"]).book(10).answer(10, False, "Dee").answer(10, True, "Sue")

    def expected():
        return [member.name for member in circle.ahead.expected(circle.ahead.next.date)]

    assert expected() == ["Joyce", "Maria", "Priya", "Sue"]
    circle.do(booking.book, Booking(in_days(11)), was=in_days(10))
    assert expected() == ["Dee", "Joyce", "Maria", "Priya"]
    circle.do(booking.book, Booking(in_days(10)), was=in_days(11))
    assert expected() == ["Joyce", "Maria", "Priya", "Sue"]


def test_merging_two_entries_keeps_turns_replies_and_numbers(db):
    circle = Circle(db, ["Kim", "Kimmy"]).book(10, "Kimmy").book(20).reach("Kimmy", "555 010 0199")
    circle.answer(10, False, "Kimmy").answer(20, False, "Kimmy").answer(20, True, "Kim")
    circle.do(groups.merge_members, circle.id_of("Kimmy"), kim := circle.id_of("Kim"))
    assert (circle.ahead.next_host.name, circle.ahead.next_host.phone) == ("Kim", "555 010 0199")
    assert circle.ahead.replies == {in_days(10): {kim: False}, in_days(20): {kim: True}}


def test_late_replies_are_those_that_the_list_does_not_follow(db):
    circle = Circle(db, 5, subs=["Sue", "Zoe"]).book(10)
    night = circle.night(10)
    circle.answer(10, False, "Dee", "Zoe").answer(10, True, "Sue", "Maria")
    late = night.do(replies.late_replies)
    assert ([p.name for p in late.cannot_come], [m.name for m, _ in late.can_come]) == (["Dee"], ["Sue"])
    night.do(guests.substitute, night.id_of("Dee"), "Sue")
    assert night.do(replies.late_replies) == ([], [])


def test_a_willing_sub_is_no_news_while_the_tables_are_full(db):
    circle = Circle(db, 4, subs=["Sue"]).book(10).answer(10, True, "Sue")
    assert circle.night(10).do(replies.late_replies) == ([], [])


@pytest.mark.parametrize(
    ("coming", "regulars", "line"),
    [
        (12, 12, ""),
        (10, 12, "You need 2 subs to fill 3 tables."),
        (13, 12, "You need 3 subs to fill 4 tables, or 1 fewer player for 3."),
        (8, 12, "You need 4 subs for your usual 3 tables, or none for 2."),
        (7, 12, "You need 5 subs for your usual 3 tables, or 1 for 2."),
    ],
)
def test_how_many_subs_are_needed(coming, regulars, line):
    assert subs_needed(coming, regulars) == line


def test_the_calendar_file_reads_back_with_text_kept_as_text(db):
    place = "12 Élm St., Apt; 3\\ END:VEVENT " + "long " * 15 + "way"
    circle = Circle(db).book(-3).book(10, "Dee", place, SEVEN).book(40).reach("Dee", "555 010 0199")
    now = dt.datetime.now(dt.UTC)
    data = write_calendar(circle.ahead, now)
    timed, all_day = Calendar.from_ical(data).events
    assert (timed["summary"], timed["location"]) == ("Maple Street: Dee hosts", place)
    assert (timed.start, timed.end.time()) == (dt.datetime.combine(in_days(10), SEVEN), dt.time(22))
    assert (all_day.start, all_day.end) == (in_days(40), in_days(41))
    assert b"0199" not in data
    assert max(map(len, data.split(b"\r\n"))) <= 75
    circle.do(booking.book, Booking(in_days(10)), was=in_days(10))
    assert (
        Calendar.from_ical(write_calendar(circle.ahead, now)).events[0]["uid"]
        == timed["uid"]
        != all_day["uid"]
    )
