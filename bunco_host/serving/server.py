"""Start waitress, and tell the host how to get in."""

import errno
import logging
import select
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
import segno
from flask import Flask
from waitress.server import create_server

from bunco_host.app import create_app
from bunco_host.hosting.reading import party_is_on
from bunco_host.rules.errors import Unavailable
from bunco_host.serving.addresses import own_url, room_urls
from bunco_host.serving.awake import KeepAwake
from bunco_host.web.pin import join_url
from bunco_host.web.site import CANNOT_STAY_AWAKE, Site, site_of


def serve_until_stopped(
    data: Path, host: str, port: int, pin: str | None, require_pin: bool, open_browser: bool
) -> None:
    listener = listen(host, port)
    host, port = listener.getsockname()[:2]
    app = create_app(data, pin=pin, require_pin=require_pin)
    site = site_of(app)
    site.room_urls = partial(room_urls, host, port)
    _announce(site, own_url(host, port), data)
    awake = KeepAwake(partial(party_is_on, site.db), partial(_note_awake, site))
    awake.start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[own_url(host, port)], daemon=True).start()
    try:
        run(app, listener)
    finally:
        awake.stopping.set()
        awake.join(timeout=2)
        site.db.close()


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Unavailable(
                f"Port {port} is already in use. If Bunco Host is running, open {own_url(host, port)}. "
                "Otherwise choose another port with --port."
            ) from error
        raise Unavailable(
            f"Bunco Host cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from error


def run(app: Flask, listener: socket.socket) -> None:
    # A short queue is normal when a roomful of tables reports at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    create_server(app, sockets=[listener], **_waitress_settings()).run()


def _waitress_settings() -> dict[str, Any]:
    can_poll = hasattr(select, "poll")
    return {
        "threads": 8,
        # The default of 100 hangs a large room. Without poll(), select() stops at 512.
        "connection_limit": _raise_open_file_limit(1000) if can_poll else 450,
        "asyncore_use_poll": can_poll,
        # A proxied request must not pass for one from this computer, so the app has to see these headers.
        "clear_untrusted_proxy_headers": False,
        "max_request_body_size": 256 * 2**20,
        "ident": "Bunco Host",
    }


def _raise_open_file_limit(connections: int) -> int:
    """How many connections there is then room for."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * connections if hard == resource.RLIM_INFINITY else min(4 * connections, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return min(connections, resource.getrlimit(resource.RLIMIT_NOFILE)[0] * 3 // 4)
    return connections


def _announce(site: Site, here: str, data: Path) -> None:
    urls = site.room_urls()
    click.echo(
        f"Bunco Host is running. Leave this window open; Ctrl+C stops it.\n\n  On this computer: {here}"
    )
    for url in urls:
        click.echo(f"  On the tablet:    {url}")
    if not urls:
        click.echo("  On the tablet:    no address, since Bunco Host is not listening on a network")
    click.echo(f"  Host PIN:         {site.keys.pin}\n  Data folder:      {data}\n")
    click.echo(f"This code signs a device in{'' if urls else ', but opens only on this computer'}:")
    # Some consoles cannot draw the blocks; the same code is on the screens.
    with suppress(UnicodeEncodeError):
        segno.make_qr(join_url(urls[0] if urls else here, site.keys.pin)).terminal(compact=True, border=2)
    sys.stdout.flush()


def _note_awake(site: Site, works: bool) -> None:
    if site.stays_awake and not works:
        click.echo(CANNOT_STAY_AWAKE)
    site.stays_awake = works
