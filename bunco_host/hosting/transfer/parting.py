"""What a group said when two copies of it parted, where there is no history of each fact to tell.

All that is left of that version is its fingerprint. But if nothing has been changed on both computers,
it is some mix of the two copies, and a few differences make few enough mixes to try them all.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, product

from bunco_host.hosting.transfer.facts import Facts, in_fingerprint, key_in, part_of, rules_in, stationery_in
from bunco_host.hosting.transfer.group_record import GroupRecord, MemberRecord

_MOST_DIFFERENCES = 8


def at_parting(shared: str, ours: Facts, theirs: Facts, others: Sequence[MemberRecord]) -> Facts | None:
    """`shared` starts that fingerprint. `others` are the people whom only one copy has as themselves."""
    in_both = [key_in(fact) for fact in ours if part_of(fact) == "name" and fact in theirs]
    differing = [
        fact
        for fact in ours | theirs
        if in_fingerprint(fact) and ours.get(fact) != theirs.get(fact)
        if not part_of(fact) or (fact in ours and fact in theirs)
    ]
    if len(differing) + len(others) > _MOST_DIFFERENCES:
        return None
    for values in product(*((ours.get(fact), theirs.get(fact)) for fact in differing)):
        mix: Facts = ours | dict(zip(differing, values, strict=True))
        group = GroupRecord("", [], mix["name"], rules_in(mix), stationery_in(mix), [], [])
        people = [
            MemberRecord([key], mix[f"person/{key}/name"], mix[f"person/{key}/role"], False)
            for key in in_both
        ]
        for there in product((False, True), repeat=len(others)):
            members = [
                replace(m, hosts_next=mix["next_host"] in m.keys) for m in (*people, *compress(others, there))
            ]
            if replace(group, members=members).fingerprint.startswith(shared):
                return mix
    return None
