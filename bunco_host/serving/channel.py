"""One connection. Waitress reads and writes the HTTP, and this adds limits on its size and its pace.

It leans on how waitress works inside, which is why `pyproject.toml` names one release.
"""

# Its stubs have wrong types for these parts.
# mypy: disable-error-code="arg-type, assignment, attr-defined, index, method-assign"

import io
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Never

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask
from werkzeug.exceptions import RequestEntityTooLarge

from bunco_host.serving.refusal import Refusal
from bunco_host.serving.terms import Place, Terms

#: In bytes. No save comes near it, nor do any honest headers.
LARGE = 64 * 2**10


class Office:
    """All that waitress's channels ask of their server."""

    server_name = "bunco-host.invalid"

    def __init__(self, app: Any, port: int, terms: Terms, on_close: Callable[["Channel"], None]) -> None:
        self.application, self.effective_port, self.terms, self.on_close = app, port, terms, on_close
        self.active_channels: dict[int, Channel] = {}
        self.adj = Adjustments(
            ident="Bunco Host",
            max_request_header_size=LARGE,
            recv_bytes=LARGE,
            inbuf_overflow=terms.in_memory_bytes,
            outbuf_overflow=terms.in_memory_bytes,
            # Each route has its own limit, which `_Request` applies.
            max_request_body_size=sys.maxsize,
            # Else a thread would wait for a slow reader.
            outbuf_high_watermark=sys.maxsize,
        )

    def add_task(self, _channel: "Channel") -> None:
        """Our loop sees for itself that a request is whole."""

    def pull_trigger(self) -> None:
        """Our loop is told once, when a thread has done with a channel."""


class _Unread(io.RawIOBase):
    def readinto(self, _buffer: object) -> Never:
        raise RequestEntityTooLarge


class _Request(HTTPRequestParser):
    place = Place()
    #: The rest of its body was not waited for, and may still be on its way.
    cut_short = False

    def __init__(self, adj: Adjustments, terms: Terms) -> None:
        super().__init__(adj)
        self._terms = terms

    def received(self, data: bytes) -> int:
        had_headers = self.headers_finished
        used: int = super().received(data)
        # Waitress would ask for a body that is not coming, and take the next request for it.
        self.expect_continue &= not self.completed
        if self.error or self.empty or not self.headers_finished:
            return used
        if not had_headers:
            self.place = self._terms.place_for(self.command.upper(), "/" + self.path.lstrip("/"))
        if (size := max(self.content_length, self.body_bytes_received)) > self.place.most_bytes:
            # The app gets it with no body, and says that it is too large in its own words.
            self.headers["CONTENT_LENGTH"] = str(size)
            self.stop_reading()
            return len(data)
        return used

    def stop_reading(self) -> None:
        self.close()
        self.body_bytes_received = 0
        self.completed, self.cut_short, self.expect_continue = True, True, False

    def get_body_stream(self) -> Any:
        return _Unread() if self.cut_short else super().get_body_stream()


class _Task(WSGITask):
    channel: "Channel"
    request: _Request

    def build_response_header(self) -> bytes:
        # Requests sent without waiting are not answered, or their answers could pile up unread.
        if self.request.cut_short or self.channel.request or len(self.channel.requests) > 1:
            self.set_close_on_finish()
        elif not (self.has_body or self.request.connection_close) and self.version == "1.1":
            # Waitress would hang up after each "nothing new", for want of a length that it need not have.
            self.set_close_on_finish = lambda: None
        header: bytes = super().build_response_header()
        return header


class _WithoutPaths(logging.LoggerAdapter[logging.Logger]):
    """Waitress names the path that it was serving, which may hold a key."""

    def process(self, msg: Any, kwargs: Any) -> tuple[Any, Any]:
        return str(msg).partition(" while serving ")[0], kwargs


class Channel(HTTPChannel):
    """The loop's alone, except while it is `in_service`, when it is one thread's alone."""

    task_class = _Task
    logger = _WithoutPaths(logging.getLogger("waitress"))
    server: Office
    request: _Request | None
    requests: list[_Request]

    def __init__(self, office: Office, link: socket.socket, caller: tuple[Any, ...]) -> None:
        self.parser_class = lambda adj: _Request(adj, office.terms)
        self.link, self.in_service = link, False
        #: What the loop is watching its socket for.
        self.events = 0
        #: When it was last neither idle nor behind.
        self.kept_up_at = time.monotonic()
        self._last: _Request | None = None
        self._lingering = False
        super().__init__(office, link, caller, office.adj, map={})

    @property
    def club(self) -> str:
        request = self.request or self._last
        return request.place.club if request else ""

    @property
    def spooled(self) -> int:
        """The bytes that it holds, of a request and of an answer."""
        requests = filter(None, (self.request, *self.requests))
        unsent: int = self.total_outbufs_len
        return unsent + sum(request.body_bytes_received for request in requests)

    @property
    def deadline(self) -> float:
        terms = self.server.terms
        in_headers = self.request and not self.request.headers_finished
        return self.kept_up_at + (terms.header_seconds if in_headers else terms.idle_seconds)

    def begin_service(self) -> Place:
        self.in_service, self._last = True, self.requests[0]
        return self._last.place

    def end_service(self) -> None:
        self.in_service, self.kept_up_at = False, time.monotonic()

    def refuse(self, sentence: str) -> None:
        """The request that is whole, or else the one that is on its way, is then ready to be answered."""
        if not self.requests and self.request:
            self.request.stop_reading()
            self.requests, self.request = [self.request], None
        request = self.requests[0]
        request.error = Refusal(sentence, request.command, request.path, request.headers)

    def received(self, data: bytes) -> bool:
        if self._lingering or (self.request and self.request.headers_finished):
            self._credit(len(data))
        elif not self.request:
            self.kept_up_at = time.monotonic()
        return not self._lingering and bool(super().received(data))

    def handle_write(self) -> None:
        unsent = self.total_outbufs_len
        super().handle_write()
        self._credit(unsent - self.total_outbufs_len)

    def handle_close(self) -> None:
        if self.will_close and self._last and self._last.cut_short and not self._lingering:
            # Hanging up on someone who is still sending would lose her our answer.
            self._lingering, self.will_close = True, False
            with suppress(OSError):
                self.link.shutdown(socket.SHUT_WR)
                return
        self.drop()

    def drop(self) -> None:
        self.server.on_close(self)
        for request in filter(None, (self.request, *self.requests)):
            request.close()
        super().handle_close()

    def _credit(self, size: int) -> None:
        self.kept_up_at = min(time.monotonic(), self.kept_up_at + size / self.server.terms.bytes_per_second)
