import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from bunco_host.app import create_app
from bunco_host.store import connections
from bunco_host.store.folder import open_database
from bunco_host.web.site import site_of
from tests.support.clients import PIN, Api, Browser
from tests.support.online import Online
from tests.support.party import Party
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Else each of the hundreds of servers that the tests start would warm a PDF worker.
os.environ["BUNCO_HOST_WARM_MINUTES"] = "0"


@pytest.fixture
def db(tmp_path):
    database = open_database(tmp_path / "data")
    yield database
    database.close()


@pytest.fixture
def other_db(tmp_path):
    """Another host's computer."""
    with closing(open_database(tmp_path / "other")) as database:
        yield database


@pytest.fixture
def impatient(monkeypatch):
    """Ask for it first. A locked database is then given up on at once."""
    monkeypatch.setattr(connections, "BUSY_SECONDS", 0.05)


@pytest.fixture
def party(db):
    """Plans a night: `party(13, sets=1)`."""
    return lambda players=12, **rules: Party(db, players, **rules)


@pytest.fixture
def app(tmp_path):
    """Over the same data folder as `db`."""
    application = create_app(tmp_path / "data", pin=PIN)
    application.testing = True
    yield application
    site_of(application).db.close()


@pytest.fixture
def api(app):
    return Api(app)


@pytest.fixture
def host(app):
    return Browser(app)


@pytest.fixture
def online(tmp_path):
    with Online(tmp_path / "online") as running:
        yield running


@pytest.fixture
def club(online):
    return online.club()


@pytest.fixture
def server(tmp_path):
    """The real command, over the same data folder as `db`."""
    with Server(tmp_path / "data") as running:
        yield running
