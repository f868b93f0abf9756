"""Score sheets against Chromium and plain WeasyPrint, and a huge night's results against one big document."""

import json
import logging
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from statistics import median
from types import SimpleNamespace

import psutil

from bunco_host.display.assets import asset_bytes, asset_files
from bunco_host.hosting.demo import demo_night
from bunco_host.hosting.scorebook import book_and_round
from bunco_host.printing import browser
from bunco_host.printing.documents import Printout
from bunco_host.printing.press import Press, job_for
from bunco_host.rules.house_rules import HouseRules
from bunco_host.store.folder import open_database
from scripts.system import chromium
from tests.benchmarks import in_one_go
from tests.support.party import DATE, Party
from tests.support.pdfs import pages

SHEETS = "score-sheets"


def run(folder):
    # Reading Chromium's PDFs back brings a harmless warning about its fonts.
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    db = open_database(folder / "data")
    for name in asset_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(asset_bytes(name))
    print(
        "| Sheets | Ours, warm | Ours, cold | Chromium | Plain WeasyPrint | Chromium ÷ warm | Plain ÷ cold |"
    )
    print("|---|---|---|---|---|---|---|")
    few, many = score_sheets(db, 12, 5, folder), score_sheets(db, 400, 3, folder)
    return [
        ("12 sheets: Chromium ÷ ours", few.chromium / few.warm, ">=", 2),
        ("400 sheets: Chromium ÷ ours", many.chromium / many.warm, ">=", 2),
        ("400 sheets: plain WeasyPrint ÷ ours", many.plain / many.cold, ">=", 6),
        ("400 sheets: peak memory, MB", many.memory, "<=", 150),
        *huge_night(db, folder),
    ]


def score_sheets(db, count, runs, folder):
    html, pdf = folder / "sheets.html", folder / "sheets.pdf"
    warm, cold, rival = [], [], []
    for seed in range(runs):
        night = Party(db, [f"Guest {seed}-{number}" for number in range(count)], seed)
        source = partial(printout, db, night.id)
        with closing(Press(idle_seconds=60, makers=["weasyprint"])) as press:
            # As when she opens the Print page. This worker has printed no night at all.
            press.warm()
            wait_until_idle()
            with measuring(warm):
                ours = press.print(source(), SHEETS).pdf
        with measuring(cold, memory=True):
            Press(makers=["weasyprint"]).print(source(), SHEETS)
        # Every page with its own copy of its blank, beside the styles and fonts.
        html.write_text(source().html(SHEETS, list(source().pages(SHEETS)), lambda name: name), "utf-8")
        with measuring(rival):
            command = browser.command(chromium(), html, pdf, folder / "profile")
            subprocess.run(command, check=True, capture_output=True)
    by_chromium = pdf.read_bytes()
    with measuring([], memory=True) as plain:
        subprocess.run([sys.executable, "-m", "weasyprint", html, pdf], check=True)
    made = (ours, by_chromium, pdf.read_bytes())
    assert [len(pages(each)) for each in made] == [count // 4] * 3
    first, second, third = (words(each, every=1 if count < 100 else 10) for each in made)
    assert all(first), "A page is empty"
    assert first == second == third, "The makers printed different words"
    seconds = {"warm": warm, "cold": cold, "chromium": rival, "plain": [plain]}
    found = SimpleNamespace(**{name: median(each.seconds for each in all) for name, all in seconds.items()})
    found.memory = max(each.memory for each in cold)
    print(
        f"| {count} | {found.warm:.2f} s | {found.cold:.2f} s, {found.memory:.0f} MB "
        f"| {found.chromium:.2f} s | {found.plain:.1f} s, {plain.memory:.0f} MB "
        f"| {found.chromium / found.warm:.1f}× | {found.plain / found.cold:.1f}× |"
    )
    return found


def huge_night(db, folder):
    night = demo_night(db, DATE, 1, "huge", 1000, HouseRules().changed({"sets": 10}), None)
    press, told = Press(makers=["weasyprint"]), []
    with measuring([], memory=True) as results:
        ours = press.make(job_for(printout(db, night), "results"), lambda *pair: told.append(pair)).pdf
    with measuring([], memory=True) as baseline:
        job = in_one_go.job_for(printout(db, night), "results", lambda name: (folder / name).as_uri())
        theirs = subprocess.check_output([sys.executable, in_one_go.__file__], input=json.dumps(job).encode())
    with measuring([], memory=True) as kit:
        kit_pdf = press.print(printout(db, night), "kit").pdf
    count = len(pages(ours))
    assert (len(pages(theirs)), told[-1]) == (count, (count, count))
    assert words(ours, every=25) == words(theirs, every=25), "The two ways printed different words"
    print("\n| 1,000 players, 10 sets | Pages | Time | Memory |\n|---|---|---|---|")
    for label, length, cost in [
        ("Results", count, results),
        ("Results as one document", count, baseline),
        ("Kit", len(pages(kit_pdf)), kit),
    ]:
        print(f"| {label} | {length} | {cost.seconds:.1f} s | {cost.memory:.0f} MB |")
    return [
        ("Results for 1,000: one document ÷ ours", baseline.seconds / results.seconds, ">=", 3),
        ("Results for 1,000: peak memory, MB", results.memory, "<=", 400),
        ("Results for 1,000: reports of progress", len(told), ">=", 10),
    ]


def printout(db, night_id):
    book, first = book_and_round(db, night_id, 1)
    return Printout(book, first, book.night.stationery, lambda table: f"http://192.0.2.7:8021/t/{table:032}")


@contextmanager
def measuring(costs, memory=False):
    """Adds the time to `costs`, and if asked the peak memory of all child processes together, in MB."""
    cost, done = SimpleNamespace(memory=0), threading.Event()

    def watch():
        while memory and not done.wait(0.05):
            with suppress(psutil.Error):
                total = sum(child.memory_info().rss for child in psutil.Process().children(recursive=True))
                cost.memory = max(cost.memory, total / 2**20)

    threading.Thread(target=watch, daemon=True).start()
    began = time.perf_counter()
    yield cost
    cost.seconds = time.perf_counter() - began
    done.set()
    costs.append(cost)


def wait_until_idle():
    before, used = None, 0
    while not used or used != before:
        time.sleep(0.4)
        before, used = used, sum(sum(child.cpu_times()) for child in psutil.Process().children())


def words(pdf, every=1):
    """Each page's letters by its quarters, sorted since each maker draws them in its own order."""
    return [
        sorted(
            (letter["x0"] * 2 // page.width, letter["bottom"] * 2 // page.height, letter["text"])
            for letter in page.chars
            if letter["text"].strip()
        )
        for page in pages(pdf)[::every]
    ]
