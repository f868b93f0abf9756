"""The box that takes a guest list, pasted or uploaded.

A plain list is its own preview. Anything else is read, put back in the box as one name a line under a
tick list of its verdicts, and not saved until the host has seen that.
"""

from collections import Counter
from contextlib import suppress
from typing import Any

from flask import request
from flask_wtf.file import FileField
from wtforms import BooleanField, Field, HiddenField, TextAreaField

from bunco_host.files.guest_lists import (
    MAX_BYTES,
    GuestList,
    Payment,
    WhichColumn,
    is_heading,
    open_list,
    read_names,
)
from bunco_host.files.recognizing import as_a_guest_list
from bunco_host.rules.checks import tidy
from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import MAX_PLAYERS, check_head_count, respellings
from bunco_host.web.forms import HostForm, typed
from bunco_host.web.screens.tick_list import TickList


class NamesForm(HostForm):
    players = TextAreaField("Who is coming?")
    list_file = FileField("Open a file")
    #: Lines that she has seen as names already, which are not read a second time.
    seen = HiddenField()
    #: Those whom a list showed as paid, checked or not, since the box keeps only their names.
    paid = HiddenField()
    verdicts = HiddenField()
    as_typed = BooleanField("Take each line exactly as I type it")

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.ticks = TickList.unpacked(typed(self.verdicts))
        #: Whether the page now holds something that she has yet to see.
        self.tidied = False
        self.question: WhichColumn | None = None
        self._lines = [line for line in typed(self.players).splitlines() if line.strip()]
        self._seen = Counter(typed(self.seen).splitlines())

    @property
    def ready(self) -> bool:
        """To be saved, with nothing wrong and no name that she has yet to see."""
        return self.saving and not self.tidied and not self.problems

    @property
    def paid_names(self) -> list[str]:
        return typed(self.paid).splitlines()

    def payers_changed(self, names: list[str]) -> dict[str, str | None]:
        """Those shown as paid who are not in the box, each with any new spelling."""
        listed = set(names)
        gone = [name for name in self.paid_names if name not in listed]
        respelled = respellings(gone, [name for name in names if name not in self._seen])
        return {name: respelled.get(name) for name in gone}

    def read_list(self) -> list[str]:
        sent, names = self._lines, []
        self._lines = self.ticks.tick(set(request.form.getlist("tick")), sent)
        self._seen |= Counter(self.ticks.names)
        with self.catching():
            try:
                self._read()
            except WhichColumn as question:
                self.question = question
                raise
            names = self._lines
        self.ticks.follow(self._lines)
        if self._lines != sent:
            _redraw(self.players, "\n".join(self._lines))
        _redraw(self.seen, "\n".join(self._seen.elements()))
        _redraw(self.verdicts, self.ticks.packed)
        return names

    def _read(self) -> None:
        if upload := self.list_file.data:
            self._read_file(upload.read(MAX_BYTES + 1))
        elif self.as_typed.data:
            self._put_back_as_typed()
            _check_length(self._lines)
        else:
            self._read_box(request.form.get("column", ""))

    def _read_box(self, column: str) -> None:
        fresh = _unseen(self._lines, self._seen)
        kept, rest = self._divided()
        # Names added here and there need no more reading than those added at the end.
        if not column and rest != fresh and _are_names(fresh):
            return
        found, pasted = read_names("\n".join(rest), column), self._lines
        if column:
            found.remarks += self.ticks.remarks
        if column or not found.is_just(rest):
            self._take_in(found, kept)
            self.ticks.pasted = pasted if len(pasted) <= MAX_PLAYERS else []

    def _read_file(self, data: bytes) -> None:
        text, remarks = open_list(data, marked=True)
        remarks = [*as_a_guest_list(text), *remarks]
        in_file, unread = [line for line in text.splitlines() if line.strip()], []
        try:
            if not self.as_typed.data:
                self._read_box("")
            kept = self._lines
        except WhichColumn:
            # She has opened a file instead of answering, and it may be the same one.
            kept, rest = self._divided()
            unread = _unseen(rest, Counter(map(tidy, in_file)))
        try:
            found = read_names(text)
        except WhichColumn:
            # It waits in the box for her answer, so that the file need not be chosen again.
            self._lines, self._seen = [*kept, *unread, *in_file], Counter(map(tidy, kept))
            self.ticks.remarks, self.as_typed.data, self.as_typed.raw_data = remarks, False, None
            raise
        found.remarks += remarks if found.entries else ["There are no names in that file."]
        self._take_in(found, kept)
        self.ticks.pasted, self._lines = [], [*self._lines, *unread]

    def _divided(self) -> tuple[list[str], list[str]]:
        """Names that she had before, and what is to be read.

        A name that she has seen is read again when it follows something new, which may be “Not coming:”.
        """
        lines, left, at = self._lines, self._seen.copy(), 0
        before = left.total()
        pasted_above = 0 < before < len(lines) and Counter(map(tidy, lines[-before:])) == left
        if pasted_above and not any(map(is_heading, lines[:-before])):
            return lines[-before:], lines[:-before]
        while at < len(lines) and left[name := tidy(lines[at])]:
            left[name] -= 1
            at += 1
        return lines[:at], lines[at:]

    def _take_in(self, found: GuestList, kept: list[str]) -> None:
        _check_length(kept)
        self._lines, self.tidied = self.ticks.take_in(found, kept), True
        self._seen = Counter(map(tidy, self._lines))
        # A list that is silent about money leaves an earlier one's marks alone.
        told = any(entry.payment is not Payment.NOT_PAID for entry in found.entries)
        named = {entry.name for entry in found.entries} if told else set()
        payers = [entry.name for entry in found.entries if entry.payment is Payment.PAID]
        _redraw(self.paid, "\n".join([*(name for name in self.paid_names if name not in named), *payers]))

    def _put_back_as_typed(self) -> None:
        if pasted := self.ticks.pasted:
            lines = [*pasted, *_unseen(self._lines, self._seen | Counter(pasted))]
            self.tidied = lines != list(map(tidy, self._lines))
            self._lines, self.ticks = lines, TickList()


def _unseen(lines: list[str], seen: Counter[str]) -> list[str]:
    left, fresh = seen.copy(), []
    for line in lines:
        left[name := tidy(line)] -= 1
        if left[name] < 0:
            fresh.append(line)
    return fresh


def _are_names(lines: list[str]) -> bool:
    with suppress(Invalid):
        return read_names("\n".join(lines)).is_just(lines)
    return False


def _check_length(lines: list[str]) -> None:
    if len(lines) > MAX_PLAYERS:
        check_head_count(len(lines))


def _redraw(field: Field, text: str) -> None:
    # A field draws what was sent in preference to its data.
    field.data, field.raw_data = text, None
