"""Junk in any form field, API member or address gets an answer, never a crash.

Each sweep must get through to every `hosting` function that its routes can call. If a new one is not
reached, add a stage at which it can be used, or what a person would have filled in.
"""

import datetime as dt
import io
import json
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urljoin

import pytest
from werkzeug.datastructures import MultiDict

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import (
    calling,
    demo,
    groups,
    guests,
    kitty,
    money,
    pacing,
    planning,
    room,
    tapping_in,
    typing_in,
)
from bunco_host.hosting.night import changing
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.jar import MoneyLine
from bunco_host.rules.room import live
from bunco_host.values.kitty_line import KittyLine
from tests.support.circle import Circle, in_days
from tests.support.clients import BEARER, form_data
from tests.support.fuzz import JUNK, paths, with_member
from tests.support.party import DATE, Party
from tests.support.past_nights import SHEET, upload
from tests.support.reach import API, SCREENS, Reach
from tests.support.routes import addresses

TYPED_JUNK = [
    "",
    "-1",
    "9" * 18,
    "9" * 5000,
    "²",
    "\0<b>%:,-",
    "act=partner&order=1,2",
    "act=tap&step=1&who=1",
]
RULES = {"buy_in": 500, "prizes": [{"for": "most_wins", "percent": 50}, {"for": "draw", "gift": "A candle"}]}
#: What a person would put in a field that comes empty.
FILLED_IN = {"name": "Zoë", "players": "Ana\nBo", "kept": "2", "label": "Raffle", "amount": "5"}
FILLED_IN |= {"date": "2020-01-01", "counted": "5"}
#: How many of a row of boxes she would tick.
TICKED = {"chair": 2, "stars": 3}


class Demo(Party):
    def __init__(self, db):
        self.db, self.id = db, demo.demo_night(db, DATE, 1, "demo", 3, HouseRules(sets=1), 1)
        self.url = f"/nights/{self.id}"


def planned(db):
    return Party(db, 3, **RULES)


def playing(db):
    night = planned(db).play()
    night.do(groups.group_from_night, "Maple")
    return night


def finished(db):
    return playing(db).finish()


MAIN_STAGES = [planned, playing, finished]


def drawing_stars(db):
    night = planned(db)
    night.do(planning.choose_draw, stars=True)
    return night


def stars_seated(db):
    night = Party(db, 9, **RULES)
    night.do(planning.seat_stars, night.seated[:4])
    return night


def tapping_guests_in(db):
    night = stars_seated(db)
    night.do(tapping_in.begin_again)
    _, sitting = night.do(tapping_in.progress)
    night.do(tapping_in.tap_in, sitting.asked, sitting.waiting[0])
    return night


STAR_DRAW = [drawing_stars, stars_seated, tapping_guests_in]


def one_away(db):
    """And there is a group that the night could join."""
    night = planned(db)
    night.do(guests.leave, night.id_of("Maria"))
    groups.start_group(db, "Maple", ["Maria", "Dee"], "maple")
    return night


def two_tables(db):
    return Party(db, 7, **RULES).play()


def just_started(db):
    return planned(db).start()


def printed_too_soon(db):
    night = planned(db)
    room.note_signs(db, night.book.night, "", 2)
    return night


def ready_to_move(db):
    night = planned(db).start()
    night.record(1, [21, 8])
    return night


def running_itself(db):
    night = planned(db)
    night.do(room.switch, tables_run=True)
    return night


def counting_down(db):
    night = running_itself(db).start()
    night.record(1, [21, 8])
    return night


def on_hold(db):
    night = running_itself(db).start()
    night.do(pacing.hold, 1)
    night.record(1, [21, 8])
    return night


def questioned(db):
    night = running_itself(db).start()
    night.record(1, [12, 8])
    return night


TABLES_RUN = [running_itself, counting_down, on_hold, questioned]


def on_paper(db):
    night = Party(db, 3, entry="totals", seconds=90, **RULES).start()
    night.do(calling.call_next, 2)
    night.do(typing_in.type_totals, {player: {"wins": 12} for player in night.seated})
    return night


def begun_with_no_tap(db):
    night = Party(db, 3, entry="totals")
    with changing(db, night.id) as opened:
        opened.change(date=dt.date(2020, 1, 1))
    return night


def prize_time(db):
    """A draw is on show, and someone who paid did not come."""
    night = Party(db, 4, buy_in=500, prizes=[{"for": "draw"}])
    night.do(guests.edit_player, night.id_of("Maria"), paid=True)
    night.do(guests.leave, night.id_of("Maria"))
    night.do(money.keep_line, MoneyLine("1", "Raffle", 500))
    night.play().finish().do(room.cover_winners, False)
    return night


def between_nights(db):
    """The next night is planned, and Maria cannot come to it. Kim has played no night."""
    circle = Circle(db, 3, subs=["Kim"]).book(9, "Dee").book(40).answer(9, False, "Maria")
    circle.do(kitty.keep_kitty_line, KittyLine("1", DATE, "Dues", 500))
    night = circle.night(9)
    night.more_pages = [f"{circle.url}/{page}" for page in (f"schedule/{in_days(9)}", "kitty?line=1")]
    circle.do(groups.change_group, next_host=circle.id_of("Kim"))
    night.more_pages.append(f"{circle.night(30).url}/which-date")
    night.more_pages.append(f"{night.url}/which-date/{in_days(8)}")
    night.more_pages.append(f"{circle.url}/people/{circle.id_of('Kim')}")
    return night


@contextmanager
def putting_back(db):
    """Gives a function that undoes whatever has been saved since.

    A restore would not do: it makes the pages' revisions stale, and leaves the phones switched off.
    """
    with closing(sqlite3.connect(db.path)) as file, closing(sqlite3.connect(":memory:")) as copy:
        file.backup(copy)

        def version():
            return file.execute("PRAGMA data_version").fetchall()

        def put_back():
            nonlocal unchanged
            if version() != unchanged:
                copy.backup(file)
                unchanged = version()

        unchanged = version()
        yield put_back


def filled_in(form):
    """What it would send, with its unticked boxes too."""
    data = form_data(form)
    for name in data.keys() & FILLED_IN:
        if data[name].strip() in ("", "0"):
            data[name] = FILLED_IN[name]
    for name, count in TICKED.items():
        if boxes := form.select(f"[name={name}]"):
            data.setlist(name, [box["value"] for box in boxes[:count]])
    for box in form.select("[type=checkbox], [type=radio], [type=file]"):
        data.setdefault(box["name"], box.get("value", ""))
    return data


def forms_on(host, url):
    """Each form and each of its named buttons, under a key that those of the same shape share."""
    host.open(url)
    for form in host.page.select("form[method=post]"):
        target, data = urljoin(host.url, form.get("action", "")), filled_in(form)
        yield (target, tuple(data), None), data
        for button in form.select("button[name]"):
            name, value = button["name"], button["value"]
            yield (
                (target, (name, *data.keys() & {"kept", "tied"}), value),
                MultiDict([*data.items(multi=True), (name, value)]),
            )


def forms_of(app, host, night):
    routes = [*addresses(app, night.id), *addresses(app, night.id, number=night.round.number)]
    pages = [url for endpoint, method, url in routes if method == "GET" and not endpoint.endswith("pdf")]
    pages += [night.link(app, 1), f"{night.url}/print/seating.html", f"{night.url}/print/table-signs.html"]
    pages += [f"{night.url}/money?line={line.key}" for line in night.book.jar.lines]
    pages += getattr(night, "more_pages", [])
    forms = {key: data for url in dict.fromkeys(pages) for key, data in forms_on(host, url)}
    assert len(forms) > 15
    # The bells have no form, since a script rings them.
    ring = MultiDict({"csrf_token": host.open(f"/nights/new?like={night.id}").token, "heard": "0"})
    # So does a tap on a count.
    for (target, names, _), data in list(forms.items()):
        if "t1-seats" in names and "t1-do" not in names:
            tap = f"act=tap&who={data['t1-seats'].split(',')[0]}&count=buncos&step=1"
            sent = MultiDict([*data.items(multi=True), ("t1-do", tap), ("t1-key", "k")])
            forms[target, ("t1-key", "t1-do"), "tap"] = sent
    return forms | {(f"{url}/bell", ("heard",), None): ring for url in (night.url, night.link(app, 1))}


def with_junk(data, names):
    for name in names:
        for junk in (None, *TYPED_JUNK):
            sent = data.copy()
            sent.setlist(name, [] if junk is None else [junk] * len(data.getlist(name)))
            yield sent


def test_every_form_field(app, host, db, monkeypatch):
    reach, tried = Reach(SCREENS, monkeypatch), set()
    others = [one_away, printed_too_soon, just_started, ready_to_move, prize_time, Demo]
    others += [on_paper, begun_with_no_tap, between_nights]
    with putting_back(db) as empty_the_database:
        for stage in [*MAIN_STAGES, *STAR_DRAW, *TABLES_RUN, *others]:
            # The other stages get junk only in the forms that they add.
            tried_at = stage if stage in MAIN_STAGES else None
            night = stage(db)
            with putting_back(db) as put_back:
                for (target, names, _), data in forms_of(app, host, night).items():
                    is_new = (target, names, tried_at) not in tried
                    tried |= {(target, names, tried_at), (target, names, None)}
                    fields = [name for name in names if is_new and name != "csrf_token"]
                    for sent in [data, *with_junk(data, fields)]:
                        answer = host.client.post(target, data=sent).status_code
                        assert answer in (200, 303, 400, 404, 409, 422), (stage.__name__, target, sent)
                        put_back()
            empty_the_database()
    upload_files(host, playing(db))
    host.open("/groups/1/earlier/spreadsheet").press("Look at it", file=upload(SHEET))
    host.press("Add the checked nights", **{"who:Jocye": "Jocye"}).press("Yes, take out")
    assert reach.unreached == set()


def upload_files(host, night):
    """Good ones only. The tests of each kind of file put junk inside it."""
    files = {
        write_file(night.do(export_night)): "was already here",
        write_file(export_group(night.db, night.book.night.group_id)): "was already here",
        whole.backup_bytes(night.db): "Restore this backup?",
    }
    for content, answer in files.items():
        assert answer in host.open("/files").press("Open the file", file=(io.BytesIO(content), "upload")).text


def api_bodies(night):
    """A good request for each route that takes one."""
    now = night.round
    revision, ids = now.tables[0].revision, live(now.tables[0].seats)
    plan = {"players": ["Ana", "Bo"], "name": "x", "date": "2026-12-18", "rules": RULES}
    tallies = {name: [0, 0, 0, 0] for name in ("buncos", "minis", "wipeouts")}
    return {
        "create_night": plan | {"seed": 1},
        "edit_night": plan,
        "change_rules": night.book.night.rules.to_json() | RULES,
        "draw_seats": {"stars": ids},
        "extend": {"sets": 4},
        "swap": {"players": [ids[0], night.seated[-1]], "tables": [1, len(now.tables)]},
        "record": {
            "revision": revision,
            "points": [9, 9],
            "player_points": [4, 4, 5, 5],
            "winner": 0,
            **tallies,
        },
        "clear": {"revision": revision},
        "rearrange": {"revision": revision, "seats": [*ids, None][:4]},
        "correct_seat": {"revision": revision, "player": ids[0], "rolled_by": "sitter"},
        "arrive": {"name": "Zoë", "replaces": ids[0], "when": "next_round"},
        "come_back": {"when": "this_round"},
        "edit_player": {"name": "Ana", "paid": True, "to_pot": True},
        "name_ghost": {"name": "Casper"},
        "settle_tie": {"winners": ids[:1], "nobody": False},
        "type_totals": {"players": [{"id": ids[0], "wins": 3, "counts": {}}], "rounds": 6},
        "draw_again": {"instead_of": next((a.winners[0] for a in night.book.awards if a.winners), ids[0])},
        "keep_line": {"label": "Raffle", "cents": 500, "pot": True},
    }


def test_every_api_member(app, api, db, monkeypatch):
    reach = Reach(API, monkeypatch)
    with putting_back(db) as empty_the_database:
        for stage in [*MAIN_STAGES, two_tables, prize_time]:
            night = stage(db)
            bodies = api_bodies(night)
            if stage is two_tables:
                bodies["record"] = {"revision": bodies["record"]["revision"], "buncos": [1, 0, 0, 0]}
            # A round that is being played takes a swap, and one that is over takes a correction.
            number = night.round.number if stage is two_tables else 1
            routes = {
                e.removeprefix("api."): (method, url)
                for e, method, url in addresses(app, night.id, round_number=number, seat=4, index=0)
                if "/api" in url and not url.endswith("pdf")
            }
            assert bodies.keys() <= routes.keys()
            with putting_back(db) as put_back:
                for endpoint, (method, url) in routes.items():
                    body = bodies.get(endpoint, {})
                    spoilt = [with_member(body, path, junk) for path in paths(body) for junk in JUNK]
                    for sent in [body, *JUNK, *spoilt] if body else [body]:
                        response = api.client.open(url, method=method, data=json.dumps(sent), headers=BEARER)
                        status = response.status_code
                        assert status < 400 or (status < 500 and response.json["error"]), (url, sent)
                        put_back()
            empty_the_database()
    assert reach.unreached == set()


@pytest.mark.parametrize("stage", [playing, finished])
def test_every_address(app, host, db, stage):
    night = stage(db)
    headers = BEARER | {"X-CSRFToken": host.open("/nights/new").token}
    names = {name for rule in app.url_map.iter_rules() for name in rule.arguments} - {"night_id", "kind"}
    asked = ("set", "year", "like", "since", "table", "when", "paper", "spares", "per_page", "theme", "next")
    asked += ("from", "to", "of")
    for junk in (0, 10**18 - 1, 10**30):
        query = dict.fromkeys(asked, junk)
        odd = [*addresses(app, junk), *addresses(app, night.id, **dict.fromkeys(names, junk))]
        odd += [address for address in addresses(app, night.id) if address[1] == "GET"]
        for endpoint, method, url in odd:
            if "delete" not in endpoint:
                response = host.client.open(url, method=method, query_string=query, headers=headers)
                assert response.status_code < 500, (method, url)
