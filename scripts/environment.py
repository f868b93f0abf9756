"""Make the project's own virtual environment, and keep it in step with pyproject.toml."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def prepare(extra: str = "") -> None:
    """After the first time this needs no internet, so a party can do without."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Bunco Host needs Python 3.11 or newer. Get it from python.org, then try again.")
    stamp = VENV / f"installed-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    # What the tests need includes all that the app does.
    if PYTHON.exists() and any(
        s.exists() and s.read_text() == wanted for s in (stamp, VENV / "installed-test")
    ):
        return
    print("Setting up Bunco Host. This takes a minute or two, once.", flush=True)
    has_pip = PYTHON.exists() and _succeeds(PYTHON, "-c", "import pip")
    if not has_pip and not _succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(
            "Python could not make its environment. On Debian or Ubuntu: sudo apt-get install python3-venv"
        )
    if not _succeeds(
        PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else "."
    ):
        sys.exit("The libraries could not be installed. Check the internet connection, then try again.")
    stamp.write_text(wanted)


def _succeeds(*command: object) -> bool:
    quiet = os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    return subprocess.call([str(word) for word in command], cwd=ROOT, env=quiet) == 0
