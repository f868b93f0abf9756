"""The app for many groups behind a proxy, from start to stop."""

from contextlib import ExitStack
from pathlib import Path

import click

from bunco_host.online import logs
from bunco_host.online.clubs import Clubs
from bunco_host.online.front import Front
from bunco_host.online.housekeeping import Housekeeper
from bunco_host.online.service import Service
from bunco_host.online.settings import Settings
from bunco_host.printing.press import server_press
from bunco_host.serving.connections import Http
from bunco_host.serving.ports import listen


def serve_online(data: Path, host: str, port: int, settings: Settings) -> None:
    logs.write_to_standard_error()
    with ExitStack() as running:
        running.enter_context(Clubs(data).served())
        listener = running.enter_context(listen(host, port))
        service = Service(data, settings, server_press())
        running.callback(service.close)
        http, housekeeper = Http(Front(service), listener), Housekeeper(service)
        housekeeper.start()
        running.callback(housekeeper.stopping.set)
        click.echo(
            "Bunco Host is online. Ctrl+C stops it.\n\n"
            f"  Address:      {settings.address}\n"
            f"  Listening on: {host}, port {listener.getsockname()[1]}\n"
            f"  Data folder:  {data}\n"
        )
        http.run()
