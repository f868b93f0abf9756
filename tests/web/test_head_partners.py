"""Switching on “Head-table winners stay partners” in the middle of a night."""

from bunco_host.hosting import guests, moving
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


def test_guests_who_go_in_the_middle_of_a_round_do_not_split_the_winners(party):
    night = party(4, head_partners_stay=True).start()
    night.record(1, [8, 21])
    night.do(moving.close_round, 1)
    seats = night.table(1).seats
    late = [night.do(guests.arrive, name).joining.id for name in ("Yan", "Zed")]
    for leaver in (*team(seats, 0), late[0]):
        night.do(guests.leave, leaver)
        assert team(night.table(1).seats, 1) == team(seats, 1)
