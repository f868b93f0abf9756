"""Waitress, set up for a roomful of devices."""

import logging
import select
import socket
import sys
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server


class Http:
    def __init__(self, app: WSGIApplication, listener: socket.socket) -> None:
        # A short queue is normal when a roomful of tables reports at once.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._sockets: dict[int, Any] = {}
        self._waitress: Any = create_server(app, self._sockets, sockets=[listener], **_settings())

    def run(self) -> None:
        """Until Ctrl+C, or `stop` from another thread."""
        try:
            self._waitress.run()
        finally:
            wasyncore.close_all(self._sockets, ignore_all=True)

    def stop(self) -> None:
        """Requests that have begun get a few seconds to be answered."""
        self._waitress.task_dispatcher.shutdown()
        if sockets := self._sockets:
            self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(sockets, ignore_all=True))


def _settings() -> dict[str, Any]:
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
