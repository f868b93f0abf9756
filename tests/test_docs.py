"""The manual names every flag, route, house rule and printout, and its links lead somewhere."""

import re
from pathlib import Path

import click

from bunco_host.cli import main
from bunco_host.hosting.stationery import Paper, Stationery, Theme
from bunco_host.printing.documents import DOCUMENTS
from bunco_host.rules.house_rules import Entry, GhostBuncos, HouseRules, Keys, RollOff
from bunco_host.rules.movement import Movement
from bunco_host.rules.prizes import Category

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def quoted(text):
    return re.findall("`([^`\n]+)`", text)


def shape(path):
    """`/nights/<int:night_id>` and `/nights/ID` are the same route."""
    return re.sub(r"<[^>]+>|\b[A-Z]+\b", "*", path)


def test_every_command_and_flag():
    lines = page("interface.md").splitlines()
    for name, command in main.commands.items():
        [row] = [line for line in lines if line.startswith("| `bunco-host") and f"`bunco-host {name}" in line]
        flags = {
            flag for option in command.params if isinstance(option, click.Option) for flag in option.opts
        }
        assert flags - {"--data"} == set(re.findall("--[a-z-]+", row)), name


def test_every_api_route(app):
    documented = {
        (method, shape(path if path.startswith("/api") else f"/api/nights{path}"))
        for method, path in re.findall(r"^\| `([A-Z]+) (\S+)`", page("interface.md"), re.MULTILINE)
    }
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api")]
    assert documented == {(m, shape(rule.rule)) for rule in rules for m in rule.methods - {"HEAD", "OPTIONS"}}


def test_every_screens_address(app):
    documented = set()
    for under, paths in re.findall(
        r"^\|(.*)\|(.*`/.*)\|$", page("interface.md").split("screens' addresses")[1], re.M
    ):
        prefix = "".join(quoted(under))
        documented |= {shape(prefix + path) for path in ["", *quoted(paths)]} - {""}
    assert documented == {
        shape(rule.rule) for rule in app.url_map.iter_rules() if not rule.rule.startswith("/api")
    }


def test_every_house_rule_and_prize():
    values = [*HouseRules().to_json(), *Movement, *Keys, *Entry, *RollOff, *GhostBuncos, *Category]
    assert set(values) - set(quoted(page("house-rules.md"))) == set()


def test_every_printout_and_print_setting():
    assert {*DOCUMENTS, *Stationery().to_json(), *Paper, *Theme} - set(quoted(page("printing.md"))) == set()


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), (path.name, target)
            if anchor:
                headings = re.findall("^#+ (.*)", (path.parent / target).read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (
                    path.name,
                    anchor,
                )
