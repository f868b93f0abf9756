"""Switching on “Head-table winners stay partners” in the middle of a night."""

import pytest

from bunco_host.hosting import guests, scoring
from bunco_host.rules.room import team


def test_the_move_the_signs_and_the_rule_card_follow_it(host, party):
    night = party()
    assert "stay partners" not in host.open(f"{night.url}/print/table-signs.html").text
    host.open(f"{night.start().url}/rules").press("Save the changes", head_partners_stay="y")
    winners = team(night.table(1).seats, 0)
    assert team(night.play(3).table(1).seats, 0) == winners
    assert "signs are out of date" in host.open(night.url).text

    signs = [
        page.get_text() for page in host.open(f"{night.url}/print/table-signs.html").page.select(".page")
    ]
    assert ["stay partners" in sign for sign in signs] == [True, True, False]
    assert "New partners every round" not in host.text
    assert "out of date" not in host.open(night.url).text
    for page in ("print/rules.html", "how-we-play"):
        assert "Head-table winners stay partners" in host.open(f"{night.url}/{page}").text


@pytest.mark.parametrize("meanwhile", ["nothing", "other chairs", "a correction"])
def test_guests_who_go_in_the_middle_of_a_round_do_not_split_the_winners(party, meanwhile):
    night = party(12, head_partners_stay=True).play()
    head = night.table(1)
    winners, (a, b, c, d) = set(team(head.seats, 0)), head.seats
    if meanwhile == "other chairs":
        night.do(scoring.rearrange, 2, 1, head.revision, (b, a, d, c))
    elif meanwhile == "a correction":
        night.record(1, [8, 21], round_number=1)
    for leaver in (b, d):
        night.do(guests.leave, leaver)
    assert winners in [set(team(night.table(1).seats, number)) for number in (0, 1)]


def test_with_one_table_the_rule_card_promises_no_new_partners(host, party):
    night = party(4, head_partners_stay=True)
    for page in ("print/rules.html", "how-we-play"):
        assert "everyone keeps the same chair" in host.open(f"{night.url}/{page}").text
        assert "new partner" not in host.text
