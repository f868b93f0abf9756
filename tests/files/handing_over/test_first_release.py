"""Handing over to and from the first release, and through its functions."""

import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from bunco_host.files.bunco_file import read_file, take_over
from bunco_host.hosting import booking, groups, kitty, planning, reading, replies
from bunco_host.hosting.transfer.groups import export_group, import_group
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.hosting.transfer.versions import Verdict
from bunco_host.store.folder import open_database
from bunco_host.values.booking import Booking
from bunco_host.values.kitty_line import KittyLine
from tests.support.copies import MARCH, Copy, agree
from tests.support.party import DATE, Party

RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1" / "bunco.sqlite3"


def as_the_release_would(data):
    """It keeps the content, and knows nothing of the changes beside it."""
    return json.dumps(
        {name: part for name, part in json.loads(data).items() if "changes" not in name}
    ).encode()


def test_a_file_with_no_changes_listed_can_still_go_back_to_a_first_value(pair):
    ann, bea = pair
    ann.rules(buy_in=500)
    agree(bea, ann)
    bea.rules(buy_in=0)
    assert (ann.opens(as_the_release_would(bea.file)), ann.state["group"][1].buy_in) == ([], 0)
    ann.rules(buy_in=500)
    bea.rules(sets=2, buy_in=700)
    assert len(ann.opens(theirs := as_the_release_would(bea.file), "here")) == 2
    assert (ann.opens(theirs), bea.opens(as_the_release_would(ann.file))) == ([], [])
    assert bea.state == ann.state


def test_a_file_with_no_changes_listed_is_merged_if_nothing_clashes(pair):
    ann, bea = pair
    ann.do(groups.change_group, next_host=ann.person("Kim").id)
    ann.merge("Su Kaye", "Sue Kaye")
    bea.rules(buy_in=500)
    bea.edit("Bev", name="Beverly")
    bea.do(groups.add_members, ["Zoë"], "sub")
    assert ann.opens(as_the_release_would(bea.file)) == []
    state = agree(bea, ann)
    assert (state["group"][1].buy_in, state["people"]["Kim"][1]) == (500, True)
    assert sorted(state["people"]) == ["Beverly", "Kim", "Sue Kaye", "Zoë"]


def test_two_hosts_who_upgrade_with_changes_of_their_own_lose_neither(tmp_path):
    with ExitStack() as stack:
        copies = []
        for name in "ab":
            (tmp_path / name).mkdir()
            shutil.copy(RELEASED, tmp_path / name)
            copies.append(Copy(stack.enter_context(closing(open_database(tmp_path / name))), 1))
        ann, bea = copies
        ann.do(groups.change_group, name="Oak")
        ann.do(export_group)
        ann.rules(sets=9)
        bea.rules(buy_in=1234)
        name, rules, *_ = agree(bea, ann)["group"]
        assert (name, rules.sets, rules.buy_in) == ("Oak", 9, 1234)


NEW_IN_2 = [
    lambda copy: copy.do(booking.book, Booking(MARCH)),
    lambda copy: copy.do(kitty.keep_kitty_line, KittyLine("dice", MARCH, "Dice", -300)),
    lambda copy: copy.do(groups.change_group, season_starts=9),
    lambda copy: copy.edit("Kim", phone="555-0100"),
    lambda copy: copy.edit("Kim", email="kim@example.com"),
    lambda copy: copy.do(replies.reply, copy.person("Kim").id, DATE, False),
]


@pytest.mark.parametrize("use", NEW_IN_2)
def test_only_what_the_first_release_would_lose_raises_the_version(db, use):
    ann = Copy(db, groups.start_group(db, "Maple", ["Kim", "Bev", "Dee"], "key"))
    Party(db, ["Kim", "Bev"]).do(groups.add_night, ann.id)
    ann.remove("Dee")
    wrapped = json.loads(ann.file)
    assert (wrapped["version"], "changes" in wrapped) == (1, True)
    assert set(wrapped["content"]) == {"key", "history", "name", "rules", "stationery", "members", "nights"}
    use(ann)
    assert json.loads(ann.file)["version"] == 2


def test_the_released_function_says_what_became_of_the_group(pair):
    ann, bea = pair

    def outcome(**options):
        return import_group(ann.db, bea.do(export_group), **options)[0][2:]

    assert outcome() == (Verdict.SAME, True)
    ann.rules(sets=2)
    assert outcome() == (Verdict.EARLIER, False)
    bea.rules(buy_in=500)
    assert outcome() == (Verdict.LATER, True)
    bea.rules(sets=3)
    assert (outcome(), outcome(overwrite=True)) == ((Verdict.DIFFERENT, False), (Verdict.DIFFERENT, True))


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_program_deletes_no_night_and_leaves_that_question_for_the_screen(pair, nights_of, overwrite):
    ann, bea = pair
    nights_of[1].do(planning.delete_night)
    assert not take_over(ann.db, read_file(bea.file), Answers.of_a_program(overwrite)).questions
    assert len(reading.all_nights(ann.db)) == 1
    assert "was deleted where the file came from" in ann.opens(bea.file)[0]
