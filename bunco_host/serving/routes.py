"""What can be told of a request from the app's routes, before its body is read."""

from flask import Flask
from werkzeug.exceptions import HTTPException

from bunco_host.web.access import Routes
from bunco_host.web.site import MAX_REQUEST_BYTES


class RouteFinder:
    def __init__(self, app: Flask) -> None:
        self._blueprints, self._map = app.blueprints, app.url_map.bind("")

    def endpoint(self, method: str, path: str) -> str:
        """Empty if there is none."""
        try:
            return str(self._map.match(path, method)[0])
        except HTTPException:
            return ""

    def most_bytes(self, endpoint: str) -> int:
        routes = self._blueprints.get(endpoint.partition(".")[0])
        return (isinstance(routes, Routes) and routes.max_bytes) or MAX_REQUEST_BYTES
