"""The screens and the JSON API. No rule of the game lives here."""

from flask import Flask
from werkzeug.routing import IntegerConverter

from bunco_host.display.templating import equip
from bunco_host.web import access, api, assets, errors, screens
from bunco_host.web.site import Site


class _Number(IntegerConverter):
    # Anything longer would overflow SQLite, and is no night of ours.
    regex = "[0-9]{1,18}"


def install(app: Flask, site: Site) -> None:
    app.extensions["bunco_host"] = site
    app.url_map.converters["int"] = _Number
    equip(app.jinja_env)
    for part in (access, assets, errors):
        part.install(app)
    for blueprint in (*screens.BLUEPRINTS, api.routes):
        app.register_blueprint(blueprint)
