"""The Flask factory."""

import datetime as dt
from pathlib import Path

from flask import Flask

from bunco_host import web
from bunco_host.folders import TEMPLATES
from bunco_host.store.folder import open_database
from bunco_host.web.keys import Keys
from bunco_host.web.site import MAX_REQUEST_BYTES, Site


def create_app(data: Path | str, pin: str | None = None, require_pin: bool = False) -> Flask:
    """The app over one data folder, which is created or upgraded as needed."""
    site = Site(open_database(Path(data)), Keys(Path(data), pin), require_pin)
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.config.update(
        SECRET_KEY=site.keys.secret,
        SESSION_COOKIE_NAME="bunco_host",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=dt.timedelta(days=400),
        # A slow poll would otherwise put back an older cookie.
        SESSION_REFRESH_EACH_REQUEST=False,
        # The default hour would run out mid-party.
        WTF_CSRF_TIME_LIMIT=None,
        # `web.access` checks the token, once it knows who is asking.
        WTF_CSRF_CHECK_DEFAULT=False,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
    )
    web.install(app, site)
    return app
