"""Reading her own spreadsheet: each row is in a night, or is named as left out."""

import datetime as dt
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from bunco_host.files.past_nights import Book, newcomers, open_book, read_book, respelled
from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.values.group import Group, Member, Role
from bunco_host.values.stationery import Stationery
from tests.support.past_nights import SHEET, workbook

TODAY = dt.date(2026, 6, 1)
MEMBERS = [Member(n, name, Role.REGULAR, False) for n, name in enumerate(["María Lopez", "Joyce", "Kathy"])]
GROUP = Group(1, "Maple", HouseRules(), Stationery(), MEMBERS)


def read(data, answers=()):
    book = open_book(data.encode() if isinstance(data, str) else data)
    assert Book.unpacked(book.packed()) == book
    return read_book(book, GROUP, TODAY, dict(answers))


def on(*dates):
    return "Date;Name;Wins\n" + "".join(f"{date};{name};3\n" for date in dates for name in ("Ann", "Bev"))


def wins(reading):
    return {str(date): {score.name: score.wins for score in scores} for date, scores in reading.nights}


def left_out(reading):
    return {note.place.number: note.reason for note in reading.notes}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_sheet_as_people_keep_it(encoding, delimiter):
    reading = read(SHEET.replace(",", delimiter).replace("\n", "\r\n").encode(encoding))
    assert [night.scores for night in reading.nights] == [
        (("Maria", 15, None, 2, 2000), ("Joyce", 9, None, None, None), ("Dee", 12, None, 1, 750)),
        (("Maria", 0, None, 1, None), ("Jocye", 14, None, 3, 2500), ("Noor", 10, None, 0, None)),
    ]
    assert list(left_out(reading)) == [1, 7, 10]
    assert "“sick” under Wins" in left_out(reading)[10]
    assert reading.remarks == ["Columns not read: “Hostess”."]


@pytest.mark.parametrize(
    "text",
    [
        *("9/18/2025", "09-18-25", "9.18.25", "2025-09-18", "2025/9/18", "20250918", "45918", "18-Sep-25"),
        *("Thursday, September 18th, 2025", "Thu. Sept. 18 '25", "9/18/2025 7:00 PM", "18 September 2025"),
        *("2025-09-18T19:00:00", "18/09/2025"),
    ],
)
def test_dates_that_can_mean_only_one_day(text):
    reading = read(on(text))
    assert (list(wins(reading)), reading.questions) == (["2025-09-18"], [])


def test_the_order_of_month_and_day_is_asked_unless_another_date_shows_it():
    assert list(wins(read(on("3/4/2025", "5/20/2025")))) == ["2025-03-04", "2025-05-20"]
    assert read(on("3/4/2025", "20/5/2025")).waiting
    assert read(on("3/4/2025")).waiting
    assert list(wins(read(on("3/4/2025"), {"order": "day"}))) == ["2025-04-03"]


def test_dates_with_no_year_run_over_new_year():
    assert read(on("Nov 20", "15-Jan")).waiting
    assert list(wins(read(on("Nov 20", "15-Jan"), {"year": "2024-11"}))) == ["2024-11-20", "2025-01-15"]


@pytest.mark.parametrize("text", ["March", "Jan-25", "March 2025", "2/30/2025", "9/18/2052", "Dee’s", "7"])
def test_a_date_that_names_no_day_is_hers_to_give(text):
    reading = read(on(text))
    assert (reading.nights, list(left_out(reading)), reading.unclear) == ([], [2, 3], {text: None})
    assert list(wins(read(on(text), {f"day:{text}": "2025-03-20"}))) == ["2025-03-20"]


@pytest.mark.parametrize("between", ["9/31/2025,Cat,3", "October at Dee’s,,", ",10/16 party,", ",Total,7"])
def test_rows_never_slip_into_the_night_before(between):
    reading = read(f"Date,Name,Wins\n9/18/2025,Ann,3\n,Bev,4\n{between}\n,Dot,5\n,Eve,6\n")
    assert wins(reading) == {"2025-09-18": {"Ann": 3, "Bev": 4}}
    assert list(left_out(reading)) == [4, 5, 6]


def test_a_gap_among_repeated_dates_is_not_filled_by_guessing():
    rows = ["Ann,9/18/25,1", "Ann,10/16/25,2", "Bev,,3", "Bev,9/18/25,4", "Cat,10/16/25,5"]
    assert left_out(read("\n".join(["Name,Date,Wins", *rows]))) == {4: "No date."}


def test_rows_that_cannot_be_counted():
    rows = ["Ann,1,5", "Bev,2,4", "ann,1,5", "Cat,3,3", "Cat,4,2", "Dot,,", "Eve,0,0", "Ghost,1,5", ",1,5"]
    rows += ["Fay,1.5,1", "Gil,-1,1", "Lopez, Hal,1,5", f"{'W' * 61},1,5"]
    reading = read("Date,Name,W,L\n" + "".join(f"9/18/25,{row}\n" for row in rows) + "9/19/25,Ida,1,5")
    assert wins(reading) == {"2025-09-18": {"Ann": 1, "Bev": 2}}
    assert list(left_out(reading)) == list(range(4, 16))


@pytest.mark.parametrize("prize", ["A candle", "€5", "-5"])
def test_a_prize_that_is_not_her_money_leaves_her_scores_in(prize):
    reading = read(f"Date,Name,Wins,Prize\n9/18/25,Ann,3,{prize}\n9/18/25,Bev,2,5")
    assert [score.cents for score in reading.nights[0].scores] == [None, 500]
    assert [(note.place.number, note.counted) for note in reading.notes] == [(2, True)]


def test_a_workbook_with_a_tab_for_each_year_or_night():
    first = [[], ["Last name", "First name", "# of wins", "Won", "Date"]]
    first += [["Lee", "Ann", 3.0, 20, dt.datetime(2024, 3, 4, 19)], [], ["Roy", "Bev", "x"], ["Ng", "Cat", 1]]
    second = [["Player", "Wins"], ["Ann", 5], ["Bev", 6]]
    book = load_workbook(io.BytesIO(workbook(Old=first, Phones=[["Ann", "555"]], **{"Sep 18 2025": second})))
    book["Old"]["D3"].number_format = '"$"#,##0.00'
    book.save(file := io.BytesIO())
    reading = read(file.getvalue())
    assert wins(reading) == {"2024-03-04": {"Ann Lee": 3, "Cat Ng": 1}, "2025-09-18": {"Ann": 5, "Bev": 6}}
    assert reading.nights[0].scores[0].cents == 2000
    assert (list(left_out(reading)), "“Phones”" in reading.remarks[0]) == ([5], True)


def test_each_night_under_its_own_date_and_headings():
    text = "9/18/2025\nName,Wins\nAnn,1\nBev,2\n\n10/16/2025\nWins,Name\n3,Ann\n4,Bev\nName,Wins\nCat,5\n"
    reading = read(text)
    assert wins(reading) == {"2025-09-18": {"Ann": 1, "Bev": 2}, "2025-10-16": {"Ann": 3, "Bev": 4}}
    assert left_out(reading) == {11: "No date."}


def answering(data, *labels):
    """Picks these labels in turn, for whatever is asked."""
    answers = {}
    for label in labels:
        question = next(question for question in read(data, answers).questions if not question.answer)
        answers[question.name] = {words: value for value, words in question.choices.items()}[label]
    reading = read(data, answers)
    assert not reading.waiting
    return reading


def under(headings):
    return f"Date,Name,{headings}\n9/18/25,Ann,1,2,3\n9/18/25,Bev,4,5,6"


@pytest.mark.parametrize(
    ("headings", "labels", "figures"),
    [
        ("Won,Lost,Win %", [], (1, 2, None)),
        ("Win rate,Wins,Losses", [], (2, 3, None)),
        ("Table,Total Wins,Buncos (#)", [], (2, None, 3)),
        ("Won,Total Wins,B", ["“Won”"], (1, None, 3)),
        ("Won,Total Wins,B", ["“Total Wins”"], (2, None, 3)),
        ("Wins (YTD),Wins,Season Buncos", ["“Wins”", "No column has them"], (2, None, None)),
        ("Games,Wins (YTD),Buncos (YTD)", ["“Wins (YTD)”", "“Buncos (YTD)”"], (2, None, 3)),
        ("Wins,Buncos (baby),Table", ["No column has them"], (1, None, None)),
        ("Wins,Buncos (mini),Buncos", ["“Buncos”"], (1, None, 3)),
    ],
)
def test_a_column_is_read_unasked_only_if_no_other_could_be_meant(headings, labels, figures):
    assert answering(under(headings), *labels).nights[0].scores[0][1:4] == figures


def test_a_month_a_day_and_a_year_in_columns_of_their_own():
    rows = "2024,September,19,Ann,1\n,,,Bev,2\n,,26,Ann,3\n,,,Bev,4\n2025,9,18,Ann,5\n,,,Bev,6"
    reading = answering(f"Year,Month,Day,Name,Wins\n{rows}")
    assert {date: own["Bev"] for date, own in wins(reading).items()} == {
        "2024-09-19": 2,
        "2024-09-26": 4,
        "2025-09-18": 6,
    }
    assert reading.sources["Dates"] == ["“Month” and “Day” and “Year”"]
    months = read("Year,Month,Name,Wins\n2024,September,Ann,1\n2025,September,Ann,2")
    assert list(months.unclear) == ["September 2024", "September 2025"]


def test_each_tab_or_season_is_asked_its_own_year():
    rows = [["Date", "Name", "Wins"], ["Sept 19", "Ann", 1], ["", "Bev", 2]]
    text = "\n".join(",".join(map(str, row)) for row in [["2024"], *rows, ["2025"], *rows[1:]])
    for data in (workbook(**{"2024": rows, "2025": rows}), text.replace("Sept 19", "Sept 18", 1)):
        reading = answering(data, "January 2024 to December 2024", "January 2025 to December 2025")
        assert [night.date.year for night in reading.nights] == [2024, 2025]


NIGHT = [["Name", "Wins"], ["Ann", 15], ["Bev", 9]]


@pytest.mark.parametrize("title", ["January", "May", "Jan 2025", "Oct 16 at Dee's"])
def test_a_tab_whose_name_is_no_whole_date_is_hers_to_date(title):
    data = workbook(**{title: NIGHT})
    assert read(data).unclear == {title: None}
    assert wins(read(data, {f"day:{title}": "2025-01-16"})) == {"2025-01-16": {"Ann": 15, "Bev": 9}}


@pytest.mark.parametrize(("title", "words"), [("Totals", "Updated"), ("Sheet3", "Season totals as of")])
def test_what_may_be_a_seasons_totals_is_asked_about(title, words):
    data = workbook(**{"9-18-25": NIGHT, title: [[words, dt.date(2025, 10, 20)], *NIGHT]})
    assert list(wins(answering(data, "Totals. Leave them out"))) == ["2025-09-18"]
    assert list(wins(answering(data, "One night’s scores"))) == ["2025-09-18", "2025-10-20"]


def test_figures_that_cannot_be_one_nights_are_pointed_out():
    rows = "9/18/25,Ann,15,9\n,Bev,24,\n,Pot,60,\n10/16/25,Ann,15,10\n,Bev,3,"
    reading = read(f"Date,Name,Wins,Losses\n{rows}")
    assert reading.doubts == {
        dt.date(2025, 10, 16): "Ann has 15 wins and 10 losses, but your group plays 24 rounds."
    }
    assert left_out(reading) == {4: "The group’s money, not a player."}
    rows = "".join(f"{n}/20/25,{name},{9 + n % 2},{n}\n" for n in range(1, 5) for name in ("Ann", "Bev"))
    (warning,) = read(f"Date,Name,Wins,Buncos\n{rows}").warnings
    assert "Nobody’s Buncos ever go down" in warning


@pytest.mark.parametrize("second", ["Buncos", "Losses"])
def test_a_row_of_zeros_is_an_absence_whatever_the_columns(second):
    reading = read(f"Date,Name,Wins,{second}\n9/18/25,Ann,3,1\n,Bev,0,1\n,Dee,0,0")
    assert left_out(reading) == {4: "Only zeros, so she is taken as absent."}


def test_a_place_under_the_date_is_not_another_night():
    reading = read("Date,Name,Wins\n9/18/25,Ann,15\nat Dee's,Bev,9\n,Dee,12\nHolidays,Ann,1\n,Bev,2")
    assert wins(reading) == {"2025-09-18": {"Ann": 15, "Bev": 9, "Dee": 12}}
    assert (list(reading.unclear), reading.notes[0].counted) == (["Holidays"], True)


REFUSED = {
    "No row in that file has headings": "Name,Sep,Oct\nAnn,3,4",
    "no column of dates": "Name,Wins\nAnn,3",
    "Two columns": "Name,Wins,Wins\nAnn,3,4",
    "Row 2 has a quotation mark": 'Date,Name,Wins\n9/18/25,"Ann,3\n9/18/25,Bev,3\n9/18/25,Cat,3',
    "That is a PDF. Save it as an Excel": "%PDF-1.7",
    "damaged or cut short": workbook(A=[["Name"]])[:900],
    "at most 1 MB": "x" * (2**20 + 1),
    "over 5,000 rows": "Date,Name,Wins\n" + "9/18/25,Ann,3\n" * 5000,
    "301 different dates": on(*range(40_000, 40_301)),
    "201 different names": "Date,Name,Wins\n" + "".join(f"9/18/25,P{n},3\n" for n in range(201)),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals_name_the_cause(words):
    with pytest.raises(Invalid, match=words):
        read(REFUSED[words])


def test_names_that_may_be_someone_else():
    first, second = ["Maria", "Jocye", "Kathy", "Cathy", "Linda"], ["Lopez, Maria", "Linda", "Noor"]
    nights = {"9/18/25": first, "10/16/25": second, "11/20/25": ["Lnda", "Joyce"]}
    rows = [f"{date};{name};3" for date, names in nights.items() for name in names]
    found = read("\n".join(["Date;Name;Wins", *rows])).nights
    assert {new.name: new.like for new in newcomers(found, GROUP)} == {
        **{"Maria": ["María Lopez"], "Lopez, Maria": ["María Lopez", "Maria"], "Jocye": ["Joyce"]},
        **{"Lnda": ["Linda"], "Linda": [], "Cathy": [], "Noor": []},
    }
    assert (
        respelled(found, {"Maria": "María Lopez", "Lopez, Maria": "Maria"})[1].scores[0][0] == "María Lopez"
    )
    with pytest.raises(Invalid, match="cannot both be Joyce"):
        respelled(found, {"Jocye": "Joyce", "Cathy": "Joyce"})


CELLS = [
    "",
    "Ann",
    "Bev",
    "Cat",
    "3",
    "0",
    "9/18/25",
    "3/4",
    "0/0/00",
    "May 99",
    "Total",
    "$5",
    "²",
    "٣/٤/٢٥",
]


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=4, max_size=4), max_size=12))
def test_no_row_goes_unaccounted_for(rows):
    rows = [row for row in rows if sum(map(bool, row)) > 1]
    reading = read(
        "\n".join(map(";".join, [["Date", "Name", "Wins", "Winnings"], *rows])), {"order": "month"}
    )
    counted = sum(len(night.scores) for night in reading.nights)
    assert counted + sum(not note.counted for note in reading.notes) == len(rows)
