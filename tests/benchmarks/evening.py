"""Many parties at once: first all saving at the same instant, then each at its own pace."""

import asyncio
from contextlib import closing
from itertools import chain, cycle
from statistics import quantiles

from tests.benchmarks.link import Link
from tests.benchmarks.parties import POLL_SECONDS, TABLES

#: Brisker than any real party. A round's steps are each table's save, and the move.
ROUND_SECONDS, STEPS = 60, TABLES + 1
RUSH_SECONDS, MOVING_SECONDS = 3, 10
VISITS_A_SECOND = 5


class Evening:
    """The same timetable for either server."""

    def __init__(self, port, parties, visits):
        self.port, self.parties, self.visits = port, parties, visits
        self.steady, self.rushes, self.failed = [], [], 0

    async def play(self, rush_rounds):
        # A party's devices poll at different moments, so that none finds its club opened by the last.
        devices = list(chain(*zip(*(party.devices for party in self.parties), strict=True)))
        async with asyncio.TaskGroup() as group:
            background = [group.create_task(self._visit())] + [
                group.create_task(device.keep_polling(self.port, POLL_SECONDS * index / len(devices)))
                for index, device in enumerate(devices)
            ]
            await asyncio.sleep(2 * POLL_SECONDS)
            for _ in range(rush_rounds):
                for table in range(1, TABLES + 1):
                    await self._rush(table)
                await self._each(lambda _, party: self._move(party), MOVING_SECONDS)
            await self._each(self._get_ahead, MOVING_SECONDS)
            await self._each(self._play_steadily, ROUND_SECONDS / STEPS)
            for task in background:
                task.cancel()

    async def _each(self, action, spread):
        """One party after another over that many seconds."""

        async def in_turn(index, party):
            await asyncio.sleep(spread * index / len(self.parties))
            await action(index, party)

        await asyncio.gather(*(in_turn(*each) for each in enumerate(self.parties)))

    async def _get_ahead(self, index, party):
        """To a step of its own, so that from the first timed save some parties are moving."""
        for step in range(index % STEPS):
            await self._save([(party, step + 1)])

    async def _play_steadily(self, index, party):
        """By the clock, so that a slow server is not given an easier evening."""

        async def take(turn):
            await asyncio.sleep(turn * ROUND_SECONDS / STEPS)
            if (step := (index + turn) % STEPS) < TABLES:
                self.steady.extend(await self._save([(party, step + 1)]))
            else:
                await self._move(party)

        await asyncio.gather(*map(take, range(STEPS)))

    async def _rush(self, table):
        await asyncio.sleep(RUSH_SECONDS)
        self.rushes.append(p95(await self._save([(party, table) for party in self.parties])))

    async def _save(self, tables):
        """All at one instant, on connections that are open already. Gives each one's seconds."""
        sending = [(await Link().open(self.port), await party.report(table)) for party, table in tables]
        answers = await asyncio.gather(*(link.timed(*sent) for link, sent in sending), return_exceptions=True)
        for link, _ in sending:
            link.writer.close()
        seconds = [answer for answer in answers if isinstance(answer, float)]
        self.failed += len(answers) - len(seconds)
        return seconds

    async def _move(self, party):
        with closing((link := await Link(*party.headers).open(self.port)).writer):
            await party.move(link)

    async def _visit(self):
        """Other hosts look in, so that clubs are opened and closed all the time."""
        for path, headers in cycle(self.visits):
            with closing((link := await Link(*headers).open(self.port)).writer):
                await link.ask(path)
            await asyncio.sleep(1 / VISITS_A_SECOND)


def p95(seconds):
    return quantiles(seconds, n=20)[-1]
