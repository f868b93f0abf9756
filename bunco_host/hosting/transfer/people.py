"""Working out which of a file's people are which of ours."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

from bunco_host.hosting.membership import absorb
from bunco_host.hosting.transfer.group_record import GroupRecord, MemberRecord
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.rules.names import name_key
from bunco_host.rules.room import chairs, live
from bunco_host.store.work import Work

_MOST_COMPARED = 10


def match(
    work: Work, group_id: int, records: Sequence[MemberRecord], back_up: Callable[[], None]
) -> list[str]:
    """Give ours every key that the file knows them by. Merge those whom it has as one, and name them."""
    ours = {member.id: member for member in work.groups.get(group_id).earliest_first}
    by_key = {key: member.id for member in ours.values() for key in member.keys}
    known = {key for record in records for key in record.keys}
    # Someone who was added on both computers has two keys and one name.
    by_name = {name_key(m.name): m.id for m in ours.values() if known.isdisjoint(m.keys)}
    absorbed = []
    for record in records:
        same = list(dict.fromkeys(by_key[key] for key in record.keys if key in by_key))
        same = same or ([twin] if (twin := by_name.pop(name_key(record.name), None)) else [])
        if not same:
            continue
        member, *extras = map(ours.__getitem__, same)
        for extra in extras:
            if not work.groups.played_together(extra.id, member.id):
                back_up()
                member = absorb(work, extra, member)
                absorbed.append(f"{extra.name} (merged with {member.name})")
        if new_keys := tuple(key for key in record.keys if key not in by_key):
            work.groups.save_members([member := replace(member, keys=member.keys + new_keys)])
        ours[member.id] = member
        by_key |= dict.fromkeys(member.keys, member.id)
    return absorbed


def split_wrongly_merged(
    work: Work, group_id: int, file: GroupRecord, coming: Callable[[NightRecord], bool]
) -> set[str]:
    """Two who are one here, but play the same round of a night that is `coming` in, are two after all.

    Gives the keys that are nobody's now. Their owner comes in as a newcomer.
    """
    holder = {key: member for member in work.groups.get(group_id).members for key in member.keys}
    as_one = defaultdict(list)
    for record in file.members:
        # Any of her keys, since the file may have merged her with someone too.
        for member in dict.fromkeys(holder[key] for key in record.keys if key in holder):
            as_one[member].append(record)
    freed: set[str] = set()
    for member, records in as_one.items():
        for one, other in permutations(records[:_MOST_COMPARED], 2):
            if member.keys[0] in one.keys or not freed.isdisjoint(other.keys):
                continue
            if any(_sat_together(night, one, other) and coming(night) for night in file.nights):
                freed.update(key for key in one.keys if holder.get(key, member) is member)
        if not freed.isdisjoint(member.keys):
            work.groups.save_members([replace(member, keys=tuple(k for k in member.keys if k not in freed))])
    return freed


def _sat_together(night: NightRecord, one: MemberRecord, other: MemberRecord) -> bool:
    rounds = ({night.members[player - 1] for player in live(chairs(each.seating))} for each in night.rounds)
    return any(not seated.isdisjoint(one.keys) and not seated.isdisjoint(other.keys) for seated in rounds)
