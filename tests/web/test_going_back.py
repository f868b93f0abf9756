"""Back to a form that has made a night or a group: as the page was left, or fetched again."""

import datetime as dt

import pytest

from bunco_host.hosting import groups, guests, moving, planning, reading
from bunco_host.hosting.scorebook import scorebook

DRAW, START = "Draw the seats", "Start the group"
THREE, FOUR = "Ana\nBo\nCy", "Ana\nBo\nCy\nDi"


@pytest.fixture(params=["as it was left", "fetched again"])
def send(request, host):
    """Sends the form at an address, and gives a function that goes Back to it."""

    def send(url, label, **typed):
        left = host.open(url).tab()
        host.press(label, **typed)
        return left.tab if request.param == "as it was left" else lambda: host.tab().open(url)

    return send


def lists(db):
    rosters = [scorebook(db, night_id).roster for night_id in sorted(n.id for n, _ in reading.all_nights(db))]
    return [" ".join(player.name for player in roster.a_to_z) for roster in rosters]


def regulars(db):
    return {group.name: " ".join(m.name for m in group.members) for group in groups.all_groups(db)}


def test_drawing_again_changes_the_night(send, db):
    back = send("/nights/new", DRAW, players=THREE)
    assert "Your changes to" in back().press(DRAW, players=FOUR).text
    back().press(DRAW, players="Ana\nBea\nCy\nDi", buy_in="5")
    assert (lists(db), reading.get_night(db, 1).rules.buy_in) == (["Ana Bea Cy Di"], 500)


def test_a_page_fetched_again_shows_what_was_saved(host, db):
    host.open("/nights/new").press(DRAW, players=THREE, buy_in="5", name="Ours", date="2031-01-02")
    before = reading.get_night(db, 1)
    assert "You have made Ours" in host.open("/nights/new").text
    host.press(DRAW)
    assert (lists(db), reading.get_night(db, 1)) == (["Ana Bo Cy"], before)


def test_the_same_again_changes_nothing_even_if_the_night_has_changed(send, db):
    back = send("/nights/new", DRAW, players=THREE)
    planning.change_rules(db, 1, {"buy_in": 700})
    before = reading.get_night(db, 1)
    assert "nothing has been changed" in back().press(DRAW, players=THREE, buy_in="").text
    assert reading.all_nights(db) == [(before, 3)]


def test_a_change_made_elsewhere_is_replaced_only_once_she_has_seen_it(send, db):
    back = send("/nights/new", DRAW, players=THREE)
    guests.arrive(db, 1, "Zoë")
    page = back().press(DRAW, players=FOUR)
    assert "would take Zoë off the list and add Di." in page.text
    guests.arrive(db, 1, "Yuki")
    assert "take Yuki and Zoë off" in page.press("Change that night").text
    assert lists(db) == ["Ana Bo Cy Yuki Zoë"]
    page.press("Change that night")
    assert lists(db) == ["Ana Bo Cy Di"]


def test_a_night_that_has_started_is_left_alone_and_what_was_typed_can_be_a_second(send, db):
    back = send("/nights/new", DRAW, players=THREE)
    moving.start(db, 1)
    page = back().press(DRAW, players=FOUR)
    assert "has already started" in page.text
    assert "Change that night" not in page.text
    for _ in range(2):
        page.tab().press("Make a second night")
    assert lists(db) == ["Ana Bo Cy", "Ana Bo Cy Di"]


@pytest.mark.parametrize("other", [{"players": "Kim\nBev"}, {"players": THREE, "date": "2031-01-02"}])
@pytest.mark.parametrize(("answer", "nights"), [("Change that night", 1), ("Make a second night", 2)])
def test_other_people_or_another_date_may_be_a_second_night(send, db, other, answer, nights):
    back = send("/nights/new", DRAW, players=THREE)
    before = reading.all_nights(db)
    page = back().press(DRAW, **other)
    assert reading.all_nights(db) == before
    page.press(answer)
    assert reading.all_nights(db) != before
    assert len(lists(db)) == nights


def test_a_night_named_for_its_month_follows_a_new_date(send, db):
    back = send("/nights/new", DRAW, players=THREE, date="2031-01-02")
    back().press(DRAW, players=THREE, date="2031-02-02").press("Change that night")
    assert reading.get_night(db, 1).name == "February Bunco"


def test_home_and_plan_another_night_each_start_afresh(host, db):
    host.open("/nights/new").press(DRAW, players=THREE)
    host.open("/").follow("Plan a night").press(DRAW, players=THREE)
    address = "/nights/new"
    for _ in range(2):
        address = host.open(address).follow("Plan another night").url
        host.press(DRAW, players=THREE)
    assert lists(db) == ["Ana Bo Cy"] * 4


def test_a_night_that_was_deleted_is_planned_anew(send, db):
    back = send("/nights/new", DRAW, players=THREE)
    planning.delete_night(db, 1)
    back().press(DRAW, players=FOUR)
    assert lists(db) == ["Ana Bo Cy Di"]


def test_a_groups_next_night_changes_and_keeps_its_date(send, db):
    groups.start_group(db, "Maple", FOUR.split(), "key")
    back = send("/groups/1", DRAW, coming=["1", "2"])
    back().press(DRAW, coming=["1", "2", "4"])
    assert (lists(db), reading.get_night(db, 1).date) == (["Ana Bo Di"], dt.date.today())


def test_a_groups_page_leaves_the_nights_own_name_and_rules_alone(send, host, db):
    groups.start_group(db, "Maple", FOUR.split(), "key")
    back = send("/groups/1", DRAW, coming=["1", "2"])
    host.open("/nights/1/plan").press("Save the plan", name="Ours", buy_in="5")
    back().press(DRAW, coming=["1", "2", "4"]).press("Change that night")
    night = reading.get_night(db, 1)
    assert (lists(db), night.name, night.rules.buy_in) == (["Ana Bo Di"], "Ours", 500)


def test_a_second_tab_says_whom_it_took_off(send, db):
    back = send("/nights/new", DRAW, players=THREE)
    first, second = back(), back()
    first.press(DRAW, players=FOUR)
    assert "Taken off the list: Di." in second.press(DRAW, players=f"{THREE}\nEve").text
    assert lists(db) == ["Ana Bo Cy Eve"]


def test_once_its_night_is_over_a_groups_page_plans_the_next(host, db):
    groups.start_group(db, "Maple", THREE.split(), "key")
    host.open("/groups/1").press(DRAW).press("Start rolling").press("Save", t1__points=["21", "8"])
    moving.finish(db, 1)
    host.open("/groups/1").press(DRAW)
    assert len(lists(db)) == 2


def test_a_new_group_changes_until_it_has_a_night(send, host, db):
    back = send("/groups/new", START, name="Mapel", players=THREE)
    groups.add_members(db, 1, ["Sue"], "sub")
    page = back()
    page.tab().press(START, name="Maple", players="ANA\nCy\nDi")
    assert regulars(db) == {"Maple": "ANA Cy Di Sue"}
    host.open("/groups/1").press(DRAW)
    assert "Maple already has a night" in page.press(START, name="Oak", players="Cy\nDi").text
    page.press("Make a second group")
    assert regulars(db) == {"Maple": "ANA Cy Di Sue", "Oak": "Cy Di"}


def test_a_groups_buttons_tapped_twice_act_once_and_a_late_change_is_not_lost_in_silence(host, db):
    groups.start_group(db, "Maple", ["Kim", "Kimmy"], "key")
    adding, kimmy = host.open("/groups/1/people").tab(), host.follow("Kimmy")
    for _ in range(2):
        adding.tab().press("Add to the group", players="Zoë")
        merged = kimmy.tab().press("Yes, merge them", kept="1")
    assert "already been merged" in merged.text
    assert "your change was not saved" in kimmy.press("Save", name="Kimberly").text
    assert regulars(db) == {"Maple": "Kim Zoë"}
    token = host.open("/groups/1/details").token
    host.client.post("/groups/1/delete", data={"csrf_token": token})
    assert host.press("Yes, delete the group").text.count("The group is deleted") == 1
