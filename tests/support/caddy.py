"""The real Caddy on loopback, run from the Caddyfile that we ship, with a certificate of its own making.

caddy = Caddy(tmp_path / "caddy")
# Start the app with `caddy.address` as its public address, and then:
with caddy.in_front_of(app_port):
    ...
"""

import os
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPSConnection

from scripts.environment import ROOT
from scripts.system import caddy
from tests.support.workers import until

#: Added to the shipped options. `local_certs` is `tls internal` for every site, so no authority is asked.
_ON_THIS_COMPUTER = """{
	local_certs
	skip_install_trust
	ocsp_stapling off
	auto_https disable_redirects
	default_bind 127.0.0.1
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Caddy:
    def __init__(self, folder, host="localhost"):
        """A browser has to map any other `host` to 127.0.0.1, and to overlook the certificate."""
        self.folder, self.host, self.port = folder, host, free_port()
        self.address = f"https://{host}:{self.port}"
        self.root_certificate = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"

    @contextmanager
    def in_front_of(self, port):
        self.folder.mkdir(parents=True, exist_ok=True)
        shipped = (ROOT / "Caddyfile").read_text()
        (self.folder / "Caddyfile").write_text(shipped.replace("{\n", _ON_THIS_COMPUTER, 1))
        env = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        env |= {"BUNCO_HOST_ONLINE": self.address, "BUNCO_HOST_UPSTREAM": f"127.0.0.1:{port}"}
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [caddy(), "run"], cwd=self.folder, env=env, stdout=log, stderr=log
            )
        try:
            until(self._has_certificate)
            yield self
        finally:
            self.process.kill()
            self.process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def connect(self):
        """An `HTTPSConnection` that trusts this Caddy alone, and looks up no name."""
        context = ssl.create_default_context(cafile=self.root_certificate)
        link = HTTPSConnection(self.host, self.port, context=context)
        plain = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        link.sock = context.wrap_socket(plain, server_hostname=self.host)
        return link

    def ask(self, method, path, body=None, headers=None):
        """The response, with what it said as `data`."""
        with closing(self.connect()) as link:
            link.request(method, path, body, headers or {})
            response = link.getresponse()
            response.data = response.read()
        return response

    def _has_certificate(self):
        assert self.process.poll() is None, f"Caddy stopped: {self.log}"
        with suppress(OSError), closing(self.connect()):
            return True
        return False
