"""Named score sheets: ours, plain WeasyPrint with a table for each sheet, and Chromium."""

import os
import subprocess
import sys
import time
from statistics import median

from jinja2 import Environment, FileSystemLoader

from bunco_host.display.assets import asset_files
from bunco_host.folders import TEMPLATES
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing.documents import Printout
from bunco_host.printing.press import CHILD, Press
from bunco_host.printing.sheets import named_sheets
from bunco_host.store.folder import open_database
from scripts.system import chromium
from tests.support.party import Party
from tests.support.pdfs import pages

# The same words, fonts, dice and stars, but no garland, which only makes this easier on the rivals.
PLAIN = """
{% from "parts/shapes.html" import die, star %}
<!doctype html><meta charset="utf-8"><style>
@font-face { font-family: T; src: url({{ font("text") }}) }
@font-face { font-family: T; font-weight: 700; src: url({{ font("bold") }}) }
@font-face { font-family: D; font-weight: 700; src: url({{ font("display") }}) }
@page { size: letter; margin: 0 }
body { margin: 0; font: 9pt T } h1 { margin: 0; font: 700 24pt D } p, h2 { margin: 1mm 0 }
.page { position: relative; height: 279mm } .page + .page { break-before: page }
.sheet { position: absolute; width: 91mm; padding: 7mm }
table { width: 100%; border-collapse: collapse } td, th { border: .2mm solid; height: 8mm }
.die { width: 6mm; height: 6mm } .star { float: right; width: 12mm; height: 12mm }
</style>
{% for four in sheets|batch(4) %}<div class="page">{% for sheet in four %}
<div class="sheet" style="left: {{ loop.index0 % 2 * 50 }}%; top: {{ loop.index0 // 2 * 50 }}%">
{{ star() if sheet.starred }}<h1>Bunco!</h1><p>December Bunco</p><h2>{{ sheet.name }}</h2>{{ sheet.note }}
<table><tr><th></th>{% for set in range(1, 5) %}<th colspan="2">Set {{ set }}</th>{% endfor %}</tr>
<tr><th></th>{{ "<td>Points</td><td>W / L</td>" * 4 }}</tr>
{% for key in range(1, 7) %}<tr><th>{{ die(key, edge="#000") }}</th>{{ "<td></td>" * 8 }}</tr>{% endfor %}
</table><p>Bunco tally</p><table><tr><td>Wins</td><td>Losses</td><td>Buncos</td></tr></table></div>
{% endfor %}</div>{% endfor %}
"""
WITH_PEAK = (
    "import pathlib, resource, subprocess, sys; code = subprocess.call(sys.argv[2:]);"
    "pathlib.Path(sys.argv[1]).write_text(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss));"
    "sys.exit(code)"
)


def run(folder):
    db = open_database(folder)
    print("| Sheets | Ours | Plain WeasyPrint | Chromium | Plain ÷ ours | Chromium ÷ ours |")
    print("|---|---|---|---|---|---|")
    for count in (12, 40, 400):
        (ours, peak), (plain, plain_peak), (browser, _) = compare(Party(db, count), count, folder)
        print(
            f"| {count} | {ours:.1f} s, {peak:.0f} MB | {plain:.1f} s, {plain_peak:.0f} MB | {browser:.1f} s "
            f"| {plain / ours:.1f}× | {browser / ours:.2f}× |"
        )
    return [
        ("400 sheets: plain WeasyPrint ÷ ours", plain / ours, ">=", 6),
        ("400 sheets: Chromium ÷ ours", browser / ours, ">=", 1),
        ("400 sheets: peak memory, MB", peak, "<=", 150),
    ]


def compare(night, count, folder):
    html, pdf, peak = folder / "plain.html", folder / "out.pdf", folder / "peak"
    template = Environment(loader=FileSystemLoader(TEMPLATES)).from_string(PLAIN)
    sheets = named_sheets(night.do(book_and_round, 1)[1])
    html.write_text(
        template.render(sheets=sheets, font=lambda name: asset_files()[f"fonts/{name}.ttf"].as_uri())
    )
    watched = (sys.executable, "-S", "-c", WITH_PEAK, peak)

    def ours():
        book, first = night.do(book_and_round, 1)
        printout = Printout(book, first, book.night.stationery)
        pdf.write_bytes(Press(command=(*watched, *CHILD)).print(printout, "score-sheets").pdf)

    def plain():
        subprocess.run([*watched, sys.executable, "-m", "weasyprint", html, pdf], check=True)

    def browser():
        quiet = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
        quiet += ["--host-resolver-rules=MAP * ~NOTFOUND", *["--no-sandbox"] * (os.geteuid() == 0)]
        printing = ["--headless", "--no-pdf-header-footer", f"--print-to-pdf={pdf}", html.as_uri()]
        profile = f"--user-data-dir={folder / 'profile'}"
        subprocess.run([*watched, chromium(), *quiet, profile, *printing], check=True, capture_output=True)

    def measure(make, runs):
        seconds = []
        for _ in range(runs):
            pdf.unlink(missing_ok=True)
            began = time.perf_counter()
            make()
            seconds.append(time.perf_counter() - began)
            assert len(pages(pdf.read_bytes())) == count // 4
        return median(seconds), int(peak.read_text()) / (2**20 if sys.platform == "darwin" else 2**10)

    return measure(ours, 3), measure(plain, 1 if count > 100 else 3), measure(browser, 3)
