"""One table's card on the round screen: what is typed in it, and handing that in.

A round's form repeats these fields for every table, as `t2-points`, `t2-buncos` and so on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from flask import get_template_attribute, request

from bunco_host.hosting import scoring
from bunco_host.hosting.reading import TableView, get_table
from bunco_host.rules.checks import typed_number
from bunco_host.rules.counts import COUNTS
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.house_rules import Entry
from bunco_host.rules.results import NeedsRollOff, Result, decide
from bunco_host.rules.room import SEATS, Seats, from_code, sitter_code
from bunco_host.rules.wording import needs
from bunco_host.store.database import Database
from bunco_host.web.forms import sent_number, signed_number
from bunco_host.web.site import db

_BOXES = {Entry.WINNER_ONLY: 0, Entry.TEAM_POINTS: 2, Entry.PLAYER_POINTS: SEATS}


@dataclass(frozen=True)
class Typed:
    """Kept as text, so that whatever is refused can be shown again."""

    seats: Seats
    points: tuple[str, ...]
    winner: str
    tallies: dict[str, tuple[str, ...]]
    revision: int = field(compare=False)

    @classmethod
    def saved(cls, view: TableView) -> "Typed":
        table, result = view.table, view.table.result or Result(None, None)
        points = result.player_points or result.points or [""] * _BOXES[table.entry(view.rules)]
        named = result.winner is not None and (result.level or result.points is None)
        tallies = {name: tuple(map(str, result.tally(name))) for name in COUNTS}
        return cls(table.seats, tuple(map(str, points)), str(result.winner) * named, tallies, table.revision)

    @classmethod
    def sent(cls, number: int) -> "Typed":
        def values(name: str, length: int) -> tuple[str, ...]:
            given = [value.strip() for value in request.form.getlist(f"t{number}-{name}")]
            return tuple([*given, *[""] * length][:length])

        boxes = len(request.form.getlist(f"t{number}-points"))
        return cls(
            read_seats(values("seats", 1)[0]),
            values("points", min(boxes + boxes % 2, SEATS)),
            values("winner", 1)[0],
            {name: tuple(value or "0" for value in values(name, SEATS)) for name in COUNTS},
            sent_number(f"t{number}-revision"),
        )

    @property
    def blank(self) -> bool:
        return not any(self.points) and not self.winner

    def result(self) -> Result:
        if not all(self.points):
            raise Invalid("Fill in every box for this table. Type 0 for no points.", "points")
        points = [typed_number(value) for value in self.points] or None
        counts = {name: list(map(typed_number, by_seat)) for name, by_seat in self.tallies.items()}
        scored = {"player_points" if len(self.points) == SEATS else "points": points}
        # A roll-off's answer is dropped once the points are no longer level.
        if points and not (result := decide(**scored, counts=counts)).level:
            return result
        return decide(**scored, counts=counts, winner=typed_number(self.winner) if self.winner else None)

    def following(self, view: TableView) -> "Typed":
        """What was typed, after the four have changed chairs."""

        def follow(values: Sequence[str]) -> tuple[str, ...]:
            return tuple(values[self.seats.index(sitter)] for sitter in view.table.seats)

        points = follow(self.points) if len(self.points) == SEATS else self.points
        tallies = {name: follow(values) for name, values in self.tallies.items()}
        return Typed(view.table.seats, points, self.winner, tallies, view.table.revision)


@dataclass(frozen=True)
class Card:
    view: TableView
    typed: Typed
    problem: str = ""
    #: What was typed against an older revision, for the host to choose between.
    disputed: bool = False
    asks_winner: bool = False
    #: Partners that she chose for a past round, under which the points are level and need a winner.
    level_seats: Seats = ()
    on_phone: bool = False

    @classmethod
    def of(cls, view: TableView) -> "Card":
        return cls(view, Typed.saved(view))

    @cached_property
    def unsaved(self) -> bool:
        return self.typed != Typed.saved(self.view)

    @cached_property
    def state(self) -> str:
        table = self.view.table
        if self.problem or self.disputed or self.level_seats:
            return "refused"
        if table.claim:
            return "claimed"
        if table.owes:
            return "tied" if table.result else "waiting"
        return "questioned" if self.view.questions else "saved"

    @property
    def needs(self) -> str:
        view = self.view
        return needs(view.table, view.table_count, view.table.entry(view.rules)) if view.table.owes else ""


def read_seats(text: str) -> Seats:
    return tuple(from_code(signed_number(code)) for code in text.split(","))


def write_seats(seats: Seats) -> str:
    return ",".join(str(sitter_code(sitter)) for sitter in seats)


def hand_in(
    night_id: int, round_number: int, number: int, known: TableView | None = None, by_phone: bool = False
) -> Card:
    """Do what this table's part of the form asks. `known` spares the database a table that is unchanged."""
    typed, where = Typed.sent(number), (db(), night_id, round_number, number)
    action, _, detail = request.form.get(f"t{number}-do", "").partition(":")
    try:
        if action == "partner":
            return _repartner(where, typed, detail, by_phone)
        if by_phone:
            return Card.of(scoring.report(*where, typed.revision, typed.seats, typed.result()))
        if action in ("clear", "keep", "accept"):
            table = get_table(*where).table
            chosen = {"clear": None, "keep": table.result, "accept": table.claim or table.result}[action]
            return Card.of(scoring.record(*where, typed.revision, chosen))
        if action == "overrule":
            typed = replace(typed, revision=signed_number(detail))
        if action == "discard" or typed.blank or (known and typed == Typed.saved(known)):
            return _untouched(known or get_table(*where), typed, keep=action != "discard")
        return Card.of(scoring.record(*where, typed.revision, typed.result()))
    except scoring.MovedOn:
        raise
    except scoring.Stale as error:
        return _dispute(error, typed, action)
    except (Invalid, Conflict) as error:
        view = get_table(*where)
        if view.table.seats != typed.seats:
            return _dispute(scoring.Stale(view), typed, action)
        return Card(view, typed, error.message, asks_winner=isinstance(error, NeedsRollOff))


def _repartner(where: tuple[Database, int, int, int], typed: Typed, detail: str, by_phone: bool) -> Card:
    """`detail` is the new seats, then a roll-off's winner if one has been asked for."""
    seats, _, winner = detail.partition(":")
    try:
        view = scoring.rearrange(
            *where, typed.revision, read_seats(seats), typed_number(winner) if winner else None, by_phone
        )
    except NeedsRollOff:
        return replace(Card.of(get_table(*where)), level_seats=read_seats(seats))
    same_four = len(typed.seats) == SEATS and set(typed.seats) == set(view.table.seats)
    return Card(view, typed.following(view)) if same_four and view.table.result is None else Card.of(view)


def _untouched(view: TableView, typed: Typed, keep: bool) -> Card:
    """Buncos noted before the points are in stay on the page."""
    waiting = view.table.result is None and view.table.revision == typed.revision
    return Card(view, typed) if keep and waiting and typed.seats == view.table.seats else Card.of(view)


def _dispute(error: scoring.Stale, typed: Typed, action: str) -> Card:
    view = error.current
    if action in ("clear", "keep", "accept", "partner"):
        return Card(view, Typed.saved(view), error.message)
    if typed.seats == view.table.seats:
        return Card(view, typed, disputed=True)
    # Points typed for other people must never be offered for these.
    lost = f"“{'–'.join(typed.points)}”" if typed.points else "your choice"
    return Card(view, Typed.saved(view), f"The seats here changed, so {lost} was not saved. Check the names.")


def card_html(card: Card) -> str:
    html: str = get_template_attribute("parts/table_card.html", "table_card")(card)
    return html
