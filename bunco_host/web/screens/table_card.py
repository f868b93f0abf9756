"""One table's card, and what is typed in it.

A round's form repeats these fields for every table, as `t2-points`, `t2-buncos` and so on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

from flask import get_template_attribute, request

from bunco_host.hosting.reading import TableView
from bunco_host.rules.checks import typed_number
from bunco_host.rules.counts import COUNTS, Count
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.results import Result, decide
from bunco_host.rules.room import SEATS, Place, Seats, Sitter, from_code, sitter_code
from bunco_host.rules.roster import team_names
from bunco_host.rules.seating import next_way, other_ways
from bunco_host.rules.wording import needs
from bunco_host.web.forms import signed_number

_BOXES = {Entry.WINNER_ONLY: 0, Entry.TEAM_POINTS: 2, Entry.PLAYER_POINTS: SEATS}
#: Begins the name of a box for one of the group's own counts, which may be called anything.
_OWN = "own-"
_NO_RESULT, _ZEROS = Result(None, None), ("0",) * SEATS


@dataclass(frozen=True)
class Boxes:
    """Kept as text, so that whatever is refused can be shown again."""

    points: tuple[str, ...]
    winner: str
    tallies: dict[str, tuple[str, ...]]

    @classmethod
    def saved(cls, view: TableView) -> "Boxes":
        table, result = view.table, view.table.result or _NO_RESULT
        points = result.player_points or result.points or [""] * _BOXES[table.entry(view.rules)]
        named = result.winner is not None and (result.level or not points)
        rolled = {name: tuple(map(str, by_seat)) for name, by_seat in table.tallies.items() if any(by_seat)}
        tallies = {name: rolled.get(name, _ZEROS) for name in view.rules.countable}
        return cls(tuple(map(str, points)), str(result.winner) * named, tallies)

    @classmethod
    def read(cls, fields: dict[str, list[str]]) -> "Boxes":
        def values(name: str, length: int) -> tuple[str, ...]:
            return tuple([*map(str.strip, fields.get(name, [])), *[""] * length][:length])

        boxes = len(fields.get("points", []))
        return cls(
            values("points", min(boxes + boxes % 2, SEATS)),
            values("winner", 1)[0],
            {
                box.removeprefix(_OWN): tuple(value or "0" for value in values(box, SEATS))
                for box in fields
                if box in COUNTS or box.startswith(_OWN)
            },
        )

    def written(self) -> str:
        rolled = {count_box(name): by_seat for name, by_seat in self.tallies.items() if by_seat != _ZEROS}
        return urlencode({"points": self.points, "winner": self.winner, **rolled}, doseq=True)

    def has_new_score(self, drawn: "Boxes") -> bool:
        return bool(any(self.points) or self.winner) and (self.points, self.winner) != (
            drawn.points,
            drawn.winner,
        )

    def new_counts(self, drawn: "Boxes") -> list[tuple[str, int, str]]:
        """The name, seat and text of each that was typed over."""
        return [
            (name, seat, text)
            for name, by_seat in self.tallies.items()
            for seat, (text, was) in enumerate(zip(by_seat, drawn.tallies.get(name, _ZEROS), strict=True))
            if text != was
        ]

    def score(self) -> Result:
        if not all(self.points):
            raise Invalid("Fill in every box for this table. Type 0 for no points.", "points")
        points = [typed_number(value) for value in self.points] or None
        scored = {"player_points" if len(self.points) == SEATS else "points": points}
        # A roll-off's answer is dropped once the points are no longer level.
        if points and not (result := decide(**scored)).level:
            return result
        return decide(**scored, winner=typed_number(self.winner) if self.winner else None)


@dataclass(frozen=True)
class Typed:
    """One table's part of a form."""

    seats: Seats
    revision: int
    boxes: Boxes
    #: The boxes as the page drew them, so that only what she changed is saved.
    drawn: Boxes

    @classmethod
    def saved(cls, view: TableView) -> "Typed":
        boxes = Boxes.saved(view)
        return cls(view.table.seats, view.table.revision, boxes, boxes)

    @classmethod
    def sent(cls, number: int) -> "Typed":
        form, prefix = request.form, f"t{number}-"
        fields = {box.removeprefix(prefix): form.getlist(box) for box in form if box.startswith(prefix)}
        drawn = parse_qs(form.get(f"{prefix}drawn", ""), keep_blank_values=True)
        seats, revision = form.get(f"{prefix}seats", ""), form.get(f"{prefix}revision", "")
        return cls(read_seats(seats), signed_number(revision), Boxes.read(fields), Boxes.read(drawn))


class Choice(NamedTuple):
    label: str
    #: What to send again with.
    do: str


@dataclass(frozen=True)
class Refusal:
    """Why something was not saved, and the ways on from there."""

    reason: str
    choices: Sequence[Choice] = ()
    #: The label for leaving things as they are.
    dismiss: str = "OK"


class Foursome(NamedTuple):
    """What a card shows whatever the score. The pieces that need no more are drawn once a round."""

    number: int
    table_count: int
    seats: Seats
    names: tuple[str, ...]
    came_from: tuple[tuple[Sitter, Place], ...]
    #: Those that are asked for in this round, by name.
    counts: tuple[tuple[str, Count], ...]

    @classmethod
    def of(cls, view: TableView) -> "Foursome":
        table, rules = view.table, view.rules
        return cls(
            table.number,
            view.table_count,
            table.seats,
            tuple(map(view.roster.name, table.seats)),
            tuple((sitter, view.came_from[sitter]) for sitter in table.seats if sitter in view.came_from),
            tuple((name, rules.count(name)) for name in rules.tallies(rules.key(table.round_number))),
        )

    @property
    def other_ways(self) -> list[Seats]:
        return other_ways(self.seats, dict(self.came_from))

    @property
    def next_way(self) -> Seats | None:
        return next_way(self.seats, dict(self.came_from))

    def team_names(self, seats: Seats) -> list[str]:
        return team_names([self.names[self.seats.index(sitter)] for sitter in seats])


@dataclass(frozen=True)
class Card:
    view: TableView
    typed: Typed
    #: Only on a page without scripts. A script keeps its own refusals.
    refusal: Refusal | None = None
    #: On a phone, the server's word that these four sat here.
    proof: str = field(default="", kw_only=True)

    @classmethod
    def of(cls, view: TableView, proof: str = "") -> "Card":
        return cls(view, Typed.saved(view), proof=proof)

    @cached_property
    def four(self) -> Foursome:
        return Foursome.of(self.view)

    @property
    def by_seat(self) -> list[tuple[tuple[object, ...], str | None]]:
        """What is in each player's boxes: her counts, and her points if she keeps her own."""
        boxes, table = self.typed.boxes, self.view.table
        counts = [boxes.tallies.get(name) or table.tally(name) for name, _ in self.four.counts]
        points = boxes.points if len(boxes.points) == SEATS else [None] * SEATS
        return list(zip(zip(*counts, strict=True), points, strict=True))

    @property
    def on_phone(self) -> bool:
        return bool(self.proof)

    @property
    def may_repartner(self) -> bool:
        table = self.view.table
        return not self.on_phone or table.by_phone or not table.result

    @cached_property
    def state(self) -> str:
        table = self.view.table
        if self.refusal:
            return "refused"
        if table.claim:
            return "claimed"
        if table.owes:
            return "tied" if table.result else "waiting"
        return "questioned" if self.view.questions and not table.checked else "saved"

    @property
    def needs(self) -> str:
        view = self.view
        return needs(view.table, view.table_count, view.table.entry(view.rules)) if view.table.owes else ""


def count_box(name: str) -> str:
    return name if name in COUNTS else _OWN + name


def read_seats(text: str) -> Seats:
    return tuple(from_code(signed_number(code)) for code in text.split(","))


def write_seats(seats: Seats) -> str:
    return ",".join(str(sitter_code(sitter)) for sitter in seats)


def card_html(card: Card) -> str:
    html: str = get_template_attribute("parts/table_card.html", "table_card")(card)
    return html
