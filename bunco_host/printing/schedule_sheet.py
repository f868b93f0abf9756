"""A group's schedule, for the refrigerator door."""

from collections.abc import Iterator
from dataclasses import replace

from bunco_host.display.masthead import Masthead
from bunco_host.hosting.outlook import Outlook
from bunco_host.printing.typesetter import Page, Typesetter, batches
from bunco_host.rules.errors import Conflict
from bunco_host.values.stationery import Paper, Theme

#: A year of months, and one more for a year of four-week turns.
_A_PAGE = 13


class ScheduleSheet(Typesetter):
    def __init__(self, ahead: Outlook, paper: Paper) -> None:
        if not ahead.upcoming:
            raise Conflict("There are no dates to print yet. Add some to the schedule first.")
        group = ahead.group
        stationery = replace(group.stationery, paper=paper)
        # It hangs there all year, so no month's theme would suit.
        theme = Theme.CLASSIC if stationery.theme is Theme.MONTHLY else stationery.theme
        title = stationery.own_title
        super().__init__(
            group.rules, stationery, 0, Masthead(theme, title or group.name, title and group.name)
        )
        self.ahead = ahead

    def titles(self, name: str) -> tuple[str, str]:
        return "Schedule", self.ahead.group.name

    def pages(self, name: str = "schedule") -> Iterator[Page]:
        macros, frame = self._macros("schedule"), self._frame("Our schedule")
        for evenings in batches(self.ahead.upcoming, _A_PAGE):
            yield Page(macros.page(evenings, self.ahead.today), frame)
