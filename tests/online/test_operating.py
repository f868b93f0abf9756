"""The `clubs` commands, beside a server that has the same clubs open."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError

import pytest
from click.testing import CliRunner

from bunco_host.cli import main
from bunco_host.hosting import groups, room
from tests.support.online import Club, Online, OnlineServer
from tests.support.party import Party
from tests.support.sql import wreck_one_table


def run(data, *words, status=0):
    result = CliRunner().invoke(main, ["clubs", *map(str, words), "--data", str(data)])
    assert result.exit_code == status, result.output
    return result


def nights_in(folder, club):
    with Online(folder) as restored:
        return Club(restored, club.id, club.key, club.link).api("GET")["nights"]


def test_the_list_has_counts_and_no_names_or_keys(online):
    used, unused, damaged = (online.club() for _ in range(3))
    groups.group_from_night(used.db, Party(used.db).id, "Elm Street")
    (damaged.folder / "bunco.sqlite3").write_bytes(b"damaged" * 1000)
    rows = {club_id: rest for club_id, *rest in map(str.split, run(online.data, "list").stdout.splitlines())}
    today = f"{dt.datetime.now(dt.UTC):%Y-%m-%d}"
    assert {club_id: rest[:-1] for club_id, rest in rows.items()} == {
        "ID": ["CHANGED", "NIGHTS", "GROUPS"],
        used.id: [today, "1", "1"],
        unused.id: [today, "0", "0"],
        damaged.id: [today, "damaged", "-"],
    }


def test_looking_and_backing_up_do_not_count_as_a_change(online, tmp_path):
    club = online.club()
    changed = online.service.clubs.changed_at(club.id)
    for words in (["list"], ["link", club.id], ["backup", tmp_path / "copy"]):
        run(online.data, *words)
    assert online.service.clubs.changed_at(club.id) == changed


@pytest.mark.parametrize("command", ["link", "delete"])
@pytest.mark.parametrize("club_id", ["aaaaaaaa", "..", ".", "", "../clubs"])
def test_an_id_that_is_no_clubs(online, command, club_id):
    club = online.club()
    assert "There is no club" in run(online.data, command, club_id, status=1).stderr
    assert club.folder.exists()


def test_the_wrong_data_folder_is_named_and_not_made(tmp_path):
    assert "--data" in run(tmp_path / "typo", "list", status=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_every_command_works_while_the_real_server_takes_writes(tmp_path):
    with OnlineServer(tmp_path / "data") as server, ThreadPoolExecutor(1) as pool:
        playing, doomed = server.club(), server.club()
        for club in (playing, doomed):
            server.club_api(club, "POST", "", {"players": list("ABCD")})
        writes = [
            pool.submit(server.club_api, playing, "POST", "", {"players": list("ABCD")}) for _ in range(20)
        ]
        assert run(server.data, "link", playing["id"]).stdout == f"{playing['link']}\n"
        run(server.data, "delete", doomed["id"])
        run(server.data, "backup", tmp_path / "copy")
        assert [write.result()["id"] for write in writes] == list(range(2, 22))
        with pytest.raises(HTTPError, match="404"):
            server.club_api(doomed, "POST", "", {"players": list("ABCD")})
        assert doomed["id"] not in run(server.data, "list").stdout
        assert "Another Bunco Host" in run(tmp_path / "copy", "backup", server.data, status=1).stderr
    with OnlineServer(tmp_path / "copy") as restored:
        assert restored.club_api(playing, "GET", "/1")["players"][0]["name"] == "A"


def test_a_second_backup_brings_the_first_up_to_date_and_removes_nothing(online, tmp_path):
    kept, deleted = online.club(), online.club()
    run(online.data, "backup", tmp_path / "copy")
    Party(kept.db)
    run(online.data, "delete", deleted.id)
    assert f"still in it: {deleted.id}" in run(online.data, "backup", tmp_path / "copy").stderr
    assert (len(nights_in(tmp_path / "copy", kept)), nights_in(tmp_path / "copy", deleted)) == (1, [])


def test_a_damaged_club_spoils_neither_its_last_backup_nor_the_others(online, tmp_path):
    damaged, sound = online.club(), online.club()
    Party(damaged.db).play().finish()
    run(online.data, "backup", tmp_path / "old")
    wreck_one_table(damaged.db, "player")
    Party(sound.db)
    for folder, words in (("old", "earlier copy was kept"), ("new", "copied as it is")):
        said = run(online.data, "backup", tmp_path / folder, status=1).stderr
        assert ("Backed up 1 club " in said, f"{damaged.id}: Its database is damaged." in said) == (
            True,
            True,
        )
        assert words in said
        assert len(nights_in(tmp_path / folder, sound)) == 1
    assert len(nights_in(tmp_path / "old", damaged)) == 1
    assert list((tmp_path / "new" / "clubs" / damaged.id).glob("backups/finished-*"))


@pytest.mark.parametrize("inside", [".", "clubs", "clubs/copy"])
def test_a_backup_is_not_put_among_the_clubs(online, inside):
    online.club()
    assert "Choose another folder" in run(online.data, "backup", online.data / inside, status=1).stderr


def test_only_its_owner_can_read_a_backup(online, tmp_path):
    club = online.club()
    run(online.data, "backup", tmp_path / "copy")
    assert (tmp_path / "copy" / "clubs" / club.id).stat().st_mode & 0o077 == 0


def test_the_list_finds_damage_that_only_a_night_would_meet(online, club):
    Party(club.db)
    wreck_one_table(club.db, "player")
    assert "damaged" in run(online.data, "list").stdout


def test_a_restore_keeps_what_was_there_and_winds_back_no_link_id_or_revision(online, club, tmp_path):
    night = Party(club.db).start()
    phone, tablet = club.guest_link(night.book.night, 1), club.host()
    run(online.data, "backup", tmp_path / "copy")
    night.do(room.renew_links, 0)
    later, seen = Party(club.db), night.table(1).revision
    run(online.data, "restore", tmp_path / "copy", club.id)
    assert [each["id"] for each in club.api("GET")["nights"]] == [night.id]
    assert "Before a restore" in tablet.open(f"{club.root}/files").text
    assert online.browser().open(phone).response.status_code == 403
    club.api("PUT", "/1/rounds/1/tables/1", {"revision": seen, "points": [21, 8]}, status=409)
    assert Party(club.db).id > later.id


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_a_club_that_is_lost_comes_back_with_its_link_and_its_ended_links(online, club, tmp_path, harm):
    night = Party(club.db).start()
    night.do(room.renew_links, 0)
    ledger = (club.folder / "links.json").read_text()
    run(online.data, "backup", tmp_path / "copy")
    online.service.open_clubs.close_idle(0)
    if harm == "deleted":
        run(online.data, "delete", club.id)
    else:
        for name in ("bunco.sqlite3", "keys.json"):
            (club.folder / name).write_bytes(b"damaged" * 1000)
    run(online.data, "restore", tmp_path / "copy", club.id)
    assert (len(club.api("GET")["nights"]), (club.folder / "links.json").read_text()) == (1, ledger)


def test_restoring_a_club_that_the_backup_lacks_changes_nothing(online, tmp_path):
    run(online.data, "backup", tmp_path / "copy")
    Party((club := online.club()).db)
    for folder in (tmp_path / "copy", tmp_path / "typo", online.data):
        assert "no backup of club" in run(online.data, "restore", folder, club.id, status=1).stderr
    assert len(club.api("GET")["nights"]) == 1


@pytest.mark.parametrize("harm", [Path.unlink, lambda keys: keys.write_text("{")], ids=["missing", "damaged"])
def test_lost_keys_are_never_replaced_unasked(online, club, tmp_path, harm, caplog):
    run(online.data, "backup", tmp_path / "old")
    Party(club.db)
    harm(club.folder / "keys.json")
    assert len(club.api("GET")["nights"]) == 1
    online.service.open_clubs.close_idle(0)
    assert "whoever runs this site" in club.api("GET", status=503)["error"]
    assert f"Answered 503 for club {club.id}: KeysLost." in caplog.text
    assert "no keys" in run(online.data, "list").stdout
    assert "add --new" in run(online.data, "link", club.id, status=1).stderr
    for folder in ("old", "new"):
        assert "keys.json is missing" in run(online.data, "backup", tmp_path / folder, status=1).stderr
    assert len(nights_in(tmp_path / "old", club)) == 1
    for data in (online.data, tmp_path / "new"):
        link = run(data, "link", club.id, "--new").stdout.strip()
    with Online(data) as restored:
        assert "December Bunco" in restored.browser().open(link).text


def test_a_new_link_works_at_once_and_ends_the_old(online, club):
    tablet = club.host()
    link = run(online.data, "link", club.id, "--new").stdout.strip()
    assert online.browser().open(link).response.status_code == 200
    assert tablet.open(f"{club.root}/").response.status_code == 401


def test_a_club_that_was_moved_to_another_disk_is_deleted_there(online, club, tmp_path):
    club.folder.symlink_to(club.folder.rename(tmp_path / "elsewhere"))
    run(online.data, "delete", club.id)
    assert ((tmp_path / "elsewhere").exists(), list(club.folder.parent.iterdir())) == (False, [])
