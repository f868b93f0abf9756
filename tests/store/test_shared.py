"""Many databases in one process: each opened cheaply, failing alone, and staying gone once deleted."""

import errno
import re
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import psutil
import pytest
from sqlalchemy import event

from bunco_host import disk
from bunco_host.hosting.reading import all_nights
from bunco_host.hosting.transfer import whole
from bunco_host.online.limits import ALLOWANCE
from bunco_host.rules.errors import HostError, NotFound, Unavailable, online_words
from bunco_host.store import backups, schema
from bunco_host.store.folder import DATABASE_FILE, open_on_shared_server
from bunco_host.store.uploads import Uploads
from tests.support.files import file_of
from tests.support.party import Party, names
from tests.support.sql import locked, query, wreck_one_table
from tests.support.uploading import backup_of_a_night, nights_of, restore, upload

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / DATABASE_FILE
NOT_FOR_A_HOST = re.compile(r"/tmp|sqlite|clubs/|window|computer|laptop|folder|\bdisk|program|install", re.I)


def test_a_database_that_is_up_to_date_opens_without_alembic_or_compiling(online, monkeypatch):
    first, second = online.club(), online.club()
    all_nights(first.db)
    monkeypatch.delattr(schema, "command")
    monkeypatch.delattr(schema, "ScriptDirectory")
    found = []
    event.listen(
        second.db._engine, "before_cursor_execute", lambda *sent: found.append(sent[4].cache_hit.name)
    )
    all_nights(second.db)
    assert "CACHE_HIT" in found
    assert "CACHE_MISS" not in found


def test_an_open_club_holds_few_connections_and_files(club):
    with club.db.reading(), club.db.reading(), club.db.reading():
        Party(club.db).play()
    assert club.db._engine.pool.checkedin() == 1
    club.db.close()
    all_nights(club.db)
    held = [file.path for file in psutil.Process().open_files() if club.id in file.path]
    assert len(set(held)) == 3
    assert len(held) <= 5


def test_old_databases_are_migrated_on_first_use_from_many_threads(tmp_path):
    folders = [tmp_path / str(number) for number in range(4)]
    for folder in folders:
        folder.mkdir()
        shutil.copyfile(RELEASED, folder / DATABASE_FILE)
    opened = [open_on_shared_server(folder, ALLOWANCE) for folder in folders]
    assert {(folder / DATABASE_FILE).read_bytes() for folder in folders} == {RELEASED.read_bytes()}
    with ThreadPoolExecutor(8) as threads:
        counts = set(threads.map(lambda db: len(all_nights(db)), opened * 2))
    assert counts == {len(query(folders[0] / DATABASE_FILE, "SELECT id FROM night"))}
    for db in opened:
        assert [backup.reason for backup in backups.backups(db)] == ["before-upgrade"]
        db.close()


def receive(db, _backup):
    with Uploads(db.path.parent).receiving(BytesIO(b"sent")):
        pass


USES = {
    "reading": lambda db, _: all_nights(db),
    "writing": lambda db, _: Party(db),
    "an automatic backup": lambda db, _: backups.keep(db, backups.Reason.FINISHED),
    "a backup to take away": lambda db, _: whole.backup_to_send(db),
    "a restore": whole.restore,
    "an upload": receive,
}


@pytest.mark.parametrize("was_open", [True, False])
@pytest.mark.parametrize("use", USES)
def test_a_deleted_club_stays_deleted(online, club, tmp_path, use, was_open):
    db = club.db
    Party(db).play().finish()
    whole.back_up(db, tmp_path / "backup")
    if not was_open:
        db.close()
    online.service.clubs.delete(club.id)
    with pytest.raises(HostError):
        USES[use](db, tmp_path / "backup")
    db.close()
    assert list(club.folder.parent.iterdir()) == []


def test_a_save_that_its_club_is_deleted_under_is_not_acknowledged(online, club):
    db = club.db
    with pytest.raises(NotFound, match="has been deleted"), db.writing():
        online.service.clubs.delete(club.id)
    assert not club.folder.exists()


def test_a_folder_deleted_just_as_scratch_is_wanted_is_not_made_again(tmp_path, monkeypatch):
    (folder := tmp_path / "club").mkdir()
    monkeypatch.setattr(disk, "sweep", Path.rmdir)
    with pytest.raises(FileNotFoundError):
        disk.write_whole(folder / "keys.json", b"{}")
    assert not folder.exists()


def test_a_database_that_the_operator_moves_into_place_is_the_one_used(club, tmp_path):
    Party(club.db, 4), Party(club.db, 4)
    (tmp_path / "copy").write_bytes(backup_of_a_night(tmp_path / "laptop"))
    (tmp_path / "copy").replace(club.db.path)
    assert [heads for _, heads in all_nights(club.db)] == [12]


def overwritten(db):
    db.close()
    db.path.write_bytes(b"not a database" * 1000)


def emptied(db):
    db.close()
    db.path.write_bytes(b"")


def from_a_newer_release(db):
    query(db.path, "UPDATE alembic_version SET version_num = '9999'")
    db.close()


HARMS = {
    "overwritten": (overwritten, "is damaged. Restore a backup under Files and backups."),
    "one table wrecked": (lambda db: wreck_one_table(db, "night"), "is damaged. Restore a backup"),
    "deleted in play": (lambda db: db.path.unlink(), "is missing. Restore a backup"),
    "emptied": (emptied, "is missing. Restore a backup"),
    "too new": (from_a_newer_release, "newer Bunco Host than this site has"),
}


def said_by(club, night):
    """Whatever her screens and the API say, on looking, saving and trying a backup."""
    host = club.host()
    pages = [f"{night.url}/{page}" for page in ("rounds/1", "scorebook", "export")]
    said = [host.open(club.root + page).text for page in ("/", "/files", "/files/backup", *pages)]
    client, url = club.online.test_client(), f"{club.root}/api/nights"
    return [*said, client.post(url, json={"players": names(4)}, headers=club.bearer).json["error"]]


@pytest.mark.parametrize("uploaded", [False, True])
@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_club_says_so_leaves_the_others_playing_and_is_restored_by_its_host(
    online, club, harm, uploaded
):
    night, neighbor = Party(club.db).play().finish(), online.club()
    playing = Party(neighbor.db, 4).start()
    backup, (do_harm, sentence) = whole.backup_bytes(club.db), HARMS[harm]
    do_harm(club.db)
    for _ in range(2):
        said = said_by(club, night)
        assert sentence in said[0]
        assert sentence in said[-1]
        assert [text for text in said if NOT_FOR_A_HOST.search(text)] == []
    result = {"revision": playing.table(1).revision, "points": [21, 8]}
    neighbor.api("PUT", f"/{playing.id}/rounds/1/tables/1", result)
    neighbor.api("POST", f"/{playing.id}/rounds/1/close")
    assert (playing.table(1, 1).result.points, playing.round.number) == ((21, 8), 2)

    host = restore(club, backup) if uploaded else club.host().open(f"{club.root}/files").press("Yes, restore")
    assert "is restored" in host.text
    assert nights_of(club) == [night.id]


@contextmanager
def disk_full(club):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def with_pragma(club, pragma):
    def apply(connection, *_):
        connection.execute(f"PRAGMA {pragma}")

    event.listen(club.db._engine, "checkout", apply)
    yield
    event.remove(club.db._engine, "checkout", apply)
    club.db.close()


FAULTS = {
    "no writing at all": (disk_full, "The server cannot save anything right now."),
    "full": (lambda club: with_pragma(club, "max_page_count=1"), "The server is out of room"),
    "read-only": (lambda club: with_pragma(club, "query_only=ON"), "The server cannot save anything"),
    "busy": (lambda club: locked(club.db.path), "busy with something else"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_trouble_with_the_server_is_told_in_words_for_her(impatient, club, fault):
    (trouble, sentence), night = FAULTS[fault], Party(club.db)
    host = club.host().open(f"{club.root}/nights/new")
    with trouble(club):
        said = [
            club.api("POST", "", {"players": names(400)}, status=503)["error"],
            host.press("Draw the seats", players="\n".join(names(400))).text,
        ]
    assert [text for text in said if sentence not in text or NOT_FOR_A_HOST.search(text)] == []
    assert nights_of(club) == [night.id]


def test_files_that_cannot_be_written_are_told_of_without_their_paths(club, db, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(errno.EACCES, "Permission denied", path)

    night, file = Party(club.db), file_of(Party(db))
    monkeypatch.setattr(disk, "_locked", refuse)
    host = club.host().open(f"{club.root}{night.url}/more")
    deleting = host.open(f"{club.root}{night.url}/delete", "POST", data={"csrf_token": host.token})
    said = [upload(club, file).text, deleting.text]
    assert "Nothing has been changed, because a backup must be made first." in said[1]
    assert [
        text for text in said if "cannot do that right now" not in text or NOT_FOR_A_HOST.search(text)
    ] == []


def test_the_laptop_and_the_log_keep_the_words_that_name_the_cause():
    error = Unavailable("Cannot write /data.").within("Not saved. {}")
    with online_words():
        assert "/data" not in error.message
        assert str(error) == "Not saved. Cannot write /data."
    assert error.message == str(error)
