"""A list's rows and cells."""

import csv
import io
from collections.abc import Collection, Iterable
from itertools import islice

from bunco_host.files.guest_lists.sheet_marks import MARKS
from bunco_host.rules.errors import Invalid

#: The columns that are joined to make one guest's name.
Way = tuple[int, ...]


class Row(list[str]):
    def __init__(self, cells: Iterable[str] = ()) -> None:
        super().__init__(cells)
        #: The doubt about a row that its worksheet hides or crosses out.
        self.mark = next((MARKS[cell] for cell in self if cell in MARKS), None)
        if self.mark:
            self[:] = ["" if cell in MARKS else cell for cell in self]

    def cell(self, column: int | None) -> str:
        return self[column] if column is not None and column < len(self) else ""

    def joined(self, way: Way) -> str:
        return " ".join(filter(None, map(self.cell, way)))

    def without(self, columns: Collection[int]) -> "Row":
        if not columns:
            return self
        row = Row("" if column in columns else cell for column, cell in enumerate(self))
        row.mark = self.mark
        return row

    @property
    def filled(self) -> int:
        return sum(map(bool, self))


def split_rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    """Blank rows are left out."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = (Row(cell.strip() for cell in row[:200]) for row in reader)
    try:
        return list(islice(filter(any, rows), most))
    except csv.Error:
        raise Invalid(
            "A line of that list is far too long, or a quotation mark is not closed.", "players"
        ) from None
