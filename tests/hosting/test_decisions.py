"""Shared prizes, roll-offs, draws and picks, and what becomes of them when the scores change."""

import json
import secrets

import pytest

from bunco_host.hosting import awarding, doubts, guests, moving, planning, rolls, typing_in
from bunco_host.hosting.slips import Slip
from bunco_host.rules.errors import Conflict
from tests.support.files import file_of, take, there

NAMES = ["Ann", "Bev", "Cara", "Dee", "Eve", "Flo", "Gail", "Hope"]
BUNCOS, DRAW = {"for": "most_buncos"}, {"for": "draw"}
CANDLE, SOAP = DRAW | {"gift": "A candle"}, DRAW | {"gift": "Soap"}


@pytest.fixture
def finished(party):
    """A night with these prizes, and so many Buncos for each who is named."""

    def play(prizes, rounds=1, **buncos):
        night = party(NAMES, sets=1, buy_in=500, prizes=prizes).start()
        for name, times in buncos.items():
            tap(night, name, times)
        return night.play(rounds).finish()

    return play


def tap(night, name, step=1, round_number=1):
    slip = Slip(round_number, 1, 0, (), secrets.token_hex(8), False)
    night.do(rolls.tap, slip, night.id_of(name), "buncos", step)


def settle(night, index, *names):
    night.do(awarding.settle_tie, index, [night.id_of(name) for name in names])


def draw_again(night, index):
    night.do(awarding.draw_again, index, *night.book.awards[index].winners)


def winners(night):
    book = night.book
    return ["tied" if award.tied else book.roster.names(award.winners) for award in book.awards]


def offer(night, *prizes):
    night.do(planning.change_rules, {"prizes": list(prizes)})


def warnings(night):
    return doubts.warnings(night.book)


@pytest.mark.parametrize(
    ("buncos", "dollars"),
    [({"Ann": 3, "Bev": 3, "Cara": 1}, [25, 25, 0]), ({"Ann": 3, "Bev": 3, "Cara": 3}, [25, 25, 0])],
)
def test_sharers_fill_the_next_place_and_pool_the_money(finished, buncos, dollars):
    night = finished([BUNCOS | {"cents": 3000}, BUNCOS | {"cents": 2000}], **buncos)
    settle(night, 0, "Ann", "Bev")
    assert [night.book.winnings(night.id_of(name)) / 100 for name in buncos] == dollars
    assert [award.shared_with for award in night.book.awards] == [None, 1]


def test_whoever_is_left_out_of_the_sharing_has_the_place_after(finished):
    night = finished([BUNCOS | {"cents": cents} for cents in (3000, 2001, 500)], Ann=3, Bev=3, Cara=3)
    settle(night, 0, "Bev", "Cara")
    assert [night.book.winnings(night.id_of(name)) for name in NAMES[:3]] == [500, 2501, 2500]


def test_a_draw_goes_back_to_her_when_a_bunco_is_taken_off(finished):
    night = finished([BUNCOS, DRAW], Ann=1)
    _, drawn = winners(night)
    tap(night, drawn, 2)
    assert winners(night)[0] == drawn != winners(night)[1]
    assert warnings(night) == [f"{drawn} was drawn for “Lucky draw”, but now wins another prize."]
    tap(night, drawn, -2)
    assert (winners(night), warnings(night)) == (["Ann", drawn], [])


def test_it_goes_back_to_her_although_her_stand_in_was_drawn_again(finished):
    night = finished([BUNCOS, DRAW], Ann=1)
    _, drawn = winners(night)
    tap(night, drawn, 2)
    _, stand_in = winners(night)
    draw_again(night, 1)
    assert winners(night)[1] not in (drawn, stand_in, "")
    tap(night, drawn, -2)
    assert winners(night) == ["Ann", drawn]


def test_a_draw_waits_for_a_tie_and_outlasts_its_being_reopened(finished):
    night = finished([BUNCOS, DRAW], Ann=1, Bev=1)
    assert winners(night) == ["tied", ""]
    settle(night, 0, "Ann")
    before = winners(night)
    settle(night, 0)
    settle(night, 0, "Ann")
    assert winners(night) == before != ["Ann", ""]


def test_a_draw_waits_for_a_pick_and_so_does_drawing_again(finished):
    night = finished([{"for": "host_picks"}, DRAW])
    assert night.book.awards[1].waiting
    settle(night, 0, *NAMES[:7])
    assert winners(night)[1] == "Hope"
    settle(night, 0)
    with pytest.raises(Conflict, match="settle the other prizes first"):
        draw_again(night, 1)


def test_someone_who_has_left_is_never_drawn_and_a_name_can_be_drawn_again(party):
    night = party(NAMES, prizes=[DRAW]).play()
    night.do(guests.leave, night.id_of("Ann"))
    drawn = winners(night.play().finish())
    for _ in range(6):
        draw_again(night, 0)
        drawn += winners(night)
    assert sorted(drawn) == NAMES[1:]
    with pytest.raises(Conflict, match="nobody else to draw"):
        draw_again(night, 0)
    settle(night, 0, drawn[0])
    assert winners(night) == drawn[:1]


def test_someone_who_played_no_round_is_not_drawn_the_second_time_either(party):
    night = party(NAMES[:2], prizes=[DRAW]).start().fill()
    night.do(guests.arrive, "Zoe", now=False)
    tap(night, "Zoe")
    draw_again(night.finish(), 0)
    with pytest.raises(Conflict, match="nobody else to draw"):
        draw_again(night, 0)


@pytest.mark.parametrize("gone", [0, 1])
def test_drawn_and_picked_names_follow_their_prizes_off_the_list_and_back(finished, gone):
    hat, pie = ({"for": "host_picks", "title": title} for title in ("Hat", "Pie"))
    night = finished([hat, pie, CANDLE, SOAP])
    settle(night, 0, "Ann")
    settle(night, 1, "Bev")
    draw_again(night, 2 + gone)
    before = winners(night)
    offer(night, [SOAP, CANDLE][gone], [pie, hat][gone])
    assert winners(night) == [before[3 - gone], before[1 - gone]]
    offer(night, hat, pie, CANDLE, SOAP)
    assert winners(night) == before


def test_a_set_that_is_added_and_not_played_changes_no_winner(finished):
    night = finished([BUNCOS, DRAW], rounds=6, Ann=1, Bev=1)
    settle(night, 0, "Bev")
    before = winners(night)
    night.do(moving.extend, 2)
    assert winners(night.finish()) == before


@pytest.mark.parametrize("handed_over_after", [None, 0, 1])
def test_a_roll_off_outlasts_rounds_that_leave_the_same_tie(finished, other_db, handed_over_after):
    night = finished([BUNCOS], rounds=6, Ann=1, Bev=1)
    settle(night, 0, "Bev")
    night.do(moving.extend, 2)
    for rounds in (0, 1):
        night.play(rounds)
        if rounds == handed_over_after:
            assert json.loads(file_of(night))["version"] == 1
            night = there(night, other_db, take(other_db, file_of(night))[0].id)
    assert winners(night.finish()) == ["Bev"]


def test_a_roll_off_stands_when_a_loser_drops_out_of_the_tie(finished):
    night = finished([BUNCOS], Ann=2, Bev=2, Cara=2)
    settle(night, 0, "Ann")
    tap(night, "Bev", -1)
    assert (winners(night), warnings(night)) == (["Ann"], [])


def test_a_roll_off_is_reported_when_someone_new_joins_the_tie(finished):
    night = finished([BUNCOS], Ann=1, Bev=1)
    settle(night, 0, "Ann")
    tap(night, "Cara")
    assert warnings(night) == [
        "The tie for “Most Buncos” had gone to Ann, but that tie has changed since. It needs settling again."
    ]
    tap(night, "Cara", -1)
    assert (winners(night), warnings(night)) == (["Ann"], [])


def test_a_roll_off_moves_with_its_tie_and_is_not_said_to_be_overturned(finished):
    night = finished([BUNCOS] * 3, Ann=1, Bev=1)
    settle(night, 0, "Bev")
    tap(night, "Cara", 2)
    assert (winners(night), warnings(night)) == (["Cara", "Bev", "Ann"], [])
    settle(night, 1)
    assert winners(night) == ["Cara", "tied", ""]


def test_settling_another_prize_during_a_slip_loses_no_roll_off(finished):
    night = finished([BUNCOS, BUNCOS, {"for": "most_wins"}], Ann=1, Bev=1, Cara=1)
    settle(night, 0, "Cara")
    settle(night, 1, "Bev")
    tap(night, "Dee", 2)
    night.do(awarding.settle_tie, 2, night.book.awards[2].tied[:1])
    tap(night, "Dee", -2)
    assert winners(night)[:2] == ["Cara", "Bev"]


def test_each_tie_keeps_its_own_roll_off_and_can_be_reopened(finished):
    night = finished([BUNCOS], Ann=1, Bev=1)
    settle(night, 0, "Ann")
    tap(night, "Cara")
    settle(night, 0, "Bev")
    tap(night, "Cara", -1)
    assert winners(night) == ["Ann"]
    settle(night, 0)
    assert winners(night) == ["tied"]


def test_on_paper_the_host_picks_the_first_and_the_last(party):
    night = party(NAMES, prizes=[{"for": "first_bunco"}, {"for": "last_bunco"}], entry="totals").start()
    night.do(typing_in.type_totals, {night.id_of("Ann"): {"wins": 3, "buncos": 2}})
    assert [award.to_pick for award in night.finish().book.awards] == [True, True]
    settle(night, 1, "Ann")
    assert winners(night) == ["", "Ann"]


@pytest.mark.parametrize(("rounds", "winner"), [(2, "tied"), (3, "Zoe")])
def test_the_50_50_is_among_those_who_played_more_than_half_the_rounds(party, rounds, winner):
    night = party([*NAMES[:3], "Zoe"], prizes=[{"for": "even_record"}], entry="totals").start()
    sheets = {night.id_of(name): {"wins": 4, "losses": 0} for name in NAMES[:3]}
    night.do(typing_in.type_totals, sheets | {night.id_of("Zoe"): {"wins": 1, "losses": rounds - 1}}, 4)
    assert winners(night.finish()) == [winner]


@pytest.mark.parametrize(
    ("kind", "title"), [("most_points", "Most points"), ("most_minis", "Most mini Buncos")]
)
def test_a_prize_added_in_mid_night_is_said_to_miss_the_earlier_rounds(party, kind, title):
    night = party(4, entry="winner_only").start()
    for number in (1, 2):
        night.record(1, winner=0)
        night.do(moving.close_round, number)
    night.do(planning.change_rules, {"entry": "team_points", "prizes": [{"for": kind}]})
    assert warnings(night.play().finish()) == [
        f"“{title}” is judged on only part of the night: 2 rounds went by before it was counted. "
        "You can fill those in from the scorebook."
    ]


@pytest.mark.parametrize("in_one_step", [True, False])
def test_a_pick_does_not_pass_to_another_prize(finished, other_db, in_one_step):
    hat, dip = ({"for": "host_picks", "title": title} for title in ("Best hat", "Best hats"))
    night = finished([hat])
    settle(night, 0, "Dee")
    if not in_one_step:
        offer(night, BUNCOS)
    offer(night, dip)
    assert night.book.awards[0].to_pick
    night = there(night, other_db, take(other_db, file_of(night))[0].id)
    offer(night, dip, hat | {"title": "best hat"})
    assert winners(night)[1] == "Dee"


def test_with_one_prize_each_later_prizes_wait_for_a_pick(finished):
    night = finished([{"for": "host_picks"}, BUNCOS, {"for": "host_picks", "title": "Pie"}], Bev=2, Cara=1)
    night.do(planning.change_rules, {"one_prize_each": True})
    assert night.book.awards[1].waiting
    settle(night, 0, "Bev")
    settle(night, 2, "Cara")
    assert winners(night) == ["Bev", "Cara", "Cara"]
    assert doubts.warnings(night.book) == [
        "You picked someone for “Pie” who has another prize, and the rule is one each."
    ]


def test_a_picked_winner_who_played_no_round_is_in_the_standings(party):
    night = party(NAMES[:4], prizes=[{"for": "host_picks", "cents": 300}]).start().fill()
    night.do(guests.arrive, "Zoe", now=False)
    settle(night.finish(), 0, "Zoe")
    assert "Zoe" in [player.name for player, _ in night.book.standings]
