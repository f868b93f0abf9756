"""constraints.txt pins all that a host installs, at the versions that these tests are running on."""

import re
from importlib import metadata
from itertools import product

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from scripts.environment import CONSTRAINTS, project

LINES = CONSTRAINTS.read_text().splitlines()
PINS = dict(line.partition("==")[::2] for line in LINES)
SYSTEMS = [("linux", "Linux", "posix"), ("darwin", "Darwin", "posix"), ("win32", "Windows", "nt")]
COMPUTERS = [
    {"sys_platform": platform, "platform_system": system, "os_name": family}
    | {"python_version": python, "python_full_version": f"{python}.0"}
    for (platform, system, family), python in product(SYSTEMS, ("3.11", "3.12", "3.13", "3.14", "3.15"))
]
INSTALLED = {canonicalize_name(library.name): library for library in metadata.distributions()}


def needed(computers):
    """The app's and the tests' requirements, and theirs in turn as far as they are installed here."""
    declared = project()["project"]
    waiting = list(map(Requirement, declared["dependencies"] + declared["optional-dependencies"]["test"]))
    found = set()
    while waiting:
        if (requirement := waiting.pop()) in found:
            continue
        found.add(requirement)
        library = INSTALLED.get(canonicalize_name(requirement.name))
        cases = [computer | {"extra": extra} for computer in computers for extra in ("", *requirement.extras)]
        further = map(Requirement, (library and library.requires) or [])
        waiting += [each for each in further if not each.marker or any(map(each.marker.evaluate, cases))]
    return found


def test_each_line_is_a_name_and_an_exact_version():
    assert [line for line in LINES if not re.fullmatch(r"[a-z0-9-]+==\d+(\.\d+)*(\.post\d+)?", line)] == []
    assert len(PINS) == len(LINES)


def test_what_any_computer_needs_is_pinned_at_a_version_that_fits():
    requirements = needed(COMPUTERS) | set(map(Requirement, project()["build-system"]["requires"]))
    pins = {each: PINS.get(canonicalize_name(each.name)) for each in requirements}
    unfit = {str(each): pin for each, pin in pins.items() if pin is None or pin not in each.specifier}
    assert unfit == {}, "Run scripts/pin."
    # Needed only by way of others: by Flask, by an extra of fontTools, and on Windows.
    assert {"werkzeug", "brotli", "colorama"} <= {canonicalize_name(each.name) for each in requirements}


def test_what_is_installed_is_what_is_pinned():
    names = {canonicalize_name(each.name) for each in needed([{}])}
    installed = {name: str(Version(metadata.version(name))) for name in names}
    assert installed == {name: PINS.get(name) for name in names}, "scripts/test installs the pins."
