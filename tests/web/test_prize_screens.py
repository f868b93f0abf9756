"""Prize time: what is covered, what the host settles, and what she is told."""

import pytest

from bunco_host.hosting import awarding, planning, room, typing_in
from tests.support.clients import Browser

NAMES = ["Ann", "Bev", "Cara", "Dot"]
TWO_PLACES = [{"for": "most_buncos", "cents": 3000}, {"for": "most_buncos", "cents": 2000}]


@pytest.fixture
def finished(party):
    def finish(prizes, buncos=(3, 3, 1, 0), wins=(5, 1, 4, 2), names=NAMES, **rules):
        night = party(names, entry="totals", sets=1, prizes=prizes, **rules)
        sheets = {
            night.id_of(n): {"wins": w, "buncos": b} for n, w, b in zip(names, wins, buncos, strict=True)
        }
        night.do(typing_in.type_totals, sheets)
        return night.finish()

    return finish


def winners(night):
    return [[night.name(player) for player in award.winners] for award in night.book.awards]


def test_the_winners_are_covered_until_she_asks(host, finished):
    night = finished([{"for": "most_wins"}, {"for": "draw"}])
    assert not any(name in host.open(night.url).text for name in NAMES)
    assert "Most wins Ann 5 wins" in host.press("Show me the winners").text
    assert night.book.night.room.reveal is None
    assert "Ann" not in host.press("Cover the winners").text


def test_the_reveal_can_be_left_and_carried_on_and_ends_uncovered(host, finished):
    night = finished([{"for": "most_wins"}, {"for": "most_losses"}])
    host.open(night.url).press("Reveal the winners").press("And the winner").press("Next prize").follow(
        "Exit"
    )
    assert "Bev" not in host.text
    assert "Prize 2 of 2" in host.press("Continue the reveal").text
    assert "Tonight’s winners" not in host.tab().open(f"{night.url}/reveal/4").text
    host.press("And the winner").press("See all the winners")
    assert "Most wins Ann 5 wins Most losses Bev" in host.text
    assert "Most losses Bev" in host.follow("See the standings").text


def test_a_tie_is_settled_while_covered_and_sharers_fill_both_places(host, finished):
    night = finished(TWO_PLACES)
    host.open(night.url).press("Share, $25 each")
    assert "Settled, and covered" in host.text
    assert "Ann" not in host.text
    assert "Most Buncos, 1st and 2nd place $50 Ann and Bev" in host.press("Show me the winners").text
    assert [night.book.winnings(night.id_of(name)) for name in NAMES] == [2500, 2500, 0, 0]
    assert "Prize 1 of 1" in host.press("Reveal the winners").text


def test_only_some_of_a_tie_share(host, finished):
    night = finished([*TWO_PLACES, {"for": "most_buncos", "cents": 500}], buncos=(3, 3, 3, 0))
    host.open(night.url).follow("Only some share")
    assert "Dot" not in host.text
    assert "Nobody is chosen yet" in host.press("Share it").text
    host.press("Share it", winners=[night.id_of("Ann"), night.id_of("Cara")])
    assert [night.book.winnings(night.id_of(name)) for name in NAMES] == [2500, 500, 2500, 0]


def test_the_host_picks_and_a_draw_waits_for_her(host, finished):
    night = finished([{"for": "host_picks", "title": "Best hat"}, {"for": "last_bunco"}, {"for": "draw"}])
    host.open(night.url).follow("Pick the winner").press("Give the prize", winners=[night.id_of("Dot")])
    assert winners(night) == [["Dot"], [], []]
    host.follow("Pick the winner").press("Nobody wins it", winners=[night.id_of("Ann")])
    assert winners(night)[:2] == [["Dot"], []]
    assert winners(night)[2] in (["Ann"], ["Bev"], ["Cara"])


def test_a_pick_from_an_old_page_does_not_land_on_another_prize(host, finished):
    prizes = [{"for": "host_picks", "title": title} for title in ("Best hat", "Best dip")]
    night = finished(prizes)
    host.open(night.url).follow("Pick the winner for Best hat")
    night.do(planning.change_rules, {"prizes": prizes[::-1]})
    assert "have changed since you looked" in host.press("Give the prize", winners=[night.id_of("Dot")]).text
    assert winners(night) == [[], []]


def test_a_draw_is_drawn_again_once_and_given_back(host, finished):
    night = finished([{"for": "draw"}])
    [[first]] = winners(night)
    old_page = host.open(night.url).press("Show me the winners").tab()
    host.press("Draw again")
    second = winners(night)
    old_page.press("Draw again")
    assert winners(night) == second != [[first]]
    host.press(f"Give it back to {first}")
    assert winners(night) == [[first]]


def test_she_is_told_when_a_roll_off_is_overturned(host, finished):
    night = finished(TWO_PLACES[:1])
    host.open(night.url).press("Ann")
    night.do(typing_in.type_totals, {night.id_of("Bev"): {"buncos": 4}})
    assert "a prize has a new winner" in host.open(night.url).text
    assert "had gone to Ann, but that tie has changed" in host.press("Show me the winners").text


def test_a_skipped_leader_is_explained(host, finished):
    night = finished([{"for": "most_wins"}, {"for": "most_buncos"}], buncos=(3, 2, 1, 0), one_prize_each=True)
    assert "Ann already has a prize, and it is one prize each" in host.open(night.url).press("Show me").text


def test_names_that_read_from_the_right_are_set_apart_from_amounts(host, finished):
    night = finished(TWO_PLACES, names=["שרה", "نور", "Cara", "Dot"])
    host.open(night.url).press("Share").press("Show me the winners")
    assert [name.text for name in host.page.select(".award__foot bdi")] == ["שרה", "نور"]


def test_the_season_charts_a_night_on_paper(host, finished):
    night = finished([{"for": "most_wins", "cents": 500}])
    host.open(f"{night.url}/group").press("Start the group", name="Maple Street")
    host.open(f"/groups/{night.book.night.group_id}/season")
    assert "Ann +4 Cara +2 Dot -2 Bev -4" in host.text
    ann = host.page.select(".standing tbody tr")[0]
    assert [cell.text for cell in ann.select("td")] == ["1", "1", "5", "1", "83%", "3", "$5"]


def test_the_board_shows_no_winner_that_a_change_has_moved_to_its_step(app, host, finished):
    night = finished([*TWO_PLACES, {"for": "most_wins"}], wins=(1, 2, 5, 4))
    night.do(awarding.settle_tie, 0, [night.id_of("Ann")])
    night.do(room.show_reveal, 3)
    board = Browser(app)
    assert "Bev" in board.open(night.link(app)).text
    night.do(awarding.settle_tie, 0, [night.id_of("Ann"), night.id_of("Bev")])
    assert "Prize time!" in board.open(night.link(app)).text
    assert "Resume" not in host.open(night.url).text


def test_a_draw_that_waits_in_the_reveal_leads_to_what_it_waits_for(host, finished):
    night = finished([{"for": "host_picks", "title": "Best hat"}, {"for": "draw"}])
    assert "once “Best hat” is" in host.open(f"{night.url}/reveal/3").text
    assert "Best hat Who wins this one?" in host.press("Settle it now").text


def test_the_board_comes_back_to_a_step_that_she_settles_from_an_old_page(host, finished):
    night = finished([{"for": "draw"}, {"for": "draw"}])
    host.open(f"{night.url}/reveal/1")
    night.do(room.show_reveal, 3)
    host.press("Draw again")
    assert night.book.reveal_step == 1
