"""A form that saves the whole of something, which another screen may change while it is open."""

from flask import request
from wtforms import HiddenField

from bunco_host.hosting.paper_facts import digest
from bunco_host.rules.errors import Conflict
from bunco_host.web.forms import HostForm


class EditForm(HostForm):
    #: A digest of what was stored when the page was drawn.
    began_with = HiddenField()

    def note_stored(self, stored: object) -> None:
        self._stored = stored
        self.began_with.data = self.began_with.data or digest(stored)

    def ask_before_undoing(self, sent: object, effect: str = "put it back as it is here") -> None:
        """Asks once: the page that she is then shown will save. A double tap has nothing to undo."""
        now = digest(self._stored)
        if request.form.get("began_with", now) != now and sent != self._stored:
            self.began_with.data, self.began_with.raw_data = now, None
            raise Conflict(
                f"This was changed on another screen after you opened it. Saving would {effect}. "
                "Save again if that is what you want, or leave this page to keep the other change."
            )
