"""The operator's log. It takes only what is known to be safe, since anything may hold a name or a key."""

import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, has_request_context, request

import bunco_host
from bunco_host.online.quota import Quota
from bunco_host.web.errors import CAUSE

#: Where the front names a club that it did not hand a request to.
CLUB = "bunco_host.online.club"

_PACKAGE = Path(bunco_host.__file__).parent
#: What these log is written for the operator, and has nothing in it but clubs' ids and numbers.
_TRUSTED = ("bunco_host.online.", "bunco_host.serving.")

log = logging.getLogger(__name__)


class Discreet(logging.Formatter):
    converter = time.gmtime  # type: ignore[assignment]

    def format(self, record: logging.LogRecord) -> str:
        when = self.formatTime(record, "%Y-%m-%dT%H:%M:%SZ")
        line = " ".join(filter(None, [when, record.levelname, _request(), _words(record)]))
        return "\n".join([line, *_causes(record.exc_info[1] if record.exc_info else None)])


def write_to_standard_error() -> None:
    """For the whole process."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for name in _TRUSTED:
        logging.getLogger(name.rstrip(".")).setLevel(logging.INFO)
    logging.captureWarnings(True)
    threading.excepthook = lambda failed: log.error("A thread failed.", exc_info=failed.exc_value)
    sys.unraisablehook = lambda failed: log.error("A clean-up failed.", exc_info=failed.exc_value)


def note_failures(app: Flask, clock: Callable[[], float]) -> None:
    """Each kind once a minute for a club, so that a roomful of polls cannot fill the disk."""
    lines = Quota(1, 60, clock)

    @app.after_request
    def note(response: Response) -> Response:
        if (status := response.status_code) in (413, 429) or status >= 500:
            cause, club = request.environ.get(CAUSE), request.environ.get(CLUB)
            words = f"Answered {status}" + (f" for club {club}" if club else "")
            words += f": {type(cause).__name__}." if cause else "."
            if not lines.take((request.script_root, words)):
                log.warning("%s", words)
        return response


def _request() -> str:
    """By its route, since its path may hold a key."""
    if not has_request_context():
        return ""
    route = f"{request.method} {request.script_root}{request.url_rule}" if request.url_rule else "no route"
    return f"[{route}]"


def _words(record: logging.LogRecord) -> str:
    if record.name.startswith(_TRUSTED):
        return record.getMessage()
    # Our own messages are constants, with whatever varies in their arguments. A library's may be anything.
    if Path(record.pathname).is_relative_to(_PACKAGE):
        return str(record.msg).replace("%s", "…")
    return f"{record.name}, in {record.funcName} ({record.filename}:{record.lineno})"


def _causes(error: BaseException | None) -> list[str]:
    """Each exception's type and where it was raised, but not its text."""
    lines: list[str] = []
    seen: list[BaseException] = []
    while error and error not in seen:
        seen.append(error)
        code = getattr(error, "sqlite_errorname", None) or getattr(error, "errno", None)
        lines.append(f"  {type(error).__qualname__}" + (f" ({code})" if code else ""))
        frames = traceback.extract_tb(error.__traceback__)
        lines += [f"    {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
        error = error.__cause__ or error.__context__
    return lines
