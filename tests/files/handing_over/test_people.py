"""People who are added, merged or removed on one computer, and changed on the other."""

import pytest

from bunco_host.hosting import booking, groups, kitty, planning
from bunco_host.hosting.season import season
from tests.support.copies import APRIL, MARCH, agree
from tests.support.party import DATE


def test_someone_added_on_both_computers_is_one_person(pair):
    ann, bea = pair
    for copy, date in zip(pair, (DATE, APRIL), strict=True):
        copy.do(groups.add_members, ["Zoë"], "sub")
        copy.play("Zoë", "Kim").do(planning.rename_night, "Bunco", date)
    ann.edit("Zoë", phone="555-0100")
    bea.book(host=bea.person("Zoë").id)
    state = agree(ann, bea)
    assert (len(state["people"]), state["people"]["Zoë"][2]) == (5, "555-0100")
    assert state["schedule"][MARCH][0] == "Zoë"
    assert {r.member.name: r.nights for r in bea.do(season).records} == {"Zoë": 2, "Kim": 2}


@pytest.mark.parametrize("first", [0, 1])
def test_a_merge_outlasts_a_file_that_still_has_both(pair, first):
    ann, bea = pair
    ann.merge("Su Kaye", "Sue Kaye")
    bea.rules(buy_in=500)
    bea.play("Su Kaye", "Kim")
    bea.edit("Su Kaye", phone="555-0100")
    people = agree(pair[first], pair[1 - first])["people"]
    assert (sorted(people), people["Sue Kaye"][2]) == (["Bev", "Kim", "Sue Kaye"], "555-0100")
    assert sorted(record.member.name for record in ann.do(season).records) == ["Kim", "Sue Kaye"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_change_to_someone_who_was_merged_away_is_not_lost(pair, first):
    ann, bea = pair
    ann.edit("Sue Kaye", phone="555-0100")
    agree(ann, bea)
    ann.merge("Su Kaye", "Sue Kaye")
    bea.edit("Su Kaye", phone="555-0199")
    [asked] = pair[first].opens(pair[1 - first].file)
    assert all(words in asked for words in ("Sue Kaye’s phone number", "555-0100", "555-0199"))


@pytest.mark.parametrize("first", [0, 1])
def test_two_who_were_merged_but_played_together_elsewhere_are_two(pair, first):
    ann, bea = pair
    ann.merge("Su Kaye", "Sue Kaye")
    bea.play("Su Kaye", "Sue Kaye")
    assert len(agree(pair[first], pair[1 - first])["people"]) == 4
    assert sorted(record.member.name for record in ann.do(season).records) == ["Su Kaye", "Sue Kaye"]


def test_what_was_removed_stays_removed(pair):
    ann, bea = pair
    old = bea.file
    ann.remove("Kim")
    ann.do(booking.unbook, [MARCH])
    ann.do(kitty.remove_kitty_line, "dice")
    state = agree(ann, bea)
    assert ("Kim" in state["people"], state["schedule"], state["kitty"]) == (False, {}, [])
    assert (bea.opens(old), bea.state) == ([], state)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("stays", [True, False])
def test_what_was_removed_on_one_and_changed_on_the_other_is_asked_about(pair, first, stays):
    ann, bea = pair
    ann.remove("Kim")
    ann.do(booking.unbook, [MARCH])
    bea.edit("Kim", phone="555-0100")
    bea.book(place="Hall")
    wanted = (bea if stays else ann).state
    person, date = pair[first].opens(pair[1 - first].file, "here" if stays == first else "file")
    assert ("Phone number: 555-0100" in person, "Place: Hall" in date) == (True, True)
    assert agree(ann, bea) == wanted


@pytest.mark.parametrize("first", [0, 1])
def test_someone_removed_who_has_played_since_is_still_in_the_group(pair, first):
    ann, bea = pair
    ann.remove("Kim")
    bea.play("Kim", "Bev")
    assert agree(pair[first], pair[1 - first])["people"]["Kim"][0] == "regular"
