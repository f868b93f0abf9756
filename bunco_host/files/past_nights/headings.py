"""Which column holds what, from the words that people head them with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bunco_host.rules.errors import Invalid

#: For each, the surest wording first.
_WORDS = {
    "date": r"((game|bunco|bunko|night|play|event) )?(date|dates)( played| of (game|play|night))?"
    r"/(game |bunco )?(night|day|month)|when|played( on)?",
    "name": r"((player|member|guest|full)s? )?names?|players?/members?|guests?|who|person|lady|ladies|roller",
    "first": r"first( name)?",
    "last": r"last( name)?|surname",
    "wins": r"wins?|w|ws|(games|rounds) won|(game|round) wins/total wins|wins total/won",
    "losses": r"loss|losses|loses|l|ls|(games|rounds) lost/total losses|losses total/lost",
    "buncos": r"bun[ck]oe?s?( rolled)?|b/total bun[ck]oe?s?|bun[ck]oe?s? total",
    "money": r"winnings?|(money|amount|cash|dollars|prize) won|won money|prize (money|amount)|payouts?"
    r"|paid out/total winnings/prizes?",
}
_PATTERNS = [
    (role, rank, re.compile(words))
    for role, ranks in _WORDS.items()
    for rank, words in enumerate(ranks.split("/"))
]
_SIGN = re.compile("[$€£]")


@dataclass(frozen=True)
class Columns:
    #: Positions, by what they hold.
    at: dict[str, int]
    headings: Sequence[str]

    def cell(self, row: Sequence[str], role: str) -> str:
        return row[self.at[role]] if role in self.at and self.at[role] < len(row) else ""

    def name(self, row: Sequence[str]) -> str:
        return " ".join(filter(None, (self.cell(row, part) for part in ("name", "first", "last"))))

    @property
    def unread(self) -> list[str]:
        return [heading for n, heading in enumerate(self.headings) if heading and n not in self.at.values()]


def role_of(heading: str) -> tuple[str, int] | None:
    """With its rank among the wordings for that."""
    if len(heading) > 40:
        return None
    plain = re.sub(r"\(.*\)|['’]", "", heading.casefold())
    words = " ".join(re.findall(r"[^\W_]+", plain))
    words = re.sub("^((number|num|no) )?(of )?| count$", "", words)
    if _SIGN.search(heading) and words in ("won", "win", "wins"):
        return "money", 0
    return next(((role, rank) for role, rank, pattern in _PATTERNS if pattern.fullmatch(words)), None)


def columns_of(row: Sequence[str], below: Sequence[Sequence[str]]) -> Columns | None:
    """None unless this row heads a name and the wins."""
    ranked: dict[str, list[tuple[int, int]]] = {}
    for position, heading in enumerate(row):
        if found := role_of(heading):
            ranked.setdefault(found[0], []).append((found[1], position))
    if "wins" not in ranked or not {"name", "first"} & ranked.keys():
        return None
    for rank, position in list(ranked["wins"]):
        cells = "".join(under[position] for under in below if position < len(under))
        if "won" in row[position].casefold() and rank and _SIGN.search(cells):
            ranked["wins"].remove((rank, position))
            ranked.setdefault("money", []).append((rank, position))
    at = {role: _surest(row, sorted(found)) for role, found in ranked.items() if found}
    if {"name", "first"} <= at.keys():
        at = {role: position for role, position in at.items() if role not in ("first", "last")}
    elif "name" in at and "last" in at and row[at["last"]].casefold() == "last":
        # By itself it is as likely the last Bunco.
        del at["last"]
    return Columns(at, row) if "wins" in at else None


def _surest(row: Sequence[str], found: list[tuple[int, int]]) -> int:
    (rank, position), *others = found
    if others and others[0][0] == rank:
        raise Invalid(
            f"Two columns seem to hold the same thing: “{row[position]}” and “{row[others[0][1]]}”. "
            "Rename or remove one. The spreadsheet needs a row for each player and date.",
            "file",
        )
    return position
