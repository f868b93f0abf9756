"""A host's own spreadsheets."""

import io

from openpyxl import Workbook

SHEET = """Maple Street Bunco,,,,,
,,,,,
Date,Player,Wins,Buncos,$ Won,Hostess
9/18/2025,Maria,15,2,$20.00,Dee
,Joyce,9,,,
,Dee,12,1,$7.50,
,Total,36,3,$27.50,
10/16/2025,Maria,0,1,,Joyce
,Jocye,14,3,$25,
,Dee,sick,,,
,Noor,10,0,,
"""


def workbook(**tabs):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def upload(data):
    return io.BytesIO(data.encode() if isinstance(data, str) else data), "scores"
