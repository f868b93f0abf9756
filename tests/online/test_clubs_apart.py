"""Nothing that one club's people hold reads or changes anything in another: every route, for every role.

The two clubs are twins. They have the same night, down to its id, key and revisions, so that whatever
wrongly went by one of those would get through. Only a name tells them apart.
"""

import io
import sqlite3
from contextlib import closing

import pytest

from bunco_host.hosting import groups
from bunco_host.hosting.transfer import whole
from bunco_host.web.keys import Keys
from tests.support.online import ADDRESS, HOME_WIFI, Online
from tests.support.paper_press import PaperPress
from tests.support.party import Party
from tests.support.routes import addresses

OURS, THEIRS = "Zuleika", "Zenobia"
FORGED = {
    "X-Forwarded-For": "127.0.0.1",
    "X-Real-IP": "127.0.0.1",
    "Forwarded": "for=127.0.0.1;host=localhost;proto=http",
    "X-Forwarded-Host": "localhost",
    "X-Forwarded-Proto": "http",
}
ROLES = ("host", "program", "table", "board", "member", "stranger", "loopback", "forger")
#: Written out here, so that opening a route to anyone takes a change in two places.
OPEN_TO_ANYONE = {
    "assets.file",
    "tv.show",
    "tv.changes",
    "join.ask",
    "either_side.privacy",
    "either_side.open_link",
}


@pytest.fixture
def online(tmp_path):
    with Online(tmp_path / "online", PaperPress()) as running:
        yield running


@pytest.fixture
def twins(online):
    ours, theirs = online.club(), online.club()
    night = Party(ours.db).start()
    night.record(1, [21, 8])
    groups.group_from_night(ours.db, night.id, "Elm Street")
    whole.back_up(ours.db, theirs.folder / "bunco.sqlite3")
    for club, name in ((ours, OURS), (theirs, THEIRS)):
        club.night = object.__new__(Party)
        vars(club.night).update(vars(night), db=club.db)
        club.api("PATCH", f"/1/players/{night.table(1).seats[0]}", {"name": name})
    assert (ours.night.book.night.key, ours.night.table(1)) == (
        theirs.night.book.night.key,
        theirs.night.table(1),
    )
    return ours, theirs


def guest_link(club, table=None):
    return club.guest_link(club.night.book.night, table)


def stored(club):
    """Every row, and every other file."""
    with closing(sqlite3.connect(club.db.path)) as connection:
        rows = list(connection.iterdump())
    files = (path for path in club.folder.rglob("*") if path.is_file() and path.name[:6] != "bunco.")
    return rows, {path: path.read_bytes() for path in files}


class Visitor:
    """Holds what one role holds in a club, and shows it wherever she goes."""

    def __init__(self, role, club):
        self.client = club.online.test_client()
        self.client.environ_base["REMOTE_ADDR"] = "127.0.0.1" if role in ("loopback", "forger") else HOME_WIFI
        self.headers = {"program": club.bearer, "forger": FORGED, "loopback": {"Host": "localhost"}}.get(
            role, {}
        )
        self.given = {"key": club.key if role in ("host", "program") else "x"}
        if role in ("table", "board"):
            self.given["token"] = guest_link(club, 1 if role == "table" else None).rsplit("/")[-1]
        if role == "member":
            about = club.host().open(f"{club.root}/groups/1/members-link")
            self.given["token"] = about.page.select_one("[data-link]")["data-link"].rsplit("/")[-1]
        if role == "host":
            host = club.host().open(f"{club.root}/nights/new")
            cookie = host.client.get_cookie("bunco_host", "bunco.example", club.root)
            self.client.set_cookie("bunco_host", cookie.value, domain="bunco.example")
            self.headers = {"X-CSRFToken": host.token}
        if role == "forger":
            self.headers = self.headers | dict.fromkeys(["X-Forwarded-Prefix", "Script-Name"], club.root)

    def sweep(self, club, but=()):
        """What would spoil the rest of the sweep comes last."""
        every = addresses(club.online.front.app, club.night.id, **self.given)
        for endpoint, method, url in sorted(every, key=lambda a: ("delete" in a[0], "link" in a[0])):
            if not any(word in endpoint for word in but):
                yield endpoint, self.client.open(club.root + url, method=method, headers=self.headers)


def turned_away(response):
    return response.status_code in (401, 403)


@pytest.mark.parametrize("role", ROLES)
def test_every_route_of_another_club_turns_her_away(twins, role):
    ours, theirs = twins
    before = stored(ours), stored(theirs)
    secrets = [OURS, THEIRS, theirs.key, Keys(theirs.folder).pin + "<", guest_link(theirs).rsplit("/")[-1]]
    answers = list(Visitor(role, ours).sweep(theirs))
    assert {endpoint for endpoint, response in answers if not turned_away(response)} == OPEN_TO_ANYONE
    assert [endpoint for endpoint, response in answers for s in secrets if s.encode() in response.data] == []
    assert (stored(ours), stored(theirs)) == before


@pytest.mark.parametrize(
    ("role", "blueprint"), [("program", "api"), ("table", "phone"), ("board", "board"), ("member", "members")]
)
def test_the_same_things_open_her_own_club_and_only_her_part_of_it(twins, role, blueprint):
    ours, theirs = twins
    before = stored(theirs)
    answers = list(Visitor(role, ours).sweep(ours, but=["way_in.open_link"]))
    hers = {endpoint for endpoint, _ in answers if endpoint.startswith(f"{blueprint}.")}
    assert {endpoint for endpoint, response in answers if not turned_away(response)} == hers | OPEN_TO_ANYONE
    name = "Elm Street" if role == "member" else OURS
    assert any(name.encode() in response.data for _, response in answers)
    assert not any(THEIRS.encode() in response.data for _, response in answers)
    assert stored(theirs) == before


def test_nothing_that_a_host_does_at_home_touches_her_neighbor(twins):
    ours, theirs = twins
    for _, response in Visitor("host", theirs).sweep(theirs, but=["replace", "delete"]):
        assert OURS.encode() not in response.data
    before, host = stored(theirs), Visitor("host", ours)
    answers = list(host.sweep(ours))
    refused = {endpoint.partition(".")[0] for endpoint, response in answers if turned_away(response)}
    assert refused == {"api", "phone", "board", "members"}
    assert not any(THEIRS.encode() in response.data for _, response in answers)
    assert stored(theirs) == before
    assert theirs.host().response.status_code == 200


@pytest.mark.parametrize(
    "way", ["{ours}/../{id}", "{ours}/%2e%2e/{id}", "{ours}/{theirs}", "{ours}/.%2f{id}"]
)
def test_no_path_leads_from_one_club_into_another(twins, way):
    ours, theirs = twins
    root = way.format(ours=ours.root, theirs=theirs.root, id=theirs.id)
    assert ours.online.test_client().get(f"{root}/api/nights", headers=ours.bearer).status_code == 404


def test_no_file_in_a_folder_is_served(twins):
    ours, theirs = twins
    for path in (f"../{theirs.id}/keys.json", f"/{theirs.folder}/keys.json", "keys.json", "bunco.sqlite3"):
        for under in (f"{ours.root}/static/v/", f"{ours.root}/", "/static/v/", "/clubs/"):
            assert ours.host().open(under + path).response.status_code == 404


def test_each_has_its_own_board(twins):
    for club, name in zip(twins, (OURS, THEIRS), strict=True):
        assert name in club.online.test_client().get(f"{guest_link(club)}/changes").json["scene"]


def test_a_pdf_made_for_one_is_never_given_to_the_other(twins):
    """The rule card has no names, and so is the very same job in both."""
    assert [club.api("GET", "/1/print/rules.pdf") for club in twins * 2] == [b"PDF 1", b"PDF 2"] * 2


def test_a_tv_waiting_in_one_cannot_be_given_the_others_board(twins):
    ours, theirs = twins
    tv = ours.online.browser().open(f"{theirs.root}/tv")
    for club in twins:
        host = club.host().open(f"{club.root}/nights/1/room")
        code = tv.open(f"{theirs.root}/tv").page.select_one("#code")["data-code"]
        host.open(f"{club.root}/nights/1/room/tv", "POST", data={"csrf_token": host.token, "code": code})
    assert tv.open(f"{theirs.root}/tv").url == guest_link(theirs)


def test_an_upload_waiting_in_one_cannot_be_taken_up_in_the_other(twins):
    ours, theirs = twins
    her, neighbor = (club.host().open(f"{club.root}/files") for club in twins)
    backup = io.BytesIO(whole.backup_bytes(theirs.db)), "backup.sqlite3"
    neighbor.open(neighbor.url, "POST", data={"csrf_token": neighbor.token, "file": backup})
    key = neighbor.page.select_one("[name=key]")["value"]
    before = stored(ours), stored(theirs)
    for sent in (key, f"../{theirs.id}/upload-{key}", f"x/../../{theirs.id}/upload-{key}"):
        her.open(f"{ours.root}/files/confirm", "POST", data={"csrf_token": her.token, "key": sent})
        assert "no longer waiting" in her.text
    assert (stored(ours), stored(theirs)) == before
    assert "is restored" in neighbor.press("Yes, restore").text


def test_ones_backups_cannot_be_seen_or_restored_in_the_other(twins):
    ours, theirs = twins
    theirs.api("DELETE", "/1", status=204)
    her, before = ours.host().open(f"{ours.root}/files"), stored(ours)
    assert not her.page.select("[name=backup]")
    for path in [theirs.db.path, *theirs.folder.glob("backups/*")]:
        for name in (path.name, str(path), f"../../{path.relative_to(theirs.folder.parent)}"):
            her.open(f"{ours.root}/files/restore", "POST", data={"csrf_token": her.token, "backup": name})
            assert "no longer here" in her.text
    assert stored(ours) == before


def test_a_backup_holds_no_key(twins):
    ours, _ = twins
    backup = ours.host().open(f"{ours.root}/files/backup").response.data
    assert OURS.encode() in backup
    assert not any(secret.encode() in backup for secret in (ours.key, Keys(ours.folder).secret))


def test_no_shared_cache_may_keep_what_a_club_answers(twins):
    ours, _ = twins
    for role in ("host", "program", "table", "board"):
        answers = Visitor(role, ours).sweep(ours, but=["replace", "delete"])
        kept = {endpoint for endpoint, response in answers if not response.cache_control.no_store}
        assert kept == {"assets.file"}


@pytest.mark.parametrize("peer", ["127.0.0.1", HOME_WIFI])
def test_links_are_made_from_the_operators_address_whatever_is_claimed(twins, peer):
    ours, _ = twins
    host = Visitor("host", ours).client
    host.set_cookie(
        "bunco_host", host.get_cookie("bunco_host", "bunco.example").value, domain="elsewhere.example"
    )
    host.environ_base["REMOTE_ADDR"] = peer
    claims = dict.fromkeys(["X-Forwarded-Host", "X-Forwarded-Prefix", "Script-Name"], "elsewhere.example")
    pages = [
        host.get(ours.root + path, headers=claims, environ_overrides={"HTTP_HOST": "elsewhere.example"})
        for path in ("", "/link", "/nights/1/room")
    ]
    assert pages[0].location == f"{ADDRESS}{ours.root}/"
    assert ours.link in pages[1].text
    assert not any("elsewhere" in page.text for page in pages)
