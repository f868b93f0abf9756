"""A group's page, schedule, kitty and recap, and putting right what went into a group by mistake."""

import datetime as dt
from urllib.parse import unquote

import pytest

from bunco_host.hosting import booking, demo, groups, kitty, money, moving, planning, reading, room
from bunco_host.hosting.season import season
from bunco_host.rules.contact import dialed
from bunco_host.rules.dates import day
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.jar import MoneyLine
from bunco_host.values.booking import Booking
from tests.support.circle import TODAY, Circle, in_days
from tests.support.clients import Browser, words
from tests.support.party import LONG_NAME, MARKUP_NAME
from tests.support.pdfs import pages, squeezed, text_of

DRAW, ADD = "Draw the seats", "Add to the schedule"
CASH = {"buy_in": 500, "prizes": [{"for": "most_buncos", "cents": 1500}, {"for": "draw", "gift": "A candle"}]}


def ticked(host):
    return [words(box.parent) for box in host.page.select("[name=coming][checked]")]


def played(circle, days=0, **rules):
    """Whoever sits first at the head table rolls the only Bunco."""
    night = circle.night(days, **rules).start()
    night.record(1, [21, 8], buncos=[1, 0, 0, 0])
    night.star = night.name(night.table(1).seats[0])
    night.play().finish().do(room.cover_winners, False)
    return night


def in_season(circle):
    return {record.member.name for record in circle.do(season).records}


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
    host.open(f"{circle.url}/schedule").press(ADD, **{"date": str(TODAY), "count": "7"} | typed)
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


@pytest.mark.parametrize(
    ("phone", "digits"), [("+44 20 7946 0000", "+442079460000"), ("h 555.0100, cell 555.0199", "5550100")]
)
def test_the_number_that_a_link_dials(phone, digits):
    assert dialed(phone) == digits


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
    return [((e.date - TODAY).days, e.host and e.host.name) for e in circle.ahead.evenings]


def test_a_night_on_another_day_asks_which_date_it_replaces(host, db):
    circle = Circle(db, 4).book(-7, "Dee").book(40, "Joyce")
    host.open(circle.url).press(DRAW).follow("Edit plan").press("Save the plan", date=str(TODAY))
    assert schedule_of(circle) == [(-7, "Dee"), (0, None), (40, "Joyce")]
    for _ in range(2):
        assert "has moved to" in host.tab().press(f"Yes, it replaces {day(in_days(-7), TODAY)}").text
    assert "left as it is" in host.press(f"Yes, it replaces {day(in_days(40), TODAY)}").text
    assert schedule_of(circle) == [(0, "Dee"), (40, "Joyce")]
    assert reading.get_night(db, 1).name == f"{TODAY:%B} Bunco"


def test_a_plan_for_another_day_says_whose_answers_it_followed(host, db):
    circle = Circle(db, 4).book(7, "Dee").answer(7, False, "Maria")
    assert "follows the answers for" in host.open(circle.url).press(DRAW, date=str(TODAY)).text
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


@pytest.mark.parametrize(("purpose", "told"), [("", True), ("the food bank", False)])
def test_money_kept_for_something_else_is_no_sign_of_a_kitty(host, db, purpose, told):
    night = played(Circle(db, **CASH), kept_back={"cents": 1000}, kept_for=purpose)
    assert ("kitty" in host.open(f"{night.url}/recap").page.select_one("#recap").text) == told


def test_playing_again_takes_the_next_date_and_asks_before_a_second_tonight(host, db):
    circle = Circle(db, 4).book(0, "Dee").book(28, "Joyce")
    host.open(played(circle).url).follow("Play again")
    assert "has a night on that date" in host.tab().press(DRAW, date=str(TODAY)).text
    host.press(DRAW)
    assert [night.date for night, _ in reading.all_nights(db)] == [in_days(28), TODAY]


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


def test_numbers_and_addresses_are_checked_and_never_printed(host, db):
    circle = Circle(db, 4)
    host.open(f"{circle.url}/people").follow("Dee")
    assert "too few digits" in host.tab().press("Save", phone="555").text
    assert "is not an email address" in host.tab().press("Save", email="dee@example").text
    host.press("Save", phone="555-010-0199", email="dee@example.com")
    assert "555-010-0199 · dee@example.com" in host.text
    night = played(circle)
    public = [night.link(host.client.application, table) for table in (None, 1)]
    for url in (*public, *(f"{night.url}/{page}" for page in ("recap", "print/kit.html", "results.csv"))):
        page = host.open(url).response
        assert (page.status_code, "010-0199" in page.text, "dee@example" in page.text) == (200, False, False)


def ledger(host):
    return [[words(cell) for cell in row.select("td")] for row in host.page.select(".ledger tbody tr")]


def test_the_kitty_runs_through_nights_and_lines_and_follows_corrections(host, db):
    circle = Circle(db, **CASH)
    first = played(circle, -30, kept_back={"cents": 500})
    played(circle, -2, kept_back={"cents": 1000}, kept_for="the food bank")
    circle.night(5)
    form = host.open(circle.url).follow("Kitty").tab()
    for _ in range(2):
        form.tab().press("Add the line", label="Bell", amount="7.50", way="out", date=str(in_days(-9)))
    assert ledger(host.open(form.url)) == [["+$25", "$42.50"], ["−$7.50", "$17.50"], ["+$25", "$25"]]
    assert "Includes $10 kept back for the food bank" in host.text
    first.do(money.keep_line, MoneyLine("k", "Snacks", -6000))
    assert "Short $17.50" in host.open(form.url).text
    first.do(moving.reopen)
    assert circle.do(kitty.kitty).balance == 1750


def test_a_kitty_line_changed_removed_and_saved_late(host, db):
    circle = Circle(db)
    host.open(f"{circle.url}/kitty").press("Add the line", label="Dues", amount="40").follow("Dues")
    old = host.tab()
    assert ledger(host.press("Save the line", amount="45")) == [["+$45", "$45"]]
    assert "Removed: Dues, $45" in host.follow("Dues").press("Remove").text
    assert "That line has been removed" in old.press("Save the line", amount="50").text
    assert ledger(old.press("Add the line")) == [["+$50", "$50"]]


def test_the_balance_is_set_by_counting_and_takes_no_line_from_the_future(host, db):
    circle = Circle(db, **CASH)
    played(circle)
    host.open(f"{circle.url}/kitty")
    assert (
        "still to come" in host.tab().press("Add the line", label="a", amount="1", date=str(in_days(1))).text
    )
    assert "Type an amount" in host.tab().press("Set the balance").text
    for _ in range(2):
        assert ledger(host.tab().press("Set the balance", counted="0")) == [["−$25", "$0"], ["+$25", "$25"]]


def test_a_night_in_other_money_is_named_and_not_added(host, db):
    circle = Circle(db, **CASH)
    played(circle, currency="€")
    assert "other money: €25" in host.open(f"{circle.url}/kitty").text
    assert circle.do(kitty.kitty).balance == 0


def test_the_recap_has_the_winners_the_money_and_what_is_next(host, db):
    circle = Circle(db, **CASH).book(0, "Dee").book(28, "Bev", "12 Elm St.", dt.time(19, 30))
    night = played(circle)
    assert "kitty" not in host.open(f"{night.url}/recap").page.select_one("#recap").text
    host.open(f"{circle.url}/kitty").press("Set the balance", counted="30")
    host.open(night.url).follow("Recap for the group chat")
    lucky = night.name(night.book.awards[1].winners[0])
    text = host.page.select_one("#recap").text
    assert text.split("\n") == [
        f"🎲 {TODAY:%B} Bunco, {TODAY:%B} {TODAY.day}, {TODAY.year}",
        "8 of us played 1 round and rolled 1 Bunco. Thank you for hosting, Dee!",
        "",
        f"🏆 Most Buncos: {night.star} (1 Bunco), $15",
        f"🏆 Lucky draw: {lucky}, A candle",
        "",
        "💰 The pot was $40. The kitty now has $30.",
        "",
        f"📅 Next: {day(in_days(28), TODAY)} at 7:30 PM. Bev hosts.",
        "📍 12 Elm St.",
    ]
    assert unquote(host.page.select_one("[href^=sms]")["href"]) == f"sms:?&body={text}"


def test_the_recap_keeps_covered_winners_covered_and_says_what_is_unsettled(host, party):
    night = party(4, prizes=[{"for": "most_wins"}]).play()
    assert "Recap" not in host.open(f"{night.url}/recap").text
    night.finish()
    assert host.open(f"{night.url}/recap").page.select("#recap") == []
    assert "Most wins: a tie between" in host.press("Show me the recap now").text
    assert "not settled yet" in host.text


@pytest.mark.parametrize(
    ("answer", "people", "credited"),
    [
        ("Yes, change the name everywhere", 4, "Zoe"),
        ("Yes, but only for this night", 4, "Dee"),
        ("No, it is someone else", 5, "Zoe"),
    ],
)
def test_renaming_a_groups_player_asks_who_she_is(host, db, answer, people, credited):
    circle = Circle(db, 4)
    night = played(circle)
    host.open(f"{night.url}/guests/{night.id_of('Dee')}").press("Rename", rename__name="Zoe")
    assert "Is Zoe your group’s Dee?" in host.text
    assert night.book.roster.called("Dee")
    for _ in range(2):
        host.tab().press(answer)
    assert night.book.roster.called("Zoe")
    assert (len(circle.group.members), in_season(circle)) == (people, {"Maria", "Joyce", "Priya", credited})


@pytest.mark.parametrize(("name", "people"), [("Dee B.", 5), ("Zoe", 6), ("Sue", 5)])
def test_the_season_follows_a_programs_renaming(api, db, name, people):
    circle = Circle(db, 4, subs=["Sue"])
    night = played(circle)
    api("PATCH", f"/{night.id}/players/{night.id_of('Dee')}", {"name": name})
    assert (len(circle.group.members), in_season(circle)) == (people, {"Maria", "Joyce", "Priya", name})


def test_a_programs_renaming_leaves_other_nights_under_their_own_name(api, db):
    circle = Circle(db, ["Sherry", "Bo"])
    played(circle, -30)
    night = played(circle)
    api("PATCH", f"/{night.id}/players/{night.id_of('Sherry')}", {"name": "Terry"})
    assert "Sherry" in in_season(circle)


def test_a_night_added_by_mistake_comes_out_with_the_people_that_it_brought(host, db, party):
    circle = Circle(db, ["Maria", "Ana", "Bo"])
    night = party(4).play().finish()
    night.do(groups.add_night, circle.id)
    circle.night(9, ["Ana", "Joyce"])
    host.open(f"{night.url}/more").follow("Take it out of the group")
    for _ in range(2):
        assert "Make this a group" in host.tab().press("Yes, take it out").text
    assert [member.name for member in circle.group.members] == ["Ana", "Bo", "Joyce", "Maria"]
    assert (in_season(circle), night.book.night.group_id, len(night.book.totals)) == (set(), None, 4)


def test_only_someone_with_no_night_can_be_removed(host, db):
    circle = Circle(db, ["Ana", "Bo", "Cy"], subs=["Sue"])
    ana, sue = (host.open(f"{circle.url}/people").follow(name).tab() for name in ("Ana", "Sue"))
    circle.night()
    assert "cannot be removed" in ana.press("Yes, remove").text
    for _ in range(2):
        assert "not saved" not in sue.tab().press("Yes, remove").text
    assert [member.name for member in circle.group.members] == ["Ana", "Bo", "Cy"]


def test_a_nights_name_and_date_can_be_put_right_after_the_start(host, party):
    night = party(4).play()
    host.open(f"{night.url}/more").follow("Name and date").tab().press("Save", date="2027-03-05")
    assert (night.book.night.name, night.book.night.date) == ("March Bunco", dt.date(2027, 3, 5))
    night.finish().do(planning.rename_night, "Gala", dt.date(2027, 3, 6))
    assert "changed on another screen" in host.press("Save", name="Ours").text
    host.press("Save")
    assert night.book.night.name == "Ours"


def test_an_unfinished_demo_leaves_the_home_page_to_the_real_thing(host, db):
    demo.demo_night(db, TODAY, 1, "demo", 4, HouseRules(sets=1), 1)
    assert words(host.open("/").page.select_one(".button--go")) == "Plan a night"
    assert len(host.page.select(".links a[href='/nights/1']")) == 1
