"""A night is added up once, and again whenever it would come out differently."""

import datetime as dt
import subprocess
import sys

import pytest

from bunco_host.hosting import awarding, groups, guests, money, planning, summaries
from bunco_host.hosting.kitty import kitty
from bunco_host.hosting.season import season
from bunco_host.hosting.summaries import Kept
from bunco_host.hosting.transfer import whole
from bunco_host.rules.jar import MoneyLine
from bunco_host.store import backups
from tests.support.files import file_of, take, there
from tests.support.party import Party
from tests.support.sql import query

FOUR = ["Ann", "Bev", "Dee", "Kim"]


def finished(db):
    night = Party(db, FOUR, buy_in=500, prizes=[{"for": "most_losses", "cents": 700}]).play(2).finish()
    night.group = night.do(groups.group_from_night, "Maple Street")
    return night


@pytest.fixture
def night(db):
    return finished(db)


@pytest.fixture
def added_up(monkeypatch):
    """The ids of the nights that have been."""
    ids, real = [], summaries._summary
    monkeypatch.setattr(
        summaries, "_summary", lambda book, *rest: ids.append(book.night.id) or real(book, *rest)
    )
    return ids


def shown(night):
    found = season(night.db, night.group)
    return found.records, found.unsettled, kitty(night.db, night.group).balance


def afresh(night):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(summaries, "_kept", Kept(0))
        return shown(night)


def member(night, name):
    return next(one for one in groups.get_group(night.db, night.group).members if one.name == name)


def correct_an_old_round(night):
    night.record(1, [3, 21], round_number=1)


def rename_a_guest(night):
    night.do(guests.edit_player, night.id_of("Ann"), "Anne")


def merge_two_members(night):
    groups.add_members(night.db, night.group, ["Annie"], "regular")
    groups.merge_members(night.db, night.group, member(night, "Ann").id, member(night, "Annie").id)


def add_a_line(night):
    night.do(money.keep_line, MoneyLine("a", "Plates", -150))


def delete_it(night):
    night.do(planning.delete_night)


def edit_a_player_by_hand(night):
    query(night.db.path, "UPDATE player SET member_id = NULL WHERE name = 'Ann'")


@pytest.mark.parametrize(
    "change",
    [correct_an_old_round, rename_a_guest, merge_two_members, add_a_line, delete_it, edit_a_player_by_hand],
)
def test_a_change_shows(night, change):
    before = shown(night)
    change(night)
    assert before != shown(night) == afresh(night)


def test_a_settled_tie_shows(db):
    night = Party(db, FOUR, buy_in=500, prizes=[{"for": "most_wins", "cents": 700}]).play().finish()
    night.group = night.do(groups.group_from_night, "Maple Street")
    assert shown(night)[1] == {night.id: ("$", 700)}
    night.do(awarding.settle_tie, 0, [night.table(1, 1).seats[0]])
    assert shown(night)[1] == {}


def test_only_the_night_that_changed_is_added_up_again(db, night, added_up):
    other = Party(db, FOUR).play().finish()
    other.do(groups.add_night, night.group)
    shown(night)
    assert sorted(added_up) == [night.id, other.id]
    groups.edit_member(db, night.group, member(night, "Ann").id, "Anne", "regular")
    correct_an_old_round(other)
    assert "Anne" in [record.member.name for record in shown(night)[0]]
    assert added_up[2:] == [other.id]


def test_what_a_caller_does_to_a_season_is_not_kept(night):
    for record in shown(night)[0]:
        record.results[night.id].clear()
    assert shown(night) == afresh(night)


def test_another_process_imports_a_correction(night, other_db, tmp_path):
    before = shown(night)
    theirs = there(night, other_db, take(other_db, file_of(night))[0].id)
    correct_an_old_round(theirs)
    (file := tmp_path / "night.bunco").write_bytes(file_of(theirs))
    command = [sys.executable, "-m", "bunco_host", "import", file, "--data", night.db.path.parent]
    subprocess.run(command, check=True, capture_output=True)
    assert before != shown(night) == afresh(night)


def test_a_backup_that_brings_back_the_same_id_and_revision(db, night, tmp_path):
    backups.save_as(db, backup := tmp_path / "backup")
    before = shown(night)
    correct_an_old_round(night)
    assert shown(night) != before
    revision = night.book.night.revision
    whole.restore(db, backup)
    # A restore steps past the revisions that it knows of, which a damaged database may not tell it.
    query(db.path, "UPDATE night SET revision = ?", revision)
    assert shown(night) == before


def test_databases_with_the_same_ids_and_clock_share_nothing(db, other_db):
    db.now = other_db.now = lambda: dt.datetime(2026, 12, 18)
    ours, theirs = finished(db), finished(other_db)
    ours.record(1, [22, 3], round_number=1)
    correct_an_old_round(theirs)
    assert (ours.id, ours.book.night.revision) == (theirs.id, theirs.book.night.revision)
    assert shown(ours) != shown(theirs) == afresh(theirs)


def test_one_limit_holds_for_all_databases_and_the_least_used_goes(db, other_db, added_up, monkeypatch):
    monkeypatch.setattr(summaries, "_kept", kept := Kept(14))
    first, second, third = finished(db), finished(db), finished(other_db)
    for night in (first, second, first, third):
        shown(night)
    added_up.clear()
    for night in (first, third, second):
        shown(night)
    assert (added_up, kept.size) == ([second.id], 14)
