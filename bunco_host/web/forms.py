"""What the screens' forms have in common."""

import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import abort, flash, redirect, request, session, url_for
from flask_wtf import FlaskForm
from werkzeug import Response
from wtforms import Field, SelectChoice

from bunco_host.rules.checks import tidy, typed_number
from bunco_host.rules.errors import Conflict, Invalid, Unavailable

UNEXPECTED = "That page sent something unexpected. Go back, reload it, and try again."
#: The cookie has little room. A page from before these only has to ask.
_MOST_REMEMBERED = 5


class HostForm(FlaskForm):  # type: ignore[misc]
    """Holds what was typed. The rules judge it, and their complaints are put beside the fields."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        #: By field name; the empty name is for the form as a whole.
        self.problems: dict[str, str] = {}

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except (Invalid, Conflict, Unavailable) as error:
            shown = error.field and error.field.partition("-")[0] in self
            self.problems.setdefault(f"{self._prefix}{error.field}" if shown else "", error.message)

    @property
    def saving(self) -> bool:
        """Sent to be saved, rather than for a preview or from one of the prize editor's buttons."""
        return bool(self.is_submitted()) and not {"preview", "edit"} & request.form.keys()

    @property
    def status(self) -> int:
        return 422 if self.problems else 200


def options(labels: Mapping[Any, str]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in labels.items()]


def typed(field: Field) -> str:
    return str(field.data or "")


def redraw(field: Field, value: object) -> None:
    """A field otherwise draws what was sent in preference to its data."""
    field.data, field.raw_data = value, None


def keep_in_cookie(name: str, entries: list[Any]) -> None:
    session[name] = entries[-_MOST_REMEMBERED:]


def as_kept(*fields: Field) -> tuple[str, ...]:
    return tuple(tidy(typed(field)) for field in fields)


def new_key() -> str:
    """Put in a form that creates something, so that sending it twice creates it once."""
    return secrets.token_hex(16)


def is_key(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", text))


def sent_key(name: str = "key") -> str:
    key = request.form.get(name, "")
    return key if is_key(key) else new_key()


def sent_numbers(name: str) -> list[int]:
    """Numbers that our own page put in the form, so anything else is no slip of the host's."""
    return [signed_number(value) for value in request.form.getlist(name)]


def sent_number(name: str) -> int:
    return signed_number(request.form.get(name, ""))


def asked_number(name: str) -> int | None:
    """From the address's query, where anything but a plain number counts as none."""
    number = typed_number(request.args.get(name, ""))
    return number if isinstance(number, int) else None


def signed_number(text: str) -> int:
    number = typed_number(text.removeprefix("-"))
    if not isinstance(number, int):
        abort(400, UNEXPECTED)
    return -number if text.startswith("-") else number


def say(message: str, kind: str = "message") -> None:
    """On the next page, and only once, though a double tap has asked twice."""
    if (kind, message) not in session.get("_flashes", []):
        flash(message, kind)


def go_to(endpoint: str, **values: Any) -> Response:
    """Redirect after a POST, staying with the night in the address."""
    night = {name: value for name, value in (request.view_args or {}).items() if name == "night_id"}
    return redirect(url_for(endpoint, **(night | values)), 303)


def own_page(path: str) -> str:
    """Where a form asks to go back to, if that is one of our screens, or else home."""
    return request.script_root + (path if re.fullmatch(r"(/\w[\w.-]*)+", path, re.ASCII) else "/")
