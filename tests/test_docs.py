"""The manual names every flag, route, house rule and printout, and its links lead somewhere."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import click
import pytest

from bunco_host.cli import main
from bunco_host.hosting.stationery import Paper, Stationery, Theme
from bunco_host.online import limits
from bunco_host.printing.documents import DOCUMENTS
from bunco_host.rules.counts import MAX_OWN_COUNTS
from bunco_host.rules.house_rules import SETTINGS, Entry, GhostBuncos, HouseRules, Keys, RollOff
from bunco_host.rules.movement import Movement
from bunco_host.rules.prizes import MAX_PRIZES, Category
from bunco_host.rules.settings import Bounded, OneOf, OwnCounts, Prizes, SumOrShare, Switch, Text

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text("utf-8")


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def quoted(text):
    return re.findall("`([^`\n]+)`", text)


def shape(path):
    """`/nights/<int:night_id>` and `/nights/ID` are the same route."""
    return re.sub(r"<[^>]+>|\b[A-Z]+\b", "*", path)


def commands(group):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from ((f"{name} {inner}", found) for inner, found in commands(command))
        else:
            yield name, command


def test_every_command_and_flag():
    lines = page("interface.md").splitlines()
    for name, command in commands(main):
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


def test_every_address_that_is_only_online(app, online):
    table = page("interface.md").split("| Address | Does |")[1].split("\n\n")[0]
    documented = {shape(path) for row in table.splitlines()[2:] for path in quoted(row.split("|")[1])}
    laptop, club, lobby = (
        {rule.rule for rule in each.url_map.iter_rules()}
        for each in (app, online.front.app, online.front.lobby)
    )
    served = {f"/c/ID{rule}" for rule in club - laptop} | (lobby - laptop) | {"/", "/tv", "/c/ID/…"}
    assert documented == set(map(shape, served))


def test_every_house_rule_and_prize():
    values = [*HouseRules().to_json(), *Movement, *Keys, *Entry, *RollOff, *GhostBuncos, *Category]
    assert set(values) - set(quoted(page("settings.md"))) == set()


def settings_table():
    section = page("settings.md").split("## House rules")[1].split("\n## ")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]
    return {name.strip("`"): cells for name, *cells in rows}


def test_the_table_of_settings_has_the_declared_rules_and_no_others():
    assert list(settings_table()) == list(SETTINGS)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_rules_row_agrees_with_its_declaration(name):
    setting, (default, values, in_play) = SETTINGS[name], settings_table()[name]
    held = setting.to_json(setting.default)
    defaults = [prize["for"] for prize in held] if name == "prizes" else [held] * (held != "")
    assert quoted(default) == [value if isinstance(value, str) else json.dumps(value) for value in defaults]
    assert in_play == ("yes" if setting.in_play else "no")
    figures = re.findall(r"(?:[0-9]+|Up) to [0-9]+(?:,[0-9]{3})*", values)
    match setting:
        case OneOf():
            assert quoted(values) == list(setting.labels)
        case Switch():
            assert json.dumps(not setting.default) in quoted(values)
        case Bounded():
            assert figures == [f"{setting.low:,} to {setting.high:,}"]
        case OwnCounts():
            assert figures == [f"Up to {MAX_OWN_COUNTS}"]
        case SumOrShare():
            assert [list(json.loads(example)) for example in quoted(values)] == [["cents"], ["percent"]]
        case Text():
            assert figures == [f"Up to {setting.limit}"]
        case Prizes():
            assert figures == [f"Up to {MAX_PRIZES}"]
        case _:
            pytest.fail(f"Nothing checks the values of a {type(setting).__name__}")


def test_every_printout_and_print_setting():
    assert {*DOCUMENTS, *Stationery().to_json(), *Paper, *Theme} - set(quoted(page("pdfs.md"))) == set()


def test_every_limit_online_with_its_figure():
    declared = {name: value for name, value in vars(limits).items() if name.isupper() and name != "MB"}
    declared |= asdict(declared.pop("ALLOWANCE"))
    section = page("online.md").split("\n## Limits")[1]
    for words, names in re.findall(r"^\| (.*) \| (`.*`) \|$", section, re.MULTILINE):
        said = [
            float(figure.replace(",", "")) * (limits.MB if unit else 1)
            for figure, unit in re.findall(r"(\d+(?:[,.]\d+)*)( MB)?", words)
        ]
        values = [declared.pop(name) for name in quoted(names)]
        assert said == [n for value in values for n in (value if isinstance(value, tuple) else [value])], (
            names
        )
    assert declared == {}


def test_the_readme_lists_every_page_once():
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", README, re.MULTILINE)
    assert sorted(listed) == sorted(path.name for path in (ROOT / "docs").glob("*.md"))


def test_a_hosts_pages_need_no_programmers_words():
    theirs = re.findall(r"\(docs/(.*?)\)", README.split("| For hosts")[1].split("| For programmers")[0])
    jargon = re.compile(
        r"`|\b(API|JSON|JavaScript|https?|UTF-8|database|terminal|server|cookies?|Pango|Python)\b"
    )
    assert "hosting.md" in theirs
    assert {name: found[0] for name in theirs if (found := jargon.search(page(name)))} == {}


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), (path.name, target)
            if anchor:
                headings = re.findall("^#+ (.*)", (path.parent / target).read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    re.sub("[^a-z -]", "", heading.lower()).replace(" ", "-") for heading in headings
                ], (
                    path.name,
                    anchor,
                )
