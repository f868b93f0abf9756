"""Groups and their members."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, true, update

from bunco_host.rules.errors import NotFound
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import name_order
from bunco_host.store.columns import as_text, read_rules, read_stationery, written
from bunco_host.store.models import BookingRow, GroupRow, MemberRow, PlayerRow, ReplyRow, SeatRow
from bunco_host.values.group import Group, Member, Role
from bunco_host.values.stationery import Stationery

_GROUPS = select(
    *(GroupRow.id, GroupRow.key, GroupRow.name, as_text(GroupRow.rules), as_text(GroupRow.stationery)),
    *(GroupRow.season_starts, GroupRow.links),
).order_by(GroupRow.name)
_MEMBERS = select(
    *(MemberRow.group_id, MemberRow.id, MemberRow.name, MemberRow.role, MemberRow.hosts_next, MemberRow.keys),
    *(MemberRow.phone, MemberRow.email),
).join(GroupRow)
_CHANGE_MEMBER = update(MemberRow).where(MemberRow.id == bindparam("member"))


class Groups:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def name_of(self, group_id: int | None) -> str:
        """Empty for no group. It spares reading the members."""
        if group_id is None:
            return ""
        return self._connection.scalar(select(GroupRow.name).where(GroupRow.id == group_id)) or ""

    def get(self, group_id: int) -> Group:
        if group := self.find(group_id):
            return group
        raise NotFound("There is no such group. It may have been deleted.")

    def find(self, group_id: int | None) -> Group | None:
        return None if group_id is None else next(iter(self._read(GroupRow.id == group_id)), None)

    def with_key(self, key: str | None) -> Group | None:
        return None if key is None else next(iter(self._read(GroupRow.key == key)), None)

    def all(self) -> list[Group]:
        return self._read(true())

    def history(self, group_id: int) -> list[str]:
        return self._connection.scalar(select(GroupRow.history).where(GroupRow.id == group_id)) or []

    def add(self, key: str, name: str, rules: HouseRules, stationery: Stationery) -> int:
        facts = {"key": key, "name": name, "rules": rules, "stationery": stationery}
        return self._connection.execute(insert(GroupRow), written(facts)).lastrowid

    def change(self, group_id: int, **facts: object) -> None:
        self._connection.execute(update(GroupRow).where(GroupRow.id == group_id), written(facts))

    def remove(self, group_id: int) -> None:
        self._connection.execute(delete(GroupRow).where(GroupRow.id == group_id))

    def add_member(
        self, group_id: int, name: str, role: Role, hosts_next: bool = False, keys: Sequence[str] = ()
    ) -> Member:
        keys = tuple(keys) or (secrets.token_hex(8),)
        row = {"group_id": group_id, "name": name, "role": role, "hosts_next": hosts_next, "keys": keys}
        return Member(
            self._connection.execute(insert(MemberRow), row).lastrowid, name, role, hosts_next, keys
        )

    def save_members(self, members: Iterable[Member]) -> None:
        rows = [
            {"member": m.id, "name": m.name, "role": m.role, "hosts_next": m.hosts_next, "keys": m.keys}
            | {"phone": m.phone, "email": m.email}
            for m in members
        ]
        if rows:
            self._connection.execute(_CHANGE_MEMBER, rows)

    def remove_member(self, member_id: int, heir_id: int | None = None) -> None:
        """Her nights, turns to host and replies become the heir's. The heir's own replies stand."""
        run = self._connection.execute
        if heir_id is not None:
            run(update(PlayerRow).where(PlayerRow.member_id == member_id).values(member_id=heir_id))
            run(update(BookingRow).where(BookingRow.host_id == member_id).values(host_id=heir_id))
            hers = update(ReplyRow).prefix_with("OR IGNORE").where(ReplyRow.member_id == member_id)
            run(hers.values(member_id=heir_id))
        run(delete(MemberRow).where(MemberRow.id == member_id))

    def nights_by_member(self, group_id: int) -> dict[int, set[int]]:
        """The nights that have each member on their list. Those with none are left out."""
        nights = defaultdict(set)
        query = select(MemberRow.id, PlayerRow.night_id).join(PlayerRow).where(MemberRow.group_id == group_id)
        for member, night in self._connection.execute(query):
            nights[member].add(night)
        return dict(nights)

    def played_together(self, one: int, other: int) -> bool:
        """Whether two members ever had seats in the same round."""
        seated = select(SeatRow.night_id, SeatRow.round_number).join(
            PlayerRow, PlayerRow.id == SeatRow.player_id
        )
        both = seated.where(PlayerRow.member_id == one).intersect(seated.where(PlayerRow.member_id == other))
        return self._connection.execute(both).first() is not None

    def _read(self, which: ColumnElement[bool]) -> list[Group]:
        members = defaultdict(list)
        for group, member, name, role, hosts_next, keys, *contact in self._connection.execute(
            _MEMBERS.where(which)
        ):
            members[group].append(Member(member, name, Role(role), hosts_next, tuple(keys), *contact))
        return [
            Group(
                row.id,
                row.name,
                read_rules(row.rules),
                read_stationery(row.stationery),
                sorted(members[row.id], key=lambda member: name_order(member.name)),
                row.key,
                row.season_starts if 1 <= row.season_starts <= 12 else 1,
                row.links,
            )
            for row in self._connection.execute(_GROUPS.where(which))
        ]
