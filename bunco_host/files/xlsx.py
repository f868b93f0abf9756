"""Rows of text and numbers as an Excel workbook. It has no way to write a formula or a link.

The libraries make objects for every cell, and take many seconds over a big night's half a million.
"""

import io
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from html import escape
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

#: A `Decimal` is money.
Cell = str | int | Decimal | None
#: Rows by sheet name, each sheet's headings first.
Sheets = dict[str, list[Sequence[Cell]]]

_WIDEST = 62
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
#: What XML cannot hold is written as `_x0001_`, so text that looks like that has its underscore written so.
_CODED = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

#: Places in `cellXfs`. Excel's own format 49 is text, and 4 is #,##0.00.
_TEXT, _HEADING, _MONEY = 1, 2, 3
_STYLES = f"""<styleSheet {_MAIN}>
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="4" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
_FROZEN = """<sheetViews><sheetView workbookViewId="0">
<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>
</sheetView></sheetViews>"""


def write_xlsx(sheets: Sheets) -> bytes:
    """The first row and the first column of each sheet stay in sight."""
    pages = {f"worksheets/sheet{number}.xml": rows for number, rows in enumerate(sheets.values(), 1)}
    kinds = dict.fromkeys(pages, "worksheet") | {"styles.xml": "styles", "sharedStrings.xml": "sharedStrings"}
    texts: dict[str, int] = {}
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:

        def add(path: str, pieces: Iterator[str] | list[str]) -> None:
            with io.TextIOWrapper(archive.open(path, "w"), "utf-8", newline="") as part:
                part.write('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n')
                part.writelines(pieces)

        add("[Content_Types].xml", _content_types(kinds | {"workbook.xml": "sheet.main"}))
        add("_rels/.rels", _relations({"xl/workbook.xml": "officeDocument"}))
        add("xl/workbook.xml", _workbook(list(sheets)))
        add("xl/_rels/workbook.xml.rels", _relations(kinds))
        add("xl/styles.xml", [_STYLES])
        for path, rows in pages.items():
            add(f"xl/{path}", _sheet(rows, texts))
        add("xl/sharedStrings.xml", _shared(list(texts)))
    return file.getvalue()


def _content_types(kinds: dict[str, str]) -> Iterator[str]:
    ours = "application/vnd.openxmlformats"
    yield f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    yield f'<Default Extension="rels" ContentType="{ours}-package.relationships+xml"/>'
    yield '<Default Extension="xml" ContentType="application/xml"/>'
    for path, kind in kinds.items():
        content_type = f"{ours}-officedocument.spreadsheetml.{kind}+xml"
        yield f'<Override PartName="/xl/{path}" ContentType="{content_type}"/>'
    yield "</Types>"


def _relations(kinds: dict[str, str]) -> Iterator[str]:
    yield f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
    for number, (path, kind) in enumerate(kinds.items(), 1):
        yield f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
    yield "</Relationships>"


def _workbook(titles: list[str]) -> Iterator[str]:
    """The sheets are its first relations."""
    yield f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews><sheets>'
    for number, title in enumerate(titles, 1):
        yield f'<sheet name="{escape(title)}" sheetId="{number}" r:id="rId{number}"/>'
    yield "</sheets></workbook>"


def _sheet(rows: list[Sequence[Cell]], texts: dict[str, int]) -> Iterator[str]:
    """A cell gives its text as a place in `texts`, to which new ones are added."""
    letters = [_letters(index) for index in range(len(rows[0]))]
    yield f'<worksheet {_MAIN}><dimension ref="A1:{letters[-1]}{len(rows)}"/>{_FROZEN}<cols>'
    for number, column in enumerate(zip(*rows, strict=True), 1):
        width = min(max(len(str(cell)) for cell in set(column)) + 3, _WIDEST)
        yield f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
    yield "</cols><sheetData>"
    for number, row in enumerate(rows, 1):
        style, cells = _HEADING if number == 1 else _TEXT, []
        for letter, cell in zip(letters, row, strict=True):
            if isinstance(cell, int):
                cells.append(f'<c r="{letter}{number}"><v>{cell:d}</v></c>')
            elif isinstance(cell, Decimal):
                cells.append(f'<c r="{letter}{number}" s="{_MONEY}"><v>{cell:f}</v></c>')
            elif cell:
                place = texts.setdefault(cell, len(texts))
                cells.append(f'<c r="{letter}{number}" s="{style}" t="s"><v>{place}</v></c>')
        yield f'<row r="{number}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _shared(texts: list[str]) -> Iterator[str]:
    yield f"<sst {_MAIN}>"
    for text in texts:
        coded = _CODED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        yield f'<si><t xml:space="preserve">{escape(coded, quote=False)}</t></si>'
    yield "</sst>"


def _letters(index: int) -> str:
    """A to Z, then AA."""
    laps, letter = divmod(index, len(ascii_uppercase))
    return (_letters(laps - 1) if laps else "") + ascii_uppercase[letter]
