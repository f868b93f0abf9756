"""One app over several data folders, and over parts that are not the laptop's."""

import pytest
from flask import abort, request
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from bunco_host.app import app_for
from bunco_host.hosting.transfer import whole
from bunco_host.rules.errors import NotFound
from bunco_host.store.folder import open_database
from bunco_host.web.keys import Keys
from bunco_host.web.links import board_link, table_link
from bunco_host.web.pin import PinSignIn
from bunco_host.web.site import OneSite, Site, db, site_of
from tests.support.clients import BEARER, PIN, Browser
from tests.support.paper_press import PaperPress
from tests.support.party import Party

WIFI = "192.0.2.7"
SCRIPT = {"X-Requested-With": "bunco-host"}


class BadgeSignIn:
    def is_host(self):
        return request.headers.get("Badge") == "host"

    def turn_away(self):
        return "Show your badge.", 403

    def check_bearer(self, token):
        if token != "badge":
            abort(401, "Send your badge.")


@pytest.fixture
def sites(tmp_path):
    """With one PIN and one press, so that only the folders tell them apart."""
    press, made = PaperPress(), {}
    for name in ("elm", "oak"):
        database, keys = open_database(tmp_path / name), Keys(tmp_path / name, PIN)
        made[f"/{name}"] = Site(database, keys, PinSignIn(keys), press)
    yield made
    for site in made.values():
        site.db.close()


@pytest.fixture
def both(sites):
    """Each site under its own path, and none under /ash."""

    def choose(request):
        if request.script_root not in sites:
            raise NotFound("There is no such street.")
        return sites[request.script_root]

    app = app_for(choose)
    app.testing = True
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, dict.fromkeys([*sites, "/ash"], app.wsgi_app))
    return app


@pytest.fixture
def twins(sites, tmp_path):
    """The same night in both, down to its id, key and revision."""
    elm, oak = sites.values()
    night = Party(elm.db).start()
    whole.back_up(elm.db, tmp_path / "copy")
    whole.restore(oak.db, tmp_path / "copy")
    twin = object.__new__(Party)
    vars(twin).update(vars(night), db=oak.db)
    return night, twin


def link(app, root, night, table=None):
    with app.test_request_context(base_url=f"http://localhost{root}"):
        return table_link(night.book.night, table) if table else board_link(night.book.night)


def signed_in(browser, root):
    return "Plan a night" in browser.open(f"{root}/").text


def test_nights_stay_in_their_own_folder(both, sites):
    client = both.test_client()
    for root, name in (("/elm", "Elm Street"), ("/oak", "Oak Lane")):
        client.post(f"{root}/api/nights", json={"name": name, "players": list("ABCD")}, headers=BEARER)
    assert client.delete("/elm/api/nights/1", headers=BEARER).status_code == 204
    listed = [client.get(f"{root}/api/nights", headers=BEARER).json["nights"] for root in sites]
    assert [[night["name"] for night in nights] for nights in listed] == [[], ["Oak Lane"]]


def test_a_browser_signs_in_to_each_site_apart(both):
    tablet = Browser(both, WIFI).open(f"/elm/join?pin={PIN}")
    assert (signed_in(tablet, "/elm"), signed_in(tablet, "/oak")) == (True, False)
    tablet.open(f"/oak/join?pin={PIN}")
    assert (signed_in(tablet, "/elm"), signed_in(tablet, "/oak")) == (True, True)
    other = Browser(both, WIFI).open(f"/oak/join?pin={PIN}")
    other.client.post("/oak/tablet/new-pin", data={"csrf_token": other.open("/oak/tablet").token})
    assert (signed_in(tablet, "/elm"), signed_in(tablet, "/oak")) == (True, False)


def test_one_sites_cookie_and_form_are_nothing_to_another(both, twins):
    host = Browser(both)
    token = host.open("/elm/nights/new").token
    host.client.set_cookie("bunco_host", host.client.get_cookie("bunco_host", path="/elm").value, path="/oak")
    sent = [
        host.client.post(f"{root}/nights/1/bell", data={"csrf_token": token, "heard": 0})
        for root in ("/elm", "/oak")
    ]
    assert [response.status_code for response in sent] == [200, 400]


def test_wrong_pins_lock_an_address_out_of_one_site(both):
    guesser = Browser(both, WIFI)
    assert [guesser.open("/elm/join?pin=1").response.status_code for _ in range(11)][-1] == 429
    assert signed_in(guesser.open(f"/oak/join?pin={PIN}"), "/oak")


@pytest.mark.parametrize("table", [2, None])
def test_a_link_opens_only_its_own_sites_copy_of_a_night(both, twins, table):
    guest, url = Browser(both, WIFI), link(both, "/elm", twins[0], table)
    assert guest.open(url).response.status_code == 200
    assert guest.open(url.replace("/elm", "/oak")).response.status_code == 403


def test_each_site_has_its_own_board(both, twins):
    night, twin = twins
    night.record(1, [21, 8])
    twin.record(1, [8, 21])
    assert twin.book.night.key == night.book.night.key
    # A poll is content with whatever was last drawn for the night's key, if that was a moment ago.
    for root, copy, team in (("/elm", night, 0), ("/oak", twin, 1)):
        scene = both.test_client().get(link(both, root, copy) + "/changes").json["scene"]
        assert f"{copy.name(copy.table(1).seats[team])} &amp;" in scene


def test_each_site_keeps_its_own_recent_pdfs(both, twins):
    asked = [f"{root}/api/nights/1/print/rules.pdf" for root in ("/elm", "/oak") * 2]
    assert [both.test_client().get(url, headers=BEARER).data for url in asked] == [b"PDF 1", b"PDF 2"] * 2


def test_a_site_under_a_path_sends_a_browser_to_its_own_pages(both, twins):
    tablet = both.test_client()
    tablet.environ_base["REMOTE_ADDR"] = WIFI
    asking = tablet.get("/oak/nights/1/guests").location
    assert tablet.get(f"{asking}&pin={PIN}").location == "/oak/nights/1/guests"
    pdf = "/oak/nights/1/print/rules.pdf"
    assert tablet.get(pdf, headers=SCRIPT).json == {"url": pdf}


@pytest.mark.parametrize("path", ["/", "/join", "/api/nights"])
def test_a_request_for_no_site_gets_the_choosers_sentence(both, path):
    response = both.test_client().get(f"/ash{path}")
    assert (response.status_code, "There is no such street." in response.text) == (404, True)


def test_a_link_to_no_site_has_ended(both):
    assert "no longer works" in Browser(both).open("/ash/table/1/1/x").text


def test_only_an_app_with_one_site_has_a_site_outside_a_request(app, both):
    with app.app_context():
        assert db() is site_of(app).db
    with pytest.raises(RuntimeError, match="for each request"):
        site_of(both)


def test_an_app_with_another_way_of_signing_in_and_of_making_pdfs(sites):
    site = sites["/elm"]
    site.sign_in = BadgeSignIn()
    night, browser, badge = Party(site.db), Browser(app_for(OneSite(site))), {"Badge": "host"}

    # Neither loopback nor the PIN counts for anything.
    assert browser.open("/").text == "Show your badge."
    assert browser.open("/api/nights", headers=BEARER).response.json == {"error": "Send your badge."}
    for url in (f"/join?pin={PIN}", "/tablet"):
        assert browser.open(url, headers=badge).response.status_code == 404

    assert "can print all of Maria." in browser.open(night.url, headers=badge).text
    assert PIN not in browser.text
    pdf = browser.open(f"/api{night.url}/print/seating.pdf", headers={"Authorization": "Bearer badge"})
    assert pdf.response.data == b"PDF 1"
    assert "Maria" in site.press.jobs[0]["html"]
