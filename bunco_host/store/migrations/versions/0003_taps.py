"""What is rolled is kept before a table has a result, and what devices send is known when it comes again."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("player", sa.Column("unseated", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("round", sa.Column("taken_back", sa.JSON(none_as_null=True), nullable=True))
    op.add_column(
        "round_table", sa.Column("score_revision", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("round_table", sa.Column("checked", sa.Boolean(), nullable=False, server_default="0"))
    op.execute("UPDATE round_table SET score_revision = revision")
    op.create_table(
        "receipt",
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("disputed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["night_id"], ["night.id"], name=op.f("fk_receipt_night"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("night_id", "key", name=op.f("pk_receipt")),
        sqlite_with_rowid=False,
    )
