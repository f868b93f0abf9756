import sqlite3
from contextlib import closing

import pytest

from bunco_host.hosting import moving, planning, reading, scoring
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer import whole
from bunco_host.rules.errors import Invalid
from bunco_host.rules.results import decide
from bunco_host.store.backups import backups
from bunco_host.store.folder import open_database
from tests.support.nights import eventful_night, summary


def test_finishing_backs_up_and_the_last_ten_are_kept(db, party):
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


def changed(sql):
    def change(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(sql)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "cut short or damaged"),
        (lambda path: path.write_text("Maria\nJoyce"), "not a Bunco Host backup"),
        (changed("DROP TABLE alembic_version"), "not a Bunco Host backup"),
        (changed("UPDATE alembic_version SET version_num = '9999'"), "That backup was saved by a newer"),
        (changed("UPDATE night SET rules = '{'"), "damaged"),
        (changed("DELETE FROM round_table"), "damaged"),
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
