import datetime as dt
import sqlite3
from contextlib import closing

import pytest

from bunco_host.hosting import booking, groups, room
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group, import_group
from bunco_host.values.booking import Booking
from tests.support.circle import Circle, in_days
from tests.support.fuzz import JUNK
from tests.support.party import MARKUP_NAME
from tests.support.routes import addresses


@pytest.fixture
def circle(club):
    circle = Circle(club.db, ["Ana", "Bo", "Cy", MARKUP_NAME], subs=["Sue"], prizes=[{"for": "draw"}])
    return circle.book(9, "Bo", "12 Elm St.", dt.time(19)).reach("Bo", "555 010 0199", "bo@example.com")


@pytest.fixture
def about(club, circle):
    return club.host().open(club.root + circle.url).follow("Members’ page")


def link_on(page):
    return page.page.select_one("[data-link]")["data-link"]


@pytest.fixture
def member(online, about):
    return online.browser().open(link_on(about))


def answers(circle):
    return {circle.group.member(who).name: coming for who, coming in circle.ahead.answers(in_days(9)).items()}


def test_she_answers_changes_her_mind_and_takes_it_back(member, circle):
    assert "at 7:00 PM Bo hosts · 12 Elm St." in member.text
    page = member.follow(MARKUP_NAME).tab()
    for _ in range(2):
        assert f"{MARKUP_NAME} is coming on" in page.tab().press("Coming").text
    assert answers(circle) == {MARKUP_NAME: True}
    assert "0 said yes · 1 said no · 3 to answer" in member.press("Can’t come").text
    member.follow(MARKUP_NAME).press("Take my answer back")
    assert answers(circle) == {}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda c: c.do(booking.book, Booking(in_days(16)), was=in_days(9)), "moved or canceled"),
        (lambda c: c.night(9).start(), "already begun"),
        (
            lambda c: c.do(groups.edit_member, c.id_of("Ana"), "Ana", "former"),
            "no longer on the group’s list",
        ),
        (lambda c: c.do(groups.merge_members, c.id_of("Ana"), c.id_of("Sue")), "no longer in the group"),
    ],
)
def test_an_answer_from_an_old_page_is_not_saved_and_says_why(member, circle, change, cause):
    member.follow("Ana")
    change(circle)
    assert cause in member.press("Coming").text
    assert "No answer was saved" in member.text
    assert circle.ahead.replies == {}


def test_it_shows_no_way_to_reach_anyone_and_leads_to_no_hosts_page(member, circle):
    circle.night(-20).play().finish()
    link = member.url
    for page in (member.open(link).tab(), member.tab().follow("Bo"), member.tab().follow("Save to my cal")):
        assert "0199" not in page.response.text
        assert "bo@" not in page.response.text
        assert all("/members/" in a["href"] for a in page.page.select("a"))
    assert page.response.mimetype == "text/calendar"


def test_tonights_winners_wait_for_the_reveal(member, circle):
    circle.night(-20).play().finish()
    night = circle.night(0).play().finish()
    tonight, before = (f"{date:%B} {date.day}, {date.year}" for date in (in_days(0), in_days(-20)))
    assert f"Bunco, {before}" in member.open(member.url).text
    assert f"Bunco, {tonight}" not in member.text
    assert "2 nights" not in member.text
    night.do(room.cover_winners, False)
    assert f"Bunco, {tonight}" in member.open(member.url).text
    assert len(member.page.select(".standing tbody tr")) == 4


def test_the_link_changes_nothing_but_answers(online, club, member, circle):
    def rows():
        with closing(sqlite3.connect(club.db.path)) as connection:
            return [row for row in connection.iterdump() if not row.startswith('INSERT INTO "reply"')]

    night, other = circle.night(9), Circle(club.db, ["Di", "Em"]).book(9)
    before, token = rows(), member.url.rpartition("/")[2]
    sent = {"date": str(in_days(9)), "answer": "yes"}
    for endpoint, method, url in addresses(online.front.app, night.id, token=token, key=token):
        status = member.client.open(club.root + url, method=method, data=sent).status_code
        assert status in (401, 403) or endpoint.partition(".")[0] in (
            "members",
            "assets",
            "tv",
            "join",
            "either_side",
        )
    for junk in map(ascii, JUNK):
        for name in sent:
            assert member.client.post(f"{member.url}/1", data=sent | {name: junk}).status_code in (303, 422)
    member.client.post(f"{member.url}/{other.id_of('Di')}", data=sent)
    assert member.client.get(f"{club.root}/members/{other.id}/{token}").status_code == 403
    assert (rows(), answers(circle), other.ahead.replies) == (before, {"Ana": True}, {})


def test_a_renewed_link_stays_ended_through_a_restore(club, about, member, circle, tmp_path):
    whole.back_up(club.db, backup := tmp_path / "backup")
    circle.answer(9, True, "Ana")
    new, again = (link_on(about.tab().press("Yes, make a new link")) for _ in range(2))
    assert (new == again, answers(circle)) == (True, {"Ana": True})
    for _ in range(2):
        assert "Ask your host for the new one" in member.tab().open(member.url).text
        assert "Tap your name" in member.tab().open(new).text
        whole.restore(club.db, backup)


def test_a_group_that_comes_back_from_a_file_has_a_new_link(club, member, circle):
    record = circle.do(export_group)
    circle.do(groups.delete_group)
    again, token = import_group(club.db, record)[0].id, member.url.rpartition("/")[2]
    for group_id in (circle.id, again):
        assert member.open(f"{club.root}/members/{group_id}/{token}").response.status_code == 403


def test_a_laptop_does_not_offer_it(host, db):
    assert "Members’ page" not in host.open(Circle(db).url).text
