"""Recognizing a table's heading row, and the columns that a heading alone can tell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bunco_host.files.guest_lists.payments import is_paid_heading
from bunco_host.files.guest_lists.replies import MONTH
from bunco_host.rules.names import unaccented

_FIRST = r"(first|given|fore|christian|f) ?names?|^first$|vorname|prenom"
_LAST = r"(last|family|sur|l) ?names?|^last$|nachname|familienname|apellidos?|nom de famille"
_PEOPLE = "guest|player|attendee|participant|member|invitee|volunteer|registrant|contact"
_FULL = (
    rf"\b(full ?|display ?)?names?\b|^({_PEOPLE})s?( ?names?)?$|^(who|person|people|nombre|nom|naam|nome)$"
)
#: Names, but not the guest's own.
_OTHERS = (
    r"\b(user|file|event|group|company|organi[sz]ation|team|table|ticket|nick|middle|phonetic|yomi|additional"
    r"|maiden|short|prefix|suffix|street|spouse|host|item|product|card|school|business|emergency|manager"
    r"|assistant|type|slot|dish|tag|badge|invoice|shipping|account|venue|sheet)s?\b"
)
_PAYERS = r"\b(buyer|purchaser|billing|order|payer|customer)\b"
_EXTRAS = (
    r"^((number |no |num )?of |how many )?((additional|extra|other) )?(guests|plus ?(one|1)s?)( count)?$"
)
_PARTIES = (
    r"^(quantity|qty|tickets|seats|party size|head ?count|(total|number) (attending|in party|of tickets))$"
)
#: Whoever plays in her place. “Sub for” is the other way around.
_SUB = (
    r"(name of |who is |whos )?(your |her |the )?(sub(stitute)?|replacement|fill in|stand in)( ?s)?"
    r"( (first|last|full))?( name)?( if (any|needed|no|not \w+))?|(subbed|covered|replaced) by|who is subbing"
)
_ANOTHER = r"[2-9]|\b(second|third)\b"
_SEARCHED_ROWS = 30


@dataclass(frozen=True)
class Heading:
    row: int
    #: Each way that the names might be read, as the columns to join. More than one means asking.
    ways: list[tuple[int, ...]]
    #: Where to look when a row has nothing in those columns.
    fallback: int | None
    #: Who paid for a row, where that is not the guest.
    buyers: list[tuple[int, ...]]
    #: Columns that count those whom she brings, and columns that count her as well.
    extras: list[int]
    parties: list[int]
    #: Whether each of the ways is another guest, as in “Guest 1” and “Guest 2”.
    several: bool
    #: When each row was sent, if they are replies to a form. A later one replaces an earlier.
    stamps: list[int]
    #: Columns that say whether she has paid.
    payments: list[int]
    #: Where a row names her substitute.
    subs: list[tuple[int, ...]]


def plain(cell: str) -> str:
    """“First_Name *” and “firstName” both become “first name”."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:200])
    return " ".join(re.findall(r"[^\W_]+", unaccented(spaced)))


def find_heading(rows: Sequence[list[str]]) -> Heading | None:
    """A title can mention names too, so the heading is the candidate with the most cells."""
    candidates = [
        (sum(map(bool, row)), -index, heading)
        for index, row in enumerate(rows[:_SEARCHED_ROWS])
        if (heading := describe(row, index)).ways
    ]
    best = max(candidates, key=lambda candidate: candidate[:2], default=None)
    return best[2] if best else None


def describe(row: list[str], index: int) -> Heading:
    # “Names: Maria” is a list with a label, and “name@example.com” is data.
    cells = ["" if re.search(r":\s*\S|@", cell[:200]) else plain(cell) for cell in row[:200]]

    def matching(pattern: str) -> list[int]:
        return [column for column, cell in enumerate(cells) if re.search(pattern, cell)]

    def own(columns: list[int]) -> list[int]:
        """Where a buyer and an attendee are both named, the attendee is the guest."""
        columns = [c for c in columns if not re.search(_OTHERS, cells[c]) and c not in subs]
        return [c for c in columns if not re.search(_PAYERS, cells[c])] or columns

    subs = matching(rf"^({MONTH} )?({_SUB})$")
    if set(matching(f"{_FULL}|{_FIRST}|{_LAST}")) <= set(subs):
        # It is a list of subs, who are then its guests.
        subs = []
    in_order = tuple(sorted(subs, key=lambda c: "last" in cells[c]))
    both = matching(r"first (and )?last|last first")
    firsts, lasts = (own([c for c in matching(rf"\b(?:{p})\b") if c not in both]) for p in (_FIRST, _LAST))
    fulls = own(
        [c for c in matching(_FULL) if not re.search(rf"\b(?:{_FIRST}|{_LAST})\b", cells[c]) or c in both]
    )
    named = [column for column in fulls if re.search("name", cells[column])]
    fulls = named or fulls
    # A row of teams: “Player 1, Player 2”. One with no other names is somebody's stand-in name.
    if len(numbered := matching(rf"^({_PEOPLE}) ?[0-9]$")) > (not fulls):
        fulls = sorted({*fulls, *numbered})
    ways = _ways(firsts, lasts, fulls, cells)
    paying = [c for c in matching(_PAYERS) if re.search("name|^[a-z]+$", cells[c]) and cells[c] != "order"]
    return Heading(
        index,
        ways,
        fallback=fulls[0] if firsts and lasts and fulls else None,
        buyers=[tuple(paying[:2])] if paying else [],
        extras=[c for c in matching(_EXTRAS) if all(c not in way for way in ways)],
        parties=matching(_PARTIES),
        several=len(ways) > 1 and sum(not re.search(_ANOTHER, cells[way[0]]) for way in ways) <= 1,
        stamps=matching(r"^(time ?stamp|submitted( at| on)?|completion time)$"),
        payments=[column for column, cell in enumerate(cells) if is_paid_heading(cell)],
        subs=[in_order] if any("last" in cells[c] for c in subs) else [(c,) for c in subs],
    )


def _paired(firsts: list[int], lasts: list[int], cells: list[str]) -> list[tuple[int, ...]]:
    """In order. If one has no mate, “Guest 2 first name” must still go with “Guest 2 last name”."""
    if len(firsts) == len(lasts):
        return list(zip(firsts, lasts, strict=True))
    whose = {re.sub(_LAST, "", cells[last]).strip(): last for last in lasts}
    pairs: list[tuple[int, ...]] = [
        (first, whose[stem])
        for first in firsts
        if (stem := re.sub(_FIRST, "", cells[first]).strip()) in whose
    ]
    used = set().union(*pairs)
    lone = [(c,) for c in (*firsts, *lasts) if c not in used]
    return pairs + lone if pairs else list(zip(firsts, lasts, strict=False))


def _ways(firsts: list[int], lasts: list[int], fulls: list[int], cells: list[str]) -> list[tuple[int, ...]]:
    if firsts and lasts:
        pairs = _paired(firsts, lasts, cells)
        # A buyer's name in two columns may stand beside the guest's in one.
        guests = [
            (c,) for c in fulls if re.search(_PEOPLE, cells[c]) and not re.search(_PEOPLE, cells[firsts[0]])
        ]
        return pairs + guests
    if len(fulls) == 1 and lasts:
        return [(fulls[0], lasts[0])]
    if len(fulls) == 1 and firsts and cells[firsts[0]] in ("vorname", "prenom"):
        return [(firsts[0], fulls[0])]
    return [(column,) for column in fulls or firsts or lasts]
