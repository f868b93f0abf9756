"""A night on paper, from a browser without scripts: calling the rounds, the grid, going over and back."""

import pytest

from bunco_host.hosting import calling, guests, moving, planning, room, typing_in
from bunco_host.hosting.reading import round_view
from bunco_host.hosting.typing_in import Cell
from tests.support.clients import Browser


@pytest.fixture
def night(party):
    return party(4, entry="totals").start()


def typed(night):
    return {night.name(player): figures for player, figures in night.book.typed.figures.items()}


def fill(host, button="Save", **boxes):
    """`Dee_wins="3"` types into the box for Dee's wins."""
    fields = {}
    for box, text in boxes.items():
        name, _, column = box.partition("_")
        label = f"{column.title()} for {name}" if column else "Rounds played"
        fields[host.page.find(attrs={"aria-label": label})["name"]] = text
    return host.press(button, **fields)


def every_sheet(host, button):
    return fill(host, button, Dee_wins="14", Joyce_wins="10", Maria_wins="13", Priya_wins="11")


def test_calling_goes_through_the_break_and_back(app, host, party):
    night = party(4, entry="totals", sets=2, break_after=1, seconds=90).start()
    board = Browser(app)
    host.open(night.url)
    for key in range(2, 7):
        assert f"Rolling {key}s" in host.press(f"Start rolling {key}s").text
    assert "Set 1 of 2 · round 6 of 12" in board.open(night.link(app)).text
    assert "Maria" not in board.text
    assert "Break time!" in host.press("Take the break").text
    assert "Break time!" in board.open(night.link(app)).text
    assert night.do(round_view).seconds_left is None
    assert "round 7 of 12" in host.press("Start rolling 1s").text
    assert night.do(round_view).seconds_left > 80
    assert "Rolling 6s" in host.press("Back to the break").press("Back to 6s").text
    assert night.book.night.room.bells == 7
    host.press("Restart the timer")
    assert night.do(round_view).seconds_left > 80


def test_a_double_tap_or_an_old_page_calls_nothing(host, night):
    old = host.open(night.url).tab()
    host.press("Start rolling 2s").press("Start rolling 3s")
    for label in ("Start rolling 2s", "Undo the start"):
        assert "Rolling 3s" in old.tab().press(label).text
    assert night.book.night.room.bells == 3


def test_no_round_or_break_follows_the_last(host, party):
    night = party(4, entry="totals", sets=1, break_after=1).start()
    for step in range(2, 16, 2):
        night.do(calling.call_next, step)
    assert "This is the last round!" in host.open(night.url).text
    night.do(moving.extend, 2)
    assert "Take the break" in host.open(night.url).text


def test_a_phone_keeps_the_bell_and_offers_no_scoring(app, night):
    night.do(room.switch, tables_run=True)
    phone = Browser(app).open(night.link(app, 1))
    assert "Tonight is on paper" in phone.text
    assert "Maria" not in phone.text
    assert phone.page.select("[data-bell]")
    assert not phone.page.select("form")


def test_screens_about_seats_lead_back_to_the_game(host, night):
    for page in ("rounds/1", "rounds/1/seats", "rounds/1/swap", "to-paper"):
        assert host.open(f"{night.url}/{page}").url == f"{night.url}/paper"
    assert "Who sits where" not in host.open(f"{night.url}/more").text
    assert "being played on paper" in host.open("/").text


def test_the_sheets_lead_to_the_prizes_and_can_then_be_corrected(host, night):
    every_sheet(host.open(night.url).follow("Type in the sheets"), "See the prizes")
    assert host.url == f"{night.url}/prizes"
    assert night.book.night.bookkeeping.rounds is None
    fill(host.open(f"{night.url}/totals"), "See the prizes", Dee_wins="12", Dee_buncos="2")
    assert host.url == f"{night.url}/prizes"
    assert typed(night)["Dee"] == {"wins": 12, "buncos": 2}


@pytest.mark.parametrize("stars", [False, True])
def test_a_host_who_never_pressed_start_loses_nothing(host, party, stars):
    night = party(4, entry="totals")
    night.do(planning.choose_draw, stars=stars)
    every_sheet(host.open(night.url).follow("Type in the sheets"), "See the prizes")
    assert night.book.night.finished
    assert len(typed(night)) == 4


def test_finishing_asks_first_when_a_sheet_is_missing(host, night):
    fill(host.open(f"{night.url}/totals"), "See the prizes", Dee_wins="14", Joyce_wins="10")
    assert "No wins have been typed for Maria and Priya" in host.text
    assert night.book.night.playing
    assert len(typed(night)) == 2
    assert host.press("See the prizes anyway").url == f"{night.url}/prizes"


def test_losses_follow_the_rounds_played_and_are_not_stored(host, night):
    fill(host.open(f"{night.url}/totals"), Dee_wins="14", rounds="18")
    assert host.page.find(attrs={"aria-label": "Losses for Dee"})["placeholder"] == "4"
    assert typed(night) == {"Dee": {"wins": 14}}
    fill(host, rounds="")
    assert night.book.totals[night.id_of("Dee")].losses == 10


def test_an_old_page_undoes_nothing(host, night):
    old = host.open(f"{night.url}/totals").tab()
    fill(host, Dee_wins="14", Joyce_wins="10", rounds="20")
    fill(old, Dee_wins="9", Maria_wins="13")
    assert "Not saved: wins for Dee (9). Meanwhile it was typed as 14" in old.text
    assert typed(night) == {"Dee": {"wins": 14}, "Joyce": {"wins": 10}, "Maria": {"wins": 13}}
    assert night.book.rounds_played == 20


def test_a_cell_sent_twice_is_no_clash_and_a_bad_one_stops_no_other(night):
    dee = night.id_of("Dee")
    cells = [Cell(999, "wins", 1, [None]), Cell(dee, "wins", 14, [None]), Cell(dee, "dice", 1, [None])]
    for _ in range(2):
        assert [refusal.cell for refusal in night.do(typing_in.type_cells, cells)] == cells[::2]
    assert typed(night) == {"Dee": {"wins": 14}}


def test_what_is_no_number_is_kept_on_the_page_and_finishes_nothing(host, night):
    every_sheet(host.open(f"{night.url}/totals"), "Save")
    fill(host, "See the prizes", Dee_buncos="two")
    assert host.response.status_code == 422
    assert host.page.select("[value=two]")
    assert night.book.night.playing


def test_doubts_are_beside_their_rows(host, night):
    fill(host.open(f"{night.url}/totals"), Dee_wins="41", Joyce_wins="10", Joyce_losses="10")
    notes = [note.text for note in host.page.select(".sheet__note")]
    assert notes == ["Only 24 rounds", "Adds to 20, not 24", "", ""]
    assert "Dee has 41 wins in only 24 rounds." in host.text


def test_someone_who_left_has_a_row_and_a_no_show_has_none(host, party):
    night = party(6, entry="totals")
    night.do(guests.leave, night.id_of("Tess"))
    night.start().do(guests.leave, night.id_of("Dee"))
    assert "Dee left early" in host.open(f"{night.url}/totals").text
    assert "Tess" not in host.text


def test_going_over_keeps_what_was_counted_and_can_be_undone(host, party):
    night = party(4)
    night.do(planning.change_rules, {"entry": "winner_only"})
    night.play(3).roll()
    before = night.book
    host.open(f"{night.url}/more").follow("Switch to paper").press("Switch to paper")
    assert "Rolling 4s" in host.text
    grid = host.tab().follow("Type in the sheets")
    wins = grid.page.find(attrs={"aria-label": "Wins for Dee"})
    assert "whole night" in grid.text
    assert wins["placeholder"] == str(before.totals[night.id_of("Dee")].wins)
    assert "Round 3" in host.tab().follow("Scorebook").text
    assert host.press("Go back to counting rounds").url == f"{night.url}/rounds/4"
    assert (night.book.night.rules, night.book.totals) == (before.night.rules, before.totals)
    fill(grid, "See the prizes")
    assert night.book.night.playing


def test_going_back_clears_only_the_sheets_that_she_was_asked_about(host, night):
    night.do(typing_in.type_totals, {night.id_of("Dee"): {"wins": 14}})
    host.open(f"{night.url}/to-counting")
    night.do(typing_in.type_totals, {night.id_of("Joyce"): {"wins": 10}})
    assert "nothing was cleared" in host.press("Clear what I typed").text
    host.open(f"{night.url}/to-counting").press("Clear what I typed")
    assert (typed(night), night.book.night.rules.entry) == ({}, "team_points")


def test_typed_totals_on_a_counted_night_can_be_cleared(host, party):
    night = party(4).play(2)
    counted = night.book.totals
    night.do(typing_in.type_totals, {player: {"wins": 9, "minis": 1} for player in night.seated})
    fill(host.open(f"{night.url}/scorebook").follow("Change the typed totals"), Dee_wins="", Dee_minis="")
    assert "Dee" not in typed(night)
    host.follow("Clear all").press("Clear the typed totals")
    assert night.book.totals == counted


def test_old_pages_move_nobody_on_paper_and_the_tables_stop_running_it(host, party):
    night = party(4).play()
    move = host.open(night.url).tab()
    night.do(room.switch, tables_run=True)
    night.roll().fill()
    host.open(night.url)
    night.do(typing_in.go_over_to_paper)
    assert night.book.night.room.move_at is None
    host.press("See who moves")
    move.press("Back to round 1")
    assert night.book.night.round_number == 2


def test_a_finished_night_does_not_go_over_from_an_old_page(host, party):
    night = party(4).play()
    host.open(f"{night.url}/to-paper")
    night.finish()
    assert "This night is finished" in host.press("Switch to paper").text


def test_the_break_on_a_counted_night_still_shows_the_seats(app, host, party):
    night = party(4, break_after=1).play(6)
    board = Browser(app)
    for page in (host.open(night.url), board.open(night.link(app)), Browser(app).open(night.link(app, 1))):
        assert "Break time!" in page.text
        assert "Maria" in page.text
    host.press("Start rolling 1s")
    assert "Break" not in host.text + board.open(night.link(app)).text


def test_a_star_draw_on_paper_needs_no_names_tapped_in(host, party):
    night = party(entry="totals")
    assert "Who drew a star" not in host.open(night.url).press("Hold a star draw").text
    host.press("Start rolling 1s")
    assert night.book.night.playing


def test_guests_on_paper_are_given_no_seats(host, party):
    night = party(entry="totals").start()
    host.open(f"{night.url}/guests").press("Add to the list", name="Zoë")
    assert "Zoë is on the list." in host.text
    host.follow("Change Bev").press("Mark as gone")
    assert "Bev has left." in host.text
    assert not any(words in host.text for words in ("Head table", "seat", "round"))


def test_the_phones_and_the_tv_promise_nothing_that_paper_lacks(host, night):
    text = host.open(f"{night.url}/room").text
    assert "takes no scores" in text
    assert not any(words in text for words in ("tables run it", "reports for", "where to sit", "sign,"))


def test_home_shows_the_die_that_was_called(host, night):
    host.open(night.url).press("Start rolling 2s").press("Start rolling 3s").open("/")
    assert len(host.page.select_one(".hero__dice svg").select("circle")) == 3
