from dataclasses import replace

import pytest

from bunco_host.online import limits
from tests.support.online import Online


@pytest.fixture
def online(tmp_path):
    with Online(tmp_path / "online") as running:
        yield running


@pytest.fixture
def allow(online, monkeypatch):
    """Changes what every club is allowed: `allow(nights=2)`."""

    def change(**numbers):
        monkeypatch.setattr(limits, "ALLOWANCE", replace(limits.ALLOWANCE, **numbers))
        online.service.open_clubs.close_idle(0)

    return change
