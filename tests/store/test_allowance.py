"""What one club may take of the server's disk, memory and time."""

import threading
from dataclasses import replace

import pytest

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import demo, groups, guests, planning
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.online import limits
from bunco_host.rules.errors import TryLater
from bunco_host.rules.house_rules import HouseRules
from bunco_host.store import backups, ledger
from bunco_host.store.allowance import HEADROOM
from bunco_host.store.connections import log_files
from tests.support.files import file_of
from tests.support.party import DATE, Party, names
from tests.support.sql import wreck_one_table
from tests.support.uploading import nights_of, restore, upload

FULL = "holds as much as it can, so nothing new can be added. Save a backup"


def usage(club):
    with club.db.reading() as work:
        return work.space.usage()


def group_file(db, nights):
    group = export_group(db, Party(db).play().do(groups.group_from_night, "Maple"))
    return write_file(replace(group, nights=[replace(group.nights[0], key=f"n{n}") for n in range(nights)]))


def test_the_fullest_club_can_upload_its_own_backup_and_keep_several():
    allowance = limits.ALLOWANCE
    assert HEADROOM * allowance.database_bytes < min(allowance.upload_bytes, allowance.backups_bytes / 4)


@pytest.mark.parametrize(
    ("limit", "used"),
    [("database_bytes", "size"), ("nights", "nights"), ("groups", "groups"), ("people",) * 2],
)
def test_at_the_limit_nothing_new_comes_but_the_party_plays_on(club, allow, db, limit, used):
    old = Party(club.db, 200).play()
    group = old.do(groups.group_from_night, "Maple")
    night = Party(club.db).start()
    allow(**{limit: getattr(usage(club), used)})
    old.db = night.db = club.db

    assert FULL in club.api("POST", "", {"players": names(4)}, status=503)["error"]
    assert FULL in club.host().open(f"{club.root}/nights/new").press("Draw", players="\n".join(names(4))).text
    assert FULL in upload(club, file_of(Party(db))).text
    assert FULL in upload(club, group_file(db, 1)).text
    with pytest.raises(TryLater, match=FULL):
        demo.demo_night(club.db, DATE, 1, "key", 12, HouseRules(), None)
    with pytest.raises(TryLater, match=FULL):
        groups.start_group(club.db, "Oak", [], "key")

    night.do(guests.arrive, "Latecomer")
    assert night.play(3).finish().book.night.finished
    old.do(planning.delete_night)
    groups.delete_group(club.db, group)
    assert Party(club.db).id in nights_of(club)


def test_play_cannot_grow_without_end_and_deleting_works_even_past_that(club, allow):
    night, other = Party(club.db, 200).start(), Party(club.db).start()
    allow(database_bytes=usage(club).size // 2)
    night.db = other.db = club.db
    other.record(1, [21, 8])
    before = usage(club)
    with pytest.raises(TryLater, match="completely full, so this was not saved"):
        night.play(3)
    assert usage(club) == before
    for each in (other, night):
        each.do(planning.delete_night)
    assert nights_of(club) == []


def test_a_group_file_stops_at_the_limit_and_says_how_far_it_got(club, allow, db):
    allow(nights=3)
    assert "So far 3 of 5 nights are in." in upload(club, group_file(db, 5)).text
    assert len(nights_of(club)) == 3


def test_a_job_that_takes_too_long_is_stopped(club, allow, db):
    allow(job_seconds=0)
    assert "has been stopped. So far 0 of 2 nights" in upload(club, group_file(db, 2)).text
    assert "has been stopped." in restore(club, whole.backup_bytes(db)).text
    assert nights_of(club) == []


def test_a_file_that_would_take_too_much_memory_is_neither_read_nor_written(club, allow, db):
    allow(file_bytes=2**20)
    assert "at most 1 MB. Bring in a backup instead" in upload(club, file_of(Party(db)) + b" " * 2**20).text
    group = Party(club.db).play(4).do(groups.group_from_night, "Maple")
    assert club.host().open(f"{club.root}/groups/{group}/export").response.status_code == 200
    allow(file_bytes=1000)
    assert "Use a whole backup" in club.host().open(f"{club.root}/groups/{group}/export").text


def test_large_files_take_turns_and_small_ones_do_not_wait(online, club, allow, db):
    small = file_of(Party(db))
    allow(large_bytes=len(small) + 1, turn_seconds=0)
    answers = []
    with online.club().db.long_job(2**30):
        trying = threading.Thread(
            target=lambda: answers.extend(upload(club, file).text for file in (small + b" ", small))
        )
        trying.start()
        trying.join()
    assert "Another large file" in answers[0]
    assert "has been added" in answers[1]
    assert "already here" in upload(club, small + b" ").text


def test_a_large_backup_is_sent_from_the_disk_and_only_so_many_at_once(club, allow, other_db, tmp_path):
    allow(large_bytes=1, downloads=2)
    night = Party(club.db).play()
    with whole.backup_to_send(club.db) as first, whole.backup_to_send(club.db) as second:
        assert first.fileno() != second.fileno()
        assert "still being downloaded" in club.host().open(f"{club.root}/files/backup").text
    with club.host().open(f"{club.root}/files/backup").response as sent:
        (tmp_path / "sent").write_bytes(sent.data)
    whole.restore(other_db, tmp_path / "sent")
    assert [held.name for held in backups.held_now(other_db).nights] == [night.book.night.name]


def test_a_small_clubs_backup_is_not_large_for_its_log(club, allow):
    allow(downloads=0)
    Party(club.db).play(24)
    assert sum(log.stat().st_size for log in log_files(club.db.path)) > limits.ALLOWANCE.large_bytes
    with whole.backup_to_send(club.db) as sent:
        assert whole.is_backup(sent.read())


@pytest.mark.parametrize(("limit", "kept"), [({"backups": 3}, 3), ({"backups_bytes": 320_000}, 2)])
def test_backups_of_every_reason_make_way_for_newer(club, allow, limit, kept):
    allow(**limit)
    for _ in range(3):
        Party(club.db, 4).play().do(planning.delete_night)
        whole.restore(club.db, backups.backups(club.db)[0].path)
    assert [backup.number for backup in backups.backups(club.db)] == [6, 5, 4][:kept]


def test_only_the_latest_damaged_files_and_uploads_are_kept(club):
    Party(club.db, 4).play().finish()
    for _ in range(4):
        wreck_one_table(club.db, "seat")
        whole.restore(club.db, backups.backups(club.db)[0].path)
        host = upload(club, whole.backup_bytes(club.db))
    assert len(list(club.folder.glob("damaged-*.sqlite3"))) == limits.ALLOWANCE.set_aside
    assert len(list(club.folder.glob("upload-*"))) == limits.ALLOWANCE.uploads
    assert "is restored" in host.press("Yes, restore").text


def test_the_record_of_ended_links_forgets_the_longest_gone(tmp_path):
    book = ledger.Ledger(tmp_path)
    book.brought_up_to({f"night{number}": ledger.Entry() for number in range(10_000)})
    book.brought_up_to({"night0": ledger.Entry(links=1), "another": ledger.Entry()})
    assert (len(book.read()), book.entry("night0").links, "night1" in book.read()) == (10_000, 1, False)
