import shutil
import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bunco_host.rules.errors import Unavailable
from bunco_host.store.models import Base
from bunco_host.store.schema import MIGRATIONS, upgrade
from tests.support.sql import query

HEAD = ScriptDirectory(str(MIGRATIONS)).get_current_head()
REBUILD_NIGHT = """
    with op.batch_alter_table("night", recreate="always") as night:
        night.add_column(sa.Column("extra", sa.Integer()))
"""


def next_release(tmp_path, body):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    header = f"import sqlalchemy as sa\nfrom alembic import op\nrevision = 'next'\ndown_revision = '{HEAD}'\n"
    (folder / "versions" / "next.py").write_text(f"{header}def upgrade():{body}")
    return folder


def test_the_migrations_build_what_the_models_describe(db):
    with db._engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_an_upgrade_backs_up_first_and_keeps_every_row(db, party, tmp_path):
    before = party().play(2).book
    upgrade(db.path, next_release(tmp_path, REBUILD_NIGHT))
    [backup] = (db.path.parent / "backups").glob("before-upgrade-*")
    for path, version in ((backup, HEAD), (db.path, "next")):
        assert query(path, "SELECT * FROM alembic_version") == [(version,)]
        assert query(path, "SELECT count(*) FROM seat") == [(12 * len(before.rounds),)]


def test_an_upgrade_that_would_orphan_rows_changes_nothing(db, party, tmp_path):
    night = party()
    with pytest.raises(Unavailable, match="left as it was"):
        upgrade(db.path, next_release(tmp_path, REBUILD_NIGHT + "    op.execute('DELETE FROM player')"))
    assert query(db.path, "SELECT * FROM alembic_version") == [(HEAD,)]
    assert len(night.book.totals) == 12


def test_a_newer_releases_database_is_refused(db):
    query(db.path, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unavailable, match="saved by a newer Bunco Host"):
        upgrade(db.path)


def test_a_file_that_is_no_database_is_refused_and_kept(tmp_path):
    path = tmp_path / "bunco.sqlite3"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(Unavailable, match="is damaged"):
        upgrade(path)
    assert path.read_bytes() == b"not a database" * 100


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE round_table SET points_0 = 1, points_1 = 2, winner = 0",
        "UPDATE seat SET player_id = (SELECT min(id) FROM player)",
        "UPDATE seat SET ghost = 1",
    ],
)
def test_the_database_itself_refuses_nonsense(db, party, sql):
    party()
    with pytest.raises(sqlite3.IntegrityError):
        query(db.path, sql)
