"""What a player rolled becomes one column of counts by name."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_COUNTED = ("buncos", "minis", "wipeouts")


def upgrade() -> None:
    op.add_column("seat", sa.Column("counts", sa.JSON(none_as_null=True), nullable=True))
    for name in _COUNTED:
        with_it = f"json_set(coalesce(counts, '{{}}'), '$.{name}', {name})"
        op.execute(f"UPDATE seat SET counts = {with_it} WHERE {name} > 0")
    with op.batch_alter_table("seat", recreate="always", table_kwargs={"sqlite_with_rowid": False}) as seat:
        seat.drop_constraint(op.f("ck_seat_tallies"), type_="check")
        for name in _COUNTED:
            seat.drop_column(name)
