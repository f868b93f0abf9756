"""Marking who has paid, and the page that balances the jar."""

import pytest

from bunco_host.hosting import guests, money

PRIZES = [{"for": "most_wins", "cents": 3000}]


@pytest.fixture
def night(party):
    return party(buy_in=500, prizes=PRIZES, kept_back={"percent": 10}, kept_for="the food bank")


def jar(host):
    rows = (row.find_all(["th", "td"]) for row in host.page.select(".jar tr"))
    return {" ".join(cells[0].text.split()): cells[1].text for cells in rows if len(cells) == 2}


def test_mark_all_marks_those_on_her_page_and_can_be_undone(host, night):
    night.do(guests.edit_player, night.id_of("Bev"), paid=True)
    host.open(f"{night.url}/guests")
    night.do(guests.arrive, "Zoë")
    host.press("Mark all 11 as paid")
    assert [player.name for player in night.book.unpaid] == ["Zoë"]
    host.press("Undo: 11 marked as paid")
    assert [player.name for player in night.book.jar.paid] == ["Bev"]


def test_the_jar_balances(host, night):
    night.do(money.mark_paid, [player for player in night.seated if night.name(player) != "Tess"])
    night.do(guests.leave, night.id_of("Bev"))
    host.open(f"{night.url}/money").press("Add the line", label="Raffle", amount="$42.50")
    host.press("Add the line", label="Plates", amount="5", way="out", pot="y")
    assert jar(host) == {
        "In": "$97.50",
        "11 buy-ins of $5": "$55",
        "Raffle": "$42.50",
        "Still owed": "$5",
        "Out": "$45",
        "Prizes still to be won": "$30",
        "Kept back for the food bank": "$5",
        "To return": "$5",
        "Plates out of the pot": "$5",
        "Left once everyone has paid": "$57.50",
    }


def test_money_from_a_no_show_is_returned_or_added_to_the_pot(host, night):
    night.do(money.mark_paid, night.seated)
    night.do(guests.leave, night.id_of("Bev"))
    assert "$5 to return to Bev" in host.open(night.play().finish().url).text
    host.follow("Balance the jar").press("Add it to the pot")
    assert (night.book.pot.total, night.book.jar.to_return) == (5400, 0)
    host.press("Take it back out").press("I gave it back")
    assert (night.book.pot.total, night.book.jar.collected) == (4950, 5500)


def test_taking_someone_who_paid_off_the_list_keeps_her_money_in_sight(host, night):
    night.do(guests.edit_player, bev := night.id_of("Bev"), paid=True)
    host.open(f"{night.url}/guests/{bev}").press("Take off the list")
    assert "Bev has paid, and so is listed as not coming" in host.text
    assert "$5 to return" in host.text


def test_a_substitute_can_pay_her_own_way(host, night):
    night.play().do(guests.substitute, night.id_of("Bev"), "Sue")
    host.open(f"{night.url}/guests/{night.id_of('Sue')}").press("Mark a separate buy-in as paid")
    assert len(night.book.payers) == 13
    assert len(host.press("Paid Sue").page.select(f"#guest-{night.id_of('Sue')} button")) == 0
    assert len(night.book.payers) == 12


def test_a_line_is_added_once_changed_and_removed(host, night):
    twice = host.open(f"{night.url}/money").tab()
    for page in (twice.tab(), host):
        page.press("Add the line", label="<b>Raffle</b>", amount="40")
    twice.press("Add the line", label="Snacks", amount="7", way="out")
    assert [line.cents for line in night.book.jar.lines] == [4000, -700]
    host.follow("<b>Raffle</b>").press("Save the line", amount="45")
    assert [line.cents for line in night.book.jar.lines] == [4500, -700]
    assert "Removed: Snacks, $7." in host.follow("Snacks").press("Remove").text
    assert [line.label for line in night.book.jar.lines] == ["<b>Raffle</b>"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"amount": "5"}, "Say what the money is for"),
        ({"label": "Raffle", "amount": "lots"}, "Type an amount"),
        ({"label": "Raffle", "amount": "0"}, "more than nothing"),
    ],
)
def test_a_bad_line_is_refused_and_kept_in_its_boxes(host, night, typed, words):
    assert words in host.open(f"{night.url}/money").press("Add the line", **typed).text
    assert (host.page.select_one("#amount")["value"], night.book.jar.lines) == (typed["amount"], ())


@pytest.mark.parametrize(
    ("old", "new", "paid"),
    [
        ("Mary Jonson", "Mary Johnson", True),
        ("Sue K.", "Sue Kim", True),
        ("Ann", "Ann B", True),
        ("Mary Johnson", "Kathy Johnson", False),
        ("Linda Smith", "Lisa Smith", False),
        ("Sue K", "Sue M", False),
    ],
)
def test_she_is_told_what_became_of_a_payment_when_a_name_changes(host, party, old, new, paid):
    night = party([old, "Dee", "Flo", "Walt"], buy_in=500)
    night.do(money.mark_paid, night.book.roster.here)
    host.open(f"{night.url}/plan").press("Save", players=f"{new}\nDee\nFlo\nWalt", as_typed="y")
    assert night.book.roster.called(new).paid == paid
    assert (f"{old} is now {new}, and is still" if paid else f"no longer coming: {old}") in host.text


def test_a_substitute_can_pay_for_a_seat_that_was_never_paid_for(host, night):
    night.do(guests.substitute, night.id_of("Bev"), "Sue")
    host.open(f"{night.url}/guests").press("Mark paid Sue")
    assert ([player.name for player in night.book.jar.paid], night.book.pot.total) == (["Sue"], 5400)
