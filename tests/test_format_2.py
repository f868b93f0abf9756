"""What format 2 and database 0007 stored, beyond what the first release could, still opens whole."""

import datetime as dt
import json
import shutil
from contextlib import closing
from pathlib import Path

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.store.folder import open_database
from tests.support.circle import summary_of_group
from tests.support.files import take
from tests.support.nights import summary_with_money
from tests.support.sql import query

FOLDER = Path(__file__).parent / "fixtures" / "format-2"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
WRITTEN_ON = dt.date.fromisoformat(EXPECTED["written on"])


def within(expected, found):
    """A later release may add a setting, but may not lose or change one."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {name: within(expected[name], found[name]) for name in expected if name in found}
    return found


def check_nights(db, night_ids, expected):
    found = [summary_with_money(scorebook(db, night_id)) for night_id in night_ids]
    found = [
        night | {part: within(was[part], night[part]) for part in ("rules", "stationery")}
        for night, was in zip(found, expected, strict=True)
    ]
    assert found == expected


def test_the_fixtures_are_of_those_versions(tmp_path):
    copy = shutil.copy(FOLDER / "bunco.sqlite3", tmp_path)
    assert query(Path(copy), "SELECT * FROM alembic_version") == [("0007",)]
    assert [json.loads(path.read_bytes())["version"] for path in FOLDER.glob("*.bunco.json")] == [2, 2]


def test_the_database(tmp_path):
    shutil.copy(FOLDER / "bunco.sqlite3", tmp_path)
    with closing(open_database(tmp_path)) as db:
        check_nights(db, range(1, len(EXPECTED["nights"]) + 1), EXPECTED["nights"])
        assert summary_of_group(db, 1, WRITTEN_ON) == EXPECTED["group"]
        outcomes = take(db, (FOLDER / "group.bunco.json").read_bytes())
        assert {outcome.verdict.name for outcome in outcomes} == {"SAME"}


def test_the_night_file(db):
    [night] = take(db, (FOLDER / "night.bunco.json").read_bytes())
    check_nights(db, [night.id], EXPECTED["nights"][:1])


def test_the_group_file_opens_and_is_written_again_as_it_was(db):
    group, *nights = take(db, data := (FOLDER / "group.bunco.json").read_bytes())
    by_date = sorted(nights, key=lambda night: scorebook(db, night.id).night.date)
    check_nights(
        db, [night.id for night in by_date], sorted(EXPECTED["nights"], key=lambda night: night["night"][1])
    )
    assert summary_of_group(db, group.id, WRITTEN_ON) == EXPECTED["group"]
    assert json.loads(write_file(export_group(db, group.id)))["content"] == json.loads(data)["content"]
