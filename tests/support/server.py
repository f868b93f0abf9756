"""The real `bunco-host` command, serving on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.clients import BEARER, PIN

COMMAND = (sys.executable, "-m", "bunco_host")
DIRECT = build_opener(ProxyHandler({}))


class Server:
    def __init__(self, data, command=COMMAND, env=None, cwd=None):
        self.data, self.command, self.cwd, self.port = data, command, cwd, 0
        self.env = os.environ | {"BUNCO_HOST_PIN": PIN, "PYTHONUTF8": "1"} | (env or {})

    def start(self):
        """On any free port the first time, and the same one after that."""
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        options += ["--data", str(self.data)] if self.data else []
        self.process = subprocess.Popen(
            [*self.command, *options], env=self.env, cwd=self.cwd, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.read_banner()
        self.port = int(re.search(r"localhost:(\d+)", self.banner)[1])
        return self

    def read_banner(self):
        self.banner = ""
        while "Data folder" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"The server stopped: {self.banner}"
            self.banner += line

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def get(self, path, method="GET", body=None, headers=BEARER):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"http://127.0.0.1:{self.port}{path}", data, headers, method=method)
        with DIRECT.open(request, timeout=120) as response:
            return response.read()

    def api(self, method, path, body=None):
        return json.loads(self.get(f"/api/nights{path}", method, body))

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
