"""Queries about groups and their members."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, joinedload, selectinload, subqueryload

from bunco_host.rules.errors import NotFound
from bunco_host.store.models import GroupRow, NightRow, PlayerRow, SeatRow


def group_row(session: Session, group_id: int) -> GroupRow:
    row = session.get(GroupRow, group_id, options=[joinedload(GroupRow.members)])
    if row is None:
        raise NotFound("There is no such group. It may have been deleted.")
    return row


def group_with_key(session: Session, key: str | None) -> GroupRow | None:
    return session.scalar(select(GroupRow).where(GroupRow.key == key))


def group_rows(session: Session) -> list[GroupRow]:
    return list(
        session.scalars(select(GroupRow).options(selectinload(GroupRow.members)).order_by(GroupRow.name))
    )


def nights_of(session: Session, group_id: int) -> list[NightRow]:
    """Earliest first, with their players and awards, in three queries however many there are."""
    query = select(NightRow).where(NightRow.group_id == group_id, ~NightRow.demo)
    query = query.options(subqueryload(NightRow.players), subqueryload(NightRow.awards))
    return list(session.scalars(query.order_by(NightRow.date, NightRow.id)))


def played_together(session: Session, one: int, other: int) -> bool:
    """Whether two members ever had seats in the same round."""
    seated = select(SeatRow.night_id, SeatRow.round_number).join(PlayerRow, PlayerRow.id == SeatRow.player_id)
    both = seated.where(PlayerRow.member_id == one).intersect(seated.where(PlayerRow.member_id == other))
    return session.execute(both).first() is not None


def move_history(session: Session, old: int, new: int) -> None:
    session.execute(update(PlayerRow).where(PlayerRow.member_id == old).values(member_id=new))


def remove_group(session: Session, group_id: int) -> None:
    session.execute(delete(GroupRow).where(GroupRow.id == group_id))
