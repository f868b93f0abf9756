"""Which tables a big round's page draws, without scripts."""

import re

import pytest

from bunco_host.hosting import guests
from tests.support.party import MARKUP_NAME


@pytest.fixture
def night(party):
    """Of 41 tables."""
    return party(164).start()


def drawn(host):
    return [int(card["data-table"]) for card in host.page.select(".card")]


def test_forty_tables_are_all_drawn(host, party):
    host.open(f"{party(160).start().url}/rounds/1?find=7&tables=7")
    assert drawn(host) == list(range(1, 41))
    assert not host.page.select("#lists")


def test_next_tables_goes_through_those_still_out_and_comes_back_for_the_rest(host, night):
    for number in (1, 13):
        night.record(number, [21, 8])
    seen = drawn(host.open(night.url))
    for _ in range(3):
        seen += drawn(host.follow("Next tables"))
    assert seen == [number for number in range(2, 42) if number != 13]
    assert drawn(host.follow("Next tables")) == seen[:12]


def test_a_table_is_found_by_its_number_or_any_name_at_it(host, night):
    names = {5: "Zoë O’Neil-Łuk", 6: "Room 7", 8: "9", 30: "Ann Lee", 31: "Ann", 32: MARKUP_NAME}
    for number, name in names.items():
        night.do(guests.edit_player, night.table(number).seats[3], name)
    carol_ann = next(table.number for table in night.round.tables if night.id_of("Carol Ann") in table.seats)
    for words, tables in {
        "7": [7],
        "9": [8, 9],
        "Table 4": [4],
        "head": [1],
        "low table": [41],
        "luk zoe o'neil": [5],
        "room 7": [6],
        "ann": [31, *sorted({30, carol_ann} - {31})],
        MARKUP_NAME: [32],
        "zoe lee": [],
        "42": [],
    }.items():
        assert drawn(host.open(f"{night.url}/rounds/1", query_string={"find": words})) == tables, words
        assert host.page.select_one("#finder")["value"] == words
    assert "No player or table matches" in host.text


def test_saving_and_being_refused_both_stay_with_the_same_tables(host, night):
    host.open(night.url).follow("Next tables").press("Save", t14__points=["21", "8"])
    assert (drawn(host), night.table(14).result.points) == (list(range(13, 25)), (21, 8))
    host.press("Save", t15__points=["21", ""])
    assert drawn(host) == list(range(13, 25))
    assert host.page.select_one("#table-15")["data-state"] == "refused"


def test_a_move_that_must_wait_shows_the_table_that_holds_it_up(host, night):
    night.record(33, [9, 9])
    host.open(f"{night.fill().url}/rounds/1?only=all")
    night.record(33, [9, 9])
    assert drawn(host.press("See who moves")) == [33]
    assert "Still needed: table 33’s roll-off." in host.text


def test_a_poll_sends_only_the_cards_that_the_page_has(host, night):
    live = host.open(f"{night.url}/rounds/1?find=20").page.select_one("#live")
    night.fill()
    news = host.client.get(f"{live['data-changes']}&since={live['data-mark']}").json
    assert [re.search(r'data-table="(\d+)"', card)[1] for card in news["cards"]] == ["20"]
    assert "<strong>0</strong> Still out" in news["parts"]


def test_the_scorebook_leads_to_the_very_table(host, night):
    link = host.open(f"{night.play().url}/scorebook").page.select_one("[href$='#table-38']")["href"]
    assert drawn(host.open(link)) == [38]


def test_an_address_that_makes_no_sense_still_gives_the_page(host, night):
    for query in (
        "tables=0,x,99,,-1",
        f"tables={'9' * 5000}",
        "only=x&after=x",
        "after=99",
        "find=-",
        "find=%00",
    ):
        assert host.open(f"{night.url}/rounds/1?{query}").page.select("#lists"), query
