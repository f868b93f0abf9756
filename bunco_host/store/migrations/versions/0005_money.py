"""Whose buy-in each substitute has, totals typed from paper, other money, and more about draws and picks."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("night", sa.Column("bookkeeping", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("player", sa.Column("buy_in_of", sa.Integer(), nullable=True))
    op.add_column("player", sa.Column("to_pot", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("player", sa.Column("typed", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("player", sa.Column("part_time", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("award", sa.Column("stand_in", sa.Integer(), nullable=True))
    op.add_column("award", sa.Column("picked", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("award", sa.Column("title", sa.String(), nullable=False, server_default=""))
    # Until now a substitute's buy-in was found by following whom she replaced. Each is earlier than the last.
    connection, holders = op.get_bind(), dict[int, int]()
    subs = sa.text("SELECT id, replaces_id FROM player WHERE replaces_id IS NOT NULL ORDER BY id")
    for player, replaced in connection.execute(subs).all():
        holders[player] = holders.get(replaced, replaced)
    if rows := [{"id": player, "holder": holder} for player, holder in holders.items()]:
        connection.execute(sa.text("UPDATE player SET buy_in_of = :holder WHERE id = :id"), rows)
