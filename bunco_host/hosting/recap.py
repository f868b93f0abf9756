"""All that a recap tells: a finished night, and how its group stands afterward."""

import datetime as dt
from dataclasses import dataclass

from bunco_host.hosting.kitty import kitty
from bunco_host.hosting.outlook import Evening, Outlook, outlook
from bunco_host.hosting.scorebook import Scorebook, scorebook
from bunco_host.rules.errors import Conflict
from bunco_host.store.database import Database


@dataclass(frozen=True)
class Recap:
    book: Scorebook
    #: None for a night with no group.
    ahead: Outlook | None = None
    #: Today's balance, if the group keeps one.
    kitty: int | None = None

    @property
    def evening(self) -> Evening | None:
        return self.ahead.on(self.book.night.date) if self.ahead else None


def recap(db: Database, night_id: int, today: dt.date) -> Recap:
    book = scorebook(db, night_id)
    if not book.night.finished:
        raise Conflict("The recap is ready once the night is finished.")
    if (group_id := book.night.group_id) is None:
        return Recap(book)
    saved = kitty(db, group_id)
    return Recap(book, outlook(db, group_id, today), saved.balance if saved.in_use else None)


def last_recap(db: Database, group_id: int, today: dt.date) -> Recap | None:
    """For members, who must not learn tonight's winners before the host reveals them."""
    with db.reading() as work:
        told = [night for night in work.nights.counted(group_id) if not night.is_secret_on(today)]
    return recap(db, told[-1].id, today) if told else None
