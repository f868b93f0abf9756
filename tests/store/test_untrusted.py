"""A backup that is uploaded online may have been made to do harm."""

import os
import sqlite3
import struct
from contextlib import closing
from pathlib import Path

import pytest

from bunco_host.hosting import groups, planning
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.store.models import Base
from bunco_host.store.restoring import DAMAGED, NOT_OURS, TOO_NEW_ONLINE
from bunco_host.store.untrusted import ALTERED, TOO_MUCH
from tests.support.nights import eventful_night, summary
from tests.support.party import LONG_NAME, Party
from tests.support.sql import query, wreck_one_table
from tests.support.uploading import backup_of_a_night, nights_of, restore, upload

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "bunco.sqlite3"
PAGE = 4096
FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


def up_to(count):
    return f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count})"


def edited_schema(change, name):
    return f"PRAGMA writable_schema=ON; UPDATE sqlite_master SET {change} WHERE name = '{name}'"


def untyped(table):
    """The same rows, in a table that takes anything."""
    return f"ALTER TABLE {table} RENAME TO old; CREATE TABLE {table} AS SELECT * FROM old; DROP TABLE old;"


TRIGGER = "CREATE TRIGGER t AFTER UPDATE ON night BEGIN DELETE FROM seat; END;"
GROUPS = """
    INSERT INTO bunco_group VALUES (1, 'a', 'Oak', '{}', '{}', '[]', 1, 0),
        (2, 'b', 'Elm', '{}', '{}', '[]', 1, 0);
    INSERT INTO member (id, group_id, keys, name, role, hosts_next) VALUES (1, 1, '["k"]', 'Kim', 'sub', 0);
"""
DAYS = "date('2000-01-01', i || ' days')"
REFUSED = {
    "another group's host": (f"{GROUPS} INSERT INTO booking VALUES (2, '2027-01-01', 1, '', NULL)", DAMAGED),
    "an endless schedule": (
        f"{GROUPS} {up_to(10_001)} INSERT INTO booking SELECT 1, {DAYS}, 1, '', 0 FROM n",
        DAMAGED,
    ),
    "endless replies": (f"{GROUPS} {up_to(10_001)} INSERT INTO reply SELECT 1, {DAYS}, 1 FROM n", DAMAGED),
    "a trigger": (TRIGGER, ALTERED),
    "a trigger that says it is an index": (TRIGGER + edited_schema("type = 'index'", "t"), DAMAGED),
    "a view": (f"CREATE VIEW v AS {FOREVER} SELECT * FROM n", ALTERED),
    "a view for our nights": (
        f"ALTER TABLE night RENAME TO old; CREATE VIEW night AS {FOREVER} SELECT old.* FROM n, old",
        ALTERED,
    ),
    "a view for the version": (
        f"DROP TABLE alembic_version; CREATE VIEW alembic_version AS {FOREVER} "
        "SELECT max(i) AS version_num FROM n",
        ALTERED,
    ),
    "a virtual table": (
        "DROP TABLE paper; CREATE VIRTUAL TABLE paper USING fts5(night_id, name, facts, accepted)",
        ALTERED,
    ),
    "a generated column": (
        "ALTER TABLE night DROP COLUMN seed; ALTER TABLE night ADD seed AS (length(zeroblob(1e9)))",
        ALTERED,
    ),
    "an extra column": ("ALTER TABLE night ADD extra", ALTERED),
    "a missing table": ("DROP TABLE award", ALTERED),
    "a default that every row repeats": (
        untyped("receipt") + "ALTER TABLE receipt DROP COLUMN key;"
        f"{up_to(5000)} INSERT INTO receipt SELECT i, 0, 0 FROM n;"
        f"ALTER TABLE receipt ADD key DEFAULT '{'k' * 1000}'",
        DAMAGED,
    ),
    "an unreadable schema": (edited_schema("sql = 'CREATE TABLE award(('", "award"), DAMAGED),
    "a schema that is not text": (edited_schema("sql = CAST(sql AS BLOB)", "award"), ALTERED),
    "a very long schema": (f"CREATE TABLE extra(a CHECK (a IN ({'1,' * 100_000}1)))", DAMAGED),
    "thousands of tables": ("".join(f"CREATE TABLE t{n}(a);" for n in range(1500)), DAMAGED),
    "a huge blob": ("UPDATE night SET rules = zeroblob(5e6)", DAMAGED),
    "a small blob": ("UPDATE player SET name = x'ff'", DAMAGED),
    "a huge name": ("UPDATE night SET name = hex(zeroblob(1e4))", DAMAGED),
    "text that is not UTF-8": ("UPDATE player SET name = CAST(x'ff' AS TEXT)", DAMAGED),
    "markup for a number": ("UPDATE night SET revision = '<script>'", DAMAGED),
    "a far-off round": ("UPDATE night SET round_number = 1e12", DAMAGED),
    "a round that it has not reached": ("UPDATE night SET round_number = 7", DAMAGED),
    "text for the printed seats": ("""UPDATE night SET printed_seats = '"x"'""", DAMAGED),
    "text among the earlier seats": ("""UPDATE round SET earlier_seats = '[["x"]]'""", DAMAGED),
    "text for the links' count": ("""UPDATE night SET room = '{"links": "x"}'""", DAMAGED),
    "the last id": ("UPDATE sqlite_sequence SET seq = 9223372036854775807", DAMAGED),
    "a seat of nobody's": ("DELETE FROM player WHERE id = 1", DAMAGED),
    "a row twice": (untyped("round") + "INSERT INTO round SELECT * FROM round", DAMAGED),
    "a row against our checks": (untyped("round_table") + "UPDATE round_table SET winner = 7", DAMAGED),
    "a crowd in one night": (
        f"{up_to(2500)} INSERT INTO player (night_id, name, presence, paid) SELECT 1, i, 'here', 0 FROM n",
        DAMAGED,
    ),
    "too many groups": (
        f"{up_to(200)} INSERT INTO bunco_group (id, key, name, rules, stationery, history) "
        "SELECT i, i, i, '{}', '{}', '[]' FROM n",
        TOO_MUCH,
    ),
    "a newer release's": ("UPDATE alembic_version SET version_num = '9999'", TOO_NEW_ONLINE),
    "another program's": ("DROP TABLE alembic_version", NOT_OURS),
}
HARMLESS = {
    "an extra table": "CREATE TABLE extra(a); INSERT INTO extra VALUES (zeroblob(1e6))",
    "a table with a hostile name": 'CREATE TABLE "a""; DROP TABLE night; --"(a)',
    "odd indexes": "CREATE UNIQUE INDEX a ON night(demo); CREATE INDEX b ON player(hex(name)) WHERE paid",
    "odd defaults and checks": edited_schema(
        "sql = replace(sql, 'paid BOOLEAN', 'paid BOOLEAN DEFAULT (randomblob(1e9)) CHECK (0)')", "player"
    ),
    "statistics": "ANALYZE",
    "a second statement": edited_schema("sql = sql || '; DROP TABLE night'", "award"),
}


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return backup_of_a_night(tmp_path_factory.mktemp("laptop"))


@pytest.fixture
def crafted(honest, tmp_path):
    def craft(script=""):
        (path := tmp_path / "crafted").write_bytes(honest)
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(f"PRAGMA synchronous=OFF; PRAGMA legacy_alter_table=ON; {script}")
        return path

    return craft


def schema(path):
    """Line by line, since a migration lists a table's constraints in any order."""
    found = query(path, "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    return sorted(line.strip(" \t,") for (sql,) in found for line in sql.splitlines())


def rows(path):
    found = {name: query(path, f'SELECT * FROM "{name}"') for name in Base.metadata.tables}
    # A restore moves the revisions on, so that no old page can write.
    for name, revisions in (
        ("night", "revision, room_revision"),
        ("round_table", "revision, score_revision"),
    ):
        others = [c.name for c in Base.metadata.tables[name].columns if c.name not in revisions.split(", ")]
        found[name] = query(path, f"SELECT {', '.join(others)} FROM {name}")
    return found | {"ids": query(path, "SELECT * FROM sqlite_sequence WHERE seq ORDER BY name")}


def assert_refused_at_first_sight(club, data, sentence):
    night = Party(club.db, 4)
    assert sentence in upload(club, data).text
    assert nights_of(club) == [night.id]
    assert {path.name.partition(".")[0] for path in club.folder.iterdir()} == {"bunco", "keys"}


@pytest.mark.parametrize("kind", REFUSED)
def test_it_is_refused(club, crafted, kind):
    script, sentence = REFUSED[kind]
    assert_refused_at_first_sight(club, crafted(script).read_bytes(), sentence)


@pytest.mark.parametrize(
    "row",
    [
        "booking VALUES (1, 'soon', NULL, '', NULL)",
        "booking VALUES (1, '9999-12-31', NULL, '', NULL)",
        "reply VALUES (1, '2027-02-30', 1)",
        "kitty_line VALUES (1, 'k', '2027-01-01', 'Dice', 9e18, NULL)",
        "kitty_line VALUES (1, 'k', '2027-01-01', char(1), 100, NULL)",
        "kitty_line VALUES (1, 'k', '2027-01-01', 'Counted', 100, '7')",
        "kitty_line VALUES (1, 'k', '2027-01-01', 'Counted', 100, '[\"<b>\"]')",
        "fact VALUES (1, 'name', '', '<b>', '')",
    ],
)
def test_a_groups_row_that_cannot_be_read_is_refused(club, crafted, row):
    assert "damaged" in restore(club, crafted(f"{GROUPS} INSERT INTO {row}").read_bytes()).text
    assert not groups.all_groups(club.db)
    assert "is restored" in restore(club, crafted(GROUPS).read_bytes()).text


@pytest.mark.parametrize("kind", HARMLESS)
def test_only_its_rows_come_in(club, crafted, kind):
    ours, expected = schema(club.db.path), rows(crafted())
    assert "is restored" in restore(club, crafted(HARMLESS[kind]).read_bytes()).text
    assert (schema(club.db.path), rows(club.db.path)) == (ours, expected)


def test_pages_that_all_lead_to_one(club, crafted):
    """Six pages, each listing the next 400 times, would read as millions of billions of rows."""
    path = crafted()
    [(root,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'player'")
    pages = [path.read_bytes()[start : start + PAGE] for start in range(0, path.stat().st_size, PAGE)]
    for _ in range(6):
        pages.append(pages[root - 1])
        cell, first = struct.pack(">IB", len(pages), 1), PAGE - 400 * 5
        pointers = struct.pack(">400H", *range(first, PAGE, 5))
        head = struct.pack(">BHHHBI", 5, 0, 400, first, 0, len(pages)) + pointers
        pages[root - 1] = head.ljust(first, b"\0") + cell * 400
    path.write_bytes(pages[0][:28] + struct.pack(">I", len(pages)) + b"".join(pages)[32:])
    assert len(query(path, "SELECT name FROM player LIMIT 100000")) == 100_000
    assert_refused_at_first_sight(club, path.read_bytes(), DAMAGED)


def test_a_header_that_claims_terabytes(club, honest):
    assert_refused_at_first_sight(club, honest[:28] + struct.pack(">I", 2**31) + honest[32:], DAMAGED)


def test_one_that_is_cut_short(club, honest):
    assert_refused_at_first_sight(club, honest[: len(honest) // 2], DAMAGED)


def test_one_too_large_to_upload(club, allow, honest):
    allow(upload_bytes=2**20)
    assert_refused_at_first_sight(club, honest + bytes(2**20), "That is too large. The limit is 1 MB.")


def test_one_with_more_than_a_link_holds(club, allow, crafted):
    allow(database_bytes=200_000)
    path = crafted(f"{up_to(20_000)} INSERT INTO receipt SELECT 1, hex(randomblob(13)), 0, 0 FROM n")
    assert_refused_at_first_sight(club, path.read_bytes(), TOO_MUCH)


def test_a_sparse_file_is_refused_unread(club, crafted):
    os.truncate(path := crafted(), 2**40)
    for use in (whole.changes_on_restoring, whole.restore):
        with pytest.raises(whole.Invalid, match=TOO_MUCH):
            use(club.db, path)


def test_a_count_out_of_all_range_is_refused_on_trying_it_out(club, crafted):
    path = crafted("""UPDATE seat SET counts = '{"buncos": 1000000000000}' WHERE round_number = 1""")
    assert "That backup is damaged" in restore(club, path.read_bytes()).text
    assert nights_of(club) == []


def test_a_damaged_club_does_not_adopt_the_file_either(club, crafted):
    ours = schema(club.db.path)
    Party(club.db)
    wreck_one_table(club.db, "seat")
    with pytest.raises(whole.Invalid, match=ALTERED):
        whole.restore(club.db, crafted(TRIGGER))
    assert "is restored" in restore(club, crafted(HARMLESS["odd indexes"]).read_bytes()).text
    assert schema(club.db.path) == ours


def test_a_laptops_backup_comes_in_whole_and_goes_back(club, db, other_db, tmp_path):
    night = eventful_night(db, 1)
    night.do(groups.group_from_night, LONG_NAME)
    query(db.path, "INSERT INTO receipt VALUES (1, 'sent', 1, 0)")
    query(db.path, "INSERT INTO paper VALUES (1, 'rules', '{}', '[]')")
    query(db.path, "INSERT INTO booking VALUES (1, '2027-03-05', 1, 'Hall', 1140)")
    query(db.path, "INSERT INTO reply VALUES (1, '2027-03-05', 1)")
    query(db.path, "INSERT INTO kitty_line VALUES (1, 'dice', '2027-03-05', 'Dice', -300, NULL)")
    export_group(db, 1)
    Party(db).do(planning.delete_night)
    assert all(rows(db.path).values())
    assert "is restored" in restore(club, whole.backup_bytes(db)).text
    assert rows(club.db.path) == rows(db.path)

    (file := tmp_path / "taken").write_bytes(club.host().open(f"{club.root}/files/backup").response.data)
    whole.restore(other_db, file)
    assert rows(other_db.path) == rows(db.path)
    assert summary(scorebook(other_db, night.id)) == summary(night.book)


def test_the_first_releases_backup_comes_in_as_it_does_on_a_laptop(club, db):
    whole.restore(db, RELEASED)
    assert "is restored" in restore(club, RELEASED.read_bytes()).text
    assert rows(club.db.path) == rows(db.path)
    assert nights_of(club)
