"""The JSON API, described in docs/interface.md."""

from bunco_host.web.api import course, prizes
from bunco_host.web.api.routes import routes

__all__ = ["course", "prizes", "routes"]
