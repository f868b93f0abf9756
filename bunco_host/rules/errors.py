"""Problems that a host can put right. Any other exception is a bug."""


class HostError(Exception):
    """A sentence for the host, and the name of the input that it is about, if any."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Invalid(HostError):
    """What was typed or sent cannot be right."""


class NotFound(HostError):
    """There is no such night, round, table, player or prize."""


class Conflict(HostError):
    """The request makes sense, but not with the night as it now stands."""


class Unavailable(HostError):
    """The computer cannot do it at the moment: a full disk, a missing library."""
