"""Buy-ins, the pot and the jar, with a $5 buy-in."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bunco_host.hosting import groups, guests, money, moving, planning, typing_in
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.season import season
from bunco_host.rules.errors import Conflict
from bunco_host.rules.jar import MoneyLine
from bunco_host.rules.room import live
from bunco_host.store.folder import open_database
from tests.support.files import file_of, take
from tests.support.party import DATE, names
from tests.support.sql import query

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "bunco.sqlite3"


@pytest.fixture
def paid_up(party):
    """Ann and so many others, who have all paid."""

    def plan(others=11, first="Ann", **rules):
        night = party([first, *names(others)], **{"buy_in": 500, "sets": 1} | rules)
        night.do(money.mark_paid, night.seated)
        return night

    return plan


def do(night, function, name, *args, **kwargs):
    return night.do(function, night.id_of(name), *args, **kwargs)


def pay(night, name, paid=True):
    night.do(money.mark_paid, [night.id_of(name)], paid)


def relist(night, players):
    night.do(planning.edit_plan, planning.read_plan(players, DATE, rules=night.book.night.rules))


def jar(night):
    """The pot in dollars, who owes, and whose money is to return."""
    jar = night.book.jar
    return jar.pot / 100, [p.name for p in jar.owing], [p.name for p in jar.refunds]


def test_a_substitute_owes_once_the_one_she_replaced_comes_after_all(paid_up):
    night = paid_up(10)
    do(night, guests.substitute, "Ann", "Sue")
    assert jar(night) == (55, [], [])
    do(night, guests.come_back, "Ann")
    assert jar(night) == (60, ["Sue"], [])
    assert jar(night.play().finish()) == (60, ["Sue"], [])
    do(night, guests.edit_player, "Sue", paid=True)
    assert (jar(night), night.book.jar.collected) == ((60, [], []), 6000)


@pytest.mark.parametrize("last", ["Sue", "Tina"])
def test_unmarking_a_substitutes_buy_in_twice_leaves_the_seats_first_payer_paid(paid_up, last):
    night = paid_up().play()
    do(night, guests.substitute, "Ann", "Sue")
    pay(night, "Sue")
    night.play()
    if last == "Tina":
        do(night, guests.substitute, "Sue", "Tina")
    for _ in range(3):
        do(night, guests.edit_player, last, paid=False)
        assert [night.book.roster.called(name).paid for name in ("Ann", "Sue")] == [True, False]
        night.play()
    do(night, guests.edit_player, "Ann", paid=False)
    assert jar(night) == (60, ["Ann"], [])


def test_unmarking_a_substitute_who_never_paid_unmarks_the_buy_in_that_she_plays_on(paid_up):
    night = paid_up().play()
    do(night, guests.substitute, "Ann", "Sue")
    for paid, owing in [(False, ["Ann"]), (True, []), (False, ["Ann"])]:
        do(night, guests.edit_player, "Sue", paid=paid)
        assert jar(night) == (60, owing, [])


def test_taking_off_the_middle_of_a_chain_leaves_one_buy_in(paid_up):
    night = paid_up().play()
    do(night, guests.substitute, "Ann", "Sue")
    do(night, guests.substitute, "Sue", "Tina")
    do(night, guests.cancel_arrival, "Sue")
    assert night.book.roster.called("Sue") is None
    assert jar(night.play().finish()) == (60, [], [])


def test_a_respelling_is_still_paid(paid_up):
    night = paid_up()
    relist(night, ["Anne", *names(11)])
    assert (jar(night), len(night.book.roster.players)) == ((60, [], []), 12)


def test_someone_else_in_her_place_on_the_plan_is_not(paid_up):
    night = paid_up()
    relist(night, ["Zoe", *names(11)])
    assert jar(night) == (60, ["Zoe"], ["Ann"])


def test_a_payment_passes_to_her_substitute(paid_up):
    night = paid_up()
    do(night, guests.substitute, "Ann", "Sue")
    do(night, guests.cancel_arrival, "Ann")
    assert night.book.roster.called("Ann") is None
    assert (jar(night), night.book.jar.collected) == ((60, [], []), 6000)


def test_a_payment_that_has_passed_on_still_covers_a_seat_handed_back(paid_up):
    night = paid_up()
    do(night, guests.substitute, "Ann", "Sue")
    do(night, guests.substitute, "Sue", "Tina")
    do(night, guests.cancel_arrival, "Ann")
    do(night.play(), guests.substitute, "Tina", "Sue")
    assert jar(night.play()) == (60, [], [])


def test_a_payment_does_not_pass_to_a_substitute_who_is_not_coming_either(paid_up):
    night = paid_up()
    do(night, guests.substitute, "Ann", "Sue")
    do(night, guests.leave, "Sue")
    do(night, guests.cancel_arrival, "Ann")
    assert jar(night) == (55, [], ["Ann"])


def test_a_payment_does_not_pass_to_someone_elses_substitute(paid_up):
    night = paid_up()
    do(night, guests.substitute, "Ann", "Sue")
    do(night, guests.come_back, "Ann")
    pay(night, "Sue")
    do(night, guests.substitute, "Ann", "Tina")
    do(night, guests.leave, "Sue")
    do(night, guests.cancel_arrival, "Sue")
    assert jar(night) == (60, [], ["Sue"])


def test_a_no_show_who_comes_as_a_substitute_is_still_paid(paid_up):
    night = paid_up()
    do(night, guests.leave, "Ann")
    do(night.play(), guests.substitute, "Bev", "Ann")
    assert (jar(night.play().finish()), night.book.jar.collected) == ((60, [], []), 6000)


def test_a_seat_that_a_substitute_has_paid_for_is_not_charged_again(paid_up):
    night = paid_up()
    pay(night, "Ann", False)
    do(night, guests.substitute, "Ann", "Sue")
    pay(night, "Sue")
    do(night.play(), guests.substitute, "Sue", "Tina")
    assert jar(night.play().finish()) == (60, [], [])


def test_two_who_have_played_side_by_side_each_have_a_seat_to_hand_on(paid_up):
    night = paid_up(10)
    do(night, guests.substitute, "Ann", "Sue")
    do(night, guests.come_back, "Ann")
    do(night.play(), guests.leave, "Sue")
    do(night, guests.substitute, "Sue", "Tina")
    assert jar(night.play()) == (60, ["Sue"], [])
    assert night.book.payer(night.id_of("Tina")) == night.id_of("Sue")
    with pytest.raises(Conflict, match="Tina has Sue’s place"):
        do(night, guests.substitute, "Sue", "Uma")
    do(night, guests.substitute, "Ann", "Uma", now=False)
    heirs = night.book.roster.substitutes.items()
    assert {night.name(gone): night.name(heir) for gone, heir in heirs} == {"Ann": "Uma", "Sue": "Tina"}


def test_someone_who_is_leaving_after_the_first_round_is_not_offered_a_refund(paid_up):
    night = paid_up().start()
    do(night, guests.leave, "Ann", now=False)
    assert jar(night) == (60, [], [])


@pytest.mark.parametrize(("played", "expected"), [((2, 4), (55, [], [])), ((6, 4), (60, ["Sue"], []))])
def test_on_paper_two_sheets_with_more_than_the_nights_rounds_are_two_buy_ins(paid_up, played, expected):
    night = paid_up(10, entry="totals")
    do(night, guests.substitute, "Ann", "Sue")
    do(night.start(), guests.come_back, "Ann")
    do(night, guests.leave, "Sue")
    sheets = {
        night.id_of(n): {"wins": 1, "losses": p - 1} for n, p in zip(["Ann", "Sue"], played, strict=True)
    }
    night.do(typing_in.type_totals, sheets)
    assert jar(night.finish()) == expected


def test_money_from_someone_who_never_came_is_to_return_or_goes_in_the_pot(paid_up):
    night = paid_up(prizes=[{"for": "host_picks", "percent": 100}])
    do(night, guests.leave, "Ann")
    book = night.play().finish().book
    assert jar(night) == (55, [], ["Ann"])
    assert (book.jar.collected, book.jar.to_return, book.jar.left) == (6000, 500, 0)
    do(night, guests.edit_player, "Ann", to_pot=True)
    assert (jar(night), night.book.jar.left) == ((60, [], []), 0)


def test_the_pot_is_buy_ins_and_its_own_lines_less_what_is_kept_back(paid_up):
    night = paid_up(kept_back={"percent": 10}, prizes=[{"for": "host_picks", "percent": 100}])
    night.do(money.keep_line, MoneyLine("a", "Raffle", 2000, pot=True))
    night.do(money.keep_line, MoneyLine("b", "Snacks", -350))
    jar = night.play().finish().book.jar
    assert (jar.pot, jar.kept_back, jar.money_in, jar.left) == (7200, 800, 8000, -350)


def test_a_curled_apostrophe_is_the_same_guest(paid_up):
    night = paid_up(first="Peg O'Dowd").play()
    do(night, guests.leave, "Peg O'Dowd")
    night.do(guests.arrive, "Peg O’Dowd")
    assert (jar(night.play()), len(night.book.roster.players)) == ((60, [], []), 12)


def test_a_night_with_no_round_played_is_not_in_the_season(db, paid_up):
    group = groups.start_group(db, "Maple Street", ["Ann", "Bev"], "key")
    unplayed, played = paid_up(), paid_up()
    for night in (unplayed.start(), played.play()):
        night.finish().do(groups.add_night, group)
    assert list(season(db, group).nights) == [played.id]
    assert {record.nights for record in season(db, group).records} == {1}


def test_a_night_of_one_round_is_in_the_season_though_a_table_went_home(db, party):
    group, night = groups.start_group(db, "Maple Street", ["Ann", "Bev"], "key"), party(8).start()
    night.record(1, [21, 8])
    for player in live(night.table(2).seats):
        night.do(guests.leave, player)
    night.finish().do(groups.add_night, group)
    assert (len(night.round.tables), list(season(db, group).nights)) == (2, [night.id])


def test_a_released_databases_chain_of_substitutes_is_one_buy_in(tmp_path):
    def book_of(folder, *statements):
        folder.mkdir()
        path = shutil.copyfile(RELEASED, folder / RELEASED.name)
        for statement in statements:
            query(path, statement)
        with closing(open_database(folder)) as db:
            return scorebook(db, 1)

    before = book_of(tmp_path / "as it was")
    last = max(player.id for player in before.roster.players.values() if player.replaces)
    first = before.roster[last].replaces
    # Two more have had her seat since. The last of them sits in her chair in the final round.
    after = book_of(
        tmp_path / "longer",
        "INSERT INTO player (id, night_id, name, presence, paid, replaces_id) "
        f"VALUES (901, 1, 'Sue', 'left', 0, {last}), (902, 1, 'Tina', 'here', 0, 901)",
        f"UPDATE player SET presence = 'left' WHERE id = {last}",
        f"UPDATE seat SET player_id = 902 WHERE player_id = {last} AND round_number = {len(before.rounds)}",
    )
    released_pot = json.loads(RELEASED.with_name("expected.json").read_text("utf-8"))["nights"][0]["pot"][0]
    assert after.pot.total == before.pot.total == released_pot > 0
    assert [after.roster[player].buy_in_of for player in (last, 901, 902)] == [first] * 3
    assert (after.payer(902), after.unpaid) == (first, before.unpaid)


def version(night):
    return json.loads(file_of(night))["version"]


def with_substitutes(night):
    do(night, guests.substitute, "Ann", "Sue")
    do(night, guests.substitute, "Sue", "Tina")
    do(night, guests.substitute, "Tina", "Ann")
    do(night, guests.substitute, "Ann", "Uma")
    return night


def test_a_night_that_uses_nothing_new_is_a_version_1_file(paid_up):
    night = with_substitutes(paid_up(prizes=[{"for": "draw"}]))
    do(night, guests.cancel_arrival, "Sue")
    night.do(money.keep_line, MoneyLine("a", "Raffle", 2000))
    night.do(money.remove_line, "a")
    night.play().finish().do(moving.reopen)
    assert version(night.play()) == version(night.finish()) == 1


NEW = {
    "a money line": lambda night: night.do(money.keep_line, MoneyLine("a", "Raffle", 2000)),
    "something kept back": lambda night: night.do(planning.change_rules, {"kept_back": {"cents": 500}}),
    "money left in the pot": lambda night: do(night, guests.edit_player, "Bev", to_pot=True),
    "a buy-in apart from its seat": lambda night: do(night, guests.cancel_arrival, "Ann"),
    "a typed total": lambda night: night.do(typing_in.type_totals, {night.id_of("Bev"): {"wins": 1}}),
    "paper": lambda night: night.do(typing_in.go_over_to_paper),
    "a new prize": lambda night: night.do(planning.change_rules, {"prizes": [{"for": "even_record"}]}),
}


@pytest.mark.parametrize("new", NEW)
def test_anything_new_makes_it_version_2(paid_up, other_db, new):
    night = with_substitutes(paid_up()).play()
    assert version(night) == 1
    NEW[new](night)
    [copy] = take(other_db, file_of(night))
    ours, theirs = night.book.jar, scorebook(other_db, copy.id).jar
    assert (version(night), theirs.pot, theirs.left, theirs.owed) == (2, ours.pot, ours.left, ours.owed)
