"""Installed outside the checkout, the app does its main job and keeps its data out of the environment."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from scripts.environment import PINNED
from tests.support.party import names
from tests.support.pdfs import sheets
from tests.support.server import Server

ROOT = Path(__file__).parent.parent


def run(*words, cwd=None):
    return subprocess.run(
        list(map(str, words)), cwd=cwd, env=os.environ | PINNED, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_and_prints(tmp_path, source):
    clone, venv, home = tmp_path / "clone", tmp_path / "venv", tmp_path / "home"
    for name in ("bunco_host", "templates", "static"):
        shutil.copytree(ROOT / name, clone / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        [wanted] = tmp_path.glob("*.whl")
    else:
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
        for step in (("init",), ("add", "."), (*author, "commit", "-m", "Copy")):
            run("git", *step, cwd=clone)
        wanted = f"git+{clone.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    paths = sysconfig.get_paths("venv", vars={"base": venv})
    scripts = Path(paths["scripts"])
    run(*pip, "--python", venv, "install", "--no-deps", wanted)
    # The libraries are borrowed rather than downloaded again. They come after the installed copy.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(clone, ignore_errors=True)

    env = {"HOME": str(home), "XDG_DATA_HOME": str(home), "BUNCO_HOST_DATA": "", "PYTHONPATH": ""}
    with Server(None, [scripts / "bunco-host"], env, cwd=tmp_path) as server:
        night = server.api("POST", "", {"players": names(4)})
        [table] = server.api("POST", f"/{night['id']}/start")["round"]["tables"]
        server.api(
            "PUT", f"/{night['id']}/rounds/1/tables/1", {"revision": table["revision"], "points": [21, 8]}
        )
        server.api("POST", f"/{night['id']}/finish")
        assert b"Prize time" in server.get(f"/nights/{night['id']}")
        assert b"--cream" in server.get("/static/any/css/base.css")
        assert len(sheets(server.get(f"/api/nights/{night['id']}/print/score-sheets.pdf"))) == 4
    assert len(list(home.rglob("bunco.sqlite3"))) == 1
    assert not list(venv.rglob("*.sqlite3"))
