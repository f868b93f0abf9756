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
        (("Maria", 0, None, 0, None), ("Jocye", 14, None, 3, 2500), ("Noor", 10, None, 0, None)),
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
