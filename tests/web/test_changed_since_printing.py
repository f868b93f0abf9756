"""She is told when a paper stops matching the night, and only then."""

import datetime as dt

import pytest

from bunco_host.hosting import (
    awarding,
    groups,
    guests,
    money,
    moving,
    papers,
    planning,
    room,
    scoring,
    typing_in,
)
from bunco_host.hosting.night import changing
from bunco_host.hosting.paper_facts import PAPERS
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.hosting.transfer.nights import export_night, import_night
from bunco_host.printing.documents import DOCUMENTS, Printout
from bunco_host.rules.house_rules import SETTINGS
from bunco_host.rules.jar import MoneyLine
from bunco_host.rules.room import places, to_codes
from bunco_host.web.site import site_of
from tests.support.clients import words
from tests.support.party import DATE, names

WINS = {"for": "most_wins"}
#: Other values for every house rule.
RULE_CHANGES = {
    "movement": ["circle", "climb", "winners_move"],
    "sets": [3, 5],
    "keys": ["2-6", "sixes"],
    "entry": ["player_points", "winner_only"],
    "target": [25],
    "bunco_points": [25],
    "mini_points": [0],
    "minutes": [7],
    "wipeouts": [True],
    "roll_off": ["extra_turn"],
    "ghost_buncos": ["nobody"],
    "buy_in": [700],
    "currency": ["€"],
    "one_prize_each": [True],
    "prizes": [[], [WINS], [WINS | {"percent": 50}], [WINS | {"gift": "Jam"}], [{"for": "most_minis"}]],
    "head_partners_stay": [True],
    "seconds": [90],
    "break_after": [2, 4],
    "mini_name": ["Baby Bunco"],
    "own_rules": ["No phones at the table."],
    "kept_back": [{"percent": 10}, {"cents": 500}],
    "kept_for": ["The food bank"],
    "counts": [["Snake eyes"]],
}


def print_(host, night, *documents, query=""):
    for name in documents:
        assert host.open(f"{night.url}/print/{name}.html{query}").response.status_code == 200
    return night


def stale(night):
    return list(night.do(papers.outdated, list).changes)


def notice(host, night, page="/more"):
    found = host.open(night.url + page).page.select_one("#outdated p")
    return words(found) if found else ""


def print_again(host):
    return host.open(host.page.select_one("#outdated [data-pdf]")["data-pdf"])


def test_every_rule_and_document_is_accounted_for():
    assert (RULE_CHANGES.keys(), {"kit", *PAPERS}) == (SETTINGS.keys(), DOCUMENTS.keys())


@pytest.mark.parametrize(
    ("players", "rules", "unused"),
    [
        (4, {"minutes": 5}, "star-draw"),
        (7, {"prizes": []}, "score-sheets"),
        (12, {"buy_in": 500}, "star-draw"),
        (4, {"seconds": 45, "kept_back": {"percent": 5}, "prizes": [{"for": "most_minis"}]}, "star-draw"),
    ],
)
def test_a_rule_spoils_just_the_papers_that_would_come_out_differently(host, party, players, rules, unused):
    def pages():
        book, first = night.do(book_and_round, 1)
        printout = Printout(book, first, book.night.stationery)
        return {paper: list(printout.pages(paper)) for paper in printed}

    printed = [paper for paper in PAPERS if paper not in (unused, "results")]
    night = print_(host, party(players, **rules), *printed)
    on_paper, before = pages(), night.book.night.rules.to_json()
    for name, values in RULE_CHANGES.items():
        for value in values:
            night.do(planning.change_rules, {name: value})
            different = [paper for paper, now in pages().items() if now != on_paper[paper]]
            assert (name, value, stale(night)) == (name, value, different)
            assert bool(notice(host, night).partition("out of date.")[2]) == bool(different)
            night.do(planning.change_rules, before)
            assert stale(night) == []


def test_it_names_the_papers_and_prints_just_those_again(host, party):
    night = print_(host, party(), "kit")
    night.do(planning.change_rules, {"keys": "2-6", "sets": 3})
    assert notice(host, night) == (
        "Your printed rule card, tally sheets and score sheets are out of date. "
        "There are now 3 sets, not 4. You now roll for different numbers."
    )
    assert len(print_again(host).page.select(".page")) == 1 + 3 + 3
    assert notice(host, night) == ""
    assert "choose from: rules" in host.open(f"{night.url}/print/kit.html?only=kit").text


def test_printing_one_paper_again_leaves_the_others_out_of_date(host, party):
    night = print_(host, party(), "kit")
    night.do(planning.change_rules, {"sets": 3})
    print_(host, night, "score-sheets", "tally-sheets")
    assert notice(host, night) == "Your printed rule card is out of date. There are now 3 sets, not 4."


def test_a_theme_a_preview_ordinary_play_and_a_finished_night_say_nothing(host, party):
    night = print_(host, party(sets=1), "kit", query="?preview=1")
    night.do(planning.change_rules, {"sets": 2})
    assert stale(night) == []
    print_(host, night, "kit")
    night.do(planning.change_stationery, {"theme": "winter", "paper": "a4", "title": "Dice", "spares": 3})
    night.do(guests.edit_player, night.seated[0], paid=True)
    assert stale(night) == []
    seats = places(night.start().round.seating)
    night.do(scoring.swap_players, 1, {player: seats[player] for player in night.seated[3:5]})
    night.play(2).do(guests.leave, night.seated[0])
    assert stale(night.play()) == []
    night.finish().do(planning.change_rules, {"movement": "circle"})
    assert stale(night) == []


def test_the_nights_name_and_date_are_on_everything(host, party):
    night = print_(host, party(), "kit")
    night.do(planning.edit_plan, planning.read_plan(names(12), DATE + dt.timedelta(1), "Saturday"))
    assert notice(host, night).endswith("The night has a new name. The date has changed.")
    assert len(stale(night)) == 5


def test_a_groups_new_name_is_news_but_joining_a_group_is_not(host, party):
    night = print_(host, party(), "score-sheets")
    group = night.do(groups.group_from_night, "Dice Divas")
    assert not stale(night)
    print_(host, night, "score-sheets")
    groups.change_group(night.db, group, name="The High Rollers")
    assert notice(host, night).endswith("The group has a new name.")
    groups.change_group(night.db, group, name="Dice Divas")
    assert not stale(night)


def test_guests_before_play(host, party):
    night = print_(host, party(11), "kit")
    night.do(guests.name_ghost, 1, "Casper")
    assert notice(host, night) == "Your printed seating chart is out of date. A ghost has a new name."
    print_again(host)
    night.do(guests.edit_player, night.id_of("Dee"), name="Deedee")
    assert notice(host, night).endswith("score sheets are out of date. The name “Dee” is now “Deedee”.")
    print_again(host)
    night.do(guests.arrive, "Zoë")
    assert notice(host, night).endswith("chart and score sheets are out of date. Zoë is now on the list.")
    print_again(host)
    night.do(guests.leave, night.id_of("Zoë"))
    assert notice(host, night) == "Your printed seating chart is out of date. Zoë is not coming."


@pytest.mark.parametrize(("spares", "papers_"), [(0, ["score-sheets"]), (1, [])])
def test_a_latecomer_needs_a_sheet_unless_a_spare_was_printed(host, party, spares, papers_):
    night = print_(host, party(11), "kit", query=f"?spares={spares}").play()
    night.do(guests.arrive, "Zoë")
    assert stale(night) == papers_
    assert stale(print_(host, night, "score-sheets")) == []


def test_a_table_added_after_a_blind_kit(host, party):
    night = party()
    night.do(planning.choose_draw, stars=True)
    print_(host, night, "kit").do(guests.arrive, "Zoë")
    assert notice(host, night) == (
        "The extra table has no tally sheet. Your printed table signs and star-draw sheets are out of date. "
        "There are now 13 players, not 12. There are now 4 tables, not 3."
    )
    night.do(guests.leave, night.id_of("Zoë"))
    assert stale(night) == []
    night.do(planning.seat_stars, night.seated[4:8])
    assert stale(night) == stale(night.play()) == []


def test_changing_the_kind_of_draw_asks_for_the_other_sheets(host, party):
    night = print_(host, party(), "kit")
    night.do(planning.choose_draw, stars=True)
    assert notice(host, night).startswith("Your printed seating chart and score sheets are out of date.")
    assert "Sit at any table" in print_again(host).text
    assert stale(night) == []
    night.do(planning.choose_draw, stars=False)
    assert stale(night) == []

    night = party()
    night.do(planning.choose_draw, stars=True)
    print_(host, night, "kit").do(planning.choose_draw, stars=False)
    assert notice(host, night).endswith("draw sheets are out of date. The seats are now drawn another way.")
    assert "Maria" in print_again(host).text
    assert stale(night) == []


def test_she_can_make_do_until_something_else_changes(host, party):
    night = print_(host, party(), "kit").play().roll()
    night.do(moving.extend, 5)
    above_a_form = host.open(f"{night.url}/rules").text
    assert ("out of date" in above_a_form, "Keep what I have" in above_a_form) == (True, False)
    old_page = host.open(f"{night.url}/more").tab()
    night.do(planning.change_rules, {"movement": "circle"})
    assert "The way of moving" in old_page.press("Keep what I have").text
    for tab in (old_page.tab(), old_page):
        assert "out of date" not in tab.press("Keep what I have").text
    assert notice(host, night.play()) == ""
    assert "5 sets, not 4. The way of moving" in notice(host, night, "/print")
    night.do(planning.change_rules, {"roll_off": "extra_turn"})
    assert notice(host, night).startswith("Your printed rule card is out of date.")


@pytest.mark.parametrize("entry", ["team_points", "player_points", "winner_only"])
@pytest.mark.parametrize("rounds", [None, 2])
def test_going_over_to_paper_spoils_nothing(host, party, entry, rounds):
    night = print_(host, party(4, entry=entry), "kit", "door-list")
    room.note_signs(night.db, night.book.night, "http://192.0.2.7:8021", 1)
    (night.play(rounds) if rounds and entry == "team_points" else night).do(typing_in.go_over_to_paper)
    assert stale(night) == []


def test_a_card_from_before_there_were_own_rules_has_none(host, party):
    night = print_(host, party(4), "rules")
    with changing(night.db, night.id) as opened:
        card = opened.work.papers.of_night(night.id)["rules"]
        facts = {name: fact for name, fact in card.facts.items() if name != "own_rules"}
        opened.work.papers.keep(night.id, {"rules": card._replace(facts=facts)})
    assert stale(night) == []
    night.do(planning.change_rules, {"own_rules": "No phones."})
    assert notice(host, night) == "Your printed rule card is out of date. Your own rules have changed."


def test_results_follow_the_jar_and_the_counts(host, party):
    night = print_(host, party(4, buy_in=500).play().finish(), "results")
    in_the_jar = "Your printed results are out of date. The money in the jar has changed."
    night.do(money.keep_line, MoneyLine("a", "Snacks", -500))
    assert notice(host, night) == in_the_jar
    night.do(money.remove_line, "a")
    assert stale(night) == []
    night.do(money.mark_paid, night.seated[:1])
    assert notice(host, night) == in_the_jar
    print_(host, night, "results").do(planning.change_rules, {"counts": ["Snake eyes"]})
    assert notice(host, night).endswith("out of date. The things that you count have changed.")


def test_results_printed_before_a_tie_is_settled(host, party):
    night = print_(host, party(prizes=[WINS]).play().finish(), "results")
    night.do(guests.edit_player, night.seated[0], paid=True)
    assert notice(host, night) == ""
    night.do(awarding.settle_tie, 0, night.book.awards[0].tied[:1])
    assert notice(host, night) == "Your printed results are out of date. A prize or its winner has changed."
    print_again(host)
    night.record(1, [30, 8], round_number=1)
    assert notice(host, night) == "Your printed results are out of date. The scores have changed."
    print_again(host)
    winner = night.book.awards[0].winners[0]
    was = night.name(winner)
    night.do(guests.edit_player, winner, name="Aaliyah")
    assert notice(host, night, "/prizes").endswith(f"out of date. The name “{was}” is now “Aaliyah”.")
    night.do(moving.reopen)
    assert notice(host, night) == ""


def test_what_a_program_notes(db, host, party):
    night = party()
    night.do(planning.note_printed, to_codes(night.round.seating))
    room.note_signs(db, night.book.night, "", 2)
    night.do(planning.draw_seats)
    assert (stale(night), night.book.night.room.signs_tables) == (["table-signs", "score-sheets"], 2)
    night.do(planning.note_printed, to_codes(night.round.seating))
    room.note_signs(db, night.book.night, "", 3)
    assert stale(night) == []


def test_what_the_first_release_noted(db, host, party):
    night = party()
    with changing(db, night.id) as stored:
        stored.work.nights.change(night.id, printed_seats=to_codes(stored.round().seating))
        stored.set_room(signs_tables=3, signs_movement="ladder")
    assert stale(night) == []
    night.do(planning.draw_seats)
    night.do(planning.change_rules, {"movement": "circle"})
    assert notice(host, night).startswith("Your printed table signs and score sheets are out of date.")
    assert notice(host.press("Keep what I have"), night) == ""


def pages_of(host):
    return [words(page) for page in host.page.select(".page")]


@pytest.mark.parametrize("stars", [False, True])
def test_a_substitute_gets_a_sheet_of_her_own_and_nobody_else_does(host, party, stars):
    night = party()
    night.do(planning.choose_draw, stars=stars)
    print_(host, night, "kit")
    if stars:
        night.do(planning.seat_stars, night.seated[:4])
    night.play().do(guests.substitute, night.id_of("Kim"), "Sue")
    assert notice(host, night, "/guests") == "Sue has no score sheet."
    old_page = host.tab()
    for tab in (host, old_page):
        [page] = pages_of(print_again(tab))
        assert [word for word in (*names(12), "Sue", "seat", "Head table") if word in page] == ["Sue"]
        assert notice(host, night) == ""
    night.do(planning.change_rules, {"sets": 5})
    assert len(night.do(papers.outdated, list).spoiled) == 3


def test_sheets_being_written_on_outlast_a_respelling_a_new_heading_and_a_lost_table(db, host, party):
    night = print_(host, party(13), "score-sheets", "tally-sheets").play()
    night.do(guests.edit_player, night.id_of("Dee"), name="Deedee")
    night.do(guests.leave, night.id_of("Kim"))
    with changing(db, night.id) as stored:
        stored.change(name="Saturday")
    assert (len(night.play().round.tables), stale(night)) == (3, [])


@pytest.mark.parametrize(("players", "table"), [(4, "Low table"), (8, "Middle table"), (16, "Table 4")])
def test_an_added_table_needs_only_the_tally_sheet_whose_name_is_new(host, party, players, table):
    night = print_(host, party(players), "tally-sheets").play()
    night.do(guests.arrive, "Zoë", now=False)
    assert notice(host, night.play(), "") == "The extra table has no tally sheet."
    [page] = pages_of(print_again(host))
    assert table in page
    assert stale(night) == []


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("players=Sue", "use whole numbers"),
        ("players=999", "not on this night’s list"),
        ("had_tables=0", "use whole numbers"),
        ("had_tables=3", "No table has been added"),
    ],
)
def test_extra_sheets_that_cannot_be_made(host, party, query, answer):
    assert answer in host.open(f"{party().url}/print/kit.html?{query}").text


def test_a_spare_is_used_up_by_someone_who_leaves_again(host, party):
    night = print_(host, party(10), "kit", query="?spares=1").play()
    night.do(guests.arrive, "Zoë")
    night.play().do(guests.leave, night.id_of("Zoë"))
    night.do(guests.arrive, "Zed")
    assert notice(host, night) == "Zed has no score sheet."
    host.press("Keep what I have")
    night.do(guests.arrive, "Yoko")
    assert notice(host, night) == "Yoko has no score sheet."


def test_the_round_screen_says_it_once_and_the_other_screens_keep_saying_it(host, party):
    night = print_(host, party(), "kit").start()
    host.open(f"{night.url}/rules").press("Save the changes", head_partners_stay="y")
    assert "signs are out of date. You can print new ones under More." in host.text
    assert "out of date" not in host.open(night.url).text
    assert all(notice(host, night, page) for page in ("/guests", "/rules", "/more", "/print", "/room"))
    assert notice(host, night.play(), "")


def test_signs_without_codes_are_pointed_out_only_where_phones_are_set_up(app, host, party):
    night = print_(host, party(), "kit")
    assert "no QR codes" not in host.open(f"{night.url}/room").text
    site_of(app).room_urls = lambda: ["http://192.0.2.1:8021"]
    assert "QR codes" not in host.open(night.url).text
    host.open(host.open(f"{night.url}/room").page.select_one("#no-codes [data-pdf]")["data-pdf"])
    assert host.page.select(".qr-code")
    assert "no QR codes" not in host.open(f"{night.url}/room").text


@pytest.mark.parametrize(("name", "gone"), [("laptop.local", 0), ("192.0.2.1", 1), ("[2001:db8::1]", 1)])
def test_only_a_numeric_address_is_known_to_be_gone(db, party, name, gone):
    night = party()
    room.note_signs(db, night.book.night, f"http://{name}:8021", 3)
    assert stale(night) == ["table-signs"] * gone


def test_a_deck_opened_once_on_an_app_drawn_night_is_not_asked_for_again(host, party):
    night = print_(host, party(11), "star-draw", "kit")
    night.do(guests.arrive, "Zoë")
    assert stale(night) == ["seating", "score-sheets"]


def test_printed_seats_and_names_outlast_taking_the_nights_file_back_in(db, host, party):
    night = print_(host, party(), "kit")
    record = export_night(db, night.id)
    night.do(guests.edit_player, night.id_of("Dee"), paid=True)
    assert import_night(db, record, overwrite=True).taken
    with changing(db, night.id) as stored:
        assert stored.work.nights.printed_seats(night.id) == stored.round().seating
    night.do(guests.leave, night.id_of("Kim"))
    assert notice(host, night) == "Your printed seating chart is out of date. Kim is not coming."
    night.play().do(guests.edit_player, night.id_of("Dee"), name="Deedee")
    assert stale(night) == []
