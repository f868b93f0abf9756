"""A theme that follows the month must not keep the first release from opening a file."""

import json

import pytest

from bunco_host.files.bunco_file import write_file
from bunco_host.hosting import groups, planning, reading
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.versions import fingerprint
from tests.support.files import file_of, resealed, take


@pytest.mark.parametrize(
    ("theme", "written", "version"),
    [("monthly", None, 1), ("classic", "classic", 1), ("winter", "winter", 1), ("beach", "beach", 2)],
)
def test_a_file_is_as_old_as_its_theme_allows(db, other_db, party, theme, written, version):
    night, group = party(4), groups.start_group(db, "Maple", ["Kim", "Bev"], "key")
    night.do(planning.change_stationery, {"theme": theme})
    groups.change_group(db, group, stationery={"theme": theme})
    files = {reading.get_night: file_of(night), groups.get_group: write_file(export_group(db, group))}
    for get, file in files.items():
        wrapped = json.loads(file)
        assert (wrapped["content"]["stationery"].get("theme"), wrapped["version"]) == (written, version)
        assert get(other_db, take(other_db, file)[0].id).stationery.theme == theme


def test_a_group_still_follows_the_month_after_a_visit_to_the_first_release(db):
    group = groups.start_group(db, "Maple", ["Kim", "Bev"], "key")
    sent = export_group(db, group)
    back = json.loads(resealed(json.loads(write_file(sent)), ("stationery", "theme"), "classic"))
    content = back["content"]
    people = sorted((m["name"], m["role"], m["hosts_next"]) for m in content["members"])
    # As that release works it out. If it differed, merely opening the file there would count as a change.
    assert fingerprint([content["name"], content["rules"], content["stationery"], people]) == sent.fingerprint
    take(db, resealed(back, ("name",), "Oak"))
    now = groups.get_group(db, group)
    assert (now.name, now.stationery.theme) == ("Oak", "monthly")


def test_a_choice_of_confetti_reaches_the_other_host(db, other_db):
    group = groups.start_group(db, "Maple", ["Kim", "Bev"], "key")
    [there] = take(other_db, write_file(export_group(db, group)))
    for theme in ("classic", "monthly"):
        groups.change_group(db, group, stationery={"theme": theme})
        take(other_db, write_file(export_group(db, group)))
        assert groups.get_group(other_db, there.id).stationery.theme == theme
