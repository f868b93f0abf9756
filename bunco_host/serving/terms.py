"""What the server gives to each connection and each request. The defaults are the laptop's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

#: Well over what a save or a screen takes on a busy machine, or each new thread would make room for another.
_HEAD_START_SECONDS = 0.15


@dataclass(frozen=True)
class Lane:
    """Threads that are kept for one kind of request."""

    name: str
    threads: int
    #: How many of them one club may have at once.
    share: int
    #: How many more of a club's requests may wait. With None, any number.
    queue: int | None = None
    #: For how many seconds a request has the lane to itself, if it needs them. Python runs one thread at a
    #: time, so a dozen quick requests take twice as long side by side as one after another.
    head_start: float = 0
    #: Its requests also wait out that lane's head starts.
    gives_way_to: "Lane | None" = None


class QuickLanes(NamedTuple):
    """Nine requests in ten are polls, and a save must not wait behind them."""

    saves: Lane
    screens: Lane

    @classmethod
    def of(cls, threads: int, share: int, queue: int | None = None) -> "QuickLanes":
        saves = Lane("saves", threads, share, queue, _HEAD_START_SECONDS)
        return cls(saves, replace(saves, name="quick", gives_way_to=saves))

    def lane_for(self, method: str) -> Lane:
        return self.screens if method in ("GET", "HEAD") else self.saves


LAPTOP_LANES = QuickLanes.of(threads=8, share=8)


class Place(NamedTuple):
    """Where a request stands, judged by its first line alone."""

    lane: Lane = LAPTOP_LANES.screens
    club: str = ""
    #: No less than the app's own limit for that route, since the app words the refusal.
    most_bytes: int = 256 * 2**20


@dataclass(frozen=True)
class Terms:
    #: Given the method and the path. It runs on the thread that every connection shares, so it must be quick.
    place_for: Callable[[str, str], Place] = lambda method, _path: Place(LAPTOP_LANES.lane_for(method))
    connections: int = 1000
    #: Open files that are kept back for databases and the rest of the app.
    other_files: int = 200
    header_seconds: float = 30
    #: How long a connection may be idle, or a transfer fall behind `bytes_per_second`.
    idle_seconds: float = 120
    bytes_per_second: int = 2000
    #: A larger request or answer waits in a temporary file.
    in_memory_bytes: int = 2**20
    #: Of large uploads and unread downloads together. With None, as much as the disk holds.
    spool_bytes: int | None = None
