"""What each released format stored still opens, whole, with the same totals."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bunco_host.cli import main
from bunco_host.files.bunco_file import import_record, read_file, write_file
from bunco_host.hosting import groups, planning
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.season import season
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.rules.house_rules import SETTINGS
from bunco_host.rules.prize_kinds import KINDS
from bunco_host.store.folder import open_database
from tests.support.files import file_of, take
from tests.support.nights import summary
from tests.support.sql import query

FORMATS = [Path(__file__).parent / "fixtures" / name for name in ("format-1",)]
#: What the first release wrote on another computer, after carrying on from the files in `format-1`.
CARRIED_ON = FORMATS[0].with_name("format-1-carried-on")
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def expected(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


def season_totals(db, group_id):
    records = season(db, group_id).records
    return {r.member.name: [r.nights, r.wins, r.losses, r.buncos, r.winnings["$"]] for r in records}


@each_format
def test_the_database(folder, tmp_path):
    shutil.copy(folder / "bunco.sqlite3", tmp_path)
    with closing(open_database(tmp_path)) as db:
        assert [summary(scorebook(db, night_id)) for night_id in (1, 2, 3)] == expected(folder)["nights"]
        assert season_totals(db, 1) == expected(folder)["season"]
        # Its own export is still known for the same night.
        outcomes = import_record(db, read_file((folder / "group.bunco.json").read_bytes()))
        assert {outcome.verdict.name for outcome in outcomes} == {"SAME"}


@each_format
def test_the_night_file(folder, db):
    [night] = import_record(db, read_file((folder / "night.bunco.json").read_bytes()))
    assert summary(scorebook(db, night.id)) == expected(folder)["nights"][0]


@each_format
def test_the_group_file(folder, db):
    group, *nights = import_record(db, read_file((folder / "group.bunco.json").read_bytes()))
    assert [summary(scorebook(db, night.id)) for night in nights] == expected(folder)["nights"][:2]
    assert season_totals(db, group.id) == expected(folder)["season"]


@pytest.fixture
def released_db(tmp_path):
    shutil.copy(FORMATS[0] / "bunco.sqlite3", tmp_path)
    with closing(open_database(tmp_path)) as db:
        yield db


def test_the_upgrade_keeps_every_count_and_the_tables_form(released_db):
    [before] = released_db.path.parent.glob("backups/before-upgrade-*")
    counts = ", ".join(
        f"coalesce(json_extract(counts, '$.{name}'), 0)" for name in ("buncos", "minis", "wipeouts")
    )
    rows = query(before, "SELECT player_id, ghost, points, buncos, minis, wipeouts FROM seat")
    assert query(released_db.path, f"SELECT player_id, ghost, points, {counts} FROM seat") == rows
    assert all(any(row[column] for row in rows) for column in (3, 4))
    [(table,)] = query(released_db.path, "SELECT sql FROM sqlite_master WHERE name = 'seat'")
    for kept in ("WITHOUT ROWID", "INITIALLY DEFERRED", "ON DELETE CASCADE", "ck_seat_player_or_ghost"):
        assert kept in table


def test_the_upgrade_keeps_every_row_and_what_each_device_has_seen(released_db):
    [before] = released_db.path.parent.glob("backups/before-upgrade-*")
    names = query(before, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'")
    for (name,) in names:
        columns = f"SELECT name FROM pragma_table_info('{name}')"
        kept = ", ".join(
            f'"{c}"' for (c,) in query(before, columns) if (c,) in query(released_db.path, columns)
        )
        rows = f'SELECT {kept} FROM "{name}" ORDER BY {kept}'
        assert query(released_db.path, rows) == query(before, rows), name
    tables = [table for round_ in scorebook(released_db, 1).rounds for table in round_.tables]
    assert all(table.score_revision == table.revision > 0 for table in tables)
    assert query(released_db.path, "PRAGMA foreign_key_check") == []


def test_a_night_that_the_release_carried_on_is_taken_as_later(released_db):
    [night] = take(released_db, (CARRIED_ON / "night.bunco.json").read_bytes())
    assert (night.id, night.verdict.name, night.taken) == (1, "LATER", True)
    assert summary(scorebook(released_db, 1)) == expected(CARRIED_ON)


def test_a_group_that_the_release_carried_on_is_taken_as_later(released_db):
    outcomes = take(released_db, (CARRIED_ON / "group.bunco.json").read_bytes())
    assert [outcome.verdict.name for outcome in outcomes] == ["LATER", "LATER", "SAME"]
    assert groups.get_group(released_db, 1).name == "Maple Street Rollers"


@pytest.mark.parametrize("folder", [FORMATS[0], CARRIED_ON], ids=lambda folder: folder.name)
def test_a_night_that_uses_nothing_new_is_written_just_as_the_release_wrote_it(db, folder):
    group, *_ = take(db, (folder / "group.bunco.json").read_bytes())
    for name, record in (("night", export_night(db, 1)), ("group", export_group(db, group.id))):
        assert json.loads(write_file(record)) == json.loads((folder / f"{name}.bunco.json").read_bytes())


def test_a_new_rule_needs_the_new_version_only_while_it_is_used(party, other_db):
    night = party(head_partners_stay=True)
    assert json.loads(data := file_of(night))["version"] == 2
    assert scorebook(other_db, take(other_db, data)[0].id).night.rules.head_partners_stay
    night.do(planning.change_rules, {"head_partners_stay": False})
    assert json.loads(data := file_of(night))["version"] == 1
    assert take(other_db, data)[0].verdict.name == "LATER"


def test_nothing_is_added_to_a_released_version():
    released = json.loads((FORMATS[0] / "night.bunco.json").read_bytes())["content"]["rules"]
    assert {name for name, setting in SETTINGS.items() if setting.since == 1} == set(released)
    assert {category for category, kind in KINDS.items() if kind.since == 1} == {
        *("most_buncos", "most_wins", "most_losses", "last_bunco", "most_minis", "most_wipeouts"),
        *("most_points", "fewest_points", "draw"),
    }


def test_the_command_backs_up_a_released_database_without_upgrading_it(tmp_path):
    shutil.copy(FORMATS[0] / "bunco.sqlite3", tmp_path)
    (tmp_path / "link").symlink_to(tmp_path / "copy")
    assert (
        CliRunner().invoke(main, ["backup", str(tmp_path / "link"), "--data", str(tmp_path)]).exit_code == 0
    )
    for name in ("bunco.sqlite3", "copy"):
        assert query(tmp_path / name, "SELECT * FROM alembic_version") == [("0001",)]
