"""“Let the tables run it”: a night that goes on while the host plays."""

import re

from playwright.sync_api import expect

from bunco_host.hosting import room
from tests.support.speaker import Speaker
from tests.support.touch import PHONE, TV

POINTS = {1: (21, 8), 2: (12, 7), 3: (5, 16)}


def test_a_set_on_three_phones_with_no_tap_by_the_host_and_a_bell_in_every_round(app, device, party):
    night = party(sets=1)
    tablet, board = device(), device(TV, host=False)
    phones = {table: device(PHONE, host=False) for table in POINTS}
    speakers = [Speaker(one) for one in (tablet, board, phones[1])]
    tablet.open(f"{night.url}/room").go("Let the tables run it")
    # One touch each. The board's rings, to show that it can.
    tablet.open(night.url).tap("h1")
    board.open(night.link(app)).tap("[data-sound]")
    tablet.taps = board.taps = 0
    for table, phone in phones.items():
        phone.open(night.link(app, table)).page.evaluate("window.samePage = true")

    for number in range(1, 7):
        phones[1].sees(f"Start rolling {number}s")
        phones[1].settle().go("Start rolling")
        for speaker, before in zip(speakers, (0, 1, 0), strict=True):
            speaker.has_rung(before + 2 * number - 1)
        phones[1].tap("[data-bell]:not(.ringing *)")
        for speaker, before in zip(speakers, (0, 1, 0), strict=True):
            speaker.has_rung(before + 2 * number)
        for table, phone in phones.items():
            phone.sees(f"Rolling {number}s")
            phone.settle().enter(*POINTS[table])
        tablet.sees("Everyone moves")

    for phone in phones.values():
        phone.sees("That’s the night!")
        assert phone.page.evaluate("window.samePage")
    tablet.sees("Reveal the winners")
    assert (tablet.taps, board.taps) == (0, 0)
    stored = [{table.number: table.result.points for table in one.tables} for one in night.book.rounds]
    assert stored == [POINTS] * 6


def test_any_table_can_stop_the_move_and_so_does_starting_a_correction(app, device, tablet, party):
    night = party().start()
    night.do(room.switch, tables_run=True)
    phone = device(PHONE, host=False).open(night.link(app, 3))
    tablet.open(night.url)
    place = tablet.card(1).bounding_box()
    night.fill()
    phone.go("Stop")
    tablet.sees("The move is on hold.")
    assert tablet.card(1).bounding_box() == place
    phone.go("Resume")
    expect(tablet.page.locator("#countdown")).to_contain_text(re.compile(r"Everyone moves in \d"))
    tablet.tap("#table-2 .box")
    tablet.tap("[data-key='3']")
    phone.sees("The move is on hold.")
    assert night.round.number == 1


def test_a_correction_begun_earlier_holds_the_room_once(app, device, party):
    night = party().start()
    night.do(room.switch, tables_run=True)
    phone = device(PHONE, host=False).open(night.link(app, 2))
    for target in ("[value=tally]", ".roll--plain", "#hand-in", "[value=tally]", ".roll--plain"):
        phone.tap(target)
    night.fill()
    phone.go("Resume")
    phone.sees("Next: 2s")
    phone.notices.to_contain_text("A tally of 2 for")
