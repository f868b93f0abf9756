import pytest
from playwright.sync_api import sync_playwright

from tests.support.touch import Device, launch


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def device_options():
    return {}


@pytest.fixture
def device(browser, server, device_options):
    """Makes devices, and fails the test if a script on any of them threw."""
    made = []

    def make(*args, **kwargs):
        made.append(Device(browser, server, *args, **device_options | kwargs))
        return made[-1]

    yield make
    for one in made:
        one.context.close()
    assert [error for one in made for error in one.errors] == []


@pytest.fixture
def tablet(device):
    return device()
