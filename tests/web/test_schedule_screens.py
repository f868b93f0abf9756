"""A group's schedule, and the plan that follows from it and from the replies."""

import datetime as dt

import pytest

from bunco_host.hosting import booking, groups, moving, reading
from bunco_host.rules.dates import day
from bunco_host.values.booking import Booking
from tests.support.circle import Circle, in_days, played, today
from tests.support.clients import Browser, words
from tests.support.party import LONG_NAME, MARKUP_NAME
from tests.support.pdfs import pages, squeezed, text_of

DRAW, ADD = "Draw the seats", "Add to the schedule"


def ticked(host):
    return [words(box.parent) for box in host.page.select("[name=coming][checked]")]


def test_a_year_is_laid_out_once_and_can_be_undone(host, db):
    circle = Circle(db, 4)
    form = host.open(circle.url).follow("Schedule").tab()
    host.press(ADD, date=str(in_days(5)))
    assert "12 dates added" in host.text
    assert "kept as before: 12 dates" in form.press(ADD, date=str(in_days(5))).text
    assert [e.host.name for e in circle.ahead.upcoming] == ["Dee", "Joyce", "Maria", "Priya"] * 3
    for _ in range(2):
        assert "changed since" not in host.tab().press("Undo").text
    assert circle.ahead.evenings == []


def test_a_late_undo_keeps_dates_that_have_been_changed(host, db):
    circle = Circle(db, 4)
    host.open(f"{circle.url}/schedule").press(ADD, date=str(in_days(5)))
    circle.do(booking.book, Booking(in_days(5), place="The hall"), was=in_days(5))
    assert "changed since, so they were kept" in host.press("Undo").text
    assert len(circle.ahead.evenings) == 12


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"date": ""}, "Give the date"),
        ({"time": "soon"}, "Give the time"),
        ({"place": "x" * 121}, "at most 120"),
    ],
)
def test_a_date_that_cannot_be_added_says_why_and_keeps_the_rest(host, db, typed, cause):
    circle = Circle(db, 4)
    host.open(f"{circle.url}/schedule").press(ADD, **{"date": str(today()), "count": "7"} | typed)
    assert (cause in host.text, host.page.select_one("#count")["value"], circle.ahead.evenings) == (
        True,
        "7",
        [],
    )


def test_a_date_changed_twice_or_from_an_old_page(host, db):
    circle = Circle(db, 4).book(5, "Dee").answer(5, True, "Maria")
    page = host.open(f"{circle.url}/schedule/{in_days(5)}").tab()
    neighbor = Browser(host.client.application).open(page.url)
    neighbor.tab().press("Save", place="The hall")
    assert "changed on another screen" in page.tab().press("Save", time="18:30").text
    assert "ask them to answer again" in host.open(page.url).tab().press("Save", date=str(in_days(6))).text
    assert "not saved" not in host.tab().press("Save", date=str(in_days(6))).text
    assert "your change was not saved" in neighbor.press("Save", place="Elsewhere").text
    assert [(e.date, e.place) for e in circle.ahead.evenings] == [(in_days(6), "The hall")]
    host.open(f"{circle.url}/schedule/{in_days(6)}").press("Yes, take it off")
    assert circle.ahead.evenings == []


def test_the_printed_schedule_has_every_date_and_no_way_to_reach_anyone(host, db):
    circle = Circle(db, [LONG_NAME, MARKUP_NAME]).reach(LONG_NAME, "555 010 0199", "m@example.com")
    assert "no dates to print" in host.open(f"{circle.url}/schedule.pdf").text
    for month in range(14):
        circle.book(30 * month, [LONG_NAME, MARKUP_NAME][month % 2], "W" * 120, dt.time(19))
    first, second = map(text_of, pages(host.open(f"{circle.url}/schedule.pdf").response.data))
    assert (first.count(squeezed(LONG_NAME)), first.count("W" * 120), second.count("7:00PM")) == (7, 13, 1)
    assert squeezed(MARKUP_NAME) in second
    assert "0199" not in first
    assert "example" not in first


def test_the_plan_starts_from_the_answers_and_names_subs_to_ask(host, db):
    circle = Circle(db, 8, subs=["Sue", "Una", "Zoe"]).book(9, "Bev").reach("Zoe", "(555) 010-0199 x2")
    circle.reach("Una", "555 010 0100").answer(9, False, "Dee", "Tess", "Una").answer(9, True, "Sue", "Bev")
    host.open(circle.url)
    assert ticked(host)[:2] == ["Bev said yes", "Carol Ann no answer"]
    assert len(ticked(host)) == 7
    assert "2 said yes · 3 said no · 5 to answer" in host.text
    assert "You need 1 sub to fill 2 tables." in host.text
    assert [a["href"] for a in host.page.select("#subs-to-ask a")] == ["tel:5550100199", "sms:5550100199"]
    host.press(DRAW)
    assert reading.get_night(db, 1).date == in_days(9)


def test_the_page_leads_to_the_night_that_another_host_planned(host, db):
    circle = Circle(db).book(9, "Bev").book(40, "Dee")
    night = circle.night(9)
    assert DRAW not in host.open(circle.url).text
    assert host.tab().follow("Get ready").url.startswith(night.url)
    host.follow("Plan another night").press(DRAW)
    assert reading.get_night(db, night.id + 1).date == in_days(40)


def test_a_planned_night_whose_date_has_gone_by_is_still_offered(host, db):
    circle = Circle(db)
    night = circle.night(-20)
    assert "is planned but has not been played" in host.open(circle.url).text
    assert host.follow("Open it").url.startswith(night.url)


@pytest.mark.parametrize(("answer", "heads"), [("Change that night", [3]), ("Make a second night", [3, 4])])
def test_two_hosts_planning_one_date_are_asked(app, host, db, answer, heads):
    circle = Circle(db, 4).book(9)
    first, second, third = (Browser(app).open(circle.url) for _ in range(3))
    first.press(DRAW)
    assert "Start rolling" in third.press(DRAW).text
    assert "already planned for that date" in second.press(DRAW, coming=["1", "2", "3"]).text
    assert [count for _, count in reading.all_nights(db)] == [4]
    for _ in range(2):
        second.tab().press(answer)
    assert [count for _, count in reading.all_nights(db)] == heads


def schedule_of(circle):
    return [((e.date - today()).days, e.host and e.host.name) for e in circle.ahead.evenings]


def test_a_night_on_another_day_asks_which_date_it_replaces(host, db):
    circle = Circle(db, 4).book(-7, "Dee").book(40, "Joyce")
    host.open(circle.url).press(DRAW).follow("Edit plan").press("Save the plan", date=str(today()))
    assert schedule_of(circle) == [(-7, "Dee"), (0, None), (40, "Joyce")]
    for _ in range(2):
        assert "has moved to" in host.tab().press(f"Yes, it replaces {day(in_days(-7), today())}").text
    assert "left as it is" in host.press(f"Yes, it replaces {day(in_days(40), today())}").text
    assert schedule_of(circle) == [(0, "Dee"), (40, "Joyce")]
    assert reading.get_night(db, 1).name == f"{today():%B} Bunco"


def test_a_plan_for_another_day_says_whose_answers_it_followed(host, db):
    circle = Circle(db, 4).book(7, "Dee").answer(7, False, "Maria")
    assert "follows the answers for" in host.open(circle.url).press(DRAW, date=str(today())).text
    assert "ask them again" in host.press("Yes, it replaces").text
    assert schedule_of(circle) == [(0, "Dee")]


def test_a_date_that_went_by_on_paper_is_offered_with_its_own_answers(host, db):
    circle = Circle(db, 4).book(-1).book(27).answer(-1, False, "Dee").answer(27, False, "Maria")
    host.open(circle.url).follow("We played it").press(DRAW)
    assert groups.names_today(db, 1) == ["Joyce", "Maria", "Priya"]
    assert "We played it" not in host.open(circle.url).text


def test_a_host_with_no_date_takes_the_next_night_planned_and_then_it_moves_on(host, db):
    circle = Circle(db, 4)
    circle.do(groups.change_group, next_host=circle.id_of("Dee"))
    host.open(circle.url).press(DRAW)
    circle.do(groups.change_group, next_host=circle.id_of("Joyce"))
    assert circle.ahead.next_host.name == "Dee"
    host.press("Start rolling").press("Save", t1__points=["21", "8"])
    moving.finish(db, 1)
    text = host.open("/nights/1/recap").press("Show me the recap").text
    assert "Thank you for hosting, Dee!" in text
    assert "Joyce hosts next" in text


@pytest.mark.parametrize("answer", ["Yes, it replaces", "No, it is an extra"])
def test_she_takes_it_after_the_question_about_dates_too(host, db, answer):
    circle = Circle(db, 4).book(10)
    circle.do(groups.change_group, next_host=circle.id_of("Dee"))
    host.open(circle.url).press(DRAW, date=str(in_days(3))).press(answer)
    assert (schedule_of(circle)[0], circle.group.next_host) == ((3, "Dee"), None)


def test_a_mistyped_year_does_not_strand_the_host(host, db):
    circle = Circle(db, 4)
    circle.do(groups.change_group, next_host=circle.id_of("Dee"))
    host.open(circle.url).press(DRAW, date=str(in_days(370)))
    host.follow("Edit plan").press("Save the plan", date=str(in_days(5))).press("Yes, it replaces")
    assert schedule_of(circle) == [(5, "Dee")]


def test_a_plan_that_was_never_scheduled_moves_from_the_schedule_too(host, db):
    circle = Circle(db, 4)
    circle.night(4)
    host.open(f"{circle.url}/schedule/{in_days(4)}").press("Save", date=str(in_days(7)))
    assert (schedule_of(circle), reading.get_night(db, 1).date) == ([(7, None)], in_days(7))


def test_a_plan_for_a_later_date_is_offered_too(host, db):
    circle = Circle(db, 4).book(9)
    night = circle.night(11)
    assert host.open(circle.url).follow("Open it").url.startswith(night.url)


def test_playing_again_takes_the_next_date_and_asks_before_a_second_tonight(host, db):
    circle = Circle(db, 4).book(0, "Dee").book(28, "Joyce")
    host.open(played(circle).url).follow("Play again")
    assert "has a night on that date" in host.tab().press(DRAW, date=str(today())).text
    host.press(DRAW)
    assert [night.date for night, _ in reading.all_nights(db)] == [in_days(28), today()]


def test_calling_a_date_off_deletes_its_plan_only_if_she_was_told(host, db):
    circle = Circle(db, 4).book(9)
    old = host.open(f"{circle.url}/schedule/{in_days(9)}").tab()
    circle.night(9)
    assert "nothing was removed" in old.press("Yes, take it off").text
    assert "will be deleted too" in old.text
    old.press("Yes, take it off")
    assert (circle.ahead.evenings, reading.all_nights(db)) == ([], [])


def test_the_host_who_drew_the_seats_is_led_to_her_night_too(host, db):
    circle = Circle(db, 4).book(9)
    host.open(circle.url).press(DRAW)
    circle.answer(9, False, "Dee")
    assert "Get ready Dee can’t come" in host.open(circle.url).text
    assert DRAW not in host.open("/nights/1/more").follow("This night’s group").text


def test_a_reply_after_the_draw_is_one_tap_to_follow(host, db):
    circle = Circle(db, 4, subs=["Sue"]).book(9)
    night = circle.night(9)
    circle.answer(9, False, "Dee").answer(9, True, "Sue")
    assert "Dee can’t come, but still has a seat" in host.open(night.url).text
    host.press("Mark as not coming").open(circle.url).press("Add to the list")
    circle.answer(9, True, "Dee")
    host.open(night.url).press("Add to the list")
    assert sorted(map(night.name, night.seated)) == ["Dee", "Joyce", "Maria", "Priya", "Sue"]
    assert "can come" not in host.open(night.url).text
