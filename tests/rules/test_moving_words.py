"""What the signs and the rule card tell the room is what a move really does."""

from itertools import product
from random import Random

import pytest

from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.movement import Movement, move, partnerships
from bunco_host.rules.room import in_fours, places, team, the_table
from bunco_host.rules.seating import next_way
from bunco_host.rules.wording import how_we_play, partners_line, where_teams_go

SPLIT = "sit next to your old partner, not across"
#: Each sentence of the rule card, and the tables that it sends winners and losers to.
CARD = {
    "With one table, everyone": lambda table, low: (1, 1),
    "Winners move up a table and losers move down one. Head-table winners and low-table losers stay.": (
        lambda table, low: (max(table - 1, 1), min(table + 1, low))
    ),
    "to the head table, and stay until they lose and go to table 2. Other losers stay.": (
        lambda table, low: (1, 2) if table == 1 else (1 if table == low else table + 1, table)
    ),
    "Winners move up a table. Head-table losers drop to the low table. Everyone else stays.": (
        lambda table, low: (1, low) if table == 1 else (table - 1, table)
    ),
    "Winners stay. Losers move up, or from the head table to the low.": (
        lambda table, low: (table, table - 1 or low)
    ),
    "Losers stay. Winners move up, or from the head table to the low.": (
        lambda table, low: (table - 1 or low, table)
    ),
}


def teams(seats):
    return frozenset(frozenset(team(seats, number)) for number in (0, 1))


@pytest.mark.parametrize("stay", [False, True])
@pytest.mark.parametrize("count", range(1, 6))
@pytest.mark.parametrize("movement", Movement)
def test_guests_who_follow_the_words_are_at_most_one_tap_from_the_app(movement, count, stay):
    rules = HouseRules().changed({"movement": movement.value, "head_partners_stay": stay})
    before, card = in_fours(range(1, 4 * count + 1)), dict(how_we_play(rules, count))["Moving"]
    [by_the_card] = [ways for words, ways in CARD.items() if words in card]
    for seed, winners in enumerate(product((0, 1), repeat=count)):
        kept = (winners[0], winners[0] + 2) if rules.keeps_head_partners else ()
        after = move(before, winners, movement, partnerships(before), Random(seed), kept)
        now = places(after)
        for table, (seats, winner) in enumerate(zip(before, winners, strict=True), 1):
            sign = partners_line(rules, table, count)
            told = where_teams_go(movement, table, count), by_the_card(table, count)
            for side, way, number in zip((winner, 1 - winner), *told, strict=True):
                one, other = (now[player] for player in team(seats, side))
                assert one.table == other.table == number
                assert way == ("stay here" if number == table else f"go to {the_table(number, count)}")
                if kept and number == 1:
                    assert abs(one.seat - other.seat) == 2
                    assert all("stay partners" in text or "same partner" in text for text in (sign, card))
                    continue
                assert (one.seat - other.seat) % 2
                assert all(SPLIT in text for text in (sign, card))
                tapped = next_way(after[number - 1], places(before))
                assert teams(tapped) != teams(after[number - 1])
                assert frozenset(team(seats, side)) not in teams(tapped)
