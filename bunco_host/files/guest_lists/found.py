"""What reading a list gives, and the tidying that every name gets."""

import re
from dataclasses import dataclass, field

from bunco_host.files.guest_lists.payments import Payment
from bunco_host.rules.checks import tidy
from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import MAX_NAME, MAX_PLAYERS, counted

#: Nothing longer is a name, and refusing it early keeps every pattern quick.
MAX_ENTRY = 300
EMAIL = re.compile(r"<?(?:mailto:)?[^\s<>@,;()]{1,64}@[^\s<>@,;()]{1,64}\.\w{2,20}>?")
SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv|md|phd|esq)\.?")
_EMOJI = re.compile("[\u2600-\u27bf\u2b50\U0001f000-\U0001faff][\u200d\ufe0f]*")
_TURN_UP = "(be |able to )?(attend|com|go|join|play|mak|avail|there|this|do it|tonight)"
_NO = re.compile(
    r"(?i)(n|0|false|out|non|nein|nope|nah|✗|❌|👎)\W*$"
    r"|no($|\s*[^\w\s]| (thanks?|sorry|i|we|not|can)\b)"
    r"|.{0,40}\b(declin|regret|cancel|refund|unable|absent)"
    rf"|.{{0,40}}\b((can['’]?t|cannot|won['’]?t)(\W*$| {_TURN_UP})|not {_TURN_UP})"
)
_YES = re.compile(r"(?i)y(es)?\b|(i|we)(['’]ll| will) (be there|come)")
_WORDY = re.compile(r"[?!]|\b(is|are|will|you|we|my|for|with|please|so far|list)\b")
_MAYBE = re.compile(r"(?i)maybe|tentative|not sure|unsure|perhaps|wait ?list|\?+$")


class WhichColumn(Invalid):
    """`choices` holds a few of the names that each answer would give."""

    def __init__(self, choices: dict[str, str]) -> None:
        super().__init__("It is not clear where the names are. Choose the one that looks right.", "players")
        self.choices = choices


@dataclass
class GuestList:
    names: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)
    maybes: list[str] = field(default_factory=list)
    #: Titles, totals and bare addresses: whatever was passed over as no name.
    skipped: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    _passed: int = 0
    #: Those of `names` whose row says that they have paid, and those whose row might mean either.
    paid: list[str] = field(default_factory=list)
    perhaps_paid: list[str] = field(default_factory=list)

    def add(self, entry: str, reply: str = "", payment: Payment = Payment.NOT_PAID) -> None:
        name = _as_name(entry)
        if not any(letter.isalpha() for letter in name):
            self.skip(entry)
        elif says_no(reply):
            self.declined.append(name)
        else:
            self.names.append(name)
            self.maybes += [name] if _MAYBE.match(reply.strip()) else []
            self.paid += [name] if payment is Payment.PAID else []
            self.perhaps_paid += [name] if payment is Payment.UNCLEAR else []
        if len(self.names) > MAX_PLAYERS:
            raise Invalid(
                f"That list has more than {MAX_PLAYERS:,} names, the most for one night.", "players"
            )

    def skip(self, entry: str) -> None:
        self._passed += 1
        if self._passed > 2 * MAX_PLAYERS:
            raise Invalid(
                "That does not look like a guest list: thousands of its entries are no names.", "players"
            )
        if any(letter.isalnum() for letter in entry[:MAX_ENTRY]):
            self.skipped.append(tidy(entry[:MAX_NAME]))

    @property
    def notes(self) -> list[str]:
        skipped = [f"“{entry}”" for entry in self.skipped[:8]] + ["…"] * (len(self.skipped) > 8)
        lists = {
            "Left out, because they declined": self.declined,
            "Kept, though they are not sure": self.maybes,
            "Marked as paid": [counted(len(self.paid), "guest")] if self.paid else [],
            "Not marked as paid, because the list is not clear": self.perhaps_paid,
            "Passed over, as not names": skipped,
            "Kept, though they may not be names": [f"“{name}”" for name in self.names if _WORDY.search(name)][
                :8
            ],
        }
        return [f"{lead}: {', '.join(entries)}" for lead, entries in lists.items() if entries] + self.remarks


def says_no(reply: str) -> bool:
    reply = tidy(reply[:MAX_ENTRY])
    return bool(_NO.match(reply)) and not _YES.match(reply)


def is_reply(text: str) -> bool:
    yes = re.fullmatch(
        r"(?i)(y|yes|x|true|in|ok|paid|unpaid|coming|going|attending|accepted|confirmed)\W*", text
    )
    return bool(yes or _YES.match(text) or _MAYBE.fullmatch(text) or says_no(text))


def _as_name(entry: str) -> str:
    if len(entry) > MAX_ENTRY:
        raise Invalid(
            f"“{tidy(entry[:24])}…” is too long to be a name. Put one name on each line.", "players"
        )
    name = tidy(_EMOJI.sub("", EMAIL.sub("", entry)).replace("()", ""))
    if len(name) > 1 and name[0] in "\"'“" and name[-1] in "\"'”":
        name = name[1:-1].strip()
    last, comma, first = (part.strip() for part in name.partition(","))
    surname_first = comma and "," not in first and "(" not in last and not SUFFIX.fullmatch(first)
    return f"{first} {last}".strip() if surname_first else name
