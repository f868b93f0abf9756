"""Make the project's own virtual environment, and keep it in step with the pinned libraries."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Bunco Host needs Python 3.11 or newer. Get it from python.org, then try again.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
PROJECT = ROOT / "pyproject.toml"
CONSTRAINTS = ROOT / "constraints.txt"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
_STAMP = VENV / "installed.json"

# Settings, because pip's --constraint does not reach the build backend. Older pips pin that by the first,
# and newer by the second. The file is named by URL since pip splits a setting at its spaces.
PINNED = dict.fromkeys(("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), CONSTRAINTS.as_uri())

_CANNOT_START = (
    "Bunco Host has to download some libraries first, and could not. Any nights you have saved are safe.\n"
    "Connect this computer to the internet (a phone's hotspot will do), then try again."
)
_UPDATE_LATER = (
    "Bunco Host could not download its update, so it is starting with what it has. You can play as usual.\n"
    "To finish the update, start it again when this computer is on the internet."
)


class _Setup(NamedTuple):
    folder: str
    digest: str
    extra: str


def prepare(extra: str = "") -> None:
    """After the first time this needs no internet, so a party can do without."""
    digest = hashlib.sha256(PROJECT.read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    wanted, last = _Setup(str(ROOT), digest, extra), _last_setup()
    # What the tests need includes all that the app does.
    if last in (wanted, wanted._replace(extra="test")):
        return
    print(f"{'Updating' if last else 'Setting up'} Bunco Host. This takes a minute or two, once.", flush=True)
    _make_venv()
    if _install("--editable", f".[{extra}]" if extra else ".", **PINNED):
        _STAMP.write_text(json.dumps(wanted))
    elif not extra and last and last.folder == wanted.folder and _has_enough():
        # The guests may be waiting.
        print(f"\n{_UPDATE_LATER}\n", flush=True)
    else:
        sys.exit(f"\n{_CANNOT_START}")


def project() -> dict[str, Any]:
    return tomllib.loads(PROJECT.read_text("utf-8"))


def _last_setup() -> _Setup | None:
    try:
        return _Setup(*json.loads(_STAMP.read_text())) if PYTHON.exists() else None
    except (OSError, ValueError, TypeError):
        return None


def _make_venv() -> None:
    has_pip = PYTHON.exists() and _succeeds(PYTHON, "-c", "import pip")
    if not has_pip and not _succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(
            "Python could not make its environment. On Debian or Ubuntu: sudo apt-get install python3-venv"
        )


def _has_enough() -> bool:
    """Whether what is installed, though not what is pinned, is allowed by pyproject.toml."""
    return _install("--no-index", *project()["project"]["dependencies"])


def _install(*words: str, **settings: str) -> bool:
    # With no internet, pip's usual five retries keep the host waiting.
    options = ("--quiet", "--disable-pip-version-check", "--retries", "2")
    return _succeeds(PYTHON, "-m", "pip", "install", *options, *words, **settings)


def _succeeds(*command: object, **settings: str) -> bool:
    return subprocess.call([str(word) for word in command], cwd=ROOT, env=os.environ | settings) == 0
