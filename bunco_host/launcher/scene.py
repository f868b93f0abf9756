"""What the window shows, and what can be asked of it. The window itself decides nothing."""

from enum import StrEnum
from typing import NamedTuple

_RUNNING = "Running. Leave this window open while you play."


class Button(StrEnum):
    """Each is its own label."""

    OPEN = "Open Bunco Host"
    QUIT = "Quit"
    REALLY_QUIT = "Yes, quit"
    STAY = "Keep it running"
    HELP = "Help connecting"
    SHOW_CODE = "Show the code"
    GOT_IT = "Got it"
    TRY_AGAIN = "Try again"
    RESTORE = "Restore this backup"
    ANOTHER = "Another backup"
    CHOOSE_FILE = "Choose a backup file…"
    AFRESH = "Start with no nights"
    NOT_NOW = "Not now"
    REPAIR = "Restore a backup…"


class Tablet(NamedTuple):
    #: What the QR code holds. Empty while there is no network.
    link: str
    address: str
    pin: str
    status: str
    connected: bool = False
    #: Guests walk past the laptop, so the code and PIN are put away once they have done their job.
    covered: bool = False


class Scene(NamedTuple):
    #: Under the name, at the top.
    status: str
    heading: str
    words: tuple[str, ...] = ()
    #: Along the foot. The last is the one that she most likely wants.
    buttons: tuple[Button, ...] = ()
    #: Other ways on, under the words.
    links: tuple[Button, ...] = ()
    tablet: Tablet | None = None
    #: Trouble that does not stop the party, and what to do about it.
    notice: tuple[str, Button] | None = None
    trouble: bool = False

    @property
    def choices(self) -> tuple[Button, ...]:
        return (*self.buttons, *self.links, *(self.notice[1:] if self.notice else ()))


def waiting(heading: str) -> Scene:
    return Scene("One moment", heading)


STARTING, QUITTING = waiting("Starting…"), waiting("Quitting…")


def stopped(sentence: str) -> Scene:
    words = sentence, "Fix that if you can, and try again. Restarting the computer may also help."
    return Scene(
        "Not running", "Bunco Host cannot start", words, (Button.QUIT, Button.TRY_AGAIN), trouble=True
    )


def ready(tablet: Tablet, notice: tuple[str, Button] | None = None) -> Scene:
    links = (Button.SHOW_CODE, Button.HELP) if tablet.covered else (Button.HELP,)
    return Scene(_RUNNING, "Use a tablet", (), (Button.QUIT, Button.OPEN), links, tablet, notice)


def quit_question(mid_party: bool) -> Scene:
    words = (
        "Bunco Host will stop working in the browser, and on the tablet, the phones and the TV.",
        "Everything that showed “Saved” is kept, and you can keep going when you start it again.",
    )
    heading = "Quit in the middle of a night?" if mid_party else "Quit Bunco Host?"
    return Scene(_RUNNING, heading, words, (Button.REALLY_QUIT, Button.STAY))
