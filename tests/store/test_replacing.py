"""While something is restored or imported, no acknowledged save is lost and no ended link comes back."""

from contextlib import closing, suppress

import pytest

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import groups, planning, reading, room
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.rules.errors import Unavailable
from bunco_host.store import database, shelf
from bunco_host.store.backups import backups
from bunco_host.store.folder import open_database
from bunco_host.web.site import site_of
from tests.support.files import file_of, take, there
from tests.support.party import Party
from tests.support.sql import query


def points_in(path):
    return {points for (points,) in query(path, "SELECT points_0 FROM round_table")}


@pytest.mark.parametrize("action", ["restore", "night file", "group file", "delete"])
def test_another_process_saves_before_the_safety_backup_or_after_the_change(
    impatient, monkeypatch, db, other_db, party, tmp_path, action
):
    nights = [party().start() for _ in range(3)]
    group = nights[0].do(groups.group_from_night, "Maple")
    for night in nights:
        night.do(groups.add_night, group)
    whole.back_up(db, tmp_path / "copy")
    away, *taken = take(other_db, write_file(export_group(db, group)))
    for night, twin in zip(nights, taken, strict=True):
        there(night, other_db, twin.id).play()
        night.record(3, [21, 8])
    last, acknowledged, tries = nights[-1], set(), iter(range(100, 200))
    add = shelf.add

    def save(*_):
        with suppress(Unavailable):
            elsewhere.record(1, [points := next(tries), 8], round_number=1)
            acknowledged.add(points)

    def add_then_save(*args, **kwargs):
        add(*args, **kwargs)
        save()

    with closing(open_database(db.path.parent)) as second:
        elsewhere = there(last, second, last.id)
        save()
        monkeypatch.setattr(shelf, "add", add_then_save)
        rests = iter([save, lambda _: None, lambda _: None])
        monkeypatch.setattr(database.time, "sleep", lambda seconds: next(rests)(seconds))
        if action == "restore":
            whole.restore(db, tmp_path / "copy")
        elif action == "delete":
            last.do(planning.delete_night)
        else:
            twin = there(last, other_db, taken[-1].id)
            data = file_of(twin) if action == "night file" else write_file(export_group(other_db, away.id))
            take(db, data, overwrite=True)
    assert next(tries) > 101
    assert len(acknowledged) == (2 if action == "group file" else 1)
    assert max(acknowledged) not in points_in(db.path)
    assert max(acknowledged) in points_in(backups(db)[0].path)


def test_a_party_plays_on_while_a_large_group_comes_in(impatient, monkeypatch, db, other_db, party):
    group = groups.start_group(other_db, "Maple", ["Maria", "Joyce"], "key")
    for _ in range(5):
        Party(other_db, 4).play().finish().do(groups.add_night, group)
    night, seen = party().start(), []
    with closing(open_database(db.path.parent)) as second:

        def rest(_seconds):
            there(night, second, night.id).record(1, [21, len(seen)])
            seen.append(len(reading.all_nights(second)))

        monkeypatch.setattr(database.time, "sleep", rest)
        take(db, write_file(export_group(other_db, group)))
    assert seen == [2, 3, 4, 5, 6]


def opens(host, link):
    return host.client.get(link).status_code == 200


def renew(night):
    night.do(room.renew_links, night.book.night.room.links)


@pytest.mark.parametrize("meanwhile", ["nothing", "night deleted", "database damaged", "ledger lost"])
def test_a_restore_brings_back_no_ended_link(app, host, db, party, tmp_path, meanwhile):
    night = party().start()
    whole.back_up(db, tmp_path / "copy")
    ended = []
    for _ in range(2):
        ended += [night.link(app, 1), night.link(app)]
        renew(night)
    current = night.link(app, 1)
    night.do(room.switch, phones=False)
    if meanwhile == "night deleted":
        night.do(planning.delete_night)
    elif meanwhile == "database damaged":
        db.close()
        db.path.write_bytes(b"rubbish" * 1000)
        site_of(app).db.close()
    elif meanwhile == "ledger lost":
        (db.path.parent / "links.json").unlink()
    whole.restore(db, tmp_path / "copy")
    assert not opens(host, current)
    night.do(room.switch, phones=True)
    assert opens(host, current)
    for _ in range(3):
        assert not any(opens(host, link) for link in ended)
        renew(night)


def test_a_deleted_night_that_comes_in_again_has_new_links(app, host, db, party):
    night = party().start()
    ended = [night.link(app, 1)]
    renew(night)
    ended.append(night.link(app, 1))
    data = file_of(night)
    night.do(planning.delete_night)
    again = there(night, db, take(db, data)[0].id)
    for _ in range(2):
        assert opens(host, again.link(app, 1))
        assert not any(
            opens(host, link.replace(f"/table/{night.id}/", f"/table/{again.id}/")) for link in ended
        )
        renew(again)


def test_a_page_from_before_a_deletion_cannot_write_to_the_restored_night(db, party, tmp_path):
    night = party().start()
    whole.back_up(db, tmp_path / "copy")
    seen = [night.record(1, [21, points]).table.revision for points in range(9)]
    night.do(planning.delete_night)
    whole.restore(db, tmp_path / "copy")
    assert night.record(1, [30, 1]).table.revision > max(seen)
