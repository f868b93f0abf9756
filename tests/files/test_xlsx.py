import io
from decimal import Decimal
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from bunco_host.files.xlsx import write_xlsx
from tests.support.party import MARKUP_NAME


def read(sheets):
    return load_workbook(io.BytesIO(write_xlsx(sheets)))


def test_text_stays_the_same_text():
    texts = ["=1+1", "{=A1}", "https://bunco.test", "007", "#N/A", "<r>Dee</r>", MARKUP_NAME, " Zoë 🎲 "]
    texts += ["_x0041_", "]]>&amp;", "two\nlines"]
    sheet = read({"Tom & Di’s": [["Name"], *([text] for text in texts)]})["Tom & Di’s"]
    cells = [(cell.value, cell.data_type, cell.number_format, cell.hyperlink) for cell in sheet["A"][1:]]
    assert cells == [(text, "s", "@", None) for text in texts]


@pytest.mark.parametrize(
    ("text", "written"), [("a\x01", "a_x0001_"), ("_x0041_x0042_", "_x005F_x0041_x005F_x0042_")]
)
def test_what_excel_would_refuse_or_decode_is_coded(text, written):
    assert (
        f">{written}<"
        in ZipFile(io.BytesIO(write_xlsx({"A": [[text]]}))).read("xl/sharedStrings.xml").decode()
    )


def test_numbers_blanks_and_the_look():
    book = read(
        {"One": [["A"]], "Two": [["Who", "Wins", "Cash"], ["x" * 99, 0, Decimal("-12.50")], ["", None, 3]]}
    )
    sheet = book["Two"]
    assert list(sheet.values)[1:] == [("x" * 99, 0, -12.5), (None, None, 3)]
    assert (sheet["C2"].number_format, sheet["A1"].font.b, sheet["A2"].font.b) == ("#,##0.00", True, False)
    assert [sheet.column_dimensions[letter].width for letter in "ABC"] == [62, 7, 9]
    assert (book.sheetnames, sheet.freeze_panes) == (["One", "Two"], "B2")


def test_columns_go_on_past_z():
    assert read({"A": [list(range(60))]}).active["BA1"].value == 52
