import datetime as dt
import shutil
from contextlib import closing

import pytest

from bunco_host.hosting import awarding, groups, moving, planning, reading, scoring
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer import whole
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.rules.results import decide
from bunco_host.store.backups import backups
from bunco_host.store.folder import open_database
from tests.support.nights import eventful_night, summary
from tests.support.sql import query

NOON = dt.datetime(2026, 12, 18, 12)


def test_finishing_backs_up_and_the_last_ten_are_kept(db, party):
    db.now = lambda: NOON
    night = party(4).play()
    assert backups(db) == []
    for _ in range(12):
        night.do(moving.reopen)
        night.play().finish()
    assert len(backups(db)) == 10
    night.do(planning.delete_night)
    whole.restore(db, backups(db)[0].path)
    assert (len(night.book.counted), night.book.night.finished) == (13, True)


def test_a_night_finishes_even_if_its_backup_cannot_be_made(db, party, caplog):
    (db.path.parent / "backups").touch()
    assert party(4).play().finish().book.night.finished
    assert "automatic backup failed" in caplog.text


def test_after_a_restore_no_id_or_revision_comes_round_again(db, party, tmp_path):
    night = party().start()
    whole.back_up(db, tmp_path / "copy")
    seen, later = night.record(1, [21, 8]).table, party()
    whole.restore(db, tmp_path / "copy")
    assert night.record(1, [30, 1]).table.revision > seen.revision
    with pytest.raises(scoring.Stale):
        night.do(scoring.record, 1, 1, seen.revision, decide([1, 2]))
    assert party().id > later.id
    assert [backup.reason for backup in backups(db)] == ["before-restore"]


def test_restoring_over_and_over_does_not_run_the_revisions_up(db, party, tmp_path):
    night = party().play()
    before = night.book.night.revision
    for _ in range(5):
        whole.back_up(db, tmp_path / "copy")
        whole.restore(db, tmp_path / "copy")
    assert night.book.night.revision == before + 5


def changed(sql):
    return lambda path: query(path, sql)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "cut short or damaged"),
        (lambda path: path.write_text("Maria\nJoyce"), "not a Bunco Host backup"),
        (changed("DROP TABLE alembic_version"), "not a Bunco Host backup"),
        (changed("UPDATE alembic_version SET version_num = '9999'"), "That backup was saved by a newer"),
        (changed("UPDATE night SET rules = '{'"), "damaged"),
        (changed("DELETE FROM round_table"), "damaged"),
        (changed("DELETE FROM seat WHERE round_number = 2 AND number = 3"), "damaged"),
        (changed("DELETE FROM player WHERE id = 2"), "damaged"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(db, tmp_path, spoil, cause):
    night = eventful_night(db, 1)
    before = summary(night.book)
    whole.back_up(db, tmp_path / "copy")
    spoil(tmp_path / "copy")
    with pytest.raises(Invalid, match=cause):
        whole.restore(db, tmp_path / "copy")
    assert (summary(night.book), len(reading.all_nights(db))) == (before, 1)


def test_a_database_taken_straight_from_a_data_folder_restores_with_its_latest_play(db, party, tmp_path):
    night = party().play(2)
    assert db.path.with_name("bunco.sqlite3-wal").stat().st_size
    whole.restore_folder(tmp_path / "new", db.path)
    with closing(open_database(tmp_path / "new")) as restored:
        assert summary(scorebook(restored, night.id)) == summary(night.book)


def finish_again(night, times):
    for _ in range(times):
        night.do(moving.reopen)
        night.finish()


def test_finishing_one_night_over_and_over_leaves_the_other_nights_their_backups(db, party):
    db.now = lambda: NOON
    earlier = [party(4).play().finish() for _ in range(3)]
    kept = backups(db)
    finish_again(party(4).play(), 15)
    assert [backup.night_id for backup in kept] == [night.id for night in reversed(earlier)]
    assert backups(db)[10:] == kept


def test_backups_from_the_future_do_not_push_out_a_new_one(db, party):
    night = party(4).play()
    for day in range(12):
        db.now = lambda day=day: NOON + dt.timedelta(days=4000 + day)
        finish_again(night, 1)
    db.now = lambda: NOON
    night.do(moving.reopen)
    night.play().finish()
    assert whole.automatic_backups(db)[0].holds.nights[0].round_number == 3


def test_three_years_of_play_keep_the_latest_then_some_days_and_months(db, party):
    night = party(4).play()
    days = [dt.datetime(2024 + n // 12, n % 12 + 1, day, 12) for n in range(36) for day in (5, 20)]
    for day in days:
        db.now = lambda day=day: day
        finish_again(night, 12 if day == days[-1] else 1)
    made = [backup.made.astimezone(dt.UTC).replace(tzinfo=None) for backup in backups(db)]
    months = [dt.datetime(2026, month, 20, 12) for month in range(8, 0, -1)]
    assert made == [days[-1]] * 10 + days[-2:-8:-1] + months


def test_a_file_that_the_host_put_among_the_backups_is_never_pruned(db, party):
    night = party(4).play().finish()
    hers = shutil.copy(backups(db)[0].path, db.path.parent / "backups" / "finished-for-good.sqlite3")
    finish_again(night, 12)
    assert backups(db)[-1].path == hers


def test_a_deleted_night_comes_back_as_it_last_was(db, party):
    night = party(4).play().finish()
    tie = night.book.awards[1]
    night.do(awarding.settle_tie, 1, tie.tied)
    night.record(1, [22, 8], round_number=1)
    before = summary(night.book)
    night.do(planning.delete_night)
    night.do(planning.delete_night)
    assert [backup.reason for backup in backups(db)] == ["before-delete", "finished", "finished"]
    whole.restore(db, backups(db)[0].path)
    assert summary(night.book) == before
    assert night.book.awards[1].winners == tie.tied


def test_the_last_copy_of_a_deleted_night_is_never_pruned_and_one_serves_for_many(db, party):
    db.now = lambda: NOON
    nights = [party(4).play() for _ in range(15)]
    for night in nights:
        night.do(planning.delete_night)
    finish_again(party(4).play(), 11)
    assert len(backups(db)) == 11
    whole.restore(db, backups(db)[-1].path)
    assert len(reading.all_nights(db)) == 15


@pytest.mark.parametrize("undoing", ["delete", "merge"])
def test_a_group_is_backed_up_before_anything_of_it_goes(db, undoing):
    group = groups.get_group(db, groups.start_group(db, "Maple", ["Kim", "Kimmy"], "key"))
    if undoing == "delete":
        groups.delete_group(db, group.id)
    else:
        groups.merge_members(db, group.id, *(member.id for member in group.members))
    assert groups.all_groups(db) != [group]
    whole.restore(db, backups(db)[0].path)
    assert groups.all_groups(db) == [group]


def test_nothing_is_deleted_if_it_cannot_be_backed_up(db, party):
    (db.path.parent / "backups").touch()
    with pytest.raises(Unavailable, match="a backup must be made first"):
        party().do(planning.delete_night)
    assert len(reading.all_nights(db)) == 1
