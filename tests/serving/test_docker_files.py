"""The Dockerfile and the compose file agree with the code. No Docker is needed, and none is run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bunco_host.cli import serve
from bunco_host.online.callers import caller
from bunco_host.online.settings import networks
from scripts import system
from scripts.environment import CONSTRAINTS, PINNED, ROOT, project
from tests.support.caddy import free_port
from tests.support.online import ADDRESS
from tests.support.server import Server

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
COMPOSE = (ROOT / "compose.yaml").read_text()
APP, CADDY = COMPOSE.split("\n  caddy:\n")


def instruction(name):
    [words] = re.findall(f"^{name} (.*)", DOCKERFILE, re.MULTILINE)
    return words


def variables(service):
    return dict(re.findall(r"^ +(BUNCO_HOST_\w+): (.*)", service, re.MULTILINE))


class Container(Server):
    """The image's own commands, moved to a free port on loopback."""

    def __init__(self, data, **env):
        super().__init__(data)
        self.port = free_port()
        path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
        self.env = {"PATH": path, "PYTHONPATH": str(ROOT), "BUNCO_HOST_DATA": str(data), **env}

    def start(self):
        command = self._command("CMD")
        assert "--host 127.0.0.1" in command[-1]
        self.process = subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        return self

    def check_health(self):
        return subprocess.run(self._command("HEALTHCHECK"), env=self.env, capture_output=True).returncode

    def _command(self, name):
        words = instruction(name).replace(instruction("EXPOSE"), str(self.port))
        return json.loads(words[words.index("[") :].replace("--host 0.0.0.0", "--host 127.0.0.1"))


def test_the_command_serves_online_and_the_health_check_tells_well_from_ill(tmp_path):
    # Compose passes on as empty whatever .env leaves out.
    env = {name: "" if value.startswith("$") else value for name, value in variables(APP).items()}
    with Container(tmp_path, **env | {"BUNCO_HOST_ONLINE": ADDRESS}) as container:
        container.read_banner()
        assert f"127.0.0.1, port {container.port}" in container.banner
        assert container.check_health() == 0
        assert json.loads(container.get("/api/clubs", "POST", {}, {}))["link"].startswith(ADDRESS)
        (tmp_path / "clubs").rename(tmp_path / "gone")
        assert container.check_health() == 1
        container.process.terminate()
        container.process.communicate(timeout=60)
        assert (container.process.returncode, container.check_health()) == (0, 1)


@pytest.mark.parametrize("env", [{}, {"BUNCO_HOST_ONLINE": ""}], ids=["missing", "empty"])
def test_with_no_address_it_stops_rather_than_serve_as_a_laptop(tmp_path, env):
    with Container(tmp_path, **env) as container:
        with pytest.raises(AssertionError, match="is not an address for --online"):
            container.read_banner()
        container.process.communicate(timeout=60)
    assert (container.process.returncode, list(tmp_path.iterdir())) == (1, [])


def test_each_service_is_given_every_variable_that_it_reads_and_no_other():
    name, data = instruction("ENV").split("=")
    assert {name, *variables(APP)} == {option.envvar for option in serve.params} - {None}
    assert set(variables(CADDY)) == set(re.findall(r"\{\$(\w+)", (ROOT / "Caddyfile").read_text()))
    assert variables(APP)["BUNCO_HOST_ONLINE"].startswith("${BUNCO_HOST_ONLINE:?")
    assert f"- data:{data}\n" in APP


def test_the_app_is_reached_only_through_caddy_and_believes_it():
    port = instruction("EXPOSE")
    assert f"--host 0.0.0.0 --port {port}" in instruction("CMD")
    assert variables(CADDY)["BUNCO_HOST_UPSTREAM"] == f"app:{port}"
    assert "ports:" not in APP
    trusted = networks(variables(APP)["BUNCO_HOST_TRUSTED_PROXY"])
    for caddy in ("172.18.0.3", "192.168.16.2", "10.89.0.2"):
        assert caller(caddy, "203.0.113.7", trusted) == "203.0.113.7"


def test_the_image_has_what_the_wheel_and_the_pdfs_need_and_does_not_run_as_root():
    wheel = project()["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], project()["project"]["readme"], "pyproject.toml"}
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in rules
    assert {rule[1:] for rule in rules if rule.startswith("!")} == {*needed, CONSTRAINTS.name}
    assert all(f"{name}=/src/{CONSTRAINTS.name}" in DOCKERFILE for name in PINNED)
    assert system._PACKAGES["apt-get"]["pango"] in DOCKERFILE
    assert f"useradd --uid {instruction('USER')} " in DOCKERFILE
