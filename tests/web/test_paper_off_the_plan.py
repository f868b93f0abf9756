"""A night on paper that does not go as planned: people come and go, and it ends early or runs on."""

import csv
import io

import pytest

from bunco_host.hosting import calling, doubts, guests, money, moving, planning, typing_in
from tests.support.files import file_of, take, there

NAMES = ["Ann", "Bev", "Cara", "Dee", "Eve", "Flo", "Gail", "Hope", "Ida"]
LOSSES = [{"for": "most_losses"}]


def type_wins(night, **wins):
    night.do(typing_in.type_totals, {night.id_of(name): {"wins": n} for name, n in wins.items()})


def record(night, name):
    totals = night.book.totals[night.id_of(name)]
    return totals.wins, totals.losses


def see_the_prizes(host, night):
    return host.open(f"{night.url}/totals").press("See the prizes")


@pytest.fixture
def four(party):
    return party(NAMES[:4], entry="totals", buy_in=500, prizes=LOSSES).start()


def test_a_latecomer_is_not_given_the_rounds_that_she_missed_as_losses(host, four, other_db):
    four.do(guests.arrive, "Zoe")
    type_wins(four, Ann=14, Bev=10, Cara=13, Dee=11, Zoe=2)
    assert "The losses of Zoe, who came or went, are yet to be typed." in see_the_prizes(host, four).text
    host.press("See the prizes anyway")
    assert four.book.awards[0].winners == (four.id_of("Bev"),)
    assert "Type the losses too" in host.open(f"{four.url}/totals").text
    assert record(there(four, other_db, take(other_db, file_of(four))[0].id), "Zoe") == (2, 0)


def test_nor_is_someone_who_left_and_came_back(four):
    four.do(guests.leave, four.id_of("Dee"))
    four.do(guests.come_back, four.id_of("Dee"))
    type_wins(four, Dee=6)
    assert record(four, "Dee") == (6, 0)


def test_someone_who_left_while_the_app_was_counting_has_only_those_rounds(party):
    night = party(NAMES).play(3)
    night.do(guests.leave, night.id_of("Dee"))
    night.play()
    counted = record(night, "Dee")
    night.do(typing_in.go_over_to_paper)
    assert night.book.typed.left_with_no_sheet == []
    type_wins(night, Dee=counted[0])
    assert (record(night, "Dee"), sum(counted), night.book.typed.doubts) == (counted, 3, [])


@pytest.mark.parametrize("rounds", [0, 2])
def test_those_who_changed_places_since_the_last_counted_round_are_asked_for(party, rounds):
    night = party(NAMES).start().play(rounds)
    night.do(guests.substitute, night.id_of("Bev"), "Sue")
    night.do(typing_in.go_over_to_paper)
    type_wins(night, Sue=3)
    typed = night.book.typed
    assert (typed.left_with_no_sheet, typed.without_losses) == ([night.id_of("Bev")], [night.id_of("Sue")])


def test_a_substitute_from_before_the_start_plays_all_night(party):
    night = party(NAMES[:4], entry="totals")
    night.do(guests.substitute, night.id_of("Ann"), "Sue")
    type_wins(night, Sue=14)
    assert (record(night, "Sue"), night.book.typed.doubts) == ((14, 10), [])


def test_someone_who_goes_home_with_her_sheet_is_in_the_pot_unless_she_never_played(four):
    four.do(money.mark_paid, four.book.roster.here)
    four.do(guests.leave, dee := four.id_of("Dee"))
    type_wins(four, Ann=14, Bev=10, Cara=13)
    assert (four.finish().book.pot.total, four.book.jar.refunds) == (2000, [])
    assert "There is no sheet for Dee, who left." in doubts.warnings(four.book)[0]
    four.do(typing_in.type_totals, {dee: {"wins": 0, "losses": 0}})
    assert (four.book.pot.total, [player.name for player in four.book.jar.refunds]) == (1500, ["Dee"])


def test_her_sheet_is_asked_for_although_some_of_her_rounds_were_counted(party):
    night = party(NAMES).play(2)
    night.do(typing_in.go_over_to_paper)
    night.do(guests.leave, night.id_of("Dee"))
    assert night.book.typed.left_with_no_sheet == [night.id_of("Dee")]


def test_someone_can_leave_early_although_nobody_tapped_start(host, party, monkeypatch):
    night = party(NAMES[:4], entry="totals")
    monkeypatch.setattr("bunco_host.web.screens.guests.today", lambda: night.book.night.date)
    host.open(f"{night.url}/guests").follow("Change Dee").press("We have started").press("Mark as gone")
    assert (night.book.typed.left_with_no_sheet, night.book.night.room.bells) == ([night.id_of("Dee")], 0)
    assert "Already playing?" not in host.text
    host.open(night.url).press("Undo the start")
    assert night.book.night.planning


def test_undoing_the_start_gives_back_the_star_draw_and_the_whole_night(party):
    night = party(NAMES[:4], entry="totals")
    night.do(planning.choose_draw, True)
    night.start().do(guests.arrive, "Zoe")
    night.do(moving.undo_start, 1)
    assert night.book.night.draw == "stars_wanted"
    type_wins(night, Zoe=14)
    assert record(night, "Zoe") == (14, 10)


def with_ghosts(party, called):
    night = party(NAMES, entry="totals").start()
    for step in range(2, 2 * called, 2):
        night.do(calling.call_next, step)
    type_wins(night, **dict(zip(NAMES, [12, 6, 9, 10, 8, 9, 11, 7, 9], strict=True)))
    return night


def test_fewer_rounds_than_someone_won_are_not_offered(host, party):
    assert "Did you play 24 rounds?" in see_the_prizes(host, with_ghosts(party, 3)).text
    assert "No, " not in host.text


def test_she_is_asked_again_after_a_set_is_added_or_more_is_called(host, party):
    night = with_ghosts(party, 18)
    see_the_prizes(host, night).press("No, 18 rounds")
    night.do(moving.extend, 5)
    see_the_prizes(host, night).press("No, 18 rounds")
    night.do(moving.reopen)
    host.open(night.url).press("Start rolling 1s")
    assert "No, 19 rounds" in see_the_prizes(host, night).text


def test_with_ghosts_she_is_asked_how_many_rounds_were_played(host, party):
    night = with_ghosts(party, 18)
    assert "Did you play 24 rounds?" in see_the_prizes(host, night).text
    host.press("No, 18 rounds")
    assert (night.book.night.finished, record(night, "Ann")) == (True, (12, 6))


@pytest.mark.parametrize("told", [None, 24])
def test_a_set_that_is_added_and_not_played_gives_nobody_losses(host, four, told):
    type_wins(four, Ann=14, Bev=10, Cara=13, Dee=11)
    four.do(typing_in.type_totals, {}, told)
    four.finish().do(moving.extend, 5)
    assert "round 25 of 30" in host.open(four.url).text
    assert record(four, "Ann") == (14, 16)
    assert "The wins on the sheets come to 24 rounds." in see_the_prizes(host, four).text
    host.press("No, 24 rounds")
    assert (four.book.night.finished, record(four, "Ann")) == (True, (14, 10))


def test_going_back_by_the_rules_page_is_the_same_as_by_the_button(host, party):
    night = party(NAMES[:4], entry="winner_only").start()
    night.do(planning.change_rules, {"entry": "totals"})
    night.do(calling.call_next, 2)
    assert night.book.night.room.counted_by == "winner_only"
    type_wins(night, Ann=14)
    night.do(planning.change_rules, {"entry": "winner_only"})
    assert "this round will not add to those" in host.open(night.url).text
    night.do(planning.change_rules, {"entry": "totals"})
    assert "round 1 of 24" in host.open(night.url).text


def test_a_number_typed_for_paper_does_not_land_on_a_night_that_is_counting_again(host, four):
    box = host.open(f"{four.url}/totals").page.find(attrs={"aria-label": "Wins for Dee"})["name"]
    four.do(typing_in.go_back_to_counting)
    assert "gone back to counting rounds" in host.press("Save", **{box: "14"}).text
    assert four.book.typed.figures == {}


def test_spreadsheets_leave_blank_what_paper_does_not_know(host, four):
    type_wins(four, Ann=14, Bev=10, Cara=13, Dee=11)
    four.finish()

    def first_row(url):
        return next(csv.DictReader(io.StringIO(host.open(url).response.data.decode("utf-8-sig"))))

    assert first_row(f"{four.url}/results.csv")["Points"] == ""
    host.open(f"{four.url}/group").press("Start the group", name="Dice Divas")
    season = first_row(f"/groups/{four.book.night.group_id}/season.csv")
    assert (season["Wins"], season["Most wins in a row"]) == ("14", "")
