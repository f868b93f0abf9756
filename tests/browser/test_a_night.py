from collections import Counter

from playwright.sync_api import expect

from tests.support.party import NAMES
from tests.support.touch import PHONE


def test_twenty_four_rounds_by_touch_with_a_tie_a_ghost_a_correction_and_a_tied_prize(tablet):
    page = tablet.page
    assert page.evaluate("isSecureContext") is False
    tablet.go("Plan a night")
    page.fill("#players", "\n".join(NAMES[:11]))
    tablet.sees("11 players: 3 tables, 1 ghost")
    tablet.go("Draw the seats")
    tablet.go("Start rolling 1s")

    # The test keeps its own score, on paper as it were.
    wins, seated, rollers = Counter(), {}, []
    for number in range(1, 25):
        tablet.sees(f"round {number} of 24")
        seated[number] = [tablet.card(n).locator(".player__name").all_inner_texts() for n in (1, 2, 3)]
        if number in (3, 4):
            rollers.append(next(name for name in seated[number][0] if name not in ("Ghost", *rollers)))
            tablet.tap(page.get_by_role("button", name=f"+ Bunco for {rollers[-1]}"))
        tablet.enter(25, 21 if number in (3, 4) else 8, 9, 9 if number == 2 else 7, 5, 6)
        if number == 2:
            tablet.status(2).to_have_text("Tied 9–9")
            tablet.sees("Still needed: the middle table’s roll-off.")
            tablet.tap("#table-2 [type=radio][value='0']")
        wins.update(
            name for seats, team in zip(seated[number], (0, 0, 1), strict=True) for name in seats[team::2]
        )
        if number < 24:
            tablet.go("See who moves")
            tablet.go("Start rolling")
    tablet.go("See the prizes")

    tablet.go("Scorebook")
    tablet.go("Set 1")
    tablet.go("Round 5")
    tablet.tap("#table-3 .box")
    tablet.enter(15)
    tablet.go("Done")
    wins.update(seated[5][2][::2])
    wins.subtract(seated[5][2][1::2])
    tablet.go("Back to the prizes")
    tablet.go("Show me the winners")

    rows = [row.locator("th, td").all_inner_texts() for row in page.locator(".standings tbody tr").all()]
    assert {name: (int(w), int(lost), int(b)) for name, _, w, lost, b in rows} == {
        name: (wins[name], 24 - wins[name], rollers.count(name)) for name in NAMES[:11]
    }
    tablet.sees(f"{' and '.join(sorted(rollers))} tie")
    tablet.go(rollers[1])
    expect(page.locator("#prize-0 .award__who")).to_have_text(rollers[1])


def test_a_round_takes_eighteen_taps(tablet, party):
    night = party().start()
    tablet.open(night.url)
    tablet.enter(21, 8)
    tablet.tap("#table-1 .tally__more")
    tablet.enter(12, 7, 5, 26)
    tablet.go("See who moves")
    tablet.go("Start rolling 2s")
    tablet.sees("round 2 of 24")
    assert tablet.taps == 18
    results = [table.result for table in night.book.rounds[0].tables]
    assert [(r.points, sum(r.buncos)) for r in results] == [((21, 8), 1), ((12, 7), 0), ((5, 26), 0)]


def test_with_winners_only_a_round_takes_six_taps(tablet, party):
    night = party(entry="winner_only").start()
    tablet.open(night.url)
    tablet.tap("#table-1 .tally__more")
    for table, team in ((1, 0), (2, 0), (3, 1)):
        tablet.tap(f"#table-{table} [type=radio][value='{team}']")
    tablet.go("See who moves")
    tablet.go("Start rolling 2s")
    assert tablet.taps == 6
    assert [(t.winner, sum(t.result.buncos)) for t in night.book.rounds[0].tables] == [(0, 1), (0, 0), (1, 0)]


def test_each_players_points_by_a_real_keyboard(device, party):
    night = party(4, entry="player_points").start()
    phone = device(PHONE).open(night.url)
    for points in ("10", "12", "3", "4"):
        phone.page.keyboard.type(points)
        phone.page.keyboard.press("Enter")
    phone.status(1).to_have_text("Saved")
    assert (night.table(1).result.points, night.table(1).result.player_points) == ((22, 7), (10, 3, 12, 4))


def test_a_round_with_javascript_off(device, party):
    night = party().start()
    tablet = device(java_script_enabled=False).open(night.url)
    expect(tablet.page.locator("#keypad")).to_be_hidden()
    for box, points in zip(tablet.page.locator(".box").all(), (21, 8, 9, 9, 5, 26), strict=True):
        box.fill(str(points))
    tablet.page.locator("[name=t1-buncos]").first.fill("1")
    tablet.go("See who moves")
    tablet.tap("#table-2 [type=radio][value='1']")
    tablet.go("See who moves")
    tablet.go("Start rolling 2s")
    assert [(t.winner, sum(t.result.buncos)) for t in night.book.rounds[0].tables] == [(0, 1), (1, 0), (1, 0)]


def test_payouts_and_problems_appear_as_she_types(tablet, party):
    page = tablet.open(f"{party(11).url}/rules").page
    page.fill("#buy_in", "$5")
    for index, share in enumerate(("45%", "35%", "30%")):
        page.fill(f"#prizes-{index}-worth", share)
    expect(page.locator("#prizes-2-worth-problem")).to_contain_text("add up to 110%")
    page.fill("#prizes-2-worth", "20%")
    expect(page.locator(".prize-row__pays strong")).to_have_text(["$25", "$19", "$11"])
    tablet.tap("[value=up-2]")
    expect(page.locator(".prize-row__pays strong")).to_have_text(["$25", "$11", "$19"])


def test_a_pasted_message_and_a_chosen_file_become_names_at_once(tablet):
    page = tablet.open("/nights/new").page
    page.locator("#players").evaluate(
        """box => { box.value = "Ana, Bo and Cy";
        box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste", bubbles: true })); }"""
    )
    expect(page.locator("#players")).to_have_value("Ana\nBo\nCy")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": b"Di\tRoy\nEd\tLee"}
    page.set_input_files("#list_file", file)
    tablet.tap("button:has-text('Di Roy, Ed Lee')")
    expect(page.locator("#players")).to_have_value("Ana\nBo\nCy\nDi Roy\nEd Lee")
    tablet.go("Draw the seats")
    tablet.sees("5 players: 2 tables, 3 ghosts")
