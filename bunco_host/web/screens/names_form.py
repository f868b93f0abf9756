"""The box that takes a guest list, pasted or uploaded.

A plain list is its own preview. Anything else is read, put back in the box as one name a line, and
not saved until the host has seen it.
"""

from typing import Any

from flask import request
from flask_wtf.file import FileField
from wtforms import BooleanField, HiddenField, TextAreaField

from bunco_host.files.guest_lists import MAX_BYTES, GuestList, WhichColumn, open_list, read_names
from bunco_host.rules.checks import tidy
from bunco_host.rules.names import MAX_PLAYERS, check_head_count, respellings
from bunco_host.web.forms import HostForm, typed


class NamesForm(HostForm):
    players = TextAreaField("Who is coming?")
    list_file = FileField("Open a file")
    #: Lines that she has seen as names already, which are never read a second time.
    seen = HiddenField()
    #: Those whom a list showed as paid, since the box keeps only their names.
    paid = HiddenField()
    as_typed = BooleanField("Take each line exactly as I type it")

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.found = GuestList()
        #: Whether the box now holds something that she has yet to see.
        self.tidied = False
        self.columns: dict[str, str] = {}

    @property
    def ready(self) -> bool:
        """To be saved, with nothing wrong and no name that she has yet to see."""
        return self.saving and not self.tidied and not self.problems

    @property
    def paid_names(self) -> list[str]:
        return typed(self.paid).splitlines()

    def payers_changed(self, names: list[str]) -> dict[str, str | None]:
        """Those shown as paid whom she has since taken out of the box, each with any new spelling."""
        listed, seen = set(names), set(typed(self.seen).splitlines())
        gone = [name for name in self.paid_names if name not in listed]
        respelled = respellings(gone, [name for name in names if name not in seen])
        return {name: respelled.get(name) for name in gone}

    def read_list(self) -> list[str]:
        with self.catching():
            try:
                return self._read()
            except WhichColumn as question:
                self.columns = question.choices
                raise
        return []

    def _read(self) -> list[str]:
        lines = [line for line in typed(self.players).splitlines() if line.strip()]
        upload = self.list_file.data
        if self.as_typed.data and not upload:
            if len(lines) > MAX_PLAYERS:
                check_head_count(len(lines))
            return lines
        seen = set(typed(self.seen).splitlines())
        kept = lines if upload else [line for line in lines if tidy(line) in seen]
        fresh = "\n".join(line for line in lines if tidy(line) not in seen)
        remarks: list[str] = []
        if upload:
            fresh, remarks = open_list(upload.read(MAX_BYTES + 1))
            # Kept in the box, so that the file need not be chosen again if we have to ask about it.
            self._show([*kept, fresh], seen=kept)
        self.found = read_names(fresh, column := request.form.get("column", ""))
        self.found.remarks += remarks
        earlier = [name for name in self.paid_names if name not in self.found.names]
        self.paid.data, self.paid.raw_data = "\n".join([*earlier, *self.found.paid]), None
        if upload or column or self.found.names != [tidy(line) for line in fresh.splitlines()]:
            lines = [*kept, *self.found.names]
            self._show(lines, seen=lines)
        return lines

    def _show(self, lines: list[str], seen: list[str]) -> None:
        self.tidied = True
        self.players.data, self.seen.data = "\n".join(lines), "\n".join(map(tidy, seen))
        # A field draws what was sent in preference to its data.
        self.players.raw_data = self.seen.raw_data = None
