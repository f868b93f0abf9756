"""100 tables report at once, on loopback, while 400 devices poll every 2 s and 50 sockets hang silent."""

import asyncio
import secrets
import sys
from statistics import median, quantiles

from bunco_host.app import create_app
from bunco_host.hosting import moving
from bunco_host.web.site import site_of
from tests.benchmarks.link import Link
from tests.support.clients import Browser, form_data
from tests.support.party import Party
from tests.support.server import Server

TABLES, POLLERS, BOARDS, SILENT, BURSTS = 100, 400, 20, 50, 7


async def under_load(port, poll_paths, reports, after_burst):
    """The 95th-percentile save, in seconds, of each burst."""
    done = asyncio.Event()

    async def keep_polling(index, path):
        await asyncio.sleep(2 * index / POLLERS)
        link, mark = await Link().open(port), -1
        while not done.is_set():
            mark = (await link.ask(f"{path}?since={mark}")).get("mark", mark)
            await asyncio.sleep(2)
        link.writer.close()

    held = [await Link().open(port) for _ in range(SILENT + TABLES)]
    pollers = [asyncio.create_task(keep_polling(*device)) for device in enumerate(poll_paths)]
    figures = []
    for _ in range(BURSTS):
        sending = list(zip(held[SILENT:], reports(), strict=True))
        await asyncio.sleep(4)
        seconds = await asyncio.gather(*(link.timed(*report) for link, report in sending))
        figures.append(quantiles(seconds, n=20)[-1])
        # Every table sends again, as if its answer had been lost.
        await asyncio.gather(*(link.ask(*report) for link, report in sending))
        after_burst()
    done.set()
    await asyncio.gather(*pollers)
    for link in held:
        link.writer.close()
    return figures


def ours(folder):
    app = create_app(folder)
    night = Party(site_of(app).db, 4 * TABLES).start()
    links = [night.link(app, table) for table in range(1, TABLES + 1)]
    polls = [f"{link}/changes" for link in (links * 4)[: POLLERS - BOARDS] + [night.link(app)] * BOARDS]

    def reports():
        for link, table in zip(links, night.round.tables, strict=True):
            form = form_data(Browser(app).open(link).page.select_one("#round"))
            prefix = f"t{table.number}-"
            slip = {prefix + name: form[prefix + name] for name in ("revision", "seats", "proof")}
            slip |= {f"{prefix}points": [table.number + 21, 8], f"{prefix}key": secrets.token_hex(13)}
            yield f"{link}/rounds/{table.round_number}", slip

    def move():
        assert [table.result.points for table in night.round.tables] == [(n + 22, 8) for n in range(TABLES)]
        night.do(moving.close_round, night.round.number)
        night.do(moving.start_round, night.round.number)

    with Server(folder) as server:
        figures = asyncio.run(under_load(server.port, polls, reports, move))
        for page in ("rounds/1", "scorebook", "guests", "print/kit.html"):
            server.get(f"{night.url}/{page}")
        peak = server.peak_megabytes()
    assert {totals.played for totals in night.book.totals.values()} == {BURSTS}
    return figures, peak


def bare(folder):
    with Server(folder, (sys.executable, "-m", "tests.benchmarks.bare")) as server:
        reports = [("/save", {"points": 21})] * TABLES
        return asyncio.run(under_load(server.port, ["/poll"] * POLLERS, lambda: reports, lambda: None))


def run(folder):
    (our_figures, peak), bare_figures = ours(folder), bare(folder)
    for name, figures in (("Ours", our_figures), ("Bare", bare_figures)):
        print(f"{name}: p95 of each burst, ms:", *(f"{1000 * figure:.0f}" for figure in figures))
    print(f"{TABLES * BURSTS} results, each sent twice: none failed, was lost or counted twice.")
    return [
        ("Full room: save p95 ÷ bare commit", median(our_figures) / median(bare_figures), "<=", 3),
        ("Full room: server's peak memory, MB", peak, "<=", 150),
    ]
