"""The Flask factory, and the laptop's way of calling it."""

from pathlib import Path

from flask import Flask

from bunco_host import web
from bunco_host.folders import TEMPLATES
from bunco_host.printing.press import Press
from bunco_host.store.folder import open_database
from bunco_host.web.cookie import COOKIE_NAME, SiteSigningFlask
from bunco_host.web.keys import Keys
from bunco_host.web.pin import PinSignIn
from bunco_host.web.screens.tick_list import MAX_TICKS
from bunco_host.web.site import MAX_REQUEST_BYTES, ChooseSite, OneSite, Site


def create_app(data: Path | str, pin: str | None = None, require_pin: bool = False) -> Flask:
    """The app over one data folder, which is created or upgraded as needed."""
    db, keys = open_database(Path(data)), Keys(Path(data), pin)
    db.on_put_back = keys.put_back
    return app_for(OneSite(Site(db, keys, PinSignIn(keys, require_pin), Press())))


def app_for(choose_site: ChooseSite) -> Flask:
    """The app over whichever site each request is for. It holds nothing of any one of them."""
    app = SiteSigningFlask(__name__, template_folder=TEMPLATES, static_folder=None)
    app.config.update(
        SESSION_COOKIE_NAME=COOKIE_NAME,
        SESSION_COOKIE_SAMESITE="Lax",
        # The default hour would run out mid-party, or as soon as the clock is set back.
        WTF_CSRF_TIME_LIMIT=None,
        # `web.access` checks the token, once it knows who is asking.
        WTF_CSRF_CHECK_DEFAULT=False,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        # Each checked box is a part. Flask's own 1,000 are left for the rest of the form.
        MAX_FORM_PARTS=MAX_TICKS + 1000,
    )
    web.install(app, choose_site)
    return app
