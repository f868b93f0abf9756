"""The app for many groups behind a proxy, from start to stop."""

import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from bunco_host.online import logs
from bunco_host.online.clubs import Clubs
from bunco_host.online.front import Front
from bunco_host.online.housekeeping import Housekeeper
from bunco_host.online.pdfs import shared_press
from bunco_host.online.service import Service
from bunco_host.online.settings import Settings
from bunco_host.serving.connections import Http
from bunco_host.serving.lanes import online_terms
from bunco_host.serving.ports import listen

#: A save gives up the interpreter at every query, and waits this long to get it back from a thread that is
#: computing. Python's own 5 ms would let one export slow every club's saves many times over.
_SWITCH_SECONDS = 0.0002


def serve_online(data: Path, host: str, port: int, settings: Settings) -> None:
    logs.write_to_standard_error()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with ExitStack() as running:
        running.enter_context(Clubs(data).served())
        listener = running.enter_context(listen(host, port))
        service = Service(data, settings, shared_press())
        running.callback(service.close)
        front = Front(service)
        http, housekeeper = Http(front, listener, online_terms(front)), Housekeeper(service)
        housekeeper.start()
        running.callback(housekeeper.stopping.set)
        # Docker and systemd send the first. A script that starts us in the background has the second ignored.
        for ending in (signal.SIGTERM, signal.SIGINT):
            signal.signal(ending, lambda *_: http.stop())
        click.echo(
            "Bunco Host is online. Ctrl+C stops it.\n\n"
            f"  Address:      {settings.address}\n"
            f"  Listening on: {host}, port {listener.getsockname()[1]}\n"
            f"  Data folder:  {data}\n"
        )
        # The press goes first, so that no request is still waiting for a PDF.
        http.run(on_stopping=service.press.close)
