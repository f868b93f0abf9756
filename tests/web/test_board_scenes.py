"""Which scene the board shows, and what is in it, with no page drawn."""

import pytest

from bunco_host.display.reveal import Prize
from bunco_host.hosting import awarding, groups, moving, planning, room
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.web.screens.board_scenes import Interlude, Reveal, Rolling, Seats, Winners, choose_scene
from tests.support.clients import Browser
from tests.support.mid_round import roll_buncos, set_room
from tests.support.party import DATE


def scene(night):
    return choose_scene(*night.do(book_and_round))


def test_the_board_follows_a_night_from_the_draw_to_the_last_prize(party):
    night = party(prizes=[{"for": "most_wins"}])
    for step, expected in (
        (lambda: None, Seats),
        (night.start, Rolling),
        (night.play, Seats),
        (lambda: night.do(moving.start_round, 2), Rolling),
        (night.finish, Interlude),
        (lambda: night.do(room.show_reveal, 0), Reveal),
        (lambda: night.do(room.show_reveal, 1), Reveal),
        (lambda: night.do(room.show_reveal, 2), Winners),
    ):
        step()
        assert isinstance(scene(night), expected)


def test_nobody_is_given_a_seat_before_the_stars_are_drawn(party):
    night = party()
    night.do(planning.choose_draw, stars=True)
    assert scene(night) == Interlude("Draw a sheet!", "A star takes you to the head table.")


def test_each_tile_says_how_its_table_stands(party):
    night = party().start()
    night.record(1, [8, 21])
    night.record(2, [9, 9])
    rolling = scene(night)
    winners = night.book.roster.team_names(night.table(1).seats)[1]
    assert rolling.head == ("Rolling 1s", "Round 1 of 24 · 1 of 3 tables in", 1)
    assert rolling.tiles == [
        (1, "Head table", True, f"{winners} won", "21–8", ()),
        (2, "Middle table", False, "Rolling off…", "9–9", ()),
        (3, "Low table", False, "Still rolling…", "", ()),
    ]


@pytest.mark.parametrize(
    ("players", "seats", "tables"),
    [
        (12, "few", "few"),
        (13, "some", "few"),
        (24, "some", "some"),
        (121, "many", "many"),
        (441, "many", "crowd"),
    ],
)
def test_the_layout_suits_the_room(party, players, seats, tables):
    night = party(players)
    assert (scene(night).size, len(scene(night).chairs)) == (seats, players)
    assert scene(night.start()).size == tables


def test_the_leaders_are_at_most_eight_who_have_won(party):
    night = party(20).start()
    assert scene(night).leaders is None
    night.record(1, [21, 8], buncos=[0, 0, 1, 0])
    first, _, partner, _ = map(night.name, night.table(1).seats)
    assert scene(night).leaders == [(partner, 1, 1), (first, 1, 0)]
    assert len(scene(night.fill()).leaders) == 8
    night.do(room.switch, standings=False)
    assert scene(night).leaders is None


def test_the_winners_page_says_how_each_prize_stands(party):
    night = party(prizes=[{"for": "most_wins"}, {"for": "most_buncos"}, {"for": "draw"}]).play().finish()
    night.do(room.show_reveal, 6)
    assert [prize.instead for prize in scene(night).prizes] == [
        "6 players tie!",
        "Nobody tonight",
        "To be decided",
    ]


def test_the_first_step_of_a_prize_holds_nothing_of_its_winner(party):
    night = party(4, buy_in=500, prizes=[{"for": "most_points", "percent": 100}]).play().finish()
    tied = night.book.awards[0].tied
    names = tuple(map(night.name, tied))
    night.do(room.show_reveal, 1)
    assert (scene(night).stage.prize.tied, scene(night).stage.prize.winners) == (names, ())
    for winners, why in ((1, "21 points, and won the roll-off"), (2, "21 points, shared by 2: $10 each")):
        night.do(awarding.settle_tie, 0, [])
        night.do(awarding.settle_tie, 0, tied[:winners])
        night.do(room.show_reveal, 0)
        assert scene(night).stage.prize == Prize("Most points", "$20", top=True)
        night.do(room.show_reveal, 1)
        assert scene(night).stage.prize == Prize("Most points", "$20", True, names[:winners], why=why)


@pytest.mark.parametrize(
    ("worths", "top"),
    [
        ([{}, {}], "Most wins"),
        ([{"cents": 500}, {"cents": 2000}], "Most losses"),
        ([{"gift": "A basket"}, {"cents": 500}], "Most wins"),
    ],
)
def test_one_prize_is_the_top_one_and_heads_the_closing_roll(party, worths, top):
    night = party(4, prizes=[{"for": "most_wins"} | worths[0], {"for": "most_losses"} | worths[1]])
    night.play().finish().do(room.show_reveal, 4)
    first, second = scene(night).prizes
    assert (first.title, first.top, second.top) == (top, True, False)


def test_a_prize_that_many_share_is_spread_over_even_cards(party):
    night = party(20, prizes=[{"for": "most_wins"}]).play().finish()
    tied = night.book.awards[0].tied
    night.do(awarding.settle_tie, 0, tied)
    night.do(room.show_reveal, 2)
    cards = [card.winners for card in scene(night).prizes]
    assert list(map(len, cards)) == [3, 3, 4]
    assert [name for card in cards for name in card] == list(map(night.name, tied))


def test_the_headline_is_the_nights_own_name_or_else_the_groups(app, party):
    def headline():
        return Browser(app).open(night.link(app)).page.select_one(".board__event").text

    night = party()
    assert headline() == "December Bunco"
    night.do(groups.group_from_night, "Dice Divas")
    assert headline() == "Dice Divas"
    night.do(planning.rename_night, "Bunco for the Library", DATE)
    assert headline() == "Bunco for the Library"


def test_a_tile_names_its_buncos_before_and_after_the_result(party):
    night = party().start()
    roll_buncos(night, 2, [0, 2, 1, 0])
    _, twice, once, _ = map(night.name, night.table(2).seats)
    named = (f"{twice} × 2", once)
    assert scene(night).tiles[1] == (2, "Middle table", False, "Still rolling…", "", named)
    night.record(2, [21, 42], buncos=[0, 2, 1, 0])
    assert [tile.buncos for tile in scene(night).tiles] == [(), named, ()]


def test_a_big_rooms_buncos_fit_one_line(party):
    night = party(20).start()
    roll_buncos(night, 1, [1, 1, 1, 1])
    names = ", ".join(map(night.name, night.table(1).seats))
    assert scene(night).buncos == names
    roll_buncos(night, 5, [1, 0, 1, 0])
    assert scene(night).buncos == f"{names} and 2 more"


def test_the_board_says_when_the_room_is_moving_or_why_it_waits(party):
    night = set_room(party(8).start(), tables_run=True)
    for step, expected in (
        (lambda: night.record(1, [21, 8]), (False, "")),
        (lambda: night.record(2, [9, 9]), (False, "Waiting for the low table’s roll-off.")),
        (lambda: night.record(2, [9, 9], winner=0), (True, "")),
        (lambda: set_room(night, stopped_in=1), (False, "The move is on hold.")),
        (lambda: set_room(night, tables_run=False), (False, "")),
    ):
        step()
        assert (scene(night).moving, scene(night).waiting) == expected


def test_with_no_prizes_nobody_is_called_to_gather_for_them(party):
    assert scene(party(prizes=[]).play().finish()) == Interlude("That’s the night!", "Thank you for playing.")
