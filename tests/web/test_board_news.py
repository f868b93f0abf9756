"""What the board's script is told."""

from bunco_host.hosting import guests, room
from bunco_host.web.board_cache import BoardCache
from tests.support.clients import Browser
from tests.support.mid_round import roll_buncos, set_room


def news(app, night):
    # Opening the page draws afresh, where a poll may be given what was drawn a moment ago.
    return Browser(app).open(night.link(app)).open(f"{night.link(app)}/changes").response.json


def test_a_bunco_keeps_its_key_through_its_result_and_its_rollers_leaving(app, party):
    night = party().start()
    roller = night.table(2).seats[1]
    roll_buncos(night, 2, [0, 1, 0, 0])
    first = news(app, night)["buncos"]
    assert list(first.values()) == [night.name(roller)]
    night.record(2, [8, 21], buncos=[0, 1, 0, 0])
    assert news(app, night)["buncos"] == first
    night.do(guests.substitute, roller, "Zoë")
    assert news(app, night)["buncos"] == first


def test_the_countdown_is_sent_only_while_it_runs(app, party):
    night = set_room(party().start(), tables_run=True)
    assert news(app, night)["moving_in"] is None
    assert 0 <= news(app, night.fill())["moving_in"] <= 10


def test_both_clocks_run_on_while_the_news_is_kept(party):
    now = 0
    cache, pulse = BoardCache(lambda: now), party().do(room.pulse)
    drawn = {"mark": pulse.revision, "seconds": 60, "moving_in": 10}
    for now, left in ((0, (60, 10)), (3, (57, 7)), (30, (30, 0))):
        told = cache.news(pulse, 1, lambda: drawn)
        assert (told["seconds"], told["moving_in"]) == left, now


def test_the_switch_for_the_tables_says_how_it_stands(host, party):
    night = party()
    for on, offered in ((False, "on"), (True, "off")):
        page = host.open(f"{set_room(night, tables_run=on).url}/room").page
        assert [field["value"] for field in page.select("[name=run]")] == [offered]
    night.do(room.switch, phones=False)
    assert "tables run it" not in host.open(host.url).text
