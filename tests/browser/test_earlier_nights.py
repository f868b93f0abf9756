"""The season and its earlier nights, by touch and with awkward names."""

import pytest

from bunco_host.hosting import groups
from tests.support.faults import faults
from tests.support.party import LONG_NAME, MARKUP_NAME
from tests.support.past_nights import SHEET
from tests.support.touch import PHONE, PORTRAIT, TABLET, ZOOMED


@pytest.mark.parametrize("size", [TABLET, PHONE, PORTRAIT, ZOOMED], ids=str)
def test_from_her_spreadsheet_to_the_champion(db, device, size):
    groups.start_group(db, "Maple", ["Maria", "Joyce", LONG_NAME], "key")
    rows = f'Nov 20,{"W" * 60},30,1,$1250\n,"{MARKUP_NAME.replace(chr(34), "")}",2\nDecember,Dee,4\n'
    sheet = {"name": "scores.csv", "mimeType": "text/csv", "buffer": (SHEET + rows).encode()}
    host, found = device(size, reduced_motion="reduce"), []
    host.open("/groups/1/earlier/spreadsheet").page.set_input_files("[type=file]", sheet)
    host.go("Look at it")
    found += faults(host.page, with_axe=True)
    host.page.select_option("[name=year]", "2025-1")
    host.go("Show the nights")
    found += faults(host.page, with_axe=True)
    host.tap("[name='who:Jocye'][value=Joyce]")
    host.tap("[name='night:2025-11-20']")
    host.go("Add the checked nights")
    host.sees("Added 3 nights")
    host.page.go_back()
    host.sees("3 nights from a spreadsheet")
    host.page.go_forward()
    found += faults(host.page, with_axe=True)
    host.go("See the season")
    host.sees("30 wins in 1 night")
    assert found + faults(host.page, with_axe=True) == []
