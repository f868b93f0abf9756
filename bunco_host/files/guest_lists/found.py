"""What reading a list gives: a verdict on everything in it, each with its reason."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bunco_host.files.guest_lists.payments import Payment
from bunco_host.rules.checks import tidy
from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import MAX_PLAYERS, counted

MAX_LINES = 20_000
#: The most of a row that is quoted back.
_MOST_SAID = 120


class Verdict(StrEnum):
    """In the order that the host sees them."""

    UNSURE = "unsure"
    COMING = "coming"
    NOT_COMING = "not_coming"
    NOT_A_NAME = "not_a_name"


class Judgment(NamedTuple):
    verdict: Verdict
    reason: str
    #: Whether she plays if the host changes nothing. For the unsure, it is the likelier answer.
    seated: bool = False

    def doubted(self, reason: str, *, seated: bool) -> "Judgment":
        """A doubt can unseat someone, but never seats her."""
        if self.verdict is Verdict.COMING or (self.seated and not seated):
            return Judgment(Verdict.UNSURE, reason, seated)
        return self


LISTED = Judgment(Verdict.COMING, "On the list", True)
HEADING = Judgment(Verdict.NOT_A_NAME, "A heading")
TITLE = Judgment(Verdict.NOT_A_NAME, "A title")


@dataclass(frozen=True)
class Entry:
    """One person, or one line that names nobody. `name` is what would be seated, in either case."""

    name: str
    judgment: Judgment
    #: Her row or line, if it held more than her name.
    said: str = ""
    #: Something else to know, which leaves the verdict as it is.
    note: str = ""
    payment: Payment = Payment.NOT_PAID


class WhichColumn(Invalid):
    """`choices` holds a little of what each answer would give."""

    def __init__(self, message: str, choices: dict[str, str]) -> None:
        super().__init__(message, "players")
        self.choices = choices


@dataclass
class GuestList:
    entries: list[Entry] = field(default_factory=list)
    #: About the list as a whole.
    remarks: list[str] = field(default_factory=list)
    _seated: int = 0
    _passed: int = 0

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._seated += entry.judgment.seated
        self._passed += entry.judgment.verdict is Verdict.NOT_A_NAME
        check_size(self._seated, self._passed, len(self.entries))

    def pass_over(self, text: str, judgment: Judgment) -> None:
        self.add(Entry(quoted(text), judgment))

    def given(self, verdict: Verdict) -> list[Entry]:
        return [entry for entry in self.entries if entry.judgment.verdict is verdict]

    @property
    def names(self) -> list[str]:
        """Those who play if the host changes nothing."""
        return [entry.name for entry in self.entries if entry.judgment.seated]

    def is_just(self, lines: list[str]) -> bool:
        """Whether these lines were names and nothing else, which leaves nothing to check."""
        return self.entries == [Entry(tidy(line), LISTED) for line in lines]

    @property
    def paid(self) -> list[str]:
        return self._seated_with(Payment.PAID)

    @property
    def perhaps_paid(self) -> list[str]:
        return self._seated_with(Payment.UNCLEAR)

    @property
    def notes(self) -> list[str]:
        """For a reader with no tick list: each person in doubt or left out, by name."""
        passed = [f"“{e.name}”" for e in self.given(Verdict.NOT_A_NAME) if e.judgment != HEADING]
        lists = {
            "Left out, because they declined": [entry.name for entry in self.given(Verdict.NOT_COMING)],
            "Marked as paid": [counted(len(self.paid), "guest")] if self.paid else [],
            "Not marked as paid, because the list is not clear": self.perhaps_paid,
            "Passed over, as not names": passed,
        }
        return [
            *map(_doubt, self.given(Verdict.UNSURE)),
            *(f"{lead}: {', '.join(names)}" for lead, names in lists.items() if names),
            *(f"{entry.name}: {entry.note}." for entry in self.entries if entry.note),
            *self.remarks,
        ]

    def _seated_with(self, payment: Payment) -> list[str]:
        return [entry.name for entry in self.entries if entry.judgment.seated and entry.payment is payment]


def check_size(seated: int = 0, passed: int = 0, entries: int = 0) -> None:
    if seated > MAX_PLAYERS or entries > MAX_LINES + 1:
        raise Invalid(f"That list has more than {MAX_PLAYERS:,} names, the most for one night.", "players")
    if passed > 2 * MAX_PLAYERS:
        raise Invalid(
            "That does not look like a guest list: thousands of its entries are no names.", "players"
        )


def quoted(text: str) -> str:
    text = tidy(text[: 4 * _MOST_SAID])
    return text if len(text) <= _MOST_SAID else f"{text[: _MOST_SAID - 1]}…"


def side_by_side(cells: Iterable[str]) -> str:
    return quoted(" · ".join(filter(None, cells)))


def _doubt(entry: Entry) -> str:
    lead = "Kept" if entry.judgment.seated else "Left out"
    said = f" (“{entry.said}”)" if entry.said else ""
    return f"{lead}, but unsure: {entry.name}. {entry.judgment.reason}{said}."
