"""The largest night, of 1,000 players and 10 sets: its move, its round page and its spreadsheet."""

import io
import secrets
import time
from decimal import Decimal
from unittest.mock import patch

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from bunco_host.app import create_app
from bunco_host.files import spreadsheets
from bunco_host.hosting import demo, moving
from bunco_host.hosting.reading import round_view
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.next_round import next_seating
from bunco_host.web.screens import big_round
from bunco_host.web.site import site_of
from tests.benchmarks.scoring import medians
from tests.support.clients import Browser
from tests.support.party import DATE

PLAYERS, SETS, LATE = 1000, 10, 59


def run(folder):
    app = create_app(folder)
    db, host, rules = site_of(app).db, Browser(app), HouseRules().changed({"sets": SETS})
    early, late = (demo.demo_night(db, DATE, 1, secrets.token_hex(16), PLAYERS, rules, n) for n in (1, LATE))
    return [*moves(db, host, early, late), *round_page(db, host, late), *spreadsheet(db, host, late)]


def moves(db, host, early, late):
    form = {"csrf_token": host.open("/groups/new").token, "go": "move"}

    def move(night, number):
        moving.take_back_move(db, night, number)
        began = time.perf_counter()
        host.client.post(f"/nights/{night}/rounds/{number}", data=form)
        taken = time.perf_counter() - began
        assert round_view(db, night).round.number == number + 1
        return taken

    first, last = medians([lambda: move(early, 1), lambda: move(late, LATE)], 15)
    book = scorebook(db, late)
    the_long_way = next_seating(
        book.rounds[:-1], book.roster, book.night.rules, book.night.luck(f"move:{LATE}")
    )
    assert book.rounds[-1].seating == the_long_way.seating
    print(f"Move: {first:.0f} ms after round 1, {last:.0f} ms after round {LATE}")
    return [(f"Move at {PLAYERS:,} players: round {LATE} ÷ round 1", last / first, "<=", 3)]


def round_page(db, host, night):
    moving.start_round(db, night, LATE + 1)
    view, url = round_view(db, night), f"/nights/{night}/rounds/{LATE + 1}"
    sizes = [len(host.client.get(url).data)]
    with patch.object(big_round, "MOST_DRAWN", PLAYERS):
        whole = len(host.client.get(url).data)
    began = time.perf_counter()
    for table in view.round.tables:
        for words in (table.number, view.roster.name(table.seats[table.number % 4])):
            page = host.client.get(url, query_string={"find": words})
            assert f'id="table-{table.number}"' in page.text, words
            sizes.append(len(page.data))
    search = 1000 * (time.perf_counter() - began) / (len(sizes) - 1)
    print(f"Round page: {sizes[0] / 1000:.0f} KB, and {whole / 1000:.0f} KB with every table drawn")
    print(f"A search takes {search:.0f} ms, and every table was found by its number and by a name")
    return [
        (f"Round page at {PLAYERS:,} players: KB sent, at most", max(sizes) / 1000, "<=", 300),
        ("Round page: that ÷ every table drawn", max(sizes) / whole, "<=", 0.2),
    ]


def spreadsheet(db, host, night):
    demo.play_out(db, night)

    def download():
        began = time.process_time()
        data = host.client.get(f"/nights/{night}/results.xlsx").data
        return time.process_time() - began, data

    ours, our_file = download()
    with patch.object(spreadsheets, "write_xlsx", as_released):
        theirs, their_file = download()
    rows = 0
    for one, other in zip(cells_in(our_file), cells_in(their_file), strict=True):
        assert one == other
        rows += 1
    assert rows > PLAYERS * LATE
    print(f"Results as xlsx, {rows:,} rows: {ours:.1f} s of CPU, and {theirs:.1f} s as 0.1.0 wrote them")
    return [("Results as xlsx: ours ÷ as 0.1.0 wrote them", ours / theirs, "<=", 0.25)]


def cells_in(file):
    for sheet in load_workbook(io.BytesIO(file), read_only=True):
        for row in sheet.iter_rows():
            filled = (cell for cell in row if cell.value not in (None, ""))
            yield (
                sheet.title,
                [(c.coordinate, c.value, c.data_type, c.number_format, c.font.b) for c in filled],
            )


def as_released(sheets):
    workbook = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "B2"
        for letter, column in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", zip(*rows, strict=True), strict=False):
            sheet.column_dimensions[letter].width = min(max(len(str(cell)) for cell in column) + 3, 62)
        for row in rows:
            cells = [
                WriteOnlyCell(sheet, float(value) if isinstance(value, Decimal) else value) for value in row
            ]
            for cell, value in zip(cells, row, strict=True):
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"
                elif isinstance(value, Decimal):
                    cell.number_format = "#,##0.00"
                if row is rows[0]:
                    cell.font = Font(bold=True)
            sheet.append(cells)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
