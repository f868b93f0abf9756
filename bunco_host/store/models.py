"""The tables of the database. They hold decisions; totals are always derived."""

import datetime as dt
from typing import Any

from sqlalchemy import (
    JSON,
    CheckConstraint,
    ForeignKey,
    ForeignKeyConstraint,
    MetaData,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    # SQLite can alter a constraint only if it has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(column_0_label)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
            "fk": "fk_%(table_name)s_%(referred_table_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


class GroupRow(Base):
    __tablename__ = "bunco_group"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    rules: Mapped[dict[str, Any]] = mapped_column(JSON)
    stationery: Mapped[dict[str, Any]] = mapped_column(JSON)
    #: The versions that have been exported or imported, the latest last.
    history: Mapped[list[str]] = mapped_column(JSON, default=list)
    season_starts: Mapped[int] = mapped_column(server_default="1")
    links: Mapped[int] = mapped_column(server_default="0")


class MemberRow(Base):
    """A person, from one night to the next."""

    __tablename__ = "member"
    __table_args__ = (
        CheckConstraint("role IN ('regular', 'sub', 'former')", name="role"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = mapped_column(ForeignKey("bunco_group.id", ondelete="CASCADE"), index=True)
    #: What files know her by: her own key, then those of entries merged into hers.
    keys: Mapped[list[str]] = mapped_column(JSON)
    name: Mapped[str]
    role: Mapped[str]
    hosts_next: Mapped[bool] = mapped_column(default=False)
    phone: Mapped[str] = mapped_column(server_default="")
    email: Mapped[str] = mapped_column(server_default="")


class BookingRow(Base):
    __tablename__ = "booking"
    __table_args__ = (CheckConstraint("minutes BETWEEN 0 AND 1439", name="minutes"),)

    group_id: Mapped[int] = mapped_column(ForeignKey("bunco_group.id", ondelete="CASCADE"), primary_key=True)
    date: Mapped[dt.date] = mapped_column(primary_key=True)
    host_id: Mapped[int | None] = mapped_column(ForeignKey("member.id", ondelete="SET NULL"), index=True)
    place: Mapped[str]
    #: The time, from midnight.
    minutes: Mapped[int | None]


class ReplyRow(Base):
    __tablename__ = "reply"

    member_id: Mapped[int] = mapped_column(ForeignKey("member.id", ondelete="CASCADE"), primary_key=True)
    date: Mapped[dt.date] = mapped_column(primary_key=True)
    coming: Mapped[bool]


class KittyLineRow(Base):
    __tablename__ = "kitty_line"

    group_id: Mapped[int] = mapped_column(ForeignKey("bunco_group.id", ondelete="CASCADE"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    date: Mapped[dt.date]
    label: Mapped[str]
    cents: Mapped[int]
    held: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))


class FactRow(Base):
    """The history of one thing that a group's file says, such as its buy-in."""

    __tablename__ = "fact"
    __table_args__ = ({"sqlite_with_rowid": False},)

    group_id: Mapped[int] = mapped_column(ForeignKey("bunco_group.id", ondelete="CASCADE"), primary_key=True)
    fact: Mapped[str] = mapped_column(primary_key=True)
    mark: Mapped[str]
    #: Versions, with spaces between.
    heads: Mapped[str]
    past: Mapped[str]


class NightRow(Base):
    __tablename__ = "night"
    __table_args__ = (
        CheckConstraint("status IN ('planning', 'playing', 'finished')", name="status"),
        CheckConstraint("draw IN ('app', 'stars_wanted', 'stars_drawn')", name="draw"),
        # Ids are never reused, so a stale tab cannot write to a newer night.
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    #: Chosen before the night is stored, so that sending a plan twice makes one night.
    key: Mapped[str] = mapped_column(unique=True)
    group_id: Mapped[int | None] = mapped_column(
        ForeignKey("bunco_group.id", ondelete="SET NULL"), index=True
    )
    #: The versions that have been exported or imported, the latest last.
    history: Mapped[list[str]] = mapped_column(JSON, default=list)
    name: Mapped[str]
    date: Mapped[dt.date]
    demo: Mapped[bool]
    seed: Mapped[int]
    status: Mapped[str]
    draw: Mapped[str]
    rules: Mapped[dict[str, Any]] = mapped_column(JSON)
    stationery: Mapped[dict[str, Any]] = mapped_column(JSON)
    room: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    ghost_names: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)
    #: The first seating as last printed, in sitter codes.
    printed_seats: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    round_number: Mapped[int]
    #: Goes up with every change to the night. Tables take their revisions from it.
    revision: Mapped[int]
    #: The same, less changes that concern one table alone, so that the other tables' phones can rest.
    room_revision: Mapped[int]
    changed_at: Mapped[dt.datetime]
    bookkeeping: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")


class PlayerRow(Base):
    __tablename__ = "player"
    __table_args__ = (
        CheckConstraint("presence IN ('here', 'left', 'no_show')", name="presence"),
        CheckConstraint("replaces_id < id", name="replaces_earlier"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    night_id: Mapped[int] = mapped_column(ForeignKey("night.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    member_id: Mapped[int | None] = mapped_column(ForeignKey("member.id", ondelete="SET NULL"), index=True)
    presence: Mapped[str] = mapped_column(default="here")
    paid: Mapped[bool] = mapped_column(default=False)
    replaces_id: Mapped[int | None] = mapped_column(ForeignKey("player.id", ondelete="SET NULL"), index=True)
    #: What she rolled in rounds where she has no seat, as lists of the round, the count's name and how many.
    unseated: Mapped[list[list[Any]] | None] = mapped_column(JSON(none_as_null=True))
    #: The earlier player whose buy-in came with her seat. `rules.buy_ins` hands it on if that one goes.
    buy_in_of: Mapped[int | None]
    to_pot: Mapped[bool] = mapped_column(server_default="0")
    #: From her paper sheet, by name.
    typed: Mapped[dict[str, int] | None] = mapped_column(JSON(none_as_null=True))
    part_time: Mapped[bool] = mapped_column(server_default="0")


class RoundRow(Base):
    __tablename__ = "round"

    night_id: Mapped[int] = mapped_column(ForeignKey("night.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    #: None while people are finding their seats.
    started_at: Mapped[dt.datetime | None]
    #: The seating before each recent arrival or departure, in sitter codes, for reversing it exactly.
    earlier_seats: Mapped[list[list[int]]] = mapped_column(JSON, default=list)
    #: Players whom the move put somewhere unexpected, to fit a new head count.
    shifted: Mapped[list[int]] = mapped_column(JSON, default=list)
    #: Seatings of the next round, in sitter codes, kept when the move to it was taken back.
    taken_back: Mapped[list[list[int]] | None] = mapped_column(JSON(none_as_null=True))


class TableRow(Base):
    __tablename__ = "round_table"
    __table_args__ = (
        ForeignKeyConstraint(
            ["night_id", "round_number"], ["round.night_id", "round.number"], ondelete="CASCADE"
        ),
        CheckConstraint("points_0 BETWEEN 0 AND 999 AND points_1 BETWEEN 0 AND 999", name="points"),
        CheckConstraint("(points_0 IS NULL) = (points_1 IS NULL)", name="both_points"),
        CheckConstraint("winner IN (0, 1)", name="winner"),
        CheckConstraint("points_0 = points_1 OR winner = (points_1 > points_0)", name="more_points_wins"),
        {"sqlite_with_rowid": False},
    )

    night_id: Mapped[int] = mapped_column(primary_key=True)
    round_number: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    points_0: Mapped[int | None]
    points_1: Mapped[int | None]
    winner: Mapped[int | None]
    by_phone: Mapped[bool]
    #: A differing result from the table's phone, until the host chooses.
    claim: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    revision: Mapped[int]
    score_revision: Mapped[int] = mapped_column(server_default="0")
    checked: Mapped[bool] = mapped_column(server_default="0")


class SeatRow(Base):
    __tablename__ = "seat"
    __table_args__ = (
        ForeignKeyConstraint(
            ["night_id", "round_number", "table_number"],
            ["round_table.night_id", "round_table.round_number", "round_table.number"],
            ondelete="CASCADE",
        ),
        UniqueConstraint("player_id", "round_number"),
        CheckConstraint("number BETWEEN 1 AND 4", name="number"),
        CheckConstraint("(player_id IS NULL) != (ghost IS NULL)", name="player_or_ghost"),
        {"sqlite_with_rowid": False},
    )

    night_id: Mapped[int] = mapped_column(primary_key=True)
    round_number: Mapped[int] = mapped_column(primary_key=True)
    table_number: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    # Checked at commit, so that a player and her seat can go in either order.
    player_id: Mapped[int | None] = mapped_column(
        ForeignKey("player.id", deferrable=True, initially="DEFERRED")
    )
    ghost: Mapped[int | None]
    points: Mapped[int | None]
    #: What she rolled, by name, leaving out zeros.
    counts: Mapped[dict[str, int] | None] = mapped_column(JSON(none_as_null=True))


class ReceiptRow(Base):
    __tablename__ = "receipt"
    __table_args__ = ({"sqlite_with_rowid": False},)

    night_id: Mapped[int] = mapped_column(ForeignKey("night.id", ondelete="CASCADE"), primary_key=True)
    #: Chosen by the device.
    key: Mapped[str] = mapped_column(primary_key=True)
    revision: Mapped[int]
    disputed: Mapped[bool]


class PaperRow(Base):
    """One of a night's printouts, as it was last printed."""

    __tablename__ = "paper"

    night_id: Mapped[int] = mapped_column(ForeignKey("night.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    facts: Mapped[dict[str, Any]] = mapped_column(JSON)
    #: The changes since then that the host has chosen to live with.
    accepted: Mapped[list[str]] = mapped_column(JSON)


class AwardRow(Base):
    """One player's part in a settled tie, a lucky draw or the host's pick."""

    __tablename__ = "award"

    night_id: Mapped[int] = mapped_column(ForeignKey("night.id", ondelete="CASCADE"), primary_key=True)
    #: A prize's `contest`.
    category: Mapped[str] = mapped_column(primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(
        ForeignKey("player.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    won: Mapped[bool]
    #: Her turn among those drawn in place of the winner.
    stand_in: Mapped[int | None]
    picked: Mapped[bool] = mapped_column(server_default="0")
    #: Of a pick's prize, while that is off the list.
    title: Mapped[str] = mapped_column(server_default="")
