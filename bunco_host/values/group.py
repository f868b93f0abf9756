"""A group and its people. A *member* is a person; a *player* is her part in one night."""

from dataclasses import dataclass
from enum import StrEnum

from bunco_host.rules.errors import NotFound
from bunco_host.rules.house_rules import HouseRules
from bunco_host.values.stationery import Stationery


class Role(StrEnum):
    REGULAR = "regular"
    SUB = "sub"
    FORMER = "former"


ROLE_NAMES = {Role.REGULAR: "Regular", Role.SUB: "Sub", Role.FORMER: "No longer plays"}


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    role: Role
    hosts_next: bool
    #: What files know her by: her own key, then those of entries merged into hers.
    keys: tuple[str, ...] = ()
    #: For hosts' eyes only.
    phone: str = ""
    email: str = ""

    @property
    def can_be_reached(self) -> bool:
        return bool(self.phone or self.email)


@dataclass(frozen=True)
class Group:
    id: int
    name: str
    rules: HouseRules
    stationery: Stationery
    #: In name order.
    members: list[Member]
    key: str = ""
    #: The month in which its season begins.
    season_starts: int = 1
    #: Goes up when the members' link is renewed, which ends the old one.
    links: int = 0

    @property
    def next_host(self) -> Member | None:
        return next((member for member in self.members if member.hosts_next), None)

    @property
    def earliest_first(self) -> list[Member]:
        return sorted(self.members, key=lambda member: member.id)

    def with_role(self, role: str) -> list[Member]:
        return [member for member in self.members if member.role == role]

    def member(self, member_id: int) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise NotFound("That person is no longer in the group.")
