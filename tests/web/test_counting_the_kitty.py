"""What was counted is what the kitty held, whatever is done afterward to the time before it."""

import pytest

from bunco_host.hosting import groups, kitty, money, moving, planning
from bunco_host.rules.errors import Invalid
from bunco_host.rules.jar import MoneyLine
from bunco_host.values.kitty_line import KittyLine
from tests.support.circle import Circle, in_days, today

SNACKS = MoneyLine("k", "Snacks", -700)


@pytest.fixture
def circle(db):
    """Each night leaves $20."""
    return Circle(db, 4, buy_in=500, prizes=[])


def balance(circle):
    return circle.do(kitty.kitty).balance


def count(host, circle, amount):
    return host.open(f"{circle.url}/kitty").press("Set the balance", counted=amount)


@pytest.mark.parametrize("counted", [0, 20, 75])
def test_nothing_done_to_an_earlier_night_changes_it(host, circle, counted):
    corrected, unfinished = circle.night(-30).play().finish(), circle.night(-1).play()
    count(host, circle, str(counted))
    for change in (
        lambda: circle.night(-60).play().finish(),
        unfinished.finish,
        lambda: corrected.do(money.keep_line, SNACKS),
        lambda: corrected.do(moving.reopen),
        lambda: unfinished.do(planning.delete_night),
    ):
        change()
        assert balance(circle) == 100 * counted
    assert "is already in it, even if you add or change it later" in host.open(host.url).text


@pytest.mark.parametrize("days", [0, 3])
def test_a_night_that_was_finished_first_is_in_the_count_whatever_its_date(host, circle, days):
    night = circle.night(days).play().finish()
    assert "$30 more than the balance before it" in count(host, circle, "50").text
    night.do(moving.reopen)
    night.do(money.keep_line, SNACKS)
    night.play().finish()
    assert balance(circle) == 5000


def test_tonight_is_added_to_this_afternoons_count_and_the_page_says_so(host, circle):
    night = circle.night().play()
    count(host, circle, "50")
    night.finish()
    assert (balance(circle), "Added after that day’s count" in host.open(host.url).text) == (7000, True)
    assert "Added after" not in count(host, circle, "50").text
    assert (balance(circle), len(circle.do(kitty.kitty).counts)) == (5000, 1)


def test_a_line_is_told_from_the_count_by_its_date_and_then_by_which_came_first(host, circle):
    host.open(f"{circle.url}/kitty").press("Add the line", label="Dues", amount="40")
    count(host, circle, "50")
    assert "already includes it" in host.follow("Dues").press("Save the line", amount="45").text
    late = host.press("Add the line", label="Bell", amount="9", way="out", date=str(in_days(-1)))
    assert ("already includes it" in late.text, balance(circle)) == (True, 5000)
    assert "already includes it" not in host.press("Add the line", label="Dice", amount="3", way="out").text
    assert circle.do(kitty.kitty).balances == [-900, 3600, 5000, 4700]


def test_a_day_of_many_lines_is_counted_right(circle):
    for number in range(20):
        circle.do(kitty.keep_kitty_line, KittyLine(str(number), today(), "Dues", 500))
    circle.do(kitty.count_kitty, 1000, today())
    circle.do(kitty.keep_kitty_line, KittyLine("late", today(), "Dues", 500))
    assert circle.do(kitty.kitty).balances[-3:] == [10_000, 1000, 1500]


def test_a_count_is_removed_after_saying_what_that_does(host, circle):
    circle.do(kitty.count_kitty, 1000, in_days(-9))
    circle.night(-5).play().finish()
    assert "the balance would be $30" in count(host, circle, "500").follow("Counted").text
    for _ in range(2):
        host.tab().press("Yes, remove it")
        assert balance(circle) == 3000


def test_a_count_is_not_saved_as_a_line(circle):
    with pytest.raises(Invalid, match="Set the balance again"):
        circle.do(kitty.keep_kitty_line, KittyLine.of_count(today(), 100, []))


def test_putting_a_date_right_to_the_counts_day_adds_nothing_twice(host, circle):
    night = circle.night(-7).play().finish()
    circle.do(kitty.keep_kitty_line, KittyLine("a", in_days(-1), "Dues", 500))
    count(host, circle, "50").follow("Dues").press("Save the line", date=str(today()))
    host.open(f"{night.url}/name").press("Save", date=str(today()))
    assert circle.do(kitty.kitty).balances == [2000, 2500, 5000]


def test_a_night_played_after_the_count_is_added_once_its_date_is_put_right(host, circle):
    night = circle.night(-1).play()
    count(host, circle, "50")
    night.finish().do(planning.rename_night, "", today())
    assert balance(circle) == 7000


def test_putting_the_groups_currency_right_adds_nothing_twice(host, circle):
    circle.night(currency="€").play().finish()
    count(host, circle, "50")
    circle.do(groups.change_group, rules={"currency": "€"})
    assert circle.do(kitty.kitty).balances == [2000, 5000]


def test_deleting_a_night_speaks_of_the_balance_only_if_that_will_change(host, circle):
    counted = circle.night(-9).play().finish()
    circle.do(kitty.count_kitty, 5000, in_days(-5))
    nights = [counted, circle.night(-2, currency="€").play().finish(), circle.night(-1).play().finish()]
    said = [host.open(f"{night.url}/delete").text for night in nights]
    assert ["will leave the kitty’s balance" in text for text in said] == [False, False, True]
    assert "its $20 will leave" in said[-1]


def test_a_count_from_an_old_page_asks_before_it_swallows_newer_money(host, circle):
    host.open(f"{circle.url}/kitty")
    for amount in ("5", "5", "50"):
        assert f"is set to ${amount}." in host.tab().press("Set the balance", counted=amount).text
    circle.night().play().finish()
    assert "from $70 to $50" in host.press("Set the balance", counted="50").text
    assert balance(circle) == 7000
    host.press("Set the balance")
    assert balance(circle) == 5000


def test_a_count_beside_a_line_that_is_being_changed_is_not_asked_about(host, circle):
    host.open(f"{circle.url}/kitty").press("Add the line", label="Dues", amount="40").follow("Dues")
    host.press("Save the line", amount="lots").press("Set the balance", counted="50")
    assert balance(circle) == 5000


def test_an_old_page_does_not_remove_a_newer_count(host, circle):
    count(host, circle, "500").follow("Counted").tab().press("Set the balance", counted="50")
    assert ("removed or replaced" in host.press("Yes, remove it").text, balance(circle)) == (True, 5000)
    host.follow("Counted").press("Yes, remove it")
    assert balance(circle) == 0
