"""From a spreadsheet's rows to nights, with an account of every row that is in none."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bunco_host.files.past_nights.dates import Calendar, When
from bunco_host.files.past_nights.doubts import running_totals, too_many
from bunco_host.files.past_nights.headings import Columns
from bunco_host.files.past_nights.questions import Question, Questions
from bunco_host.files.past_nights.rows import Note, Row, TabReader
from bunco_host.files.past_nights.tabs import Book, refusal
from bunco_host.rules.names import MIN_PLAYERS, listed, name_key
from bunco_host.values.group import Group
from bunco_host.values.past_night import MAX_PAST_NIGHTS, MAX_PEOPLE, PastNight

_WANTED = "It needs a row for each player and date, under headings such as Date, Name and Wins."


@dataclass(frozen=True)
class Reading:
    #: The earliest first.
    nights: list[PastNight]
    #: Rows that are left out, wholly or in part, in the spreadsheet's order.
    notes: list[Note]
    remarks: list[str]
    #: Until all are answered, the nights mean nothing.
    questions: list[Question]
    #: What is written for a date but names no day that has come, with any that the host has given for it.
    unclear: dict[str, dt.date | None]
    #: The headings that feed the dates, the names and each figure.
    sources: dict[str, list[str]]
    #: Why a night's figures cannot be one night's.
    doubts: dict[dt.date, str]
    #: Doubts about the whole spreadsheet.
    warnings: list[str]

    @property
    def waiting(self) -> bool:
        return not all(question.answer for question in self.questions)


def read_book(book: Book, group: Group, today: dt.date, answers: Mapping[str, str]) -> Reading:
    """`answers` are by a question's name, or for an unclear date by “day:” and its text."""
    questions = Questions(answers)
    readers = {tab.title: TabReader(tab, group.rules.currency, questions) for tab in book.tabs}
    headed = [reader for reader in readers.values() if reader.headings]
    if not headed:
        raise refusal(f"No row in that file has headings for the players’ names and their wins. {_WANTED}")
    rows, notes = [row for r in headed for row in r.rows], [note for r in headed for note in r.notes]
    headings = [columns for reader in headed for columns in reader.headings]
    if not (rows or questions.asked or any("date" in columns.at for columns in headings)):
        raise refusal(f"That spreadsheet has no column of dates. {_WANTED}")
    if questions.waiting:
        # What the dates leave open depends on which columns and rows are read.
        rows = []
    if len({row.date.under for row in rows} - {""}) == 1 == len({row.place.tab for row in rows}):
        rows = [row._replace(date=When(row.date.text)) for row in rows]
    written = list(dict.fromkeys(row.date for row in rows))
    _check_size(len(written), len({name_key(row.score.name) for row in rows}))
    calendar = Calendar(written, questions, today, group.season_starts)
    unclear = {str(when): calendar.told(when) for when in written if not calendar.read(when)}
    dates = {when: calendar.read(when) or unclear[str(when)] for when in written}
    by_date = defaultdict(list)
    for row in rows:
        if date := dates[row.date]:
            by_date[date].append(row)
        else:
            notes.append(
                Note(row.place, f"“{row.date}” is not a whole date in the past. Give its day above.")
            )
    nights = [night for date in sorted(by_date) if (night := _night(date, by_date[date], notes))]
    return Reading(
        nights,
        _in_order(notes, list(readers)),
        [*book.remarks, *calendar.remarks, *_not_read(readers)],
        list(questions.asked.values()),
        unclear,
        _sources([columns for reader in headed if reader.rows for columns in reader.headings] or headings),
        {night.date: doubt for night in nights if (doubt := too_many(night, group.rules.rounds))},
        list(running_totals(nights)),
    )


def _sources(headings: Sequence[Columns]) -> dict[str, list[str]]:
    each = [columns.sources for columns in headings]
    return {label: list(dict.fromkeys(found[label] for found in each if found[label])) for label in each[0]}


def _check_size(dates: int, people: int) -> None:
    for count, most, what in ((dates, MAX_PAST_NIGHTS, "dates"), (people, MAX_PEOPLE, "names")):
        if count > most:
            raise refusal(
                f"That spreadsheet has {count:,} different {what}, and can have at most {most}. "
                "Save a few seasons at a time, and open each file."
            )


def _night(date: dt.date, rows: list[Row], notes: list[Note]) -> PastNight | None:
    by_name = defaultdict(list)
    for row in rows:
        by_name[name_key(row.score.name)].append(row)
    kept = []
    for first, *others in by_name.values():
        if any(other.score[1:] != first.score[1:] for other in others):
            reason = "That name has other numbers for the same date. Keep one row, or add an initial."
            notes += [Note(row.place, reason) for row in (first, *others)]
        else:
            kept.append(first)
            notes += [Note(row.place, "The same as an earlier row, so it counts once.") for row in others]
    if len(kept) < MIN_PLAYERS:
        notes += [Note(row.place, "Nobody else has this date. Is it mistyped?") for row in kept]
        return None
    return PastNight(date, tuple(row.score for row in kept))


def _not_read(readers: Mapping[str, TabReader]) -> list[str]:
    tabs = [title for title, reader in readers.items() if not reader.headings]
    columns = [name for reader in readers.values() for found in reader.headings for name in found.unread]
    return [
        f"{words}: {listed([f'“{name}”' for name in dict.fromkeys(names)])}."
        for words, names in (("Tabs with no names and wins, not read", tabs), ("Columns not read", columns))
        if names
    ]


def _in_order(notes: list[Note], tabs: Sequence[str]) -> list[Note]:
    """One for each row. That it is left out matters more than that a part of it would be."""
    by_row = {
        (tabs.index(n.place.tab), n.place.number): n for n in sorted(notes, key=lambda n: not n.counted)
    }
    return [by_row[row] for row in sorted(by_row)]
