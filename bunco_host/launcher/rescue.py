"""The window's way past a damaged database."""

from pathlib import Path

from bunco_host.display.mending_words import WHAT_IS_KEPT, in_brief, what_was_mended
from bunco_host.hosting.transfer import mending
from bunco_host.launcher.logbook import log
from bunco_host.launcher.scene import Button, Scene
from bunco_host.rules.dates import date_and_time
from bunco_host.rules.errors import HostError, Invalid


class Rescue:
    def __init__(self, data: Path, missing: bool = False) -> None:
        self._data, self._missing = data, missing
        #: The first is the one on show.
        self._offers = mending.offers(data)
        self._problem = ""
        #: She would sooner finish the night first.
        self.put_off = False

    def scene(self, can_play_on: bool) -> Scene:
        links: list[Button] = []
        if self._offers:
            backup, holds = self._offers[0]
            words = [f"The backup from {date_and_time(backup.made)} has {in_brief(holds)}."]
            links += [Button.ANOTHER] if self._offers[1:] else []
            best, links = Button.RESTORE, [*links, Button.CHOOSE_FILE]
        else:
            words = ["There is no automatic backup to go back to. If you saved one yourself, choose it."]
            best = Button.CHOOSE_FILE
        if self._offers and not self._missing:
            words.append(WHAT_IS_KEPT)
        if not can_play_on and (self._missing or not self._offers):
            links.append(Button.AFRESH)
        return Scene(
            "Running, but some nights may not open" if can_play_on else "Not running",
            f"The file that holds your nights is {'missing' if self._missing else 'damaged'}",
            (*filter(None, [self._problem]), *words),
            (Button.NOT_NOW if can_play_on else Button.QUIT, best),
            tuple(links),
            trouble=True,
        )

    def offer_another(self) -> None:
        """After the oldest comes the newest again."""
        self._offers, self._problem = [*self._offers[1:], *self._offers[:1]], ""

    def offer(self, file: Path) -> None:
        try:
            chosen = mending.offer_of(file)
        except HostError as error:
            self._problem = error.message
        else:
            self._offers, self._problem = [chosen, *(one for one in self._offers if one != chosen)], ""

    def restore(self) -> str | None:
        """What to tell her. None if it failed, and then the next scene says why."""
        log.info("Restoring %s", self._offers[0].backup.path)
        try:
            mended = mending.mend_folder(self._data, self._offers[0].backup.path)
        except HostError as error:
            log.warning("Not restored: %s", error, exc_info=error.__cause__)
            self._problem = error.message
            if isinstance(error, Invalid):
                del self._offers[0]
                self._problem = "That backup is damaged too. Nothing has been changed."
            return None
        if mended is None:
            return "The file had already been repaired, so nothing was changed."
        return what_was_mended(mended)

    def start_afresh(self) -> str | None:
        """As `restore`."""
        log.info("Starting with no nights")
        try:
            mending.start_afresh(self._data)
        except HostError as error:
            self._problem = error.message
            return None
        return ""
