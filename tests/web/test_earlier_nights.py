"""Earlier nights, from the season page to the season."""

import datetime as dt
import re

import pytest

from bunco_host.files.bunco_file import import_record, read_file
from bunco_host.files.past_nights import open_book, read_book
from bunco_host.files.spreadsheets import night_sheets, season_sheets
from bunco_host.hosting import groups, planning, typing_in
from bunco_host.hosting.earlier_nights import add_batch
from bunco_host.hosting.kitty import kitty
from bunco_host.hosting.reading import all_nights
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.season import season
from bunco_host.hosting.transfer.versions import Verdict
from bunco_host.values.booking import Booking
from bunco_host.web.api.shapes import night_json
from tests.support.past_nights import SHEET, upload, workbook

ADD, JOYCE = "Add the checked nights", {"who:Jocye": "Joyce"}
TOTALS = {"Joyce": (2, 23, 0, 3, 2500), "Maria": (2, 15, 0, 3, 2000), "Dee": (1, 12, 0, 1, 750)}
TOTALS["Noor"] = (1, 10, 0, 0, 0)


@pytest.fixture
def group(db):
    made = groups.start_group(db, "Maple", ["Maria", "Joyce", "Dee"], "key")
    prizes = [{"for": "most_wins", "cents": 900}, {"for": "draw"}]
    groups.change_group(db, made, rules={"buy_in": 500, "kept_back": {"cents": 200}, "prizes": prizes})
    return made


def totals(db, group):
    records = season(db, group).records
    return {r.member.name: (r.nights, r.wins, r.losses, r.buncos, r.winnings["$"]) for r in records}


def people(db, group):
    return [member.name for member in groups.get_group(db, group).members]


def look(host, data=SHEET):
    return host.open("/groups/1/season").follow("Bring in your own").press("Look at it", file=upload(data))


def test_only_what_the_sheet_says_is_kept_and_it_travels(host, db, other_db, group):
    assert "Found 2 nights. 3 rows are left out." in look(host).text
    assert "New to the group: Noor." in host.text
    assert "Say who “Jocye” is" in host.press(ADD).text
    assert not all_nights(db)
    assert "Added 2 nights" in host.press(ADD, **JOYCE).text
    assert "Losses" not in host.follow("See the season").text
    moved, *_ = import_record(other_db, read_file(host.open("/groups/1/export").response.data))
    for database, there in ((db, group), (other_db, moved.id)):
        assert totals(database, there) == TOTALS
        assert kitty(database, there).entries == []
    assert night_sheets(scorebook(db, 2))["Standings"][-1][:4] == ["Maria", 0, None, 1]
    assert [cell.text for cell in host.open("/nights/1/scorebook").page.select("tbody td")][:3] == [
        "12",
        "–",
        "1",
    ]
    said = host.open("/nights/1").text
    assert [words for words in ("round", "came or went", "owe", "Check the sheets") if words in said] == []


def test_a_double_tap_another_tab_or_the_same_file_adds_nothing(host, db, group):
    again, other = look(host).tab(), look(host).tab()
    again.tab().press(ADD, **JOYCE)
    typing_in.type_totals(db, 1, {1: {"buncos": 2}})
    assert "Added 2 nights" in again.press(ADD, **JOYCE).text
    assert "already here, so nothing was added" in other.press(ADD, **JOYCE).text
    assert "They are all already here" in look(host).text
    assert (totals(db, group), len(people(db, group))) == (TOTALS, 4)


def test_a_date_that_has_a_night_is_added_only_if_she_says_so(host, db, group):
    stale = look(host).tab()
    begin(host)
    assert "already has a night on that date" in stale.press(ADD, **JOYCE).text
    assert [box["name"] for box in stale.page.select("[type=checkbox][checked]")] == ["night:2025-10-16"]
    assert "Added 2 nights" in stale.press(ADD, **{"night:2025-09-18": "taken"}).text
    assert len(all_nights(db)) == 3


def test_she_sees_the_nights_that_her_answers_make_before_they_are_added(host, db, group):
    look(host, "Date,Name,Wins\n3/4/25,Maria,1\n,Dee,2\nApril,Maria,3\n,Dee,4")
    assert ADD not in host.text
    assert "Found 1 night. 2 rows are left out" in host.press("Show the nights", order="month").text
    assert "Check them, then tap" in host.press(ADD, **{"day:April": "2025-04-01"}).text
    host.press(ADD)
    assert list(map(str, season(db, group).nights.values())) == ["2025-03-04", "2025-04-01"]


def test_undoing_takes_out_its_nights_and_its_own_subs(host, db, group):
    groups.add_members(db, group, ["Jocye"], "sub")
    look(host, "Date,Name,Wins\n8/21/25,Maria,1\n8/21/25,Zoë,2").press(ADD)
    late = look(host).press(ADD).tab()
    assert "Took out 2 nights" in host.press("Yes, take out 2").text
    assert "no longer here" in late.press("Yes, take out 2").text
    assert (list(totals(db, group)), people(db, group)) == (
        ["Zoë", "Maria"],
        ["Dee", "Jocye", "Joyce", "Maria", "Zoë"],
    )


ONE = "Date,Name,Wins,Buncos,Winnings\n9/18/25,Maria,15,2,20\n,Joyce,9,0,\n,Dee,12,1,7.50\n,Noor,12,,"
REPLACE = {"night:2025-09-18": "replace"}


def test_the_preview_names_its_columns_and_leaves_an_impossible_night_unchecked(host, group):
    look(host, "Date,Name,Won,Total Wins\n9/18/25,Maria,15,15\n,Dee,9,9\n10/16/25,Maria,11,26\n,Dee,13,22")
    assert "Which column has one night’s wins?" in host.text
    column = host.page.select_one("[type=radio]")["name"]
    host.press("Show the nights", **{column: "“Won”"})
    assert "Wins: “Won” Losses: none" in host.text
    host.press("Use these answers", **{column: "“Total Wins”"})
    assert "Maria has 26 wins, but your group plays 24 rounds." in host.text
    assert [box["name"] for box in host.page.select("[type=checkbox][checked]")] == ["night:2025-09-18"]


@pytest.mark.parametrize(
    ("was", "now"), [("Maria,15,2,20\n,Joyce", "Joyce,15,2,20\n,Maria"), ("7.50", "8"), ("Noor", "Zoë")]
)
def test_a_corrected_spreadsheet_replaces_its_night(host, db, group, was, now):
    look(host, ONE).press(ADD)
    assert "with other names or figures" in look(host, ONE.replace(was, now)).text
    assert "Added 1 night" in host.press(ADD, **REPLACE).text
    assert (len(all_nights(db)), len(people(db, group))) == (1, 4)
    assert "It is already here" in look(host, ONE.replace(was, now)).text


def test_a_night_whose_date_was_corrected_is_still_here(host, db, group):
    look(host, ONE).press(ADD)
    planning.rename_night(db, 1, "", dt.date(2025, 9, 19))
    assert "It is already here" in look(host, ONE).text


def test_two_hosts_who_read_one_spreadsheet_have_each_night_once(host, db, other_db, group):
    def sent():
        return read_file(host.open("/groups/1/export").response.data)

    there, *_ = import_record(other_db, sent())
    reading = read_book(open_book(ONE.encode()), groups.get_group(db, group), dt.date(2026, 1, 1), {})
    add_batch(other_db, there.id, reading.nights, "hers")
    look(host, ONE).press(ADD)
    assert import_record(other_db, sent())[1].verdict is Verdict.SAME
    look(host, ONE.replace("15", "16")).press(ADD, **REPLACE)
    assert import_record(other_db, sent())[1].verdict is Verdict.LATER
    assert totals(other_db, there.id) == totals(db, group)
    assert (len(all_nights(other_db)), len(people(other_db, there.id))) == (1, 4)


@pytest.mark.parametrize("sums", [[200, 750], [2500, 750], [750], []])
def test_correcting_winnings_leaves_the_kitty_alone(host, db, group, sums):
    look(host, ONE).press(ADD)
    planning.change_rules(
        db, 1, {"prizes": [{"for": "host_picks", "title": "Winnings", "cents": n} for n in sums]}
    )
    assert (scorebook(db, 1).pot.total, kitty(db, group).entries) == (sum(sums), [])


def test_nothing_is_made_up_about_a_night_from_a_spreadsheet(host, db, group):
    look(host, ONE).press(ADD)
    assert "4 of us played and rolled 3 Buncos" in host.open("/nights/1/recap").text
    for page in ("guests", "more"):
        assert not re.search(r"\d rounds|Back to the prizes", host.open(f"/nights/1/{page}").text)
    rows = season_sheets(season(db, group))["Season"]
    assert {row[0]: row[5] for row in rows[1:]} == {"Maria": 2, "Dee": 1, "Noor": None, "Joyce": 0}
    assert "Noor 1 night 1 12 –" in host.open("/groups/1/season").text
    night = night_json(scorebook(db, 1))
    assert ([player["losses"] for player in night["players"]], night["round"]["tables"]) == ([None] * 4, [])
    host.open("/nights/1/more").press("Reopen the night")
    assert "No peeking" not in host.press("Done").text
    assert scorebook(db, 1).night.finished


def test_playing_again_is_by_the_groups_rules(host, db, group):
    look(host, ONE).press(ADD)
    host.open("/nights/1/more").follow("Play again").press("Draw the seats")
    assert scorebook(db, 2).night.rules == groups.get_group(db, group).rules


def test_undoing_spares_a_sub_who_is_down_to_host(host, db, group):
    look(host, ONE).press(ADD)
    with db.writing() as work:
        noor = next(member for member in work.groups.get(group).members if member.name == "Noor")
        work.schedules.keep(group, Booking(dt.date(2099, 1, 1), noor.id))
    host.press("Yes, take out 1")
    assert (all_nights(db), "Noor" in people(db, group)) == ([], True)


def test_two_files_from_one_page_are_undone_apart(host, group):
    page = host.open("/groups/1/earlier/spreadsheet").tab()
    for sheet in (ONE, ONE.replace("9/18", "8/21")):
        assert "Added 1 night" in page.tab().press("Look at it", file=upload(sheet)).press(ADD).text


@pytest.mark.parametrize("field", ["book", "mark", "key", "night:2025-09-18", "who:Jocye", "order"])
def test_junk_in_the_preview_gets_an_answer(host, group, field):
    preview = look(host).tab()
    for junk in ("", "7", "[[],[]]", '[[["a",[[1]]]],[]]', "[" * 5000, "\0<b>", '[[["\\ud800",[]]],[]]'):
        assert preview.tab().press(ADD, **JOYCE | {field: junk}).response.status_code in (200, 422)


def begin(host, **typed):
    host.open("/groups/1/season").follow("Add an earlier night")
    return host.tab().press("Type in the sheets", **{"date": "2025-09-18"} | typed)


@pytest.mark.parametrize(("unknown", "losses"), [([], 9), (["y"], 0)])
def test_a_night_typed_from_its_sheets(host, db, group, unknown, losses):
    grid = begin(host, players="Noor\nmaria", as_recorded=unknown)
    wins = {f"{player}//wins": str(n) for player, n in enumerate([12, 9, 15, 12], 1)}
    assert "The 2025 season" in grid.press("Done", **wins).follow("See the season").text
    assert totals(db, group)["Maria"] == (1, 15, losses, 0, 0)
    assert (len(people(db, group)), kitty(db, group).entries) == (4, [])


def test_back_and_a_double_tap_leave_one_night(host, db, group):
    first = begin(host)
    assert host.tab().press("Type in the sheets", date="2025-09-18").url == first.url
    host.tab().press("Type in the sheets", date="2025-09-19")
    assert [night.date for night, _ in all_nights(db)] == [dt.date(2025, 9, 19)]
    asked = begin(host, date="2025-09-19")
    assert "already has a night on September 19, 2025" in asked.text
    assert asked.press("Add a second night").url.endswith("/totals")
    assert len(all_nights(db)) == 2


def test_a_night_left_half_typed_is_not_tonights_game(host, group):
    grid = begin(host)
    assert "Back to the game" not in host.open("/").text
    assert host.open("/nights/1").url == grid.url
    assert host.open("/groups/1/season").follow("Finish typing").url == grid.url
    assert "prizes" not in grid.press("Done", **{"1//wins": "12"}).text
    assert "An earlier night" in grid.press("Finish anyway").text


def test_an_earlier_night_needs_a_past_date_and_two_people(host, group):
    assert "has not come yet" in begin(host, date="2199-01-01").text
    assert "Give the date on which" in begin(host, date="").text
    assert "at least two" in begin(host, played=["1"]).text


@pytest.mark.parametrize("kind", ["xlsx", "csv", "csv?separator=semicolon"])
def test_our_own_spreadsheets_say_what_they_are(host, party, kind):
    night = party(4).play().finish()
    night.do(groups.group_from_night, "Maple")
    for url, words in (
        (f"{night.url}/results", "one night’s results"),
        ("/groups/1/season", "season’s totals"),
    ):
        data = host.open(f"{url}.{kind}").response.data
        assert words in host.open("/nights/new").press("Draw the seats", list_file=upload(data)).text
        assert words in look(host, data).text
        assert words in host.open("/files").press("Open the file", file=upload(data)).text


def test_our_results_with_her_dates_added_are_read(host, group):
    sheet = (
        "Player,Wins,Losses,Buncos,Points,Prizes,Winnings ($),Date\nMaria,1,0,0,21,Most wins,5.00,9/18/25\n"
    )
    column = look(host, sheet + "Dee,0,1,0,8,,0.00,9/18/25").page.select_one("[type=radio]")["name"]
    assert "2 players · $5 won" in host.press("Show the nights", **{column: "“Winnings ($)”"}).text


@pytest.mark.parametrize(
    "data",
    [SHEET, workbook(A=[["Name"], ["Ann"]]), "Name;Paid\nAnn;yes"],
    ids=["scores", "workbook", "semicolons"],
)
def test_any_other_spreadsheet_is_pointed_to_its_place(host, data):
    assert (
        "Only its names" not in host.open("/nights/new").press("Draw the seats", list_file=upload(data)).text
    )
    assert (
        "Bring in your own spreadsheet" in host.open("/files").press("Open the file", file=upload(data)).text
    )
