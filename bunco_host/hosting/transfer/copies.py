"""Our copy of a group and a file's, in the same terms: each person under the one key that she has here."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from bunco_host.hosting.transfer.fact_versions import began_apart, compare, joined, stated
from bunco_host.hosting.transfer.facts import (
    NEWER_RULES,
    Facts,
    aliases_of,
    facts_of,
    in_fingerprint,
    key_in,
    kind_of,
    names_a_person,
    part_of,
    refiled,
    whole_of,
)
from bunco_host.hosting.transfer.group_record import GroupRecord
from bunco_host.hosting.transfer.noting import Noted, following
from bunco_host.hosting.transfer.parting import at_parting
from bunco_host.hosting.transfer.versions import Verdict, advanced, last_shared
from bunco_host.hosting.transfer.versions import compare as compare_wholes
from bunco_host.values.digests import fingerprint
from bunco_host.values.history import History
from bunco_host.values.stationery import Theme

#: What a group or a person cannot be without, whatever a file's changes say.
_ALWAYS_THERE = ("name", "next_host", "role", "print")


class Claim(NamedTuple):
    """What the file says of a fact. It makes two claims, if it has as two people those who are one here."""

    fact: str
    value: Any = None
    history: History = History()


class Copies:
    def __init__(self, before: Noted, now: GroupRecord, file: GroupRecord, split: Collection[str]) -> None:
        """`now` is our copy once its people have been matched, which set the keys in `split` free."""
        self._lists_changes, self._members = bool(file.changes), (before.record.members, file.members)
        self.our_history = advanced(before.record.history, before.record.fingerprint)
        self.their_history = advanced(file.history, file.fingerprint)
        our_keys = aliases_of(member.keys for member in now.members)
        #: The keys of each person whom only the file has, by her first.
        self.strangers = {m.keys[0]: m.keys for m in file.members if our_keys.keys().isdisjoint(m.keys)}
        self._aliases = our_keys | aliases_of(self.strangers.values())
        #: As stored, and as the merge has made them so far.
        self.was, self.ours = facts_of(now, ()), facts_of(now, ())
        self.histories: dict[str, History] = {}
        self.claims = list(self._claims_of(file))
        #: For each fact, the claim of the person who was kept.
        self.main = {claim.fact: claim for claim in self.claims}
        self.theirs: Facts = {claim.fact: claim.value for claim in self.claims if claim.value is not None}
        #: Changes made here to one of two who have become one, where the other's change has the place.
        self.crowded_out: list[tuple[str, Any]] = []
        self._gather(before, split)

    def history(self, fact: str) -> History:
        return self.histories.get(fact, History())

    def whole_for(self, fact: str) -> str:
        """The person, date or other thing that it is part of."""
        key = key_in(fact)
        return f"person/{self._aliases.get(key, key)}" if kind_of(fact) == "person" else whole_of(fact)

    def weighed(self, claim: Claim) -> tuple[Claim, Verdict]:
        """The first release keeps no history of each fact, so there the group's as a whole has to decide."""
        ours, theirs = self.history(claim.fact), claim.history
        verdict = compare(ours, theirs)
        if verdict is Verdict.SAME or not (ours.mark and theirs.mark and in_fingerprint(claim.fact)):
            return claim, verdict
        if self._lists_changes and not began_apart(ours, theirs):
            return claim, verdict
        # That release cannot follow the month, and sends back Confetti for it.
        if claim.fact == "print/theme" and {claim.value, self.was[claim.fact]} == {
            Theme.MONTHLY,
            Theme.CLASSIC,
        }:
            return claim, Verdict.EARLIER
        overall = compare_wholes(self.our_history, self.their_history)
        if overall is Verdict.DIFFERENT and self._at_parting is not None:
            is_ours = self._at_parting.get(claim.fact) == self.was.get(claim.fact)
            overall = Verdict.LATER if is_ours else Verdict.EARLIER
        if self._lists_changes:
            return claim, verdict if overall is Verdict.SAME else overall
        # Even a first value may be one that was gone back to, so it is given a version of its own.
        version = "w" + fingerprint([self.their_history[-1], claim.fact, theirs.mark])[:11]
        if overall is Verdict.SAME or version in ours.versions or self.main[claim.fact] != claim:
            overall = Verdict.EARLIER
        return claim._replace(history=History(theirs.mark, (version,))), overall

    @cached_property
    def _at_parting(self) -> Facts | None:
        others = []
        for members, other_side in zip(self._members, (self.theirs, self.was), strict=True):
            firsts = {member.keys[0] for member in members}
            for member in members:
                own = self._aliases.get(member.keys[0])
                if f"person/{own}/name" not in other_side or (own != member.keys[0] and own in firsts):
                    others.append(member)
        shared = last_shared(self.our_history, self.their_history)
        return at_parting(shared, self.was, self.theirs, others) if shared else None

    def _claims_of(self, file: GroupRecord) -> Iterator[Claim]:
        facts, aliases = facts_of(file, ()), self._aliases
        present = {aliases.get(member.keys[0]) for member in file.members}
        histories = stated(facts, file.changes)
        for fact in sorted(histories, key=lambda fact: refiled(fact, aliases) == fact):
            value, removed = facts.get(fact), bool(part_of(fact)) and whole_of(fact) not in facts
            if kind_of(fact) == "night" or (value is None and not removed and not _can_be_gone(fact)):
                continue
            # One who was removed there, but is part of someone else here, takes nothing along.
            if removed and kind_of(fact) == "person" and aliases.get(key_in(fact), "") in present:
                continue
            value = aliases.get(value, value) if value and names_a_person(fact) else value
            yield Claim(refiled(fact, aliases), value, following(fact, histories[fact], aliases))

    def _gather(self, before: Noted, split: Collection[str]) -> None:
        """Of two who have just become one, a change that the file has not seen is kept for the asking."""
        seen: dict[str, set[str]] = defaultdict(set)
        for claim in self.claims:
            seen[claim.fact].update(claim.history.versions)
        found = defaultdict(list)
        for fact in before.histories:
            if not (kind_of(fact) == "person" and key_in(fact) in split):
                found[refiled(fact, self._aliases)].append(fact)
        for own, facts in found.items():
            known = {fact for fact in facts if seen[own].issuperset(before.histories[fact].heads)}
            kept, *others = sorted(facts, key=lambda f: (f not in before.facts, f in known, f != own))
            self.histories[own] = following(own, before.histories[kept], self._aliases)
            for other in (fact for fact in others if fact not in known):
                self.histories[own] = joined(self.histories[own], before.histories[other])
                if before.facts.get(other) not in (None, before.facts.get(kept)):
                    self.crowded_out.append((own, before.facts[other]))
            if others and kept in before.facts:
                self.ours[own] = before.facts[kept]


def _can_be_gone(fact: str) -> bool:
    if kind_of(fact) == "rule":
        return key_in(fact) in NEWER_RULES
    return (part_of(fact) or kind_of(fact)) not in _ALWAYS_THERE
