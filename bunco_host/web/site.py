"""What every view shares: the database, the keys, and facts about this computer."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlencode

from flask import Flask, current_app

from bunco_host.files import guest_lists
from bunco_host.printing.press import Press
from bunco_host.store.database import Database
from bunco_host.web.keys import Keys
from bunco_host.web.throttle import Throttle

#: The largest guest list, and the rest of its form.
MAX_REQUEST_BYTES = guest_lists.MAX_BYTES + 2**18

CANNOT_STAY_AWAKE = (
    "Bunco Host cannot keep the computer awake. Switch off sleep in its power settings before you play."
)


@dataclass
class Site:
    db: Database
    keys: Keys
    require_pin: bool
    throttle: Throttle = field(default_factory=Throttle)
    press: Press = field(default_factory=Press)
    #: The addresses at which other devices can reach us, the likeliest first.
    room_urls: Callable[[], list[str]] = list
    stays_awake: bool = True
    drawing_board: threading.Lock = field(default_factory=threading.Lock)

    def join_url(self, base: str) -> str:
        return f"{base}/join?{urlencode({'pin': self.keys.pin})}"


def site_of(app: Flask) -> Site:
    found: Site = app.extensions["bunco_host"]
    return found


def site() -> Site:
    return site_of(current_app)


def db() -> Database:
    return site().db
