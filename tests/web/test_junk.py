"""Junk in any form field, API member or address gets an answer, never a crash."""

import json
from urllib.parse import urljoin

import pytest
from werkzeug.datastructures import MultiDict

from bunco_host.hosting import groups, planning
from bunco_host.hosting.transfer import whole
from tests.support.clients import BEARER, form_data
from tests.support.fuzz import JUNK, paths, with_member
from tests.support.routes import addresses

TYPED_JUNK = ["", "-1", "9" * 18, "9" * 5000, "²", "\0<b>%:,-", "partner:1,2", "overrule:x"]
STAGES = ["planning", "stars", "playing", "finished"]
RULES = {"buy_in": 500, "prizes": [{"for": "most_wins", "percent": 50}, {"for": "draw", "gift": "A candle"}]}


@pytest.fixture
def night(request, party):
    night = party(3, **RULES)
    if request.param == "stars":
        night.do(planning.choose_draw, stars=True)
    if request.param in ("playing", "finished"):
        night.play().do(groups.group_from_night, "Maple")
    return night.finish() if request.param == "finished" else night


def forms_on(host, url):
    """What each form would send, with each of its named buttons and unticked boxes."""
    host.open(url)
    for form in host.page.select("form[method=post]"):
        data = form_data(form)
        for box in form.select("[type=checkbox], [type=radio], [type=file]"):
            data.setdefault(box["name"], box.get("value", ""))
        buttons = {button["name"]: button["value"] for button in form.select("button[name]")}
        target = urljoin(host.url, form.get("action", ""))
        yield target, data, list(data)
        for name, value in buttons.items():
            yield (
                target,
                MultiDict([*data.items(multi=True), (name, value)]),
                [name, *data.keys() & {"kept", "tied"}],
            )


@pytest.mark.parametrize("night", STAGES, indirect=True)
def test_every_form_field(app, host, db, night, tmp_path):
    pages = [url for e, method, url in addresses(app, night.id) if method == "GET" and not e.endswith("pdf")]
    pages += [night.link(app, 1), f"{night.url}/rounds/2/swap"]
    forms = {
        (target, *names): (target, data, names)
        for url in pages
        for target, data, names in forms_on(host, url)
    }
    whole.back_up(db, tmp_path / "start")
    assert len(forms) > 15
    before = night.book.night
    for target, data, names in forms.values():
        for name in set(names) - {"csrf_token"}:
            for junk in (None, *TYPED_JUNK):
                sent = data.copy()
                sent.setlist(name, [] if junk is None else [junk] * len(data.getlist(name)))
                status = host.client.post(target, data=sent).status_code
                assert status in (200, 303, 400, 404, 409, 422), (target, name, junk)
        # Junk that was accepted, such as switching the phones off, must not shut the later forms.
        if night.book.night != before:
            whole.restore(db, tmp_path / "start")
            before = night.book.night


@pytest.mark.parametrize("night", ["planning", "playing", "finished"], indirect=True)
def test_every_api_member(app, api, night):
    revision, ids = night.table(1, 1).revision, night.seated
    rules = night.book.night.rules.to_json() | RULES
    plan = {"players": ["Ana", "Bo"], "name": "x", "date": "2026-12-18", "rules": RULES}
    tallies = {name: [0, 0, 0, 0] for name in ("buncos", "minis", "wipeouts")}
    bodies = {
        "create_night": plan | {"seed": 1},
        "edit_night": plan,
        "change_rules": rules,
        "draw_seats": {"stars": ids},
        "extend": {"sets": 4},
        "swap": {"players": ids[:2], "tables": [1, 1]},
        "record": {
            "revision": revision,
            "points": [9, 9],
            "player_points": [4, 4, 5, 5],
            "winner": 0,
            **tallies,
        },
        "clear": {"revision": revision},
        "rearrange": {"revision": revision, "seats": [*ids, None]},
        "arrive": {"name": "Zoë", "replaces": ids[0], "when": "next_round"},
        "come_back": {"when": "this_round"},
        "edit_player": {"name": "Ana", "paid": True},
        "name_ghost": {"name": "Casper"},
        "settle_tie": {"winners": ids[:1]},
    }
    routes = {
        e.removeprefix("api."): (m, url)
        for e, m, url in addresses(app, night.id, seat=4, index=0)
        if "/api" in url
    }
    for endpoint, body in bodies.items():
        method, url = routes[endpoint]
        for sent in [*JUNK, *(with_member(body, path, junk) for path in paths(body) for junk in JUNK)]:
            response = api.client.open(url, method=method, data=json.dumps(sent), headers=BEARER)
            assert response.status_code < 400 or (response.status_code < 500 and response.json["error"]), (
                url,
                sent,
            )


@pytest.mark.parametrize("night", ["playing", "finished"], indirect=True)
def test_every_address(app, host, night):
    headers = BEARER | {"X-CSRFToken": host.open("/nights/new").token}
    names = {name for rule in app.url_map.iter_rules() for name in rule.arguments} - {"night_id", "kind"}
    asked = ("set", "year", "like", "since", "table", "when", "paper", "spares", "per_page", "theme", "next")
    for junk in (0, 10**18 - 1, 10**30):
        query = dict.fromkeys(asked, junk)
        odd = [*addresses(app, junk), *addresses(app, night.id, **dict.fromkeys(names, junk))]
        odd += [address for address in addresses(app, night.id) if address[1] == "GET"]
        for endpoint, method, url in odd:
            if "delete" not in endpoint:
                response = host.client.open(url, method=method, query_string=query, headers=headers)
                assert response.status_code < 500, (method, url)
