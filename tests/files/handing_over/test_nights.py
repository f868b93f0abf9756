"""A group's nights that are deleted, taken out, renamed or played on both computers."""

import pytest

from bunco_host.files.bunco_file import read_file, take_over
from bunco_host.hosting import guests, leaving, planning, reading
from bunco_host.hosting.transfer import nights
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.rules.errors import Unavailable
from tests.support.copies import APRIL, agree
from tests.support.files import file_of, take, there
from tests.support.party import DATE
from tests.support.sql import query


def test_a_deleted_night_is_asked_about_by_name_once_unless_it_is_played_on(pair, nights_of):
    (ann, bea), (night, twin) = pair, nights_of
    night.do(planning.delete_night)
    [asked] = ann.opens(bea.file, "here")
    assert asked.startswith("“December Bunco” on December 18, 2026: Deleted here, Under way, with 1 round")
    assert (ann.opens(bea.file), reading.all_nights(ann.db)) == ([], [])
    twin.play()
    assert "with 2 rounds" in ann.opens(bea.file, "file")[0]
    assert len(agree(bea, ann)["nights"]) == 1


@pytest.mark.parametrize("answer", ["here", "file"])
def test_a_night_deleted_there_goes_only_on_the_hosts_word(pair, nights_of, answer):
    (ann, bea), (night, _) = pair, nights_of
    old = ann.file
    night.do(planning.delete_night)
    assert (len(bea.opens(ann.file)), len(bea.state["nights"])) == (1, 1)
    bea.opens(ann.file, answer)
    assert bool(list(bea.db.path.parent.glob("backups/before-import-*"))) == (answer == "file")
    assert len(agree(ann, bea)["nights"]) == (answer == "here")
    assert bea.opens(old) == []


def test_a_night_that_only_went_in_its_own_file_does_not_come_back_unasked(pair):
    ann, bea = pair
    deleted, taken_out = ann.play("Kim", "Bev"), ann.play("Kim", "Bev")
    for night in (deleted, taken_out):
        take(bea.db, file_of(night))
    deleted.do(planning.delete_night)
    taken_out.do(leaving.take_night_out)
    take(ann.db, file_of(there(taken_out, bea.db, 2)))
    assert (len(ann.opens(bea.file)), ann.state["nights"]) == (2, {})


@pytest.mark.parametrize("first", [0, 1])
def test_a_night_taken_out_leaves_the_group_on_both_with_its_guest(pair, first):
    ann, bea = pair
    night = ann.play("Kim", "Visitor")
    agree(bea, ann)
    night.do(leaving.take_night_out, [ann.person("Visitor").id])
    state = agree(pair[first], pair[1 - first])
    assert (state["nights"], "Visitor" in state["people"], len(reading.all_nights(bea.db))) == ({}, False, 1)


@pytest.mark.parametrize("first", [0, 1])
def test_a_new_name_or_date_is_merged_with_play(pair, nights_of, first):
    night, twin = nights_of
    night.do(planning.rename_night, "Holiday Bunco", DATE)
    twin.play(2).do(planning.rename_night, "December Bunco", APRIL)
    [(name, date, _, scores, _)] = agree(pair[first], pair[1 - first])["nights"].values()
    assert (name, date, len(scores)) == ("Holiday Bunco", APRIL, 3)


def test_a_night_played_on_both_shows_what_differs_and_the_loser_is_backed_up(pair, nights_of):
    (ann, bea), (night, twin) = pair, nights_of
    night.record(1, [21, 8], buncos=[1, 0, 0, 0])
    twin.record(1, [4, 21])
    twin.do(guests.arrive, "Zoë")
    twin.play().finish()
    [asked] = take_over(ann.db, read_file(bea.file), Answers()).questions
    kim, bev = (night.name(seat) for seat in night.table(1).seats[:2])
    assert asked.here == [
        "Under way, with 2 rounds played",
        f"Round 2, table 1: {kim} and Ghost won 21 to 8, 1 Bunco for {kim}",
    ]
    assert asked.there[:2] == ["Finished, with 2 rounds played", "With Zoë"]
    assert asked.there[2].startswith(f"Round 2, table 1: {bev} and ")
    ann.opens(bea.file, "here")
    _, questions, news = take_over(bea.db, read_file(ann.file), Answers())
    assert (questions, twin.table(1).result.points) == ([], (21, 8))
    assert "chose her copy of “December Bunco”" in news[0]
    assert list(bea.db.path.parent.glob("backups/before-import-*"))


def test_a_seat_given_to_someone_outside_the_group_is_no_longer_the_members(pair, nights_of):
    (ann, bea), (night, _) = pair, nights_of
    night.do(guests.edit_player, her := night.id_of("Kim"), name="Visitor")
    query(ann.db.path, f"UPDATE player SET member_id = NULL WHERE id = {her}")
    [(*_, who)] = agree(bea, ann)["nights"].values()
    assert ("Visitor", None) in who


def test_an_import_that_is_cut_short_does_not_pass_for_a_deletion(pair, monkeypatch):
    ann, bea = pair
    ann.play("Kim", "Bev")
    with monkeypatch.context() as patch:

        def fail(*_, **__):
            raise Unavailable("The disk is full.")

        patch.setattr(nights, "meet", fail)
        with pytest.raises(Unavailable, match="So far 0 of 1 nights are in"):
            bea.opens(ann.file)
    assert len(agree(ann, bea)["nights"]) == 1
