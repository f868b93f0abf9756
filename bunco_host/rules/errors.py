"""Problems that a host can put right. Any other exception is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_said_online = ContextVar("said_online", default=False)


@contextmanager
def online_words() -> Iterator[None]:
    """Within it, every error's `message` is for a host who has only a link, and no computer to see to."""
    token = _said_online.set(True)
    try:
        yield
    finally:
        _said_online.reset(token)


class HostError(Exception):
    """A sentence for the host, and the name of the input that it is about, if any.

    `online` is what to say instead on a shared server. `str` gives the first sentence always, for a log.
    """

    _otherwise_online = ""

    def __init__(self, message: str, field: str | None = None, online: str = "") -> None:
        super().__init__(message)
        self._message = message
        self.field = field
        self.online = online or self._otherwise_online or message

    @property
    def message(self) -> str:
        return self.online if _said_online.get() else self._message


class Invalid(HostError):
    """What was typed or sent cannot be right."""


class NotFound(HostError):
    """There is no such night, round, table, player or prize."""


class Conflict(HostError):
    """The request makes sense, but not with the night as it now stands."""


class Unavailable(HostError):
    """The computer cannot do it at the moment: a full disk, a missing library."""

    # Its sentence may name a path or a program, so online it is never shown unless it is given for that.
    _otherwise_online = "Bunco Host cannot do that right now. Whatever was saved is safe. Try again later."

    def within(self, sentences: str) -> "Unavailable":
        """With more said around it, where `{}` stands."""
        return Unavailable(sentences.format(self._message), online=sentences.format(self.online))


class TryLater(Unavailable):
    """Only a matter of waiting or asking for less, in words that do anywhere."""

    _otherwise_online = ""
