"""Putting right what went into a group by mistake."""

import datetime as dt

import pytest

from bunco_host.hosting import groups, planning
from bunco_host.hosting.season import season
from tests.support.circle import Circle, played


def in_season(circle):
    return {record.member.name for record in circle.do(season).records}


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
