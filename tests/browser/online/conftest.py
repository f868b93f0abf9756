"""Here the browser reaches the real command through the real Caddy, over TLS."""

from contextlib import ExitStack, closing

import pytest

from bunco_host.store.folder import open_database
from tests.support.caddy import Caddy
from tests.support.online import OnlineServer
from tests.support.party import Party
from tests.support.touch import HOST_NAME


@pytest.fixture
def flags():
    return []


@pytest.fixture
def server(tmp_path, flags):
    caddy = Caddy(tmp_path / "caddy", HOST_NAME)
    with (
        OnlineServer(tmp_path / "online", *flags, address=caddy.address) as running,
        caddy.in_front_of(running.port),
    ):
        yield running


@pytest.fixture
def device_options(server):
    return {"base_url": server.address, "ignore_https_errors": True, "host": False}


@pytest.fixture
def club_night(server):
    """Plans a night in a new club. Its `url` is the whole path, and its `host_link` signs a browser in."""
    with ExitStack() as databases:

        def plan(*args, **rules):
            club = server.club()
            db = databases.enter_context(closing(open_database(server.data / "clubs" / club["id"])))
            night = Party(db, *args, **rules)
            night.root, night.host_link = f"/c/{club['id']}", club["link"]
            night.url = night.root + night.url
            return night

        yield plan
