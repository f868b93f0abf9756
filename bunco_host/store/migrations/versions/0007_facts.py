"""A history for each fact about a group, so that two computers' changes can be merged."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "fact",
        sa.Column("group_id", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.String(), nullable=False) for name in ("fact", "mark", "heads", "past")),
        sa.ForeignKeyConstraint(
            ["group_id"], ["bunco_group.id"], name="fk_fact_bunco_group", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("group_id", "fact", name="pk_fact"),
        sqlite_with_rowid=False,
    )
