"""The pages that are new or different online: accessible, big enough to tap, and never too wide."""

import pytest

from tests.support.faults import faults
from tests.support.touch import PHONE, PORTRAIT, TABLET, ZOOMED


@pytest.mark.parametrize("size", [TABLET, PHONE, PORTRAIT, ZOOMED], ids=str)
def test_every_page(device, club_night, size):
    host, night, found = device(size, reduced_motion="reduce"), club_night(), {}

    def look(name):
        found[name] = faults(host.page, with_axe=size in (TABLET, PHONE))

    def visit(*urls):
        for url in urls:
            host.open(url)
            look(f"{len(found)}: {url}")

    visit("/", "/privacy", "/open", "/nowhere", night.url, f"{night.root}/host/0")
    host.open("/").go("Plan a night")
    look("first plan")
    host.go("Cancel")
    look("first home")
    visit(
        night.host_link,
        "/",
        night.url,
        *(f"{night.url}/{page}" for page in ("print", "room?table=1", "more")),
    )
    visit(*(f"{night.root}/{page}" for page in ("files", "link", "link/replace", "link/delete")))
    night.db.close()
    host.go("Delete everything")
    look("not deleted")
    host.page.fill("#word", "DELETE")
    host.go("Delete everything")
    host.sees("Everything is deleted")
    look("deleted")
    assert {page: problems for page, problems in found.items() if problems} == {}


@pytest.mark.parametrize("flags", [["--invite-code", "dice"]])
def test_the_first_page_with_a_wrong_invite_code(device):
    phone = device(PHONE).open("/")
    phone.page.fill("#invite", "cards")
    phone.go("Plan a night")
    phone.sees("not the invite code")
    assert faults(phone.page, with_axe=True) == []
