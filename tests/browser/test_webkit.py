"""The tablet is most likely an iPad and the phones iPhones, so the main path is played in WebKit too."""

import pytest
from selenium.webdriver import Keys

from tests.support.clients import PIN
from tests.support.touch import PHONE, TABLET
from tests.support.webkit import open_webkit

pytestmark = pytest.mark.webkit


def stored(night, round_number, table):
    result = night.table(table, round_number).result
    return result.points, result.winner, result.buncos


def test_a_round_on_the_tablet_and_a_running_tally_on_a_phone(app, party, server, tmp_path):
    night = party().start()
    with open_webkit(server, tmp_path / "tablet", TABLET) as tablet:
        tablet.open(f"/join?pin={PIN}&next={night.url}").arrives_at("#table-1")
        assert tablet.driver.execute_script("return isSecureContext") is False
        tablet.tap("#table-1 .tally__more")
        tablet.enter(23, 8, 12, 7, 5, 16)
        for table in (1, 2, 3):
            tablet.sees(f"#table-{table} [data-part=status]", "Saved")
        tablet.tap("#go", "See who moves")
        tablet.arrives_at("button", "Start rolling")
        tablet.tap("button", "Start rolling")
        tablet.sees("#table-1")
        assert [stored(night, 1, table) for table in (1, 2, 3)] == [
            ((23, 8), 0, (1, 0, 0, 0)),
            ((12, 7), 0, (0, 0, 0, 0)),
            ((5, 16), 1, (0, 0, 0, 0)),
        ]

        with open_webkit(server, tmp_path / "phone", PHONE) as phone:
            phone.open(night.link(app, 1)).tap("[value=tally]")
            phone.arrives_at(".roll")
            for seat, points in ((0, 2), (1, 1), (1, 5), (1, 2)):
                phone.tap(f".roll[data-seat='{seat}'][data-points='{points}']")
            phone.tap("#undo")
            phone.tap(".roll--buncos[data-seat='2']")
            phone.tap("#hand-in")
            phone.sees("#table-1 [data-part=status]", "Saved")
        tablet.sees("#table-1 [data-part=status]", "Saved")
    assert stored(night, 2, 1) == ((23, 6), 0, (0, 0, 1, 0))


def test_a_plan_is_edited_again_after_back_without_a_question(party, server, tmp_path):
    night = party(8)
    with open_webkit(server, tmp_path / "tablet", TABLET) as tablet:
        tablet.open(f"/join?pin={PIN}&next={night.url}/plan")
        for name in ("Ivy", "Jo"):
            tablet.type("#players", f"{Keys.ENTER}{name}")
            tablet.tap("button", "Save the plan")
            tablet.arrives_at("button", "Start rolling")
            assert night.id_of(name)
            tablet.driver.back()


def test_a_script_that_throws_is_noticed(server, tmp_path):
    throw = "setTimeout(() => { throw new Error(); }); setTimeout(arguments[0], 100);"
    with (
        pytest.raises(AssertionError, match="A script failed"),
        open_webkit(server, tmp_path / "tablet", TABLET) as tablet,
    ):
        tablet.open("/join").driver.execute_async_script(throw)
