"""The app's hold on one worker process. Pipes are read by waiting, since Windows cannot poll them."""

import json
import secrets
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from typing import IO, cast

import psutil

from bunco_host.printing.processes import LOW_PRIORITY, NO_WINDOW, kill_tree, worker_environment
from bunco_host.printing.protocol import Job, Maker, Outcome, Progress, Request
from bunco_host.printing.scratch import Scratch

_LONGEST_LINE = 2**22


class Died(Exception):
    """With its exit status and its last words."""


class TooSlow(Exception):
    pass


class Worker:
    """One thread at a time may use it. Any thread may kill it, and the one that is using it then stops it."""

    def __init__(self, command: Sequence[str]) -> None:
        self._scratch = Scratch()
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=worker_environment(),
            creationflags=NO_WINDOW | LOW_PRIORITY,
            # Ctrl+C is for the app. The worker follows it, having cleared up.
            # A session of its own would do that too, but Linux would then overlook its low priority.
            process_group=0,
        )
        self._in, self._out = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._last_words = b""
        self._listener = threading.Thread(target=self._drain, name="pdf-stderr", daemon=True)
        self._listener.start()
        self._send(self._scratch.name)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def rehearse(self, job: Job) -> None:
        """Returns at once, given a job small enough to wait in the pipe."""
        self._send(Request(tag="", job=job, makers=["weasyprint"]))

    def run(
        self, job: Job, makers: Sequence[Maker], progress: Progress | None, seconds: float
    ) -> tuple[Outcome, bytes]:
        """After any exception the worker is of no more use."""
        late = threading.Event()

        def give_up() -> None:
            late.set()
            self.kill()

        watchdog = threading.Timer(seconds, give_up)
        watchdog.daemon = True
        watchdog.start()
        try:
            tag = secrets.token_hex(8)
            self._send(Request(tag=tag, job=job, makers=makers))
            if answer := self._receive(tag.encode(), progress):
                return answer
        finally:
            watchdog.cancel()
        self.stop()
        if late.is_set():
            raise TooSlow
        raise Died(f"{self._process.returncode}: {self._last_words.decode(errors='replace')}")

    def kill(self) -> None:
        if self.alive:
            with suppress(psutil.Error):
                kill_tree(psutil.Process(self._process.pid))
            self._process.kill()
        self._process.wait()
        self._scratch.clear()

    def stop(self) -> None:
        self.kill()
        self._listener.join(1)
        for pipe in (self._in, self._out):
            with suppress(OSError):
                pipe.close()

    def _send(self, message: object) -> None:
        # That it has died shows when its answer is read.
        with suppress(OSError):
            self._in.write(json.dumps(message).encode() + b"\n")
            self._in.flush()

    def _receive(self, tag: bytes, progress: Progress | None) -> tuple[Outcome, bytes] | None:
        while line := self._out.readline(_LONGEST_LINE):
            if not (line.startswith(tag) and line.endswith(b"\n")):
                continue
            message = json.loads(line.removeprefix(tag))
            if "pages" not in message:
                pdf = self._out.read(message["size"])
                return (message, pdf) if len(pdf) == message["size"] else None
            if progress:
                progress(*message["pages"])
        return None

    def _drain(self) -> None:
        with cast(BufferedReader, self._process.stderr) as pipe:
            while words := pipe.read1():
                self._last_words = (self._last_words + words)[-4000:]
