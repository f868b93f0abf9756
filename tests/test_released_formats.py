"""What each released format stored still opens, whole, with the same totals."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bunco_host.files.bunco_file import import_record, read_file
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.season import season
from bunco_host.store.folder import open_database
from tests.support.nights import summary

FORMATS = [Path(__file__).parent / "fixtures" / name for name in ("format-1",)]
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
