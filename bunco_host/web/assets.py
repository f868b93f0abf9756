"""Static files and fonts, and the headers that every response carries."""

import hashlib
from functools import cache
from io import BytesIO

from flask import Flask, Response, abort, current_app, request, send_file, url_for

from bunco_host.display.assets import asset_bytes, asset_files
from bunco_host.web.access import Audience, Routes

_YEAR = 365 * 24 * 60 * 60
# Windows can be misconfigured about these, and a browser then refuses the file.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'; object-src 'none'"

routes = Routes("assets", Audience.ANYONE)


def install(app: Flask) -> None:
    app.register_blueprint(routes)
    app.add_template_global(asset)
    app.after_request(_add_headers)


def asset(name: str) -> str:
    return url_for("assets.file", version=_version(), name=name)


@routes.get("/static/<version>/<path:name>")
def file(version: str, name: str) -> Response:
    """The version is in the path, so that a module's relative imports carry it too."""
    path = asset_files().get(name) or abort(404)
    return send_file(
        BytesIO(asset_bytes(name)),
        _TYPES.get(path.suffix),
        download_name=path.name,
        etag=_version(),
        max_age=_YEAR if version == _version() else 0,
    )


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(map(asset_bytes, asset_files()))).hexdigest()[:10]


def _add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = current_app.config.get("REFERRER_POLICY", "same-origin")
    # Browsers' own PDF viewers count as objects, which the policy would block.
    if response.mimetype != "application/pdf":
        response.headers.setdefault("Content-Security-Policy", POLICY)
    if request.blueprint != routes.name:
        # Back must show the night as it is now.
        response.headers["Cache-Control"] = "no-store"
    return response
