"""Pages that static/js/visits.js fetches, to show in place of the one that is open."""

from flask import Flask, Response, request


def install(app: Flask) -> None:
    app.after_request(_say_where)


def _say_where(response: Response) -> Response:
    """A script that follows a redirect loses its fragment, and uses up the next page's message."""
    if request.headers.get("X-Requested-With") == "bunco-host-visit" and response.location:
        response.status_code = 200
    return response
