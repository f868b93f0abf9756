"""The least that can stand for a browser, so that the load takes little of the machine that it tests."""

import asyncio
import json
import time
from urllib.parse import urlencode


class Refused(Exception):
    pass


class Link:
    """One kept-alive connection, as a browser would hold."""

    def __init__(self, *headers):
        self.headers = ["Host: bunco.test", "X-Requested-With: bunco-host", *headers]

    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def ask(self, path, form=None):
        """The answer, if it is JSON. A redirect is not followed."""
        body = urlencode(form or {}, doseq=True)
        lines = [f"{'POST' if form else 'GET'} {path} HTTP/1.1", *self.headers]
        lines += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}", "", body]
        self.writer.write("\r\n".join(lines).encode())
        # Python 3.11's `wait_for` can swallow a cancel, and a device would then poll forever.
        async with asyncio.timeout(30):
            head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = int(head.partition("content-length: ")[2].partition("\r")[0] or 0)
        answer = await self.reader.readexactly(length)
        if "connection: close" in head:
            port = self.writer.get_extra_info("peername")[1]
            self.writer.close()
            await self.open(port)
        if head.split()[1] not in ("200", "204", "303"):
            raise Refused(f"{path}: {head}")
        return json.loads(answer) if "application/json" in head else {}

    async def timed(self, path, form):
        began = time.perf_counter()
        await self.ask(path, form)
        return time.perf_counter() - began
