"""What the tests and packaging need beyond Python: installed where possible, and otherwise named."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "msedge"),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_PACKAGES = {
    "apt-get": {
        "pango": "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core",
        # Without GStreamer's plugins, WebKit has nothing to ring the bell with.
        "webkit": "webkit2gtk-driver xvfb dbus gstreamer1.0-plugins-good",
        "wine": "wine wine64 fonts-wine",
        "tk": "python3-tk",
    },
    "dnf": {
        "pango": "pango dejavu-sans-fonts",
        "tk": "python3-tkinter",
        "webkit": "/usr/bin/WebKitWebDriver webkit2gtk4.1 xorg-x11-server-Xvfb dbus-daemon"
        " gstreamer1-plugins-good",
    },
    "brew": {"chromium": "google-chrome", "tk": "python-tk"},
}

#: The WebKit that the tests drive is WebKitGTK, which is packaged only for Linux.
WEBKIT_RUNS_HERE = sys.platform == "linux"


def chromium() -> str | None:
    """The CHROMIUM setting, or else the first Chromium-like browser to be found."""
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *_BROWSERS))), None)


def webkit() -> Path | None:
    """WebKitGTK's own small browser, if all that it takes to drive it is here too."""
    if not all(map(shutil.which, ("WebKitWebDriver", "Xvfb", "dbus-run-session"))):
        return None
    places = ("lib/*/webkit*gtk-*/MiniBrowser", "lib*/webkit*gtk-*/MiniBrowser")
    return min((found for place in places for found in Path("/usr").glob(place)), default=None)


def caddy(tools: Path = Path(sys.executable).parent) -> str | None:
    """The system's, or else one that `get_caddy` put among the tools."""
    return shutil.which("caddy") or shutil.which("caddy", path=tools)


def get_caddy(tools: Path) -> None:
    """Debian's package would start a web server on port 80, so only its program is taken out of it."""
    if not shutil.which("apt-get"):
        install(["caddy"])
        return
    with tempfile.TemporaryDirectory() as folder:
        download = ["apt-get", "download", "caddy"]
        if subprocess.call(download, cwd=folder):
            _as_root("apt-get", [["update"]], "The tests need caddy")
            if subprocess.call(download, cwd=folder):
                sys.exit("The tests need caddy, which this system does not offer. See caddyserver.com.")
        [package] = Path(folder).glob("*.deb")
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
        shutil.copy(Path(folder, "usr", "bin", "caddy"), tools)


def has_pango(python: Path) -> bool:
    # WeasyPrint warns, rather than fails, when HarfBuzz's subsetter is missing.
    probe = "from weasyprint.text.ffi import harfbuzz_subset; assert harfbuzz_subset"
    return subprocess.run([python, "-c", probe], capture_output=True).returncode == 0


def has_tk(python: Path) -> bool:
    return subprocess.run([python, "-c", "import tkinter"], capture_output=True).returncode == 0


def install(needs: list[str], who_needs: str = "The tests need") -> None:
    if not needs:
        return
    manager = next((name for name in _PACKAGES if shutil.which(name)), None)
    if manager is None:
        sys.exit(f"{who_needs} {' and '.join(needs)}. Install them, then try again.")
    packages = " ".join(_PACKAGES[manager].get(need, need) for need in needs).split()
    steps = [["update"]] if manager == "apt-get" else []
    steps.append(["install", *([] if manager == "brew" else ["-y"]), *packages])
    _as_root(manager, steps, f"{who_needs} {' and '.join(needs)}")


def _as_root(manager: str, steps: list[list[str]], why: str) -> None:
    sudo = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    command = [*sudo, "--non-interactive", manager] if sudo else [manager]
    if not shutil.which(command[0]) or any(subprocess.call(command + step, env=unattended) for step in steps):
        line = " && ".join(shlex.join([*sudo, manager, *step]) for step in steps)
        sys.exit(f"{why}. Run this, then try again:\n\n    {line}\n")
