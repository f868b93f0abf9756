"""A form that makes a night or a group, and goes on meaning the same one after Back.

A browser either brings the page back with its old key, or asks for it again. For the second, the key is in
the address if scripts run. If not, the cookie has the address at which something was last made, and Home
forgets that, since it is the way to a new start.
"""

from collections.abc import Callable
from typing import Any

from flask import request, session
from wtforms import HiddenField

from bunco_host.hosting.second_thoughts import InDoubt, Made, Outcome, Sending
from bunco_host.web.forms import HostForm, is_key, keep_in_cookie, new_key, redraw, say, sent_key


class DraftForm(HostForm):
    key = HiddenField(default=new_key)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.doubt: InDoubt | None = None
        #: Sent if she answers that she wants a second, so that a double tap makes only one.
        self.second_key = new_key()

    def save(self, save: Callable[[Sending], Outcome]) -> int | None:
        """Gives the id of what was made or changed, or else notes the doubt or the problem."""
        second = "second" in request.form
        key = sent_key("second" if second else "key")
        marks = dict(session.get("drafts", []))
        redraw(self.key, key)
        with self.catching():
            try:
                outcome = save(Sending(key, marks.pop(key, ""), request.form.get("agreed", ""), second))
            except InDoubt as doubt:
                self.doubt = doubt
                return None
            keep_in_cookie("drafts", [*marks.items(), (key, outcome.mark)])
            session["drafted_at"] = _address()
            if outcome.remark:
                say(outcome.remark)
            return outcome.id
        return None

    @property
    def status(self) -> int:
        return 409 if self.doubt else super().status


def come_back_to(find: Callable[[str], Made | None]) -> tuple[str, Made | None]:
    """The key for a page that is being fetched, and what it made if she has come back to it."""
    key = request.args.get("key", "")
    if not key and session.get("drafted_at") == _address():
        key = session["drafts"][-1][0]
    made = find(key) if request.method == "GET" and is_key(key) else None
    return (key, made) if made and not made.finished else (new_key(), None)


def start_afresh() -> None:
    if "drafted_at" in session:
        del session["drafted_at"]


def _address() -> list[str]:
    """With what tells two of its forms apart: the night to play again, and the one that is done with."""
    return [request.path, *(request.args.get(name, "")[:20] for name in ("like", "after"))]
