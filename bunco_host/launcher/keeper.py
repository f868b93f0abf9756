"""Keeps the app running, does what the window's buttons ask, and says what the window should show."""

import datetime as dt
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bunco_host.launcher.logbook import Logbook, log
from bunco_host.launcher.options import Options
from bunco_host.launcher.rescue import Rescue
from bunco_host.launcher.running import Running
from bunco_host.launcher.scene import (
    QUITTING,
    STARTING,
    Button,
    Scene,
    quit_question,
    ready,
    stopped,
    waiting,
)
from bunco_host.rules.dates import clock_time
from bunco_host.rules.errors import HostError, Unavailable
from bunco_host.store.folder import Missing, TooNew, Unreadable

_SAFE = "Everything that showed “Saved” is safe."
_MOVED = "The address has changed, since another program has the old one. Scan the code again."
#: Someone who sees nothing happen clicks again, and does not want a tab for each click.
_IMPATIENT_SECONDS = 8


class _Notice(NamedTuple):
    words: str
    dismiss: Callable[[], None] = lambda: None
    button: Button = Button.GOT_IT


class Keeper:
    """For one thread, which is not the window's, since any of this can be slow."""

    def __init__(
        self, options: Options, logbook: Logbook, show: Callable[[Scene], None], browse: Callable[[str], bool]
    ) -> None:
        self._options, self._logbook, self._show, self._browse = options, logbook, show, browse
        self._running: Running | None = None
        self._rescue: Rescue | None = None
        self._scene = STARTING
        self._why_stopped = ""
        self._news: list[str] = []
        self._notice: _Notice | None = None
        self._asking_to_quit = self._code_covered = self._was_connected = False
        self._opened_at: float | None = None
        self.done = False

    def start(self) -> None:
        self._stop(STARTING)
        self._rescue = None
        try:
            self._running = Running(self._options)
        except HostError as error:
            log.warning("Cannot start: %s", error, exc_info=error.__cause__)
            self._why_stopped = error.message
            if _is_damage(error):
                self._rescue = Rescue(self._options.data, missing=isinstance(error, Missing))
        else:
            log.info("Running at %s", self._running.url)
            # After a restore, the pages that are open should find us where we were.
            self._options = self._options._replace(port=self._running.port)
            self._tell(_MOVED if self._running.has_moved else "")
            if self._opened_at is None:
                self.double_clicked()
        self.refresh()

    def refresh(self) -> None:
        self._scene = self._what_to_show()
        self._show(self._scene)

    def double_clicked(self) -> None:
        self._asking_to_quit = False
        lately = self._opened_at is not None and time.monotonic() - self._opened_at < _IMPATIENT_SECONDS
        if self._options.open_browser and not lately:
            self._open()

    def closed(self) -> None:
        """The window's own close button always asks, since she may think it only puts the QR code away."""
        self._asking_to_quit = bool(self._running)
        if not self._asking_to_quit:
            self.quit()

    def quit_unless_mid_party(self) -> None:
        self._asking_to_quit = bool(self._running and self._running.party_is_on())
        if not self._asking_to_quit:
            self.quit()

    def quit(self) -> None:
        self._stop(QUITTING)
        self.done = True

    def pressed(self, button: Button, file: Path | None = None) -> None:
        # A second press may have waited behind the first.
        if button not in self._scene.choices:
            return
        match button:
            case Button.OPEN | Button.HELP:
                self._open("/tablet" if button is Button.HELP else "")
            case Button.QUIT:
                self.quit_unless_mid_party()
            case Button.REALLY_QUIT:
                self.quit()
            case Button.STAY:
                self._asking_to_quit = False
            case Button.GOT_IT if self._notice:
                self._notice.dismiss()
            case Button.SHOW_CODE:
                self._code_covered = False
            case Button.TRY_AGAIN:
                self.start()
            case _ if self._rescue:
                self._go_on_with(self._rescue, button, file)

    def _go_on_with(self, rescue: Rescue, button: Button, file: Path | None) -> None:
        match button:
            case Button.NOT_NOW:
                rescue.put_off = True
            case Button.REPAIR:
                # There may be newer backups by now.
                self._rescue = Rescue(self._options.data)
            case Button.ANOTHER:
                rescue.offer_another()
            case Button.CHOOSE_FILE if file:
                rescue.offer(file)
            case Button.RESTORE | Button.AFRESH:
                self._mend(rescue, rescue.restore if button is Button.RESTORE else rescue.start_afresh)

    def _what_to_show(self) -> Scene:
        if self._running and not self._running.alive:
            self._stop(waiting("Stopping…"))
            self._why_stopped = f"It stopped by itself, and the log says why. {_SAFE}"
        if self.done:
            return self._scene
        if not self._running:
            return self._rescue.scene(can_play_on=False) if self._rescue else stopped(self._why_stopped)
        if self._asking_to_quit:
            return quit_question(self._running.party_is_on())
        trouble = self._running.trouble_with_the_data()
        if not (trouble and _is_damage(trouble)):
            self._rescue = None
        elif not self._rescue:
            log.warning("%s", trouble)
            self._rescue = Rescue(self._options.data)
        if self._rescue and not self._rescue.put_off:
            return self._rescue.scene(can_play_on=True)
        return self._all_is_well(self._running, trouble)

    def _all_is_well(self, running: Running, trouble: Unavailable | None) -> Scene:
        tablet = running.tablet()
        self._code_covered |= tablet.connected and not self._was_connected
        self._was_connected = tablet.connected
        self._notice = next(self._notices(running, trouble), None)
        notice = self._notice and (self._notice.words, self._notice.button)
        return ready(tablet._replace(covered=self._code_covered and bool(tablet.link)), notice)

    def _notices(self, running: Running, trouble: Unavailable | None) -> Iterator[_Notice]:
        """The most pressing first."""
        if self._rescue:
            yield _Notice("The file that holds your nights is damaged.", button=Button.REPAIR)
        if trouble:
            yield _Notice(trouble.message, button=Button.TRY_AGAIN)
        for news in self._news:
            yield _Notice(news, partial(self._news.remove, news))
        if at := self._logbook.last_error_at:
            when = clock_time(dt.datetime.fromtimestamp(at))
            yield _Notice(f"Something went wrong at {when}. {_SAFE}", self._logbook.forget_error)
        for name, words in running.power.warnings().items():
            yield _Notice(words, partial(running.power.dismiss, [name]))

    def _tell(self, news: str) -> None:
        if news and news not in self._news:
            self._news.append(news)

    def _mend(self, rescue: Rescue, attempt: Callable[[], str | None]) -> None:
        was_running = bool(self._running)
        # Windows cannot set a file aside while it is open.
        self._stop(waiting("Restoring…"))
        if (news := attempt()) is not None:
            self._tell(news)
            # The errors in the log were the damage's.
            self._logbook.forget_error()
            self.start()
        elif was_running:
            self.start()
            self._rescue = rescue

    def _open(self, path: str = "") -> None:
        if self._running:
            self._opened_at = time.monotonic()
            if not self._browse(address := self._running.url + path):
                self._tell(f"No web browser would open. Start one yourself, and go to {address}")

    def _stop(self, meanwhile: Scene) -> None:
        self._scene = meanwhile
        self._show(meanwhile)
        running, self._running, self._asking_to_quit = self._running, None, False
        if running:
            running.stop()


def _is_damage(error: HostError) -> bool:
    """A newer release's database is sound, and an older backup in its place would lose nights."""
    return isinstance(error, Unreadable) and not isinstance(error, TooNew)
