"""The door list: who is on it, and how its lines fall on pages. Lengths are in millimeters."""

from typing import NamedTuple

from bunco_host.hosting.paper_facts import WALK_INS
from bunco_host.hosting.scorebook import Scorebook
from bunco_host.printing.typesetter import batches
from bunco_host.rules.room import Seating, places, table_name

_HEIGHT, _TALLEST_ROW = 201, 11
#: A long list's lines, and the most that are squeezed in to keep a party on one page.
_A_PAGE, _ON_ONE_PAGE = 24, 28
_MOST_WALK_INS = 8


class Entry(NamedTuple):
    """One with no name is a line for a walk-in."""

    name: str = ""
    table: str = ""
    paid: bool = False
    #: For a substitute, whose buy-in she plays on. `paid` is then about that buy-in.
    payer: str = ""


def entries(book: Scorebook, first: Seating) -> list[Entry]:
    roster, seats = book.roster, places(first) if book.night.seats_known else {}
    payers = {player.id for player in book.payers}
    found = []
    for player in (player for player in roster.a_to_z if player.here):
        payer = player if player.id in payers else roster[book.payer(player.id)]
        table = table_name(seats[player.id].table, len(first)) if player.id in seats else ""
        found.append(Entry(player.name, table, payer.paid, "" if payer == player else payer.name))
    return found


def in_pages(guests: list[Entry]) -> tuple[list[list[Entry]], float]:
    """With the lines for walk-ins, and the height of a line."""
    least = len(guests) + WALK_INS
    a_page = max(least, _HEIGHT // _TALLEST_ROW) if least <= _ON_ONE_PAGE else _A_PAGE
    walk_ins = min(WALK_INS + -least % a_page, _MOST_WALK_INS)
    pages = [list(page) for page in batches([*guests, *[Entry()] * walk_ins], a_page)]
    return pages, min(_HEIGHT / a_page, _TALLEST_ROW)
