"""Every failure becomes a sentence: a page for a browser, JSON for a program."""

from flask import Flask, Response, flash, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from bunco_host.rules.errors import Conflict, HostError, Invalid, NotFound, Unavailable
from bunco_host.web.access import from_script

#: Where a request's environ keeps the error that it was answered with.
CAUSE = "bunco_host.cause"

_STATUS = {Invalid: 422, NotFound: 404, Conflict: 409, Unavailable: 503}
_SENTENCES = {
    404: "There is nothing at this address.",
    405: "This address does not take that kind of request.",
    500: "Something went wrong in Bunco Host. Everything that showed “Saved” is safe. Try again.",
}


def install(app: Flask) -> None:
    app.register_error_handler(HostError, _host_error)
    app.register_error_handler(HTTPException, _http_error)


def status_of(error: HostError) -> int:
    return next(status for kind, status in _STATUS.items() if isinstance(error, kind))


def _wants_json() -> bool:
    return request.path.startswith("/api/") or from_script()


def _host_error(error: HostError) -> ResponseReturnValue:
    request.environ[CAUSE] = error
    night_id = (request.view_args or {}).get("night_id")
    if isinstance(error, Conflict) and request.method == "POST" and night_id and not _wants_json():
        # A button on an out-of-date page: say why, on the screen where the night now is.
        flash(error.message, "problem")
        return redirect(url_for("night.resume", night_id=night_id), 303)
    return _answer(error.message, status_of(error))


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    sentence = _SENTENCES.get(status, error.description or "")
    if status == 413:
        sentence = f"That is too large. The limit is {(request.max_content_length or 0) // 2**20} MB."
    if isinstance(error, CSRFError):
        sentence = "That page is out of date, so nothing was changed. Go back, reload it, and try again."
    response = _answer(sentence, status)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _answer(sentence: str, status: int) -> Response:
    body = jsonify(error=sentence) if _wants_json() else render_template("error.html", sentence=sentence)
    return make_response(body, status)
