"""Who is on the door list, and when it is out of date."""

import pytest

from bunco_host.hosting import guests, planning
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing.door_list import Entry, entries, in_pages
from tests.support.party import DATE, names
from tests.web.test_changed_since_printing import notice, print_, print_again, stale


def listed(night):
    book, first = night.do(book_and_round, 1)
    return entries(book, first.round.seating)


def test_a_substitute_is_on_the_buy_in_of_the_one_she_replaces(party):
    night = party(["Zoë", "Élise", "Bev", "Fay"], buy_in=500).start()
    night.do(guests.edit_player, night.id_of("Bev"), paid=True)
    night.do(guests.edit_player, night.id_of("Zoë"), paid=True)
    night.do(guests.substitute, night.id_of("Bev"), "Ana")
    assert listed(night) == [
        Entry("Ana", "Head table", True, "Bev"),
        Entry("Élise", "Head table", False),
        Entry("Fay", "Head table", False),
        Entry("Zoë", "Head table", True),
    ]


def test_a_box_is_checked_for_each_who_has_paid(host, party):
    night = party(buy_in=500)
    for name in ("Bev", "Walt"):
        night.do(guests.edit_player, night.id_of(name), paid=True)
    ticks = host.open(f"{night.url}/print/door-list.html").page.select(".checked")
    assert [tick.find_previous(class_="bold").text for tick in ticks] == ["Bev", "Walt"]


def test_before_a_star_draw_it_gives_no_tables_and_with_no_buy_in_no_paid(host, party):
    night = party()
    night.do(planning.choose_draw, stars=True)
    text = host.open(f"{night.url}/print/door-list.html").text
    assert [word in text for word in ("Maria", "Here", "table", "Paid")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("count", "lines"), [(2, [10]), (12, [18]), (24, [28]), (25, [24, 9]), (44, [24, 24]), (45, [24, 24, 5])]
)
def test_there_are_always_lines_for_walk_ins(count, lines):
    pages, row = in_pages([Entry("Ana")] * count)
    assert (list(map(len, pages)), 7 < row <= 11) == (lines, True)


def test_the_print_page_offers_it_but_the_kit_leaves_it_out(host, party):
    night = party()
    assert host.open(f"{night.url}/print").page.select("[href$='door-list.pdf']")
    assert "Door list" not in host.open(f"{night.url}/print/kit.html").text


def test_paying_and_walking_in_do_not_spoil_it_but_a_new_spelling_does(host, party):
    night = print_(host, party(11, buy_in=500), "door-list")
    night.do(guests.edit_player, night.id_of("Dee"), paid=True)
    night.do(guests.arrive, "Ana")
    assert stale(night) == []
    night.do(guests.edit_player, night.id_of("Dee"), name="Deedee")
    assert notice(host, night) == "Your printed door list is out of date. The name “Dee” is now “Deedee”."
    assert "Deedee" in print_again(host).text
    assert stale(night) == []


def test_new_tables_or_more_guests_than_it_has_lines_for_spoil_it_until_play_starts(host, party):
    night = print_(host, party(), "door-list")
    night.do(planning.draw_seats)
    assert stale(night) == ["door-list"]
    print_(host, night, "door-list").do(planning.choose_draw, stars=True)
    assert notice(host, night).endswith("The seats are now drawn another way.")
    print_(host, night, "door-list").do(planning.edit_plan, planning.read_plan(names(20), DATE))
    assert notice(host, night).endswith("8 guests are now on the list.")
    night.do(planning.choose_draw, stars=False)
    assert stale(night.start()) == []
