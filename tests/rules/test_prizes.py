from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_host.rules.awards import Award, Decision, give_awards, pot_after
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.money import read_amount, show_amount
from bunco_host.rules.pot import prize_money, shares
from bunco_host.rules.prize_kinds import PrizeKind
from bunco_host.rules.prizes import Category, Prize, prize_titles
from bunco_host.rules.tally import Totals
from bunco_host.rules.wording import award_reason


def awards(prizes, totals, decided=None, pot=0, seed=1, **rules):
    listed = [{"for": prize} if isinstance(prize, str) else prize for prize in prizes.copy()]
    decisions = {
        (Category(category), 1): Decision(frozenset(among), frozenset(winners))
        for category, (among, winners) in (decided or {}).items()
    }
    rules = HouseRules().changed(rules | {"prizes": listed})
    return give_awards(rules, dict(enumerate(totals, 1)), 6, pot, decisions, Random(seed))


def winners(*args, **kwargs):
    return ["waits" if award.waiting else award.winners for award in awards(*args, **kwargs)]


def record(wins, **more):
    return Totals(wins=wins, losses=6 - wins, **more)


@pytest.mark.parametrize(
    ("pot", "kind", "amounts", "paid", "left"),
    [
        (12 * 600, "cents", [2500, 2000, 1500, 1200], [2500, 2000, 1500, 1200], 0),
        (11 * 500, "percent", [45, 35, 20], [2500, 1900, 1100], 0),
        (16 * 500, "cents", [500] * 5, [500] * 5, 5500),
        (500, "percent", [50, 50], [300, 200], 0),
        (1050, "percent", [100], [1000], 50),
        (1000, "cents", [2500], [2500], -1500),
    ],
)
def test_payouts(pot, kind, amounts, paid, left):
    money = prize_money([Prize(Category.MOST_WINS, **{kind: amount}) for amount in amounts], pot)
    assert (money, pot - sum(money)) == (paid, left)


def test_percentages_share_what_the_fixed_sums_leave():
    prizes = [Prize(Category.MOST_BUNCOS, cents=1000), Prize(Category.MOST_WINS, percent=60)]
    assert prize_money(prizes, 5500) == [1000, 2700]
    assert prize_money(prizes, 500) == [1000, 0]


def test_two_sharing_twenty_get_ten_each():
    assert shares(2000, 2) == (1000, 1000)


def test_a_three_way_tie_is_shared_to_the_cent():
    shared = {"most_wins": ([1, 2, 3], [3, 1, 2])}
    [award] = given_out = awards([{"for": "most_wins", "cents": 2000}], [record(4)] * 3, shared)
    assert (award.winners, award.cents) == ((1, 2, 3), (667, 667, 666))
    assert pot_after(given_out, 2000).left_over == 0


def test_an_open_tie_holds_its_money():
    [award] = given_out = awards([{"for": "most_wins", "cents": 2000}], [record(4), record(4), record(1)])
    pot = pot_after(given_out, 3000)
    assert (award.tied, award.winners, pot.paid, pot.held, pot.spare) == ((1, 2), (), 0, 2000, 1000)


def test_nobody_rolling_a_bunco_wins_no_bunco_prize():
    given_out = awards([{"for": "most_buncos", "cents": 500}, "last_bunco"], [record(4), record(2)])
    assert [(award.winners, award.open) for award in given_out] == [((), False)] * 2
    assert pot_after(given_out, 1000).spare == 1000


@pytest.mark.parametrize(("one_each", "expected"), [(False, [(1,), (1,)]), (True, [(1,), (2,)])])
def test_one_person_leading_two_categories(one_each, expected):
    totals = [record(5, buncos=3), record(4), record(1)]
    assert winners(["most_buncos", "most_wins"], totals, one_prize_each=one_each) == expected


def test_only_a_prize_that_hangs_on_an_open_tie_waits():
    totals = [record(5, buncos=2), record(3, buncos=2), record(4), record(0)]
    prizes = ["most_buncos", "most_wins", "most_losses"]
    assert winners(prizes, totals, one_prize_each=True) == [(), "waits", (4,)]
    assert winners(prizes, totals, {"most_buncos": ([1, 2], [1])}, one_prize_each=True) == [(1,), (3,), (4,)]


def test_a_prize_waits_on_a_prize_that_is_itself_waiting():
    totals = [record(5, buncos=2), record(1, buncos=2), record(4, minis=1)]
    assert winners(["most_buncos", "most_wins", "most_minis"], totals, one_prize_each=True) == [
        (),
        "waits",
        "waits",
    ]


def test_the_loser_of_a_roll_off_takes_second_place():
    totals, prizes = [record(5), record(5), record(4)], ["most_wins"] * 3
    assert winners(prizes, totals) == [(), "waits", "waits"]
    assert winners(prizes, totals, {"most_wins": ([1, 2], [2])}) == [(2,), (1,), (3,)]


def test_a_settlement_lapses_when_others_are_tied():
    assert awards(["most_wins"], [record(4)] * 3, {"most_wins": ([1, 2], [1])})[0].tied == (1, 2, 3)


def test_fewest_points_is_among_those_who_played_every_round():
    totals = [record(3, points=40), Totals(wins=1, points=2), record(3, points=0)]
    assert winners(["fewest_points", "most_points"], totals) == [(3,), (1,)]


def test_everyone_with_a_bunco_in_the_last_round_that_had_any_is_tied():
    totals = [record(3, last_bunco=5), record(3, last_bunco=2), record(3, last_bunco=5)]
    assert awards(["last_bunco"], totals)[0].tied == (1, 3)


def test_the_draw_is_among_those_who_played_and_won_nothing_else():
    totals = [record(5), record(3), record(2), Totals()]
    assert {winners(["draw", "most_wins"], totals, seed=seed)[0] for seed in range(30)} == {(2,), (3,)}
    assert {winners(["draw"], totals, {"draw": ([3], [3])}, seed=seed)[0] for seed in range(9)} == {(3,)}
    assert winners(["draw", "most_wins"], [record(3)] * 3) == ["waits", ()]


def test_titles():
    prizes = [
        Prize(Category.MOST_WINS),
        Prize(Category.MOST_WINS),
        Prize(Category.MOST_LOSSES, "Booby prize"),
    ]
    assert prize_titles(prizes) == ["Most wins", "Most wins, 2nd place", "Booby prize"]


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        *((typed, 500) for typed in ("5", "$5", "5.00", "5,00", " $ 5 ", "5 €", "5.", "5 dollars")),
        *(("5.5", 550), (".50", 50), ("1,250", 125000), ("1,250.50", 125050), ("1.250,50", 125050)),
    ],
)
def test_amounts_as_people_type_them(typed, cents):
    assert read_amount(typed) == cents


@pytest.mark.parametrize(
    "typed", ["", "$", ".", "-5", "five", "5.000", "1_0", "1e3", "5.5.5", "1,25,0", "9" * 12]
)
def test_what_is_no_clear_amount_is_refused(typed):
    with pytest.raises(Invalid, match="amount"):
        read_amount(typed)


@given(st.integers(0, 10**8), st.sampled_from(["$", "€", "kr", "kr.", "R$", ""]))
def test_an_amount_reads_back_as_it_is_shown(cents, currency):
    assert read_amount(show_amount(cents, currency), currency) == cents


def test_each_kind_of_prize_gives_its_reason():
    reasons = {c.value: award_reason(Award(Prize(c), 1, "", 0, score=2)) for c in Category}
    assert reasons.items() >= {
        ("most_buncos", "2 Buncos"),
        ("most_wins", "2 wins"),
        ("most_losses", "2 losses"),
        ("last_bunco", "Rolled in round 2"),
        ("most_minis", "2 mini Buncos"),
        ("most_wipeouts", "2 wipeouts"),
        ("most_points", "2 points"),
        ("fewest_points", "2 points"),
        ("draw", "Drawn from those who won nothing else"),
    }


def test_a_kind_of_prize_cannot_be_declared_in_part():
    with pytest.raises(TypeError, match="score"):
        PrizeKind(title="Most sixes", reason=str, since=2)
    with pytest.raises(ValueError, match="not in COUNTS"):
        PrizeKind(title="Most sixes", score=None, reason=str, tally="sixes", since=2)
