"""How the programs that make PDFs are started and ended, on each system."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

import bunco_host
from bunco_host.folders import FROZEN

#: From an app with no console, Windows would open one for each program.
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
LOW_PRIORITY: int = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)

# The folder is searched for our package alone, so that nothing else in it can stand in for a library.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import bunco_host; del sys.path[0];"
    "from bunco_host.printing.child import main; main()"
)


def worker_command() -> list[str]:
    if FROZEN:
        name = "bunco-host.exe" if sys.platform == "win32" else "bunco-host"
        return [str(Path(sys.executable).with_name(name)), "--pdf-worker"]
    # It is told where we are, since iCloud can hide the file by which an editable install is found.
    return [sys.executable, "-P", "-c", _START, str(Path(bunco_host.__file__).resolve().parents[1])]


def meekly(command: list[str]) -> list[str]:
    """At the least priority from its very start, where the system has a way."""
    return (
        [nice, "-n", "19", *command]
        if sys.platform != "win32" and (nice := shutil.which("nice"))
        else command
    )


def worker_environment() -> dict[str, str]:
    # On a Mac, Homebrew's Pango is not where Python looks for libraries.
    homebrew = {"DYLD_FALLBACK_LIBRARY_PATH": "/opt/homebrew/lib:/usr/local/lib:/usr/lib"}
    return (homebrew if sys.platform == "darwin" else {}) | dict(os.environ)


def leave_bundle() -> dict[str, str]:
    """The environment for a program that is not ours, and must not load the libraries that we carry."""
    env = dict(os.environ)
    # Under a compatibility layer, which an installer can pass on to us, Edge starts itself over.
    env.pop("__COMPAT_LAYER", None)
    if not (bundle := getattr(sys, "_MEIPASS", "")):
        return env
    if sys.platform == "win32":
        import ctypes

        # Programs inherit this too. A worker that has come to a browser has no more libraries to load.
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    for name, value in list(env.items()):
        kept = [part for part in value.split(os.pathsep) if not Path(part).is_relative_to(bundle)]
        if kept:
            env[name] = os.pathsep.join(kept)
        else:
            del env[name]
    return env


def kill_tree(*roots: psutil.Process) -> None:
    doomed = list(roots)
    for root in roots:
        with suppress(psutil.Error):
            doomed += root.children(recursive=True)
    for process in doomed:
        with suppress(psutil.Error):
            process.kill()
