"""Every route, tried as a stranger, the board, a table, the host and a program."""

import pytest

from bunco_host.hosting import room
from bunco_host.web.access import Audience
from tests.support.clients import BEARER, PIN, Browser
from tests.support.routes import addresses

WIFI = "192.0.2.7"
EVERYONE = {"stranger", "board", "table", "host", "program"}
#: Written out here, so that opening a route to anyone but the host takes a change in two places.
NOT_HOST_ONLY = {
    "assets.file": EVERYONE,
    "join.ask": EVERYONE,
    **{f"tv.{name}": EVERYONE for name in ("show", "changes")},
    **{f"phone.{name}": {"table"} for name in ("show", "save", "changes", "ring", "countdown", "start")},
    **{f"board.{name}": {"board"} for name in ("show", "changes")},
}


def turned_away(response):
    return response.status_code in (401, 403) or (response.location or "").startswith("/join")


def test_every_route_states_its_audience(app):
    blueprints = (app.blueprints.get(rule.endpoint.partition(".")[0]) for rule in app.url_map.iter_rules())
    assert all(isinstance(getattr(blueprint, "audience", None), Audience) for blueprint in blueprints)


def test_a_route_with_no_stated_audience_is_shut(app):
    app.add_url_rule("/new", "new", lambda: "open")
    assert app.test_client().get("/new").status_code == 403


@pytest.mark.parametrize("who", sorted(EVERYONE))
def test_every_route_lets_in_only_its_audience(app, party, who):
    browser = Browser(app, WIFI).open(f"/join?pin={PIN}" if who == "host" else "/join")
    token = browser.open("/nights/new").token
    night = party().start()
    links = {"table": night.link(app, 1), "board": night.link(app)}
    link_token = links.get(who, "/nothing").rsplit("/")[-1]
    # Deleting the night or renewing its links would spoil the rest of the sweep.
    for endpoint, method, url in sorted(
        addresses(app, night.id, token=link_token), key=lambda a: "delete" in a[0]
    ):
        headers = {"X-CSRFToken": token} | (BEARER if who == "program" else {})
        allowed = NOT_HOST_ONLY.get(endpoint, {"program"} if endpoint.startswith("api.") else {"host"})
        response = browser.client.open(url, method=method, headers=headers)
        refused = turned_away(response) and endpoint != "join.ask"
        assert refused == (who not in allowed), (method, url)
        assert not refused or "Maria" not in response.text


def test_a_link_opens_one_table_of_one_night(app, party):
    night, other = party().start(), party().start()
    token, phone = night.link(app, 2).rsplit("/")[-1], Browser(app, WIFI)
    for url in (f"/table/{night.id}/1/", f"/table/{other.id}/2/", f"/board/{night.id}/", "/table/99/2/"):
        assert phone.open(url + token).response.status_code == 403
    assert phone.open(f"{night.link(app, 2)}/bell", "POST", data={"heard": 1}).response.status_code == 403


def test_a_phone_cannot_borrow_the_hosts_buttons_or_another_tables_fields(app, party):
    night = party().start()
    phone = Browser(app, WIFI).open(night.link(app, 2))
    before = night.fill().round
    for action in ("clear", f"overrule:{night.table(2).revision}", "accept"):
        phone.tab().press(
            "Save", within="#result", t2__do=action, t2__points=["1", "2"], t1__points=["1", "2"]
        )
    assert [table.result for table in night.round.tables] == [table.result for table in before.tables]


def test_a_phone_sees_no_money_and_no_pin(app, party):
    night = party(buy_in=500, prizes=[{"for": "most_wins", "cents": 2500}])
    for step in (night.start, night.play, night.finish):
        page = Browser(app, WIFI).open(step().link(app, 1)).response.text
        assert "Head table" in page
        assert "$" not in page
        assert PIN not in page


def test_the_host_can_switch_phones_off_and_renew_the_links(app, host, party):
    night, guest = party().start(), Browser(app, WIFI)
    table, board = night.link(app, 1), night.link(app)
    host.open(f"{night.url}/room").press("Turn the phones off")
    assert "turned the tables’ phones off" in guest.open(table).text
    assert "Rolling 1s" in guest.open(board).text
    host.press("Turn the phones on")
    assert "Head table" in guest.open(table).text
    for _ in range(2):
        night.do(room.renew_links, 0)
    assert all("no longer works" in guest.open(link).text for link in (table, board))
    assert night.book.night.room.links == 1
