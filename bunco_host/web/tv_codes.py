"""The TVs that are waiting for a board. Each shows a code to the room, and keeps a secret to itself."""

import hashlib
import itertools
import re
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from bunco_host.rules.errors import Invalid, TryLater

#: No vowels, so no words, and none that is easily taken for another from across a room.
LETTERS = "BCDHJKMPRTWXZ"
LENGTH = 4
#: A TV that has not asked for this long has been switched off, and its code ends.
PATIENCE_SECONDS = 120
MAX_TVS = 200
MAX_AT_ONE_ADDRESS = 10


@dataclass(frozen=True)
class Tv:
    code: str
    address: str
    seen_at: float
    #: The board's link, once the host has typed the code.
    board: str | None = None


class TvCodes:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        #: By secret.
        self._tvs: dict[str, Tv] = {}

    def check_in(self, secret: str, address: str) -> Tv:
        """How things stand for the TV with this secret. Asking keeps its code alive."""
        with self._lock:
            now = self._forget_the_silent()
            tv = self._tvs.get(secret) or self._admit(secret, address, now)
            tv = self._tvs[secret] = replace(tv, seen_at=now)
            return tv

    def confirm(self, typed: str, board: str) -> None:
        """Give a board's link to the TV that shows this code. The same again changes nothing."""
        code = _read(typed)
        with self._lock:
            self._forget_the_silent()
            secret = next((secret for secret, tv in self._tvs.items() if tv.code == code), None)
            if secret is None:
                raise Invalid(f"No TV is showing {code}. Check the letters on the TV, and try again.", "code")
            if self._tvs[secret].board not in (None, board):
                raise Invalid(
                    f"{code} has been used. Open the address on the TV again for a new code.", "code"
                )
            self._tvs[secret] = replace(self._tvs[secret], board=board)

    def _forget_the_silent(self) -> float:
        now = self._clock()
        self._tvs = {secret: tv for secret, tv in self._tvs.items() if now - tv.seen_at < PATIENCE_SECONDS}
        return now

    def _admit(self, secret: str, address: str, now: float) -> Tv:
        """A newcomer never pushes out a TV, whose code the host may be typing."""
        neighbors = sum(tv.address == address for tv in self._tvs.values())
        if len(self._tvs) >= MAX_TVS or neighbors >= MAX_AT_ONE_ADDRESS:
            raise TryLater("Too many screens are asking for a code. Try again in a few minutes.")
        taken = {tv.code for tv in self._tvs.values()}
        return Tv(next(code for code in _codes_for(secret) if code not in taken), address, now)


def _codes_for(secret: str) -> Iterator[str]:
    """They follow from the secret, so a TV's code outlasts a restart."""
    for attempt in itertools.count():
        digest = hashlib.sha256(f"{secret}:{attempt}".encode()).digest()
        yield "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:LENGTH])


def _read(typed: str) -> str:
    code = re.sub(r"[\s.,-]", "", typed).upper()
    if not re.fullmatch(f"[A-Z]{{{LENGTH}}}", code):
        raise Invalid(f"Type the {LENGTH} letters that the TV shows.", "code")
    return code
