"""The versions that one fact about a group has been through, by which two copies of it are compared."""

from typing import NamedTuple

MAX_FACTS = 200_000


class History(NamedTuple):
    #: Stands for the fact's value when it was last looked at. Empty if it was gone.
    mark: str = ""
    #: The versions that gave it that value: several, if more than one computer did.
    heads: tuple[str, ...] = ()
    #: The versions that those have replaced, the latest last.
    past: tuple[str, ...] = ()

    @property
    def versions(self) -> tuple[str, ...]:
        return self.past + self.heads
