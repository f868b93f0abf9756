"""Earlier nights, from the season page to the season."""

import datetime as dt

import pytest

from bunco_host.files.bunco_file import import_record, read_file
from bunco_host.files.spreadsheets import night_sheets
from bunco_host.hosting import groups, typing_in
from bunco_host.hosting.kitty import kitty
from bunco_host.hosting.reading import all_nights
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.season import season
from tests.support.past_nights import SHEET, upload, workbook

ADD, JOYCE = "Add the checked nights", {"who:Jocye": "Joyce"}
TOTALS = {"Joyce": (2, 23, 0, 3, 2500), "Maria": (2, 15, 0, 2, 2000), "Dee": (1, 12, 0, 1, 750)}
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
    assert night_sheets(scorebook(db, 2))["Standings"][-1][:4] == ["Maria", 0, None, 0]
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
    look(host, "Date,Name,Wins\n9/18/25,Maria,1\n9/18/25,Dee,2").press(ADD)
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
    assert "2 players · $5 won" in look(host, sheet + "Dee,0,1,0,8,,0.00,9/18/25").text


@pytest.mark.parametrize("data", [SHEET, workbook(A=[["Name"], ["Ann"]]), "Name;Paid\nAnn;yes"], ids=len)
def test_any_other_spreadsheet_is_pointed_to_its_place(host, data):
    assert (
        "Only its names" not in host.open("/nights/new").press("Draw the seats", list_file=upload(data)).text
    )
    assert (
        "Bring in your own spreadsheet" in host.open("/files").press("Open the file", file=upload(data)).text
    )
