"""A party online, as the requests that its devices send."""

import asyncio
import html
import re
import secrets
from contextlib import closing

from bunco_host.hosting.scorebook import scorebook
from bunco_host.store.folder import open_database
from tests.benchmarks.link import Link
from tests.support.online import ADDRESS

TABLES, POLL_SECONDS = 3, 2


class Device:
    """It polls, and fetches its page again when the room moves on."""

    def __init__(self, poll_path, page_path=None, headers=()):
        self.poll_path, self.page_path, self.headers, self.news = poll_path, page_path, headers, {}

    async def keep_polling(self, port, delay):
        await asyncio.sleep(delay)
        with closing((link := await Link(*self.headers).open(port)).writer):
            while True:
                was = self.news
                self.news = await link.ask(f"{self.poll_path}?since={was.get('mark', -1)}") or was
                if self.page_path and was and was["stage"] != self.news["stage"]:
                    await link.ask(self.page_path)
                await asyncio.sleep(POLL_SECONDS)


class OurParty:
    """Three tables' phones, the TV and the host's tablet."""

    def __init__(self, club, night_id):
        self.folder, self.night_id, self.url = club.folder, night_id, f"{club.root}/nights/{night_id}"
        host = club.host().open(f"{self.url}/rounds/1")
        self.token = host.token
        cookie = host.client.get_cookie("bunco_host", ADDRESS.removeprefix("https://"), club.root)
        self.headers = [f"Cookie: {cookie.key}={cookie.value}"]
        night = scorebook(club.db, night_id).night
        links = [club.guest_link(night, table) for table in range(1, TABLES + 1)]
        self.phones = [Device(f"{link}/changes", link) for link in links]
        self.tablet = Device(None, None, self.headers)
        self.devices = [*self.phones, self.tablet, Device(f"{club.guest_link(night)}/changes")]
        self.reported = 0
        self._turn_to(1)

    async def report(self, table):
        """From the card that the table's phone has, once it has this round's."""
        phone = self.phones[table - 1]
        async with asyncio.timeout(30):
            while phone.news.get("stage") != f"playing-{self.round}-rolling":
                await asyncio.sleep(0.1)
        fields = re.findall(r'name="(t\d+-(?:revision|seats|proof))" value="(.*?)"', phone.news["cards"][0])
        slip = {name: html.unescape(value) for name, value in fields}
        slip |= {f"t{table}-points": [21 + table, self.round], f"t{table}-key": secrets.token_hex(13)}
        self.reported += 1
        return f"{phone.page_path}/rounds/{self.round}", slip

    async def move(self, link):
        await link.ask(f"{self.url}/rounds/{self.round}", {"csrf_token": self.token, "go": "move"})
        self._turn_to(self.round + 1)
        await link.ask(f"{self.url}/rounds/{self.round}/start", {"csrf_token": self.token})

    def lost(self):
        """Results that are not on the disk as they were sent."""
        with closing(open_database(self.folder)) as db:
            rounds = scorebook(db, self.night_id).rounds
        kept = [
            table
            for round_ in rounds
            for table in round_.tables
            if table.result and table.result.points == (21 + table.number, round_.number)
        ]
        return self.reported - len(kept)

    def _turn_to(self, number):
        self.round, self.tablet.page_path = number, f"{self.url}/rounds/{number}"
        self.tablet.poll_path = f"{self.tablet.page_path}/changes"


class BareParty:
    """The same devices, on a server that only reads or commits a row."""

    headers = ()

    def __init__(self, number):
        self.save_path = f"/{number}/save"
        self.devices = [Device(f"/{number}/poll") for _ in range(TABLES + 2)]

    async def report(self, _table):
        return self.save_path, {"points": 21}

    async def move(self, link):
        for _ in range(2):
            await link.ask(self.save_path, {"points": 0})
