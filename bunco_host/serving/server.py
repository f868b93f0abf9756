"""The app on a laptop, from start to stop, whether a terminal or the window is in front of it."""

import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bunco_host.app import create_app
from bunco_host.hosting.reading import party_is_on
from bunco_host.printing.press import server_press
from bunco_host.serving.addresses import own_url, room_urls
from bunco_host.serving.awake import KeepAwake, on_battery
from bunco_host.serving.connections import Http
from bunco_host.serving.routes import RouteFinder
from bunco_host.serving.terms import LAPTOP_LANES, Place, Terms
from bunco_host.web.arrivals import Arrival
from bunco_host.web.site import site_of


class Server:
    def __init__(
        self, data: Path, listener: socket.socket, pin: str | None = None, require_pin: bool = False
    ) -> None:
        """Takes the listener over, and closes it even if the data cannot be opened."""
        host, self.port = listener.getsockname()[:2]
        self.url = own_url(host, self.port)
        try:
            app = create_app(data, pin=pin, require_pin=require_pin)
        except BaseException:
            listener.close()
            raise
        self.site = site = site_of(app)
        site.press = server_press()
        site.room_urls = lambda: site.arrivals.proven_first(room_urls(host, self.port))
        site.power.on_battery = self._party_on_battery
        routes = RouteFinder(app)

        def place_for(method: str, path: str) -> Place:
            return Place(
                LAPTOP_LANES.lane_for(method), most_bytes=routes.most_bytes(routes.endpoint(method, path))
            )

        self._http = Http(app, listener, Terms(place_for))

    def run(self, may_sleep: Callable[[], None] = lambda: None) -> None:
        """Until Ctrl+C or `stop`. `may_sleep` is called on finding that the laptop cannot be kept awake."""
        awake = KeepAwake(self.party_is_on, partial(self._note_awake, may_sleep))
        awake.start()
        try:
            self._http.run()
        finally:
            awake.stopping.set()
            awake.join(timeout=2)
            self.site.press.close()
            self.site.db.close()

    def stop(self) -> None:
        # First, so that no request is still waiting for a PDF.
        self.site.press.close()
        self._http.stop()

    def party_is_on(self) -> bool:
        """Yes if it cannot be told: a damaged database can fail in any way, and must not stop a quit."""
        try:
            return party_is_on(self.site.db)
        except Exception:
            return True

    def _party_on_battery(self) -> bool:
        """Planning on the couch, days before, needs no plug."""
        return on_battery() and (self.site.arrival is Arrival.SIGNED_IN or self.party_is_on())

    def _note_awake(self, may_sleep: Callable[[], None], works: bool) -> None:
        if self.site.power.stays_awake and not works:
            may_sleep()
        self.site.power.stays_awake = works
