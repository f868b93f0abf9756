"""The screens and the JSON API. No rule of the game lives here."""

from flask import Flask
from werkzeug.routing import IntegerConverter

from bunco_host.display.templating import equip
from bunco_host.web import access, api, assets, errors, screens, visits
from bunco_host.web.site import ChooseSite, choose_with


class _Number(IntegerConverter):
    # Anything longer would overflow SQLite, and is no night of ours.
    regex = "[0-9]{1,18}"


def install(app: Flask, choose_site: ChooseSite) -> None:
    choose_with(app, choose_site)
    app.url_map.converters["int"] = _Number
    equip(app.jinja_env)
    for part in (access, assets, errors, visits):
        part.install(app)
    for blueprint in (*screens.BLUEPRINTS, api.routes):
        app.register_blueprint(blueprint)
