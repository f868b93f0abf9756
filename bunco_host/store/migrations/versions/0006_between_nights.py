"""A group's schedule, replies and kitty, its season's first month, and how to reach its people."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("bunco_group", sa.Column("season_starts", sa.Integer(), nullable=False, server_default="1"))
    op.add_column("bunco_group", sa.Column("links", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("member", sa.Column("phone", sa.String(), nullable=False, server_default=""))
    op.add_column("member", sa.Column("email", sa.String(), nullable=False, server_default=""))
    op.create_table(
        "booking",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("host_id", sa.Integer(), nullable=True),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.CheckConstraint("minutes BETWEEN 0 AND 1439", name=op.f("ck_booking_minutes")),
        _belongs_to("booking", "group_id", "bunco_group", "CASCADE"),
        _belongs_to("booking", "host_id", "member", "SET NULL"),
        sa.PrimaryKeyConstraint("group_id", "date", name="pk_booking"),
    )
    op.create_index("ix_booking_host_id", "booking", ["host_id"])
    op.create_table(
        "reply",
        sa.Column("member_id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("coming", sa.Boolean(), nullable=False),
        _belongs_to("reply", "member_id", "member", "CASCADE"),
        sa.PrimaryKeyConstraint("member_id", "date", name="pk_reply"),
    )
    op.create_table(
        "kitty_line",
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("cents", sa.Integer(), nullable=False),
        sa.Column("held", sa.JSON(none_as_null=True), nullable=True),
        _belongs_to("kitty_line", "group_id", "bunco_group", "CASCADE"),
        sa.PrimaryKeyConstraint("group_id", "key", name="pk_kitty_line"),
    )


def _belongs_to(table: str, column: str, owner: str, ondelete: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=f"fk_{table}_{owner}", ondelete=ondelete)
