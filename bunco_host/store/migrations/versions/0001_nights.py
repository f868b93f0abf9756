"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "bunco_group",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("stationery", sa.JSON(), nullable=False),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_bunco_group")),
        sa.UniqueConstraint("key", name=op.f("uq_bunco_group_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "member",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("keys", sa.JSON(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("hosts_next", sa.Boolean(), nullable=False),
        sa.CheckConstraint("role IN ('regular', 'sub', 'former')", name=op.f("ck_member_role")),
        sa.ForeignKeyConstraint(
            ["group_id"], ["bunco_group.id"], name=op.f("fk_member_bunco_group"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_member")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_member_group_id"), "member", ["group_id"], unique=False)
    op.create_table(
        "night",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=True),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("demo", sa.Boolean(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("draw", sa.String(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("stationery", sa.JSON(), nullable=False),
        sa.Column("room", sa.JSON(), nullable=False),
        sa.Column("ghost_names", sa.JSON(), nullable=False),
        sa.Column("printed_seats", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("round_number", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("room_revision", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.CheckConstraint("draw IN ('app', 'stars_wanted', 'stars_drawn')", name=op.f("ck_night_draw")),
        sa.CheckConstraint("status IN ('planning', 'playing', 'finished')", name=op.f("ck_night_status")),
        sa.ForeignKeyConstraint(
            ["group_id"], ["bunco_group.id"], name=op.f("fk_night_bunco_group"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_night")),
        sa.UniqueConstraint("key", name=op.f("uq_night_key")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_night_group_id"), "night", ["group_id"], unique=False)
    op.create_table(
        "player",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("member_id", sa.Integer(), nullable=True),
        sa.Column("presence", sa.String(), nullable=False),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.Column("replaces_id", sa.Integer(), nullable=True),
        sa.CheckConstraint("presence IN ('here', 'left', 'no_show')", name=op.f("ck_player_presence")),
        sa.CheckConstraint("replaces_id < id", name=op.f("ck_player_replaces_earlier")),
        sa.ForeignKeyConstraint(
            ["member_id"], ["member.id"], name=op.f("fk_player_member"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(["night_id"], ["night.id"], name=op.f("fk_player_night"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["replaces_id"], ["player.id"], name=op.f("fk_player_player"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_player")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_player_member_id"), "player", ["member_id"], unique=False)
    op.create_index(op.f("ix_player_night_id"), "player", ["night_id"], unique=False)
    op.create_index(op.f("ix_player_replaces_id"), "player", ["replaces_id"], unique=False)
    op.create_table(
        "round",
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("earlier_seats", sa.JSON(), nullable=False),
        sa.Column("shifted", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["night_id"], ["night.id"], name=op.f("fk_round_night"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("night_id", "number", name=op.f("pk_round")),
    )
    op.create_table(
        "award",
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("category", sa.String(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["night_id"], ["night.id"], name=op.f("fk_award_night"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.id"], name=op.f("fk_award_player"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("night_id", "category", "place", "player_id", name=op.f("pk_award")),
    )
    op.create_index(op.f("ix_award_player_id"), "award", ["player_id"], unique=False)
    op.create_table(
        "round_table",
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("round_number", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("points_0", sa.Integer(), nullable=True),
        sa.Column("points_1", sa.Integer(), nullable=True),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("by_phone", sa.Boolean(), nullable=False),
        sa.Column("claim", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "(points_0 IS NULL) = (points_1 IS NULL)", name=op.f("ck_round_table_both_points")
        ),
        sa.CheckConstraint(
            "points_0 = points_1 OR winner = (points_1 > points_0)",
            name=op.f("ck_round_table_more_points_wins"),
        ),
        sa.CheckConstraint(
            "points_0 BETWEEN 0 AND 999 AND points_1 BETWEEN 0 AND 999", name=op.f("ck_round_table_points")
        ),
        sa.CheckConstraint("winner IN (0, 1)", name=op.f("ck_round_table_winner")),
        sa.ForeignKeyConstraint(
            ["night_id", "round_number"],
            ["round.night_id", "round.number"],
            name=op.f("fk_round_table_round"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("night_id", "round_number", "number", name=op.f("pk_round_table")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "seat",
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("round_number", sa.Integer(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("ghost", sa.Integer(), nullable=True),
        sa.Column("points", sa.Integer(), nullable=True),
        sa.Column("buncos", sa.Integer(), nullable=False),
        sa.Column("minis", sa.Integer(), nullable=False),
        sa.Column("wipeouts", sa.Integer(), nullable=False),
        sa.CheckConstraint("(player_id IS NULL) != (ghost IS NULL)", name=op.f("ck_seat_player_or_ghost")),
        sa.CheckConstraint("buncos >= 0 AND minis >= 0 AND wipeouts >= 0", name=op.f("ck_seat_tallies")),
        sa.CheckConstraint("number BETWEEN 1 AND 4", name=op.f("ck_seat_number")),
        sa.ForeignKeyConstraint(
            ["night_id", "round_number", "table_number"],
            ["round_table.night_id", "round_table.round_number", "round_table.number"],
            name=op.f("fk_seat_round_table"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.id"], name=op.f("fk_seat_player"), initially="DEFERRED", deferrable=True
        ),
        sa.PrimaryKeyConstraint("night_id", "round_number", "table_number", "number", name=op.f("pk_seat")),
        sa.UniqueConstraint("player_id", "round_number", name=op.f("uq_seat_player_id_round_number")),
        sqlite_with_rowid=False,
    )
