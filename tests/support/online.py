"""The online server: inside the test's process, and as the real command on loopback."""

import json
import re
import subprocess
from urllib.parse import urlsplit

from flask import Response
from werkzeug.test import Client

from bunco_host.online.front import Front
from bunco_host.online.service import Service
from bunco_host.online.settings import Settings
from bunco_host.printing.press import Press
from bunco_host.web.links import board_link, table_link
from tests.support.clients import Browser
from tests.support.server import Server

ADDRESS = "https://bunco.example"
HOME_WIFI = "203.0.113.7"


class Online:
    """`with Online(tmp_path, invite_code="dice") as online`. Its clock moves only when `now` is changed."""

    def __init__(self, data, press=None, address=ADDRESS, **settings):
        self.data, self.address, self.now = data, address, 0.0
        self.service = Service(data, Settings(address, **settings), press or Press(), lambda: self.now)
        self.front = Front(self.service)
        self.front.app.testing = self.front.lobby.testing = True

    def test_client(self):
        return _Client(self.front, self.address)

    def browser(self, address=HOME_WIFI):
        return Browser(self, address)

    def club(self):
        """Started from an address of its own, so that a test may have any number."""
        settings = self.service.settings
        return Club(self, *self.service.starter.start(str(self.service.clubs.ids()), settings.invite_code))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.service.close()


class _Client(Client):
    def __init__(self, front, address):
        super().__init__(front, Response)
        self.address, self.environ_base = address, {"REMOTE_ADDR": HOME_WIFI}

    def open(self, *args, **options):
        if args and isinstance(args[0], str):
            parts = urlsplit(args[0])
            args = [parts.path + (parts.query and f"?{parts.query}")]
            options = {"base_url": self.address, "environ_base": self.environ_base} | options
        return super().open(*args, **options)


class Club:
    def __init__(self, online, club_id, key, link):
        self.online, self.id, self.key, self.link = online, club_id, key, link
        self.root, self.folder = f"/c/{club_id}", online.data / "clubs" / club_id
        self.bearer = {"Authorization": f"Bearer {key}"}

    @property
    def site(self):
        with self.online.service.open_clubs.using(self.id) as site:
            return site

    @property
    def db(self):
        """For `Party(club.db)`."""
        return self.site.db

    def host(self):
        """A new browser, which has opened the link."""
        return self.online.browser().open(self.link)

    def guest_link(self, night, table=None):
        """The address of one table's phone, or of the board."""
        options = {"base_url": self.online.address + self.root}
        options["environ_overrides"] = {"bunco_host.online.site": self.site}
        with self.online.front.app.test_request_context(**options):
            return table_link(night, table) if table else board_link(night)

    def api(self, method, path="", body=None, status=200):
        url = f"{self.root}/api/nights{path}"
        response = self.online.test_client().open(url, method=method, json=body, headers=self.bearer)
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.data


class OnlineServer(Server):
    """`OnlineServer(data, "--invite-code", "dice")`. Its log is added to the file `log`."""

    def __init__(self, data, *flags, address=ADDRESS, **options):
        super().__init__(data, **options)
        self.flags, self.address, self.log = flags, address, data.with_suffix(".log")

    def start(self):
        """On any free port the first time, and the same one after that."""
        flags = ["--online", self.address, "--port", str(self.port), "--data", str(self.data), *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *flags],
                env=self.env,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        self.read_banner()
        self.port = int(re.search(r"port (\d+)", self.banner)[1])
        return self

    def club(self, body=None):
        """Its `id`, `key` and `link`."""
        return json.loads(self.get("/api/clubs", "POST", body or {}, {}))

    def club_api(self, club, method, path="", body=None):
        bearer = {"Authorization": f"Bearer {club['key']}"}
        return json.loads(self.get(f"/c/{club['id']}/api/nights{path}", method, body, bearer))
