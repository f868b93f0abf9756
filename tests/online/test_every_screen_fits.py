"""Every screen and printout online: in words that fit, and leading nowhere outside its club."""

import re
from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest
import segno
from bs4 import BeautifulSoup

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import booking, groups, planning, room, typing_in
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.printing.documents import DOCUMENTS
from bunco_host.values.booking import Booking
from tests.support.circle import in_days
from tests.support.online import ADDRESS
from tests.support.party import Party, names
from tests.support.past_nights import SHEET, upload
from tests.support.pdfs import pages
from tests.support.routes import addresses

UNFIT = re.compile(
    r"\b(laptop|wi-?fi|pin|firewall|computer|window|folder|terminal|command|club|install)s?\b|/tmp/", re.I
)
#: No link leads to these. Scripts or forms lead to the first kinds, and the last are the laptop's alone.
UNLINKED = re.compile(r"api\.|.*changes$|way_in\.|which_date\.|either_side\.open_link|join\.|tablet\.")


@pytest.fixture
def codes(monkeypatch):
    """What each QR code holds."""
    held, make = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda text, **how: held.append(text) or make(text, **how))
    return held


@pytest.fixture
def nights(club):
    planned, blind, sitting_down = Party(club.db, [*names(10), "\U00013000"]), Party(club.db), Party(club.db)
    blind.do(planning.choose_draw, stars=True)
    sitting_down.do(planning.seat_stars, list(sitting_down.seated)[:4], ask_the_rest=True)
    playing, moving = Party(club.db, 11).play().roll(), Party(club.db).play()
    playing.record(1, [21, 8])
    finished = Party(club.db, buy_in=500, prizes=[{"for": "most_wins"}]).play().finish()
    group = finished.do(groups.group_from_night, "Elm Street")
    booking.book(club.db, group, Booking(in_days(9)))
    # As if it came from a laptop.
    room.note_signs(club.db, planned.book.night, "http://192.0.2.7:8021", 3)
    on_paper = Party(club.db, entry="totals").start()
    moving.do(typing_in.type_totals, {moving.seated[0]: {"wins": 1}})
    return planned, blind, sitting_down, playing, moving, on_paper, finished


def leads_to(page):
    """Links, forms, files, and the addresses that are handed to scripts."""
    for tag in page.find_all():
        for name, value in tag.attrs.items():
            is_address = name in ("href", "src", "action") or (name.startswith("data-") and value[:1] == "/")
            if is_address and not value.startswith(("mailto:", "sms:", "#")):
                yield name, value
    for part in page.select(".unbroken"):
        part.unwrap()
    page.smooth()
    yield from (("href", typed) for typed in re.findall(r"https?://\S+", page.get_text(" ")))


def faults(club, url, response):
    page = BeautifulSoup(response.text if response.mimetype == "text/html" else "", "html.parser")
    said = [page.get_text(" "), *(tag["aria-label"] for tag in page.select("[aria-label]"))]
    said += [response.json.get("error", "")] if response.is_json else []
    led = [value for _, value in leads_to(page)] + ([response.location] if response.location else [])
    inside = f"{ADDRESS}{club.root}/"
    outside = [to for to in led if not urljoin(ADDRESS + url, to).startswith(inside) or to.count("/c/") > 1]
    return [found[0] for found in UNFIT.finditer(" ".join(said))] + outside, page


def test_every_screen_that_a_link_leads_to(online, club, nights, codes):
    client, routes = club.host().client, online.front.app.url_map.bind("")
    waiting = [
        f"{club.root}{path}" for path in ("/", "/nights/999", f"{nights[0].url}/print/kit.html?no_pango")
    ]
    waiting += [f"{club.root}{night.url}/room?table=1" for night in nights]
    waiting.append(f"{club.root}{nights[-1].url}/reveal/0")
    waiting.append(f"{club.root}/groups/1/schedule.html")
    seen, found = set(), {}
    for url in waiting:
        endpoint, values = routes.match(urlsplit(url).path.removeprefix(club.root))
        if (kind := (endpoint, values.get("night_id"), "?" in url)) in seen or endpoint == "prints.pdf":
            continue
        seen.add(kind)
        response = client.get(url)
        assert response.status_code < 400 or "999" in url, url
        found[url], page = faults(club, url, response)
        onward = [to for name, to in leads_to(page) if name in ("href", "src")] + [response.location or url]
        waiting += [urljoin(url, to.removeprefix(ADDRESS)) for to in onward if to not in found[url]]
    assert {url: wrong for url, wrong in found.items() if wrong} == {}
    pages_served = {rule.endpoint for rule in routes.map.iter_rules() if "GET" in rule.methods}
    unseen = pages_served - {endpoint for endpoint, *_ in seen}
    assert {endpoint for endpoint in unseen if not UNLINKED.match(endpoint)} == {"prints.pdf"}
    assert {re.match(f"{ADDRESS}{club.root}/(host|table|board|members)/", code)[1] for code in codes} == {
        *("host", "table", "board", "members")
    }


@pytest.mark.parametrize("asker", ["", "bunco-host"], ids=["a browser", "a script"])
def test_every_route_asked_for_out_of_turn(online, club, asker):
    night, host, found = Party(club.db).play(), club.host(), {}
    for _, method, path in addresses(online.front.app, night.id, key="0", name="none"):
        sent = {"data": {"csrf_token": host.token}, "headers": {"X-Requested-With": asker}}
        response = host.client.open(url := club.root + path, method=method, **sent)
        found[method, url] = faults(club, url, response)[0]
    assert {asked: wrong for asked, wrong in found.items() if wrong} == {}


def test_every_printout(club, codes):
    night = Party(club.db, 8, sets=1, prizes=[{"for": "most_wins"}]).play().finish()
    for name in DOCUMENTS:
        text = " ".join(
            page.extract_text() for page in pages(club.api("GET", f"/{night.id}/print/{name}.pdf"))
        )
        assert (name, UNFIT.findall(text)) == (name, [])
    assert {code.rpartition("/")[0] for code in codes} == {
        f"{ADDRESS}{club.root}/table/{night.id}/{table}" for table in (1, 2)
    }


def test_a_file_that_is_older_than_what_is_here(club):
    night = Party(club.db).start()
    older = write_file(night.do(export_night))
    night.record(1, [21, 8])
    host = club.host().follow("Files").press("Open the file", file=(BytesIO(older), "night.json"))
    assert "is newer here than in the file" in host.text
    assert faults(club, host.url, host.response)[0] == []


def test_her_spreadsheet_of_earlier_nights(club):
    groups.start_group(club.db, "Maple", ["Maria", "Dee"], "key")
    host = (
        club.host().open(f"{club.root}/groups/1/earlier/spreadsheet").press("Look at it", file=upload(SHEET))
    )
    assert faults(club, host.url, host.response)[0] == []
    assert "Added 2 nights" in host.press("Add the checked nights", **{"who:Jocye": "Joyce"}).text
    assert faults(club, host.url, host.response)[0] == []


def test_the_tv_is_sent_to_this_clubs_board(online, club):
    night, host = Party(club.db).start(), club.host()
    typed = host.open(f"{club.root}{night.url}/room").page.select_one(".tv-steps__address").text
    assert typed == f"{ADDRESS}{club.root}/tv"
    tv = online.browser().open(typed)
    host.press("Show it on the TV", code=tv.page.select_one("#code")["data-code"])
    assert tv.open(typed).url.startswith(f"{club.root}/board/")
