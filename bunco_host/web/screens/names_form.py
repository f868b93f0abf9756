"""The box that takes a guest list, pasted or uploaded.

A plain list is its own preview. Anything else is read, put back in the box as one name a line under a
tick list of its verdicts, and not saved until the host has seen that.
"""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import Any

from flask import request
from flask_wtf.file import FileField
from wtforms import BooleanField, HiddenField, TextAreaField

from bunco_host.files.guest_lists import (
    MAX_BYTES,
    GuestList,
    Payment,
    WhichColumn,
    is_heading,
    is_vcard,
    open_list,
    read_names,
    unstacked,
)
from bunco_host.files.guest_lists.reply_columns import NO_COLUMN
from bunco_host.files.recognizing import as_a_guest_list
from bunco_host.rules.checks import tidy
from bunco_host.rules.errors import Invalid
from bunco_host.rules.names import MAX_PLAYERS, check_head_count, respellings
from bunco_host.web.forms import HostForm, redraw, typed
from bunco_host.web.screens.tick_list import TickList

#: In place of an answer about columns, asks for the question again.
_ASK_AGAIN = "again"
_MOST_RESPELLED = 200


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
        self._lines = self.ticks.tick(self._follow_respellings(set(request.form.getlist("tick"))), sent)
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
            redraw(self.players, "\n".join(self._lines))
        redraw(self.seen, "\n".join(self._seen.elements()))
        redraw(self.verdicts, self.ticks.packed)
        return names

    def _follow_respellings(self, ticked: set[str]) -> set[str]:
        """The script keeps a row checked while she edits its line. Returns the checks that still hold."""
        for sent in request.form.getlist("respelled")[:_MOST_RESPELLED]:
            number, _, name = map(tidy, sent.partition(":"))
            place = int(number) if number.isdecimal() and len(number) < 9 else len(self.ticks.entries)
            if place >= len(self.ticks.entries) or (old := self.ticks.entries[place].name) == name:
                continue
            if name and respellings([old], [name]) and _are_names([name]):
                self.ticks.respell(place, name)
                redraw(self.paid, "\n".join(name if payer == old else payer for payer in self.paid_names))
            else:
                # It has become someone else, or has words that must be read.
                ticked.discard(number)
                self.ticks.checked.discard(place)
        return ticked

    def _read(self) -> None:
        column = request.form.get("column", "")
        if upload := self.list_file.data:
            self._read_file(upload.read(MAX_BYTES + 1))
        elif self.as_typed.data:
            self._put_back_as_typed()
            _check_length(self._lines)
        elif column == _ASK_AGAIN:
            self._take_back_answer()
            self._read_box("")
        else:
            self._take_up_again()
            self._read_box(column)

    def _read_box(self, column: str) -> None:
        kept, rest = self._divided()
        found, pasted = read_names(self._spaced(rest), column, known=+self._seen), self._lines
        if column:
            found.remarks += self.ticks.remarks
        if column or not found.is_just(rest):
            self._take_in(found, kept)
            self.ticks.pasted = pasted if len(pasted) <= MAX_PLAYERS else []
            self.ticks.before_question = kept if column and self.ticks.pasted else None

    def _spaced(self, lines: list[str]) -> str:
        """With the blank lines that she left, which can show a heading."""
        set_off = {line for above, line in pairwise(typed(self.players).splitlines()) if not above.strip()}
        return "\n".join(f"\n{line}" if line in set_off else line for line in lines)

    def _read_file(self, data: bytes) -> None:
        text, remarks = open_list(data, marked=True)
        ours = as_a_guest_list(text)
        remarks = [*ours, *remarks]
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
            # The ones and zeros in our own results are no replies.
            found = read_names(text, f":{NO_COLUMN}" if ours else "")
        except WhichColumn:
            # It waits in the box for her answer, so that the file need not be chosen again.
            self._lines, self._seen = [*kept, *unread, *in_file], Counter(map(tidy, kept))
            self.ticks.remarks = remarks
            redraw(self.as_typed, False)
            raise
        found.remarks += remarks if found.entries else ["There are no names in that file."]
        self._take_in(found, kept)
        self._lines, pasted = [*self._lines, *unread], [*kept, *in_file]
        self.ticks.pasted = [] if is_vcard(text) or len(pasted) > MAX_PLAYERS else pasted
        redraw(self.as_typed, False)

    def _divided(self) -> tuple[list[str], list[str]]:
        """Names that she had before, and what is to be read.

        A name that she has seen goes along only where a new line is about it, as “Not coming:” is.
        """
        kept: list[str] = []
        rest: list[str] = []
        left, lines = self._seen.copy(), list(map(tidy, self._lines))
        has_new_reply = any(is_heading(line) for line in _unseen(lines, left))
        is_governed = has_new_reply and unstacked(lines).lines != lines
        for line, name in zip(self._lines, lines, strict=True):
            left[name] -= 1
            is_governed = is_governed or (has_new_reply and left[name] < 0 and is_heading(name))
            (rest if is_governed or left[name] < 0 else kept).append(line)
        return kept, rest

    def _take_in(self, found: GuestList, kept: list[str]) -> None:
        _check_length(kept)
        self._lines, self.tidied = self.ticks.take_in(found, kept), True
        self._seen = Counter(map(tidy, self._lines))
        self.ticks.before_question, self.ticks.set_aside = None, ""
        # A list that is silent about money leaves an earlier one's marks alone.
        told = any(entry.payment is not Payment.NOT_PAID for entry in found.entries)
        named = {entry.name for entry in found.entries} if told else set()
        payers = [entry.name for entry in found.entries if entry.payment is Payment.PAID]
        redraw(self.paid, "\n".join([*(name for name in self.paid_names if name not in named), *payers]))

    def _as_pasted(self) -> list[str]:
        """The box before it was read, and what she has added since."""
        pasted = self.ticks.pasted
        return [*pasted, *_unseen(self._lines, self._seen | Counter(map(tidy, pasted)))]

    def _put_back_as_typed(self) -> None:
        if self.ticks.pasted:
            lines = self._as_pasted()
            self.tidied = list(map(tidy, lines)) != list(map(tidy, self._lines))
            self._lines, self.ticks = lines, TickList(set_aside=self.ticks.packed)

    def _take_up_again(self) -> None:
        """The tick list with her taps, unless she has changed the lines that it was read from."""
        if not self.ticks.set_aside:
            return
        earlier, self.ticks = TickList.unpacked(self.ticks.set_aside), TickList()
        pasted, names = Counter(map(tidy, earlier.pasted)), earlier.names
        if pasted <= Counter(map(tidy, self._lines)):
            self._lines = [*names, *_unseen(self._lines, pasted | Counter(names))]
            self.ticks, self._seen, self.tidied = earlier, self._seen | Counter(names), True

    def _take_back_answer(self) -> None:
        if (before := self.ticks.before_question) is not None:
            self._lines, self._seen, self.ticks = self._as_pasted(), Counter(before), TickList()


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
