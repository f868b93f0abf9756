"""Whether each night is in its group, when one copy has deleted it or taken it out."""

import datetime as dt
from collections.abc import Mapping
from enum import Enum, auto

from bunco_host.hosting.night import OpenNight, remove_night
from bunco_host.hosting.transfer import night_words, nights
from bunco_host.hosting.transfer.fact_versions import changed_to, compare, confirmed, joined, settled, stated
from bunco_host.hosting.transfer.facts import IN, OUT, key_in, kind_of
from bunco_host.hosting.transfer.group_record import GroupRecord
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.night_storing import record_of
from bunco_host.hosting.transfer.noting import DECLINED
from bunco_host.hosting.transfer.questions import Answers, Question, key_for
from bunco_host.hosting.transfer.versions import TAKEN, Verdict
from bunco_host.rules.dates import long_date
from bunco_host.store.work import Work
from bunco_host.values.history import History
from bunco_host.values.night import Night

#: The mark of a night that was turned down only because there was another on its date.
_PASSED_OVER = "passed"


class Place(Enum):
    """Where one of a file's nights belongs here."""

    IN_THE_GROUP = auto()
    OUTSIDE_IT = auto()
    NOWHERE = auto()


class Places:
    def __init__(
        self, group_id: int, record: GroupRecord, answers: Answers, gone: Mapping[str, object]
    ) -> None:
        """`gone` has the keys of nights that have been on this computer, whether or not in the group."""
        self._group_id, self._answers, self._gone = group_id, answers, gone
        listed = {fact: history for fact, history in record.changes.items() if kind_of(fact) == "night"}
        self._theirs = stated({f"night/{night.key}": IN for night in record.nights}, listed)
        self._dates = {night.date for night in record.nights}
        self.questions: list[Question] = []
        #: What has been done to nights that are not in the group on both sides.
        self.news: list[str] = []
        #: The dates for which the host has answered that her night and the file's are two.
        self.kept_both: set[dt.date] = set()

    def of(self, work: Work, record: NightRecord) -> Place:
        """As `settle` would say, storing nothing."""
        place, question = self._weigh(work, record)
        return Place.IN_THE_GROUP if question and self._answers.to(question.key) else place

    def settle(self, work: Work, record: NightRecord, net: nights.SafetyNet) -> tuple[Place, bool]:
        """In the transaction that takes the night in. Also gives whether that waits on an answer."""
        fact, (place, question) = f"night/{record.key}", self._weigh(work, record)
        ours, theirs = self._ours(work, fact), self._theirs[fact]
        if question is None and place is Place.IN_THE_GROUP:
            self._keep(work, fact, joined(theirs, ours))
        if question is None:
            return place, False
        if (theirs_win := self._answers.to(question.key)) is None:
            self.questions.append(question)
            return place, True
        if question.both and (double := self._double(work, record)):
            return self._choose(work, double, record, theirs_win, net), False
        if theirs_win:
            self._keep(work, fact, settled(theirs, ours))
            return Place.IN_THE_GROUP, False
        self._keep(work, fact, settled(ours._replace(mark="") if place is Place.NOWHERE else ours, theirs))
        self._decline(work, record)
        return place, False

    def follow_departures(self, work: Work, net: nights.SafetyNet) -> None:
        """Deal with the nights that were in the file's group once."""
        for fact, theirs in self._theirs.items():
            if theirs.mark == IN:
                continue
            ours, night = self._ours(work, fact), work.nights.with_key(key_in(fact))
            verdict = compare(ours, theirs)
            if night is None or night.group_id != self._group_id:
                self._keep(work, fact, joined(theirs, ours) if verdict in TAKEN else joined(ours, theirs))
            elif verdict is not Verdict.EARLIER:
                self._depart(work, night, theirs, net, unasked=theirs.mark == OUT and verdict in TAKEN)

    def _choose(
        self, work: Work, night: Night, record: NightRecord, theirs_win: bool, net: nights.SafetyNet
    ) -> Place:
        """Between our night and the file's. The other is deleted, which the other host is asked about."""
        our_fact, their_fact = f"night/{night.key}", f"night/{record.key}"
        ours, theirs = self._ours(work, our_fact), self._theirs[their_fact]
        self._keep(work, our_fact, changed_to(ours, "") if theirs_win else confirmed(ours))
        self._keep(work, their_fact, confirmed(theirs) if theirs_win else changed_to(theirs, ""))
        if theirs_win:
            self._delete(work, night, net)
            self.news.append(f"Your own night for {long_date(night.date)} has been deleted, after a backup.")
            return Place.IN_THE_GROUP
        self._decline(work, record, _PASSED_OVER)
        self.news.append(
            f"The file’s night for {long_date(record.date)} was left out. "
            "To have it after all, delete yours and open the file again."
        )
        return Place.NOWHERE

    def _double(self, work: Work, record: NightRecord) -> Night | None:
        """A night of ours on the same date, which the file has never heard of."""
        return next((n for n in self._on_date(work, record) if f"night/{n.key}" not in self._theirs), None)

    def _on_date(self, work: Work, record: NightRecord) -> list[Night]:
        return [night for night in work.nights.of_group(self._group_id) if night.date == record.date]

    def _if_double(self, work: Work, record: NightRecord) -> tuple[Place, Question | None]:
        """Of a night that is new here. Two hosts may each have planned it, or typed it in."""
        if not self._answers.by_program and (night := self._double(work, record)):
            question = _which_night(record_of(OpenNight(work, night)), record)
            if not self._answers.keeps_both(question.key):
                return Place.NOWHERE, question
            self.kept_both.add(record.date)
        return Place.IN_THE_GROUP, None

    def _delete(self, work: Work, night: Night, net: nights.SafetyNet) -> None:
        net.back_up(work, night.id)
        self._decline(work, record_of(OpenNight(work, night)))
        remove_night(work, night)

    def _depart(
        self, work: Work, night: Night, theirs: History, net: nights.SafetyNet, unasked: bool
    ) -> None:
        fact, record = f"night/{night.key}", nights.as_sent(record_of(OpenNight(work, night)))
        ours, question = self._ours(work, fact), _gone_there(record, theirs, night.date in self._dates)
        if self._answers.by_program and theirs.mark != OUT:
            self.news.append(f"“{night.name}” was deleted where the file came from, and is kept here.")
            return
        if (goes := unasked or self._answers.to(question.key)) is None:
            self.questions.append(question)
            return
        if not goes:
            self._keep(work, fact, settled(ours, theirs))
            return
        self._keep(work, fact, joined(theirs, ours) if unasked else settled(theirs, ours))
        if theirs.mark == OUT:
            work.players.unlink(night.id)
            OpenNight(work, night).change(group_id=None)
            self.news.append(f"“{night.name}” was taken out of the group, and is now a one-off night.")
        else:
            self._delete(work, night, net)
            self.news.append(f"“{night.name}” has been deleted.")

    def _weigh(self, work: Work, record: NightRecord) -> tuple[Place, Question | None]:
        """The place is for as long as the question is open, or if the host keeps what is here."""
        fact, night = f"night/{record.key}", work.nights.with_key(record.key)
        if night and night.group_id is not None:
            return Place.IN_THE_GROUP if night.group_id == self._group_id else Place.OUTSIDE_IT, None
        ours = self._ours(work, fact)
        verdict = compare(ours, theirs := self._theirs[fact])
        if verdict is Verdict.NEW and not night and record.key not in self._gone:
            return self._if_double(work, record)
        if verdict is Verdict.LATER or (verdict is Verdict.NEW and night):
            return Place.IN_THE_GROUP, None
        key, about = key_for(fact, ours[:2], theirs[:2], record.fingerprint), night_words.named(record)
        if night and verdict is Verdict.EARLIER:
            return Place.OUTSIDE_IT, None
        if night:
            here, there = ["Taken out of the group"], ["In the group"]
            return Place.OUTSIDE_IT, Question(
                key, about, here, there, keep="Leave it out", take="Put it back"
            )
        declined = work.histories.of_fact(self._group_id, f"{DECLINED}/{record.key}")
        never_here = ours.mark == OUT and verdict is Verdict.EARLIER and record.key not in self._gone
        turned_down = _short(nights.as_sent(record).history[-1]) in declined.past
        why = "This night was deleted, or went when a backup was restored. The file still has it."
        if declined.mark == _PASSED_OVER and not self._on_date(work, record):
            turned_down, why = False, "You kept another night in its place, which is no longer on that date."
        # Unless the other host has meanwhile chosen it, perhaps in place of the one that was kept here.
        if never_here or (turned_down and verdict is not Verdict.DIFFERENT):
            return Place.NOWHERE, None
        there = [night_words.how_far(record)]
        return Place.NOWHERE, Question(
            key, about, ["Deleted"], there, why, "Leave it deleted", "Bring it back"
        )

    def _ours(self, work: Work, fact: str) -> History:
        """Up to date, though the night may have come or gone since the file was opened."""
        ours, night = work.histories.of_fact(self._group_id, fact), work.nights.with_key(key_in(fact))
        if night and night.group_id == self._group_id:
            return changed_to(ours, IN)
        return changed_to(ours, OUT if night else "") if ours.mark == IN else ours

    def _decline(self, work: Work, record: NightRecord, mark: str = "") -> None:
        """This copy of the night, and any before it, will not be offered again."""
        past = tuple(map(_short, nights.as_sent(record).history))
        self._keep(work, f"{DECLINED}/{record.key}", History(mark, past=past))

    def _keep(self, work: Work, fact: str, history: History) -> None:
        if history != work.histories.of_fact(self._group_id, fact):
            work.histories.keep(self._group_id, {fact: history})


def _short(version: str) -> str:
    return version[-12:]


def _which_night(ours: NightRecord, theirs: NightRecord) -> Question:
    return Question(
        key_for(ours.key, ours.fingerprint, theirs.key, theirs.fingerprint),
        f"The night of {long_date(ours.date)}",
        night_words.in_brief(ours),
        night_words.in_brief(theirs),
        "Each side has its own night for this date. If you played only once, keep only one.",
        both="Keep both",
    )


def _gone_there(ours: NightRecord, theirs: History, has_another: bool) -> Question:
    key, about = key_for(ours.key, ours.fingerprint, theirs[:2]), night_words.named(ours)
    if theirs.mark == OUT:
        return Question(key, about, ["In the group"], ["Taken out of the group"], take="Take it out here too")
    why = "This night was deleted where the file came from."
    why += " The file has another night on that date." * has_another
    return Question(
        key, about, [night_words.how_far(ours)], ["Deleted"], why, "Keep it", "Delete it here too"
    )
