"""What her spreadsheet would add, and what she has answered about it so far.

The form carries the spreadsheet's cells, so nothing waits on the server.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping

from bunco_host.files.past_nights import Book, newcomers, read_book, respelled
from bunco_host.files.past_nights.rows import Note
from bunco_host.hosting.earlier_nights import clashes
from bunco_host.hosting.groups import Group
from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import listed, name_key
from bunco_host.values.digests import fingerprint
from bunco_host.values.past_night import PastNight
from bunco_host.web.site import db
from bunco_host.web.whereabouts import today

#: What a box is sent with, for a date that was free, or that she was told has a night to keep or to replace.
FREE, TAKEN, REPLACE = "free", "taken", "replace"
_MOST_NAMED = 4
_HEADINGS = {"wins": "Wins", "losses": "Losses", "buncos": "Buncos", "cents": "Won"}


class Preview:
    def __init__(self, group: Group, book: Book, sent: Mapping[str, str]) -> None:
        self.group, self.book, self._sent = group, book, sent
        self.reading = read_book(book, group, today(), sent)
        self.nights = [] if self.reading.waiting else self.reading.nights
        self.clashes = clashes(db(), group.id, self.nights)
        #: Those that are not here already.
        self.fresh = [n for n in self.nights if not (n.date in self.clashes and self.clashes[n.date].same)]
        self.newcomers = newcomers(self.fresh, group)
        #: Tells whether the nights are still those that she was shown.
        self.mark = fingerprint([[str(night.date), night.scores] for night in self.nights])[:16]

    @property
    def notes(self) -> dict[tuple[bool, str], list[Note]]:
        """By whether the rest of the row counts, and the reason."""
        found = defaultdict(list)
        for note in self.reading.notes:
            found[note.counted, note.reason].append(note)
        return dict(found)

    def columns(self, night: PastNight) -> list[tuple[str, str]]:
        """The figures that anyone has that night, with their headings."""
        given = (name for name in _HEADINGS if any(getattr(s, name) is not None for s in night.scores))
        return [(name, _HEADINGS[name]) for name in given]

    def box(self, date: dt.date) -> str:
        if date not in self.clashes:
            return FREE
        return REPLACE if self.clashes[date].replaceable else TAKEN

    def shown(self, date: dt.date) -> str:
        """Her check stands only while she is told the same about that night."""
        return self.box(date) + ("?" if date in self.reading.doubts else "")

    def is_checked(self, date: dt.date) -> bool:
        if self._sent.get(f"shown:{date}") == self.shown(date):
            return f"night:{date}" in self._sent
        return date not in self.clashes and date not in self.reading.doubts

    def answer(self, name: str) -> str | None:
        """Who she says that this newcomer is. Her own name means that she is new."""
        return self._sent.get(f"who:{name}")

    def chosen(self) -> tuple[list[PastNight], list[dt.date], list[dt.date]]:
        """The nights to add, the dates that may have a second, and those whose night is to be replaced."""
        if self._sent.get("mark") != self.mark or self.reading.waiting:
            raise Invalid(
                "Your answers have changed the nights below. Check them, then tap the button again."
            )
        nights = [night for night in self.nights if f"night:{night.date}" in self._sent]
        if not nights:
            raise Invalid("No night is checked. Check those that you want to add.")
        playing = {name_key(score.name) for night in nights for score in night.scores}
        same_as = {
            new.name: answer
            for new in self.newcomers
            if (answer := self.answer(new.name)) in (new.name, *new.like) and answer
        }
        unsure = [
            n.name for n in self.newcomers if n.like and n.name not in same_as and name_key(n.name) in playing
        ]
        if unsure:
            who = listed([f"“{name}”" for name in unsure[:_MOST_NAMED]])
            raise Invalid(f"Say who {who} {'is' if len(unsure) == 1 else 'are'}, under “Check the names”.")
        second, replacing = (
            [night.date for night in nights if self._sent[f"night:{night.date}"] == box]
            for box in (TAKEN, REPLACE)
        )
        return respelled(nights, same_as), second, replacing
