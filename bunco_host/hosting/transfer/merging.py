"""Merging a file's facts about a group with ours. Its nights come in afterward, one at a time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from bunco_host.hosting.membership import keep_names_apart
from bunco_host.hosting.transfer import fact_words, noting, people
from bunco_host.hosting.transfer.copies import Claim, Copies
from bunco_host.hosting.transfer.doubles import Double, doubles, if_moved
from bunco_host.hosting.transfer.fact_versions import changed_to, compare, confirmed, joined, settled
from bunco_host.hosting.transfer.facts import Facts, key_in, kind_of, names_a_person, part_of, rules_in, store
from bunco_host.hosting.transfer.group_record import GroupRecord, details_of
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.questions import Answers, Question, key_for
from bunco_host.hosting.transfer.versions import TAKEN, Verdict, advanced, after_taking
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import check_prizes_can_be_won
from bunco_host.store.work import Work
from bunco_host.values.history import History

#: The prizes, and the rules without which one of them could not be won.
_PRIZE_RULES = tuple(f"rule/{name}" for name in ("prizes", "entry", "wipeouts", "counts"))


class Merged(NamedTuple):
    #: What was changed here, in words.
    taken: list[str]
    #: Whether any of that was by the host's answer.
    replaced: bool
    #: Whether we have anything that the file lacks.
    ahead: bool
    questions: list[Question]
    #: Sentences about what was settled without her word.
    warnings: list[str]


def merge(
    work: Work,
    group_id: int,
    file: GroupRecord,
    answers: Answers,
    coming: Callable[[NightRecord], bool],
    back_up: Callable[[], None],
) -> Merged:
    """`coming` says whether one of the file's nights is about to be taken, so that its people are needed."""
    before = noting.look_at(work, group_id)
    split = people.split_wrongly_merged(work, group_id, file, coming)
    absorbed = people.match(work, group_id, file.members, back_up)
    group = work.groups.get(group_id)
    copies, listed = (
        Copies(before, details_of(work, group), file, split),
        work.groups.nights_by_member(group_id),
    )
    on_lists = {member.keys[0] for member in group.members if member.id in listed}

    def is_needed(key: str) -> bool:
        keys = set(copies.strangers.get(key, ()))
        return key in on_lists or any(not keys.isdisjoint(n.members) and coming(n) for n in file.nights)

    merged = _Merge(copies, answers, is_needed, back_up).run()
    newcomers = [keys for key, keys in copies.strangers.items() if f"person/{key}" in copies.ours]
    store(work, group_id, copies.was, copies.ours, newcomers)
    noting.keep(work, group_id, before.stored, copies.histories)
    keep_names_apart(work, group_id)
    if not merged.questions:
        # The first release then takes our next file as carrying on from its own.
        both = after_taking(copies.our_history, copies.their_history)
        now = details_of(work, work.groups.get(group_id)).fingerprint
        work.groups.change(group_id, history=advanced(both, now))
    left_out = [fact_words.left_out(fact, value, copies.was) for fact, value in copies.crowded_out]
    return merged._replace(taken=absorbed + merged.taken, warnings=left_out + merged.warnings)


class _Merge:
    """Changes our side of the copies, and nothing that is stored."""

    def __init__(
        self, copies: Copies, answers: Answers, is_needed: Callable[[str], bool], back_up: Callable[[], None]
    ) -> None:
        self._copies, self._answers, self._is_needed, self._back_up = copies, answers, is_needed, back_up
        self._questions: list[Question] = []
        self._taken: list[str] = []
        self._warnings: list[str] = []
        self._replaced = False
        #: For putting either side in words, with the names of people whom only the other has.
        self._here, self._there = (
            _with_names(copies.ours, copies.theirs),
            _with_names(copies.theirs, copies.ours),
        )
        #: The keys of people whom only the file has, and who wait on an answer.
        self._undecided: set[str] = set()
        self._our_parts: dict[str, list[str]] = defaultdict(list)
        for fact in copies.histories:
            self._our_parts[copies.whole_for(fact)].append(fact)
        self._hosting = [fact for fact in copies.ours | copies.theirs if names_a_person(fact)]

    def run(self) -> Merged:
        copies, by_whole = self._copies, defaultdict(list)
        for claim in copies.claims:
            by_whole[copies.whole_for(claim.fact)].append(claim)
        # People first, since other facts name them.
        for whole in [whole for whole in by_whole if kind_of(whole) == "person"]:
            self._merge_whole(whole, by_whole.pop(whole))
        for double in doubles(copies, self._here, self._there):
            if not self._lets_in(double):
                for fact in double.theirs:
                    by_whole.pop(fact, None)
        for whole in by_whole:
            if kind_of(whole) == "date":
                self._merge_whole(whole, by_whole[whole])
            elif whole not in _PRIZE_RULES:
                self._merge_each(by_whole[whole])
        self._merge_prize_rules([copies.main.get(fact, Claim(fact)) for fact in _PRIZE_RULES])
        return Merged(
            self._taken, self._replaced, copies.ours != copies.theirs, self._questions, self._warnings
        )

    def _lets_in(self, double: Double) -> bool:
        """Whether the file's side of it is to be merged like anything else that is new."""
        copies = self._copies
        if self._answers.by_program:
            self._warnings.append(f"Both were kept, though they may be the same. {double.question.sides}")
        if self._answers.keeps_both(double.question.key):
            return True
        if (theirs_win := self._ask(double.question)) is None:
            return False
        ours = {fact: copies.history(fact) for fact in double.ours}
        theirs = {fact: copies.main[fact].history for fact in double.theirs}
        winners, losers = (theirs, ours) if theirs_win else (ours, theirs)
        for fact, history in losers.items():
            self._take(Claim(fact), changed_to(history, ""))
        for fact, history in winners.items():
            if not theirs_win:
                copies.histories[fact] = confirmed(history)
            elif not (names_a_person(fact) and copies.theirs[fact] in self._undecided):
                self._take(copies.main[fact], confirmed(history))
        return False

    def _merge_each(self, claims: Sequence[Claim]) -> None:
        for given in claims:
            if names_a_person(given.fact) and given.value in self._undecided:
                continue
            claim, verdict = self._copies.weighed(given)
            if verdict is not Verdict.DIFFERENT:
                self._follow(claim, verdict)
                continue
            about = fact_words.title(claim.fact, self._here if claim.fact in self._here else self._there)
            here = fact_words.said(claim.fact, self._copies.ours.get(claim.fact), self._here)
            there = fact_words.said(claim.fact, claim.value, self._there)
            if (theirs_win := self._ask(Question(self._key([claim]), about, here, there))) is not None:
                self._settle(claim, theirs_win)

    def _merge_whole(self, whole: str, claims: list[Claim]) -> None:
        """A person or a date, which comes and goes with its parts."""
        here, there = whole in self._copies.was, any(c.value for c in claims if not part_of(c.fact))
        if here != there and self._our_parts[whole]:
            said = {claim.fact for claim in claims}
            unsaid = [Claim(fact) for fact in self._our_parts[whole] if fact not in said]
            self._merge_removal(whole, claims + unsaid, here)
            return
        for claim in claims:
            ours = self._copies.history(claim.fact)
            if part_of(claim.fact) or not here:
                self._merge_each([claim])
            elif ours.heads:
                # A key that one side has removed stays, since it is now that of someone whom both have.
                self._settle(claim, theirs_win=bool(claim.value))
            else:
                self._copies.histories[claim.fact] = claim.history

    def _merge_removal(self, whole: str, claims: list[Claim], here: bool) -> None:
        """One side has it and the other has removed it. `here` is whether we are the side that has it."""
        exists = {compare(self._copies.history(c.fact), c.history) for c in claims if not part_of(c.fact)}
        kept_since, removed_since = ({Verdict.EARLIER}, TAKEN) if here else (TAKEN, {Verdict.EARLIER})
        changed = self._changed_unseen(whole, claims, here)
        if exists <= kept_since:
            stays = True
        elif kind_of(whole) == "person" and self._is_needed(key_in(whole)):
            if here:
                # Her nights may yet go. If they do not, they will bring her back on the other computer.
                return
            stays = True
        elif exists <= removed_since and not changed:
            stays = False
        elif (answer := self._ask(self._removal_question(whole, claims, changed, here))) is not None:
            stays = answer != here
        else:
            self._undecided |= set() if here else {key_in(whole)}
            return
        if here and not stays and kind_of(whole) == "person":
            self._back_up()
        for claim in claims:
            verdict = compare(self._copies.history(claim.fact), claim.history)
            if verdict in (kept_since if stays else removed_since):
                self._follow(claim, verdict)
            else:
                self._settle(claim, theirs_win=stays != here)

    def _changed_unseen(self, whole: str, claims: list[Claim], here: bool) -> list[Claim]:
        """Its parts, and her turns to host, that have values which the side that removed it never saw."""
        copies, changed = self._copies, []
        has = copies.ours if here else copies.theirs
        turns = [copies.main.get(f, Claim(f)) for f in self._hosting if has.get(f) == key_in(whole)]
        for claim in [*(claim for claim in claims if part_of(claim.fact)), *turns]:
            ours = copies.history(claim.fact)
            keeper, remover = (ours, claim.history) if here else (claim.history, ours)
            if keeper.mark and set(keeper.heads).isdisjoint(remover.versions):
                changed.append(claim)
        return changed

    def _removal_question(
        self, whole: str, claims: list[Claim], changed: list[Claim], here: bool
    ) -> Question:
        facts = self._here if here else self._there
        lines = [
            fact_words.labeled(c.fact, facts.get(c.fact) if here else c.value, facts, whole) for c in changed
        ]
        has = ["In the group" if kind_of(whole) == "person" else "On the schedule", *lines]
        key, about = self._key([*claims, *changed]), fact_words.title(whole, facts)
        why = if_moved(whole, self._there if here else self._here) if kind_of(whole) == "date" else ""
        if here:
            return Question(key, about, has, ["Removed"], why, take="Remove here too")
        return Question(key, about, ["Removed"], has, why, keep="Leave removed", take="Bring back")

    def _merge_prize_rules(self, claims: list[Claim]) -> None:
        copies = self._copies
        if self._any_mix_will_do(weighed := list(map(copies.weighed, claims))):
            self._merge_each([claim for claim in claims if claim.history.heads])
            return
        differing = [claim for claim, _ in weighed if claim.value != copies.ours.get(claim.fact)]
        names = [key_in(claim.fact) for claim in differing]
        here, there = (fact_words.rules_said(names, rules_in(facts)) for facts in (self._here, self._there))
        why = "These go together, since a mix of the two could have a prize that nobody can win."
        question = Question(self._key(differing), "The prizes and their rules", here, there, why)
        if (theirs_win := self._ask(question)) is not None:
            for claim in differing:
                self._settle(claim, theirs_win)

    def _any_mix_will_do(self, weighed: list[tuple[Claim, Verdict]]) -> bool:
        """Whether every prize can be won, however the host answers."""
        choices = []
        for claim, verdict in weighed:
            ours, theirs = (claim.fact, self._here.get(claim.fact)), (claim.fact, claim.value)
            choices.append(
                [ours, theirs] if verdict is Verdict.DIFFERENT else [theirs if verdict in TAKEN else ours]
            )
        mixes = (self._here | dict(mix) for mix in product(*choices))
        return all(_could_follow(self._here, mix) or _could_follow(self._there, mix) for mix in mixes)

    def _key(self, claims: Sequence[Claim]) -> str:
        return key_for(sorted((c.fact, self._copies.history(c.fact).mark, c.history.mark) for c in claims))

    def _ask(self, question: Question) -> bool | None:
        if (theirs_win := self._answers.to(question.key)) is None:
            self._questions.append(question)
        elif theirs_win:
            self._back_up()
            self._replaced = True
        return theirs_win

    def _follow(self, claim: Claim, verdict: Verdict) -> None:
        ours = self._copies.history(claim.fact)
        if verdict in TAKEN:
            self._take(claim, joined(claim.history, ours))
        elif ours.heads:
            self._copies.histories[claim.fact] = joined(ours, claim.history)

    def _settle(self, claim: Claim, theirs_win: bool) -> None:
        ours = self._copies.history(claim.fact)
        if ours.mark == claim.history.mark:
            self._copies.histories[claim.fact] = joined(ours, claim.history)
        elif theirs_win:
            self._take(claim, settled(claim.history, ours))
        else:
            self._copies.histories[claim.fact] = settled(ours, claim.history)

    def _take(self, claim: Claim, history: History) -> None:
        copies, (fact, value, _) = self._copies, claim
        whole = copies.whole_for(fact)
        # A person or a date that comes or goes is mentioned once, without its parts.
        worth_saying = fact == whole or (part_of(fact) and whole in copies.was and whole in copies.theirs)
        if worth_saying and copies.ours.get(fact) != value:
            facts = self._here if fact in self._here else self._there
            self._taken.append(fact_words.change(fact, copies.ours.get(fact), value, facts))
        copies.histories[fact], copies.ours[fact] = history, value
        if value is None:
            del copies.ours[fact]


def _with_names(facts: Facts, other: Facts) -> Facts:
    return {fact: name for fact, name in other.items() if part_of(fact) == "name"} | facts


def _could_follow(facts: Facts, mix: Facts) -> bool:
    try:
        check_prizes_can_be_won(rules_in(facts), rules_in(mix))
    except Invalid:
        return False
    return True
