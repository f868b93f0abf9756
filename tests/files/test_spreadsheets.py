import csv
import io

from openpyxl import load_workbook

from bunco_host.files.spreadsheets import night_sheets
from bunco_host.hosting import groups, money, typing_in
from bunco_host.rules.jar import MoneyLine

NAMES = ["=1+1", "@Lucía", '-Dee, "D";=2', "#N/A"]


def finished_night(party):
    night = party(NAMES, buy_in=500, prizes=[{"for": "most_buncos", "cents": 1250}]).start()
    seats = [night.name(sitter) for sitter in night.table(1).seats]
    points = [21, 8] if seats.index("=1+1") % 2 == 0 else [8, 21]
    night.record(1, points, buncos=[int(name == "=1+1") for name in seats])
    return night.finish()


def test_csv(host, party):
    data = host.open(f"{finished_night(party).url}/results.csv").response.data
    assert data.startswith(b"\xef\xbb\xbf")
    headings, first, *others = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert headings == ["Player", "Wins", "Losses", "Buncos", "Points", "Prizes", "Winnings ($)"]
    assert first == ["'=1+1", "1", "0", "1", "21", "Most Buncos", "12.50"]
    assert {row[0] for row in others} == {"'@Lucía", '\'-Dee, "D";=2', "#N/A"}


def test_xlsx_keeps_names_as_text_and_numbers_as_numbers(host, party):
    night = finished_night(party)
    group = night.do(groups.group_from_night, "Maple Street")
    for url, first in (
        (f"{night.url}/results.xlsx", ["=1+1", 1, 0, 1, 21, "Most Buncos", 12.5]),
        (f"/groups/{group}/season.xlsx", ["=1+1", 1, 1, 0, 100, 1, 1, 0, 12.5]),
    ):
        book = load_workbook(io.BytesIO(host.open(url).response.data))
        assert [cell.value for cell in book.active[2]] == first
        for sheet in book:
            assert {(cell.value, cell.data_type) for cell in sheet["A"][1:]} == {
                (name, "s") for name in NAMES
            }


def test_a_night_on_paper_has_its_totals_and_its_money(party):
    prizes = [{"for": "most_wins", "cents": 700}]
    night = party(["Ann", "Bev"], entry="totals", sets=1, counts=["Ones"], buy_in=500, prizes=prizes)
    night.do(
        typing_in.type_totals, {night.id_of("Ann"): {"wins": 4, "Ones": 3}, night.id_of("Bev"): {"wins": 2}}
    )
    night.do(money.keep_line, MoneyLine("a", "Plates", -150))
    sheets = night_sheets(night.finish().book)
    assert sheets["Standings"][1] == ["Ann", 4, 2, 0, None, "Most wins", 7, 3]
    assert sheets["Money"][1:] == [["Still owed", 10], ["Plates", -1.5], ["Prizes", -7], ["Left", 1.5]]
