"""Which column holds what, from the words that people head them with."""

import calendar
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bunco_host.files.past_nights.questions import Questions
from bunco_host.rules.errors import Invalid

_WORDS = {
    "date": r"((game|bunco|bunko|night|play|event) )?(date|dates)( played| of (game|play|night))?"
    r"|(game |bunco )?(night|day|month)|when|played( on)?",
    "year": r"year|yr|season",
    "name": r"((player|member|guest|full)s? )?names?|players?|members?|guests?|who|person|lady|ladies|roller",
    "first": r"first( name)?",
    "last": r"last( name)?|surname",
    "wins": r"wins?|w|ws|((games|rounds) )?won|(game|round) wins",
    "losses": r"loss|losses|loses|l|ls|((games|rounds) )?lost",
    "buncos": r"bun[ck]oe?s?( rolled)?|b",
    "money": r"winnings?|(money|amount|cash|dollars|prize) won|won money|prize (money|amount)|payouts?"
    r"|paid out|prizes?",
}
_PATTERNS = {role: re.compile(words) for role, words in _WORDS.items()}
#: The columns that hold a night's figures, and what each is called.
FIGURES = {"wins": "Wins", "losses": "Losses", "buncos": "Buncos", "money": "Winnings"}
_ASKED_AS = {"date": "the dates", "year": "the years", "name": "the players’ names"}
_ASKED_AS |= {"first": "the first names", "last": "the last names", "buncos": "one night’s Buncos"}
_SIGN = re.compile("[$€£]")
_BRACKETS = re.compile(r"\((.*)\)")
_SAYS_NO_MORE = re.compile(r"[#$€£wlb]?|usd|total|tonight|number|count")
_OVER_TIME = re.compile(r"\b(ytd|(year )?to date|season|running|cumulative|overall|so far)\b")
_NONE = "none"


@dataclass(frozen=True)
class Columns:
    #: Positions, by what they hold.
    at: dict[str, int]
    headings: Sequence[str]

    def cell(self, row: Sequence[str], role: str) -> str:
        return row[self.at[role]] if role in self.at and self.at[role] < len(row) else ""

    def name(self, row: Sequence[str]) -> str:
        return " ".join(filter(None, (self.cell(row, part) for part in ("name", "first", "last"))))

    def date(self, row: Sequence[str], month: str = "") -> str:
        """Where the day has a column of its own, `month` is the last that was written."""
        own = self.cell(row, "date")
        if not (day := self.cell(row, "day")):
            return own
        month = own or month
        return f"{dict(zip(map(str, range(13)), calendar.month_name, strict=True)).get(month, month)} {day}"

    @property
    def sources(self) -> dict[str, str]:
        """The headings that feed each thing, by what it is called."""
        parts = {"Dates": ("date", "day", "year"), "Names": ("name", "first", "last")}
        return {
            label: " and ".join(f"“{self.headings[self.at[role]]}”" for role in roles if role in self.at)
            for label, roles in (parts | {label: (role,) for role, label in FIGURES.items()}).items()
        }

    @property
    def unread(self) -> list[str]:
        return [heading for n, heading in enumerate(self.headings) if heading and n not in self.at.values()]


def role_of(heading: str) -> tuple[str, bool] | None:
    """With whether it says no more than that, as “Wins” does and “Wins (YTD)” does not."""
    if len(heading) > 40 or re.search(r"(?i)%|\b(pct|percent(age)?|rate|avg|average)\b", heading):
        return None
    plain = re.sub("['’]", "", heading.casefold())
    words = " ".join(re.findall(r"[^\W_]+", _BRACKETS.sub("", plain)))
    core = _OVER_TIME.sub("", words).strip() or words
    sure = core == words and all(map(_SAYS_NO_MORE.fullmatch, _BRACKETS.findall(plain)))
    core = re.sub("^(total )?((number|num|no) )?(of )?| (count|total)$", "", core)
    if _SIGN.search(heading) and core in ("won", "win", "wins"):
        return "money", sure
    role = next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(core)), None)
    return (role, sure or role not in FIGURES) if role else None


def columns_of(row: Sequence[str], below: Sequence[Sequence[str]], questions: Questions) -> Columns | None:
    """None unless this row heads a name and the wins."""
    could = defaultdict(list)
    for position, heading in enumerate(row):
        if found := role_of(heading):
            cells = (under[position] for under in below if position < len(under))
            money = found[0] == "wins" and "won" in heading.casefold() and any(map(_SIGN.search, cells))
            could["money" if money else found[0]].append(position)
    if "wins" not in could or not {"name", "first"} & could.keys():
        return None
    at = _month_and_day(row, could.get("date", []))
    for role, positions in could.items():
        if role not in at and (chosen := _choose(role, row, positions, questions)) is not None:
            at[role] = chosen
    if {"name", "first"} <= at.keys():
        at = {role: position for role, position in at.items() if role not in ("first", "last")}
    elif "name" in at and "last" in at and row[at["last"]].casefold() == "last":
        # By itself it is as likely the last Bunco.
        del at["last"]
    return Columns(at, row)


def _month_and_day(row: Sequence[str], positions: list[int]) -> dict[str, int]:
    named = {row[position].casefold(): position for position in positions}
    return {"date": named["month"], "day": named["day"]} if named.keys() == {"month", "day"} else {}


def _choose(role: str, row: Sequence[str], positions: list[int], questions: Questions) -> int | None:
    """Until she has answered it is the first, so that the other questions can be found."""
    could = {f"“{row[position]}”": position for position in positions}
    if twice := [row[position] for position in positions if position not in could.values()]:
        raise Invalid(
            f"Two columns have the same heading: “{twice[0]}”. "
            "Rename or remove one. The spreadsheet needs a row for each player and date.",
            "file",
        )
    if len(positions) == 1 and role_of(row[positions[0]]) in ((role, True), ("wins", True)):
        return positions[0]
    choices = {heading: heading for heading in could}
    if role in FIGURES:
        choices[_NONE] = "None of these" if positions[1:] else "No column has them"
    what = _ASKED_AS.get(role) or f"one night’s {FIGURES[role].lower()}"
    hint = "Not a total for the season." if role in FIGURES else ""
    answer = questions.ask(f"column:{role}:{''.join(could)}", f"Which column has {what}?", choices, hint)
    return could.get(answer) if answer else positions[0]
