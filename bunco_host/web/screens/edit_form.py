"""A form that saves the whole of something, which another screen may change while it is open.

Safari's Back button brings a page back as it was, so the cookie remembers what each page has sent. A page
is not asked about a change that it made itself.
"""

from flask import request, session
from wtforms import HiddenField

from bunco_host.rules.errors import Conflict
from bunco_host.values.digests import digest
from bunco_host.web.forms import HostForm, keep_in_cookie, new_key, redraw


class EditForm(HostForm):
    #: A digest of what was stored when the page was drawn, then a key that tells it from other pages.
    began_with = HiddenField()

    def note_stored(self, stored: object) -> None:
        self._stored = digest(stored)
        if not self.began_with.data:
            self._begin_again()

    def ask_before_undoing(self, sent: object, effect: str = "put it back as it is here") -> None:
        """Asks once: the page that she is then shown will save. A double tap has nothing to undo."""
        page, edits = request.form.get("began_with", self._stored), session.get("edits", [])
        is_news = not page.startswith(self._stored) and digest((page, self._stored)) not in edits
        if is_news and digest(sent) != self._stored:
            self._begin_again()
            raise Conflict(
                f"This was changed on another screen after you opened it. Saving would {effect}. "
                "Save again if that is what you want, or leave this page to keep the other change."
            )
        keep_in_cookie("edits", [*edits, digest((page, digest(sent)))])

    def _begin_again(self) -> None:
        redraw(self.began_with, f"{self._stored}-{new_key()}")
