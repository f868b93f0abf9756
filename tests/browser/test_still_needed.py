"""The script fills in the server's patterns, so the two say the same."""

from playwright.sync_api import expect

from bunco_host.rules.wording import still_needed


def test_the_script_and_the_server_list_the_same_tables(tablet, party):
    night = party(20).start()
    line = expect(tablet.open(f"{night.url}/rounds/1").page.locator("#needs"))
    line.to_have_text("Still needed: the head table’s points, table 2’s points and 3 more tables.")
    for table in range(1, 5):
        night.record(table, [21, 8])
        line.to_have_text(still_needed(night.round, night.book.night.rules.entry))
    line.to_have_text("Still needed: the low table’s points.")
    night.record(5, [21, 8])
    line.to_have_text("Every table is in.")


def test_offline_it_names_what_is_unsent_and_what_is_half_typed(tablet, party):
    night = party().start()
    night.record(3, [21, 8])
    tablet.open(f"{night.url}/rounds/1").context.set_offline(True)
    tablet.enter(21, 8, 5)
    tablet.sees("Still needed: the head table to be sent and the middle table’s points.")
