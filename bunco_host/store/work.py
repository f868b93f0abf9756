"""The unit of work: one transaction, which hands out repositories and never its connection."""

import datetime as dt
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection

from bunco_host.store.allowance import Allowance
from bunco_host.store.decisions import Decisions
from bunco_host.store.fingerprints import Fingerprints
from bunco_host.store.groups import Groups
from bunco_host.store.histories import Histories
from bunco_host.store.kitties import Kitties
from bunco_host.store.ledger import Ledger
from bunco_host.store.nights import Nights
from bunco_host.store.papers import Papers
from bunco_host.store.players import Players
from bunco_host.store.receipts import Receipts
from bunco_host.store.rounds import Rounds
from bunco_host.store.schedules import Schedules
from bunco_host.store.space import Space


class Work:
    """Every change is written as it is made, so what is read next always has it."""

    def __init__(
        self,
        connection: Connection,
        folder: Path,
        now: dt.datetime,
        committed: Callable[[], AbstractContextManager["Work"]],
        allowance: Allowance | None = None,
    ) -> None:
        self.now = now
        #: Opens a view of how things stood before this transaction.
        self.committed = committed
        self.nights = Nights(connection)
        self.players = Players(connection)
        self.rounds = Rounds(connection)
        self.receipts = Receipts(connection)
        self.papers = Papers(connection)
        self.decisions = Decisions(connection)
        self.groups = Groups(connection)
        self.schedules = Schedules(connection)
        self.kitties = Kitties(connection)
        self.histories = Histories(connection)
        self.fingerprints = Fingerprints(connection)
        self.space = Space(connection, allowance)
        self.ledger = Ledger(folder)
