"""A group file whose newer parts have been edited or damaged."""

import datetime as dt
import json
from contextlib import suppress

import pytest

from bunco_host.files.bunco_file import read_file
from bunco_host.hosting import groups, kitty, replies
from bunco_host.hosting.transfer.groups import import_group
from bunco_host.rules.errors import Invalid
from bunco_host.values.digests import fingerprint
from tests.support.copies import MARCH
from tests.support.files import resealed
from tests.support.fuzz import JUNK, paths, with_member


def test_edited_changes_are_refused(pair):
    ann, _ = pair
    ann.remove("Kim")
    with pytest.raises(Invalid, match="edited or damaged"):
        read_file(ann.file.replace(b'"person/', b'"person/0', 1))


def test_junk_in_what_is_new_is_refused_or_merges(pair):
    ann, bea = pair
    bea.edit("Kim", phone="555-0100")
    bea.book(host=bea.person("Kim").id, place="Hall", time=dt.time(19))
    bea.do(replies.reply, bea.person("Kim").id, MARCH, True)
    bea.do(groups.change_group, name="Oak", season_starts=9)
    bea.do(kitty.count_kitty, 4000, MARCH)
    wrapped, files = json.loads(bea.file), []
    new = {"schedule", "kitty", "season_starts", "phone", "replies"}
    for path in (path for path in paths(wrapped["content"]) if new & set(path)):
        files += [json.loads(resealed(wrapped, path, junk)) for junk in JUNK]
    for path in paths(few := dict(list(wrapped["changes"].items())[:2])):
        files += [wrapped | {"changes": with_member(few, path, junk)} for junk in JUNK]
    kim = bea.person("Kim").keys[0]
    unheard_of = [
        "rule/sets",
        "rule/x",
        "print/x",
        "date/2027-13-01",
        "date/2027-01-01/place",
        "person/x/name",
    ]
    for fact in [*unheard_of, "night/x", "kitty/x", f"person/{kim}/email", "rule/mini_name", "x"]:
        files.append(wrapped | {"changes": {fact: ["v1", "", ""]}})
    opened = 0
    for each in files:
        each["changes_checksum"] = fingerprint([each["checksum"], each["changes"]])
        with suppress(Invalid):
            record = read_file(json.dumps(each).encode())
            opened += len(import_group(ann.db, record, overwrite=True))
            assert read_file(ann.file)
    assert 10 < opened < len(files) / 2
