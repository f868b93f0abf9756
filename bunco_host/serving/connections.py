"""The loop that tends every connection, so that none that is idle or slow can hold up another.

It takes the place of waitress's own, which visits every connection for each thing that happens to one,
stops accepting at its limit, and has one queue for everybody.
"""

import errno
import gc
import logging
import socket
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from wsgiref.types import WSGIApplication

from bunco_host.serving.channel import LARGE, Channel, Office
from bunco_host.serving.open_files import make_room
from bunco_host.serving.refusal import BUSY, NO_ROOM
from bunco_host.serving.terms import Lane, Terms
from bunco_host.serving.turns import Turns

#: How long requests that have begun get, once the server is told to stop.
_LAST_SECONDS = 5
_MOMENT_SECONDS = 0.05
_ACCEPTED_AT_ONCE = 64
_QUIET_SECONDS = 60

log = logging.getLogger(__name__)


class Http:
    def __init__(self, app: WSGIApplication, listener: socket.socket, terms: Terms | None = None) -> None:
        self._terms = terms = terms or Terms()
        self._most = make_room(terms.connections, terms.other_files)
        if self._most < terms.connections:
            log.info("This system allows only %d connections at once.", self._most)
        self._office = Office(app, listener.getsockname()[1], terms, self._forget)
        self._channels = self._office.active_channels.values()
        self._lanes: dict[Lane, Turns] = {}
        #: Those that threads have done with.
        self._served: deque[Channel] = deque()
        self._spooling: set[Channel] = set()
        #: By its words, when each kind of trouble may next be logged.
        self._quiet_until: dict[str, float] = {}
        self._listener, (self._bell, self._bell_pull) = listener, socket.socketpair()
        self._selector = DefaultSelector()
        for each in (listener, self._bell, self._bell_pull):
            each.setblocking(False)
        self._selector.register(self._bell, EVENT_READ)
        self._listening = self._stopping = False

    def run(self, on_stopping: Callable[[], None] = lambda: None) -> None:
        """Until Ctrl+C or `stop`. Requests that have begun then get a few seconds to be answered."""
        # What is loaded by now stays for good, and every save waits while the collector looks through it.
        gc.freeze()
        try:
            with suppress(KeyboardInterrupt):
                self._serve()
            on_stopping()
            self._wind_down()
        finally:
            for turns in self._lanes.values():
                turns.close()
            for channel in list(self._channels):
                channel.drop()
            for each in (self._selector, self._listener, self._bell, self._bell_pull):
                each.close()

    def stop(self) -> None:
        """From any thread, or a signal's handler. It returns at once."""
        self._stopping = True
        self._ring()

    def _serve(self) -> None:
        tick, next_check = min(1, self._terms.header_seconds), 0.0
        self._listen(True)
        while not self._stopping:
            paused = not self._listening
            self._tend(_MOMENT_SECONDS if paused else tick)
            if paused:
                self._listen(True)
            if (now := time.monotonic()) >= next_check:
                next_check = now + tick
                for channel in [each for each in self._unserved() if each.deadline < now]:
                    channel.drop()

    def _wind_down(self) -> None:
        self._listen(False)
        self._listener.close()
        ends = time.monotonic() + _LAST_SECONDS
        while time.monotonic() < ends:
            for channel in self._unserved():
                if not channel.writable():
                    channel.drop()
            if not self._channels:
                return
            self._tend(_MOMENT_SECONDS)

    def _tend(self, seconds: float) -> None:
        ready = self._selector.select(seconds)
        self._take_back()
        for key, _ in ready:
            if key.data:
                self._attend(key.data)
            elif key.fileobj is self._bell:
                self._bell.recv(4096)
        self._take_back()
        # Last, so that nobody whose request has come is taken for idle.
        if any(key.fileobj is self._listener for key, _ in ready):
            self._accept()
        self._bound_the_spool()

    def _accept(self) -> None:
        if len(self._channels) >= self._most and not self._drop_the_idlest():
            return
        for _ in range(min(_ACCEPTED_AT_ONCE, self._most - len(self._channels))):
            try:
                link, caller = self._listener.accept()
            except OSError as error:
                if error.errno in (errno.EMFILE, errno.ENFILE):
                    self._drop_the_idlest()
                return
            try:
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._watch(Channel(self._office, link, caller), EVENT_READ)
            except OSError:
                # The caller has gone already.
                link.close()

    def _drop_the_idlest(self) -> bool:
        """If every one is being served, newcomers are left to wait for a moment."""
        idlest = min(self._unserved(), key=lambda channel: channel.kept_up_at, default=None)
        self._note("At the limit of %d connections, so the idlest are being dropped.", len(self._channels))
        if idlest is None:
            self._listen(False)
            return False
        idlest.drop()
        return True

    def _attend(self, channel: Channel) -> None:
        if channel.in_service:
            self._watch(channel, 0)
            return
        try:
            if channel.connected:
                (channel.handle_write if channel.writable() else channel.handle_read)()
            self._move_on(channel)
        except Exception:
            log.exception("A connection failed.")
            channel.drop()

    def _move_on(self, channel: Channel) -> None:
        if not channel.connected:
            channel.drop()
            return
        (self._spooling.add if channel.spooled > LARGE else self._spooling.discard)(channel)
        if channel.requests:
            self._dispatch(channel)
        else:
            self._watch(channel, EVENT_WRITE if channel.writable() else EVENT_READ)

    def _dispatch(self, channel: Channel) -> None:
        lane, club, _ = channel.begin_service()
        if not channel.requests[0].error:
            if self._turns(lane).join(club, partial(self._answer, channel)):
                return
            self._note("Refused a request for %s, which has too many waiting.", club or "no route")
            channel.refuse(BUSY)
        self._answer(channel)

    def _turns(self, lane: Lane) -> Turns:
        if lane not in self._lanes:
            self._lanes[lane] = Turns(lane, self._turns(lane.gives_way_to) if lane.gives_way_to else None)
        return self._lanes[lane]

    def _answer(self, channel: Channel) -> None:
        """On a lane's thread, unless it is only a refusal."""
        try:
            channel.service()
        except BaseException:
            channel.connected = False
            raise
        finally:
            self._served.append(channel)
            # Usually all has been sent and the socket is still watched, so the loop can sleep on.
            if channel.events != EVENT_READ or channel.writable() or not channel.connected:
                self._ring()

    def _take_back(self) -> None:
        while self._served:
            channel = self._served.popleft()
            channel.end_service()
            self._move_on(channel)

    def _bound_the_spool(self) -> None:
        """The club that holds the most gives up the transfer that is furthest behind."""
        most = self._terms.spool_bytes
        while most is not None and sum(channel.spooled for channel in self._spooling) > most:
            held: Counter[str] = Counter()
            for channel in self._spooling:
                held[channel.club] += channel.spooled
            moving = [channel for channel in self._spooling if not channel.in_service]
            if not moving:
                return
            loser = min(moving, key=lambda channel: (-held[channel.club], channel.kept_up_at))
            self._note("Ended a transfer for %s, since too many are under way.", loser.club)
            if loser.writable():
                loser.drop()
            else:
                loser.refuse(NO_ROOM)
                self._move_on(loser)

    def _note(self, words: str, detail: object) -> None:
        if (now := time.monotonic()) >= self._quiet_until.get(words, now):
            self._quiet_until[words] = now + _QUIET_SECONDS
            log.info(words, detail)

    def _unserved(self) -> list[Channel]:
        return [channel for channel in self._channels if not channel.in_service]

    def _watch(self, channel: Channel, events: int) -> None:
        before, channel.events = channel.events, events
        if before and before != events:
            self._selector.unregister(channel.link)
        if events and before != events:
            self._selector.register(channel.link, events, channel)

    def _forget(self, channel: Channel) -> None:
        self._watch(channel, 0)
        self._spooling.discard(channel)

    def _listen(self, wanted: bool) -> None:
        if wanted and not self._listening:
            self._selector.register(self._listener, EVENT_READ)
        elif self._listening and not wanted:
            self._selector.unregister(self._listener)
        self._listening = wanted

    def _ring(self) -> None:
        # It is ringing already, or the loop has ended.
        with suppress(OSError):
            self._bell_pull.send(b"!")
