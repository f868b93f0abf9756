"""100 tables report at once, on loopback, while 400 devices poll every 2 s and 50 sockets hang silent."""

import asyncio
import secrets
import sys
from contextlib import suppress
from statistics import median, quantiles

from bunco_host.app import create_app
from bunco_host.hosting import moving
from bunco_host.web.site import site_of
from tests.benchmarks.link import Link
from tests.support.clients import Browser, form_data
from tests.support.party import Party
from tests.support.server import Server

TABLES, POLLERS, BOARDS, SILENT = 100, 400, 20, 50
BURSTS, RUNS = 7, 3


async def burst(port, poll_paths, reports):
    """The 95th-percentile save, in seconds."""
    done = asyncio.Event()

    async def keep_polling(index, path):
        await asyncio.sleep(2 * index / POLLERS)
        link, mark = await Link().open(port), -1
        while not done.is_set():
            mark = (await link.ask(f"{path}?since={mark}")).get("mark", mark)
            with suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await done.wait()
        link.writer.close()

    held = [await Link().open(port) for _ in range(SILENT + TABLES)]
    pollers = [asyncio.create_task(keep_polling(*device)) for device in enumerate(poll_paths)]
    sending = list(zip(held[SILENT:], reports, strict=True))
    await asyncio.sleep(4)
    seconds = await asyncio.gather(*(link.timed(*report) for link, report in sending))
    # Every table sends again, as if its answer had been lost.
    await asyncio.gather(*(link.ask(*report) for link, report in sending))
    done.set()
    await asyncio.gather(*pollers)
    for link in held:
        link.writer.close()
    return quantiles(seconds, n=20)[-1]


def evening(folder):
    """Our bursts, the bare server's, and our peak memory. They take turns, so a busy spell falls on both."""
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

    ours, bare = [], []
    with (
        Server(folder) as server,
        Server(folder, (sys.executable, "-m", "tests.benchmarks.bare")) as yardstick,
    ):
        for _ in range(BURSTS):
            ours.append(asyncio.run(burst(server.port, polls, list(reports()))))
            bare.append(
                asyncio.run(burst(yardstick.port, ["/poll"] * POLLERS, [("/save", {"points": 21})] * TABLES))
            )
            move()
        for page in ("rounds/1", "scorebook", "guests", "print/kit.html"):
            server.get(f"{night.url}/{page}")
        peak = server.peak_megabytes()
    assert {totals.played for totals in night.book.totals.values()} == {BURSTS}
    return ours, bare, peak


def run(folder):
    figures, peaks = [], []
    for number in range(1, RUNS + 1):
        ours, bare, peak = evening(folder / str(number))
        for name, bursts in (("ours", ours), ("bare", bare)):
            each = (f"{1000 * seconds:.0f}" for seconds in bursts)
            print(f"Run {number}, {name}: p95 of each burst, ms:", *each, flush=True)
        figures.append(
            (f"Full room, run {number}: save p95 ÷ bare commit", median(ours) / median(bare), "<=", 2.5)
        )
        peaks.append(peak)
    print(f"{TABLES * BURSTS * RUNS:,} results, each sent twice: none failed, was lost or counted twice.")
    return [*figures, ("Full room: server's peak memory, MB", max(peaks), "<=", 150)]
