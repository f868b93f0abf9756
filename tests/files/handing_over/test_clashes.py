"""Changes that two hosts make to one group: kept, or asked about."""

import datetime as dt
from contextlib import suppress

import pytest

from bunco_host.files.bunco_file import read_file, take_over
from bunco_host.hosting import groups, kitty, replies
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.values.kitty_line import KittyLine
from tests.support.copies import MARCH, agree

#: A change, two values for it, and what is asked if the first is here and the second in the file.
CLASHES = [
    (lambda c, v: c.do(groups.change_group, name=v), "Oak", "Elm", "The group’s name: Oak here, Elm"),
    (lambda c, v: c.rules(buy_in=v), 500, 1000, "The buy-in: $5 here, $10"),
    (lambda c, v: c.rules(mini_name=v), "Baby", "Funco", "The word for a mini Bunco: Baby here, Funco"),
    (
        lambda c, v: c.rules(**v),
        {"minutes": 5},
        {"seconds": 90},
        "The length of a round: 5 minutes here, 1 minute 30 seconds",
    ),
    (
        lambda c, v: c.rules(prizes=[{"for": "most_wins"} | v]),
        {"cents": 2000},
        {"gift": "A candle"},
        "The prizes: Most wins ($20) here, Most wins (A candle)",
    ),
    (
        lambda c, v: c.do(groups.change_group, stationery={"theme": v}),
        "garden",
        "winter",
        "The theme for printouts: Garden party here, Winter holly",
    ),
    (
        lambda c, v: c.do(groups.change_group, season_starts=v),
        9,
        6,
        "The season’s first month: September here, June",
    ),
    (
        lambda c, v: c.do(groups.change_group, next_host=c.person(v).id),
        "Kim",
        "Bev",
        "Who hosts next: Kim here, Bev",
    ),
    (lambda c, v: c.edit("Su Kaye", name=v), "Suzy", "Susan", "Suzy’s name: Suzy here, Susan"),
    (
        lambda c, v: c.edit("Kim", role=v),
        "sub",
        "former",
        "Kim’s place in the group: Sub here, No longer plays",
    ),
    (
        lambda c, v: c.edit("Kim", phone=v),
        "555-0100",
        "555-0199",
        "Kim’s phone number: 555-0100 here, 555-0199",
    ),
    (
        lambda c, v: c.edit("Kim", email=v),
        "k@a.test",
        "k@b.test",
        "Kim’s email address: k@a.test here, k@b.test",
    ),
    (lambda c, v: c.book(host=c.person(v).id), "Kim", "Bev", "The host for March 5, 2027: Kim here, Bev"),
    (lambda c, v: c.book(place=v), "Café", "Hall", "The place for March 5, 2027: Café here, Hall"),
    (
        lambda c, v: c.book(time=dt.time(*v)),
        (0, 0),
        (18, 30),
        "The time for March 5, 2027: 12:00 AM here, 6:30 PM",
    ),
    (
        lambda c, v: c.do(replies.reply, c.person("Bev").id, MARCH, v),
        True,
        False,
        "Bev’s reply for March 5, 2027: Coming here, Not coming",
    ),
    (
        lambda c, v: c.do(kitty.keep_kitty_line, KittyLine("dice", MARCH, "Dice", v)),
        -400,
        -500,
        "“Dice” in the kitty: Dice, −$4, on March 5, 2027 here, Dice, −$5, on March 5, 2027",
    ),
]


@pytest.mark.parametrize("half", [0, 1])
def test_changes_to_different_things_are_all_kept(pair, half):
    ann, bea = pair
    for index, (change, value, *_) in enumerate(CLASHES):
        change(pair[(index + half) % 2], value)
    merged = agree(ann, bea)
    for change, value, *_ in CLASHES[:8] + CLASHES[9:]:
        change(ann, value)
    assert ann.state == merged
    assert "Suzy" in merged["people"]


def test_each_clash_is_one_question_with_its_own_answer_which_the_other_host_takes(pair):
    ann, bea = pair
    for change, ours, theirs, _ in CLASHES:
        change(ann, ours)
        change(bea, theirs)
    before, record = ann.state, read_file(bea.file)
    asked = {q.sentence: q.key for q in take_over(ann.db, record, Answers()).questions}
    assert (set(asked), ann.state) == ({f"{words} in the file." for *_, words in CLASHES}, before)
    answers = {asked[f"{words} in the file."]: index % 2 == 1 for index, (*_, words) in enumerate(CLASHES)}
    assert not take_over(ann.db, record, Answers(answers)).questions
    assert not take_over(ann.db, record, Answers()).questions
    assert bea.opens(ann.file) == []
    answered = agree(ann, bea)
    for index, (change, *values, _) in enumerate(CLASHES):
        with suppress(StopIteration):
            change(ann, values[index % 2])
    assert ann.state == answered
    assert list(ann.db.path.parent.glob("backups/before-import-*"))


def test_an_answer_settles_nothing_once_the_thing_has_changed_again(pair):
    ann, bea = pair
    ann.rules(buy_in=500)
    bea.rules(buy_in=1000)
    [old] = take_over(ann.db, record := read_file(bea.file), Answers()).questions
    ann.rules(buy_in=700)
    [new] = take_over(ann.db, record, Answers({old.key: True})).questions
    assert new.sentence == "The buy-in: $7 here, $10 in the file."


@pytest.mark.parametrize("answer", ["here", "file"])
def test_opposite_answers_that_cross_are_asked_about_once_more(pair, nights_of, answer):
    ann, bea = pair
    for copy, night, number in zip(pair, nights_of, (5, 6), strict=True):
        copy.rules(sets=number)
        night.record(1, [21, number])
    hers, his = ann.file, bea.file
    assert len(ann.opens(his, answer)) == len(bea.opens(hers, answer)) == 2
    assert len(ann.opens(bea.file, "here")) == 2
    assert bea.opens(ann.file) == []
    agree(ann, bea)


@pytest.mark.parametrize("answer", ["here", "file"])
def test_rules_that_would_leave_a_prize_unwinnable_are_chosen_together(pair, answer):
    ann, bea = pair
    ann.rules(entry="winner_only", sets=2)
    bea.rules(prizes=[{"for": "most_points"}], buy_in=500)
    [asked] = ann.opens(bea.file, answer)
    assert all(words in asked for words in ("Just the winners", "Most points", "go together"))
    rules = agree(ann, bea)["group"][1]
    expected = ("winner_only", 3) if answer == "here" else ("team_points", 1)
    assert (rules.entry, len(rules.prizes), rules.sets, rules.buy_in) == (*expected, 2, 500)


def test_prizes_and_a_way_of_scoring_that_agree_are_merged(pair):
    ann, bea = pair
    ann.rules(entry="winner_only")
    bea.rules(prizes=[{"for": "most_wins"}])
    rules = agree(ann, bea)["group"][1]
    assert (rules.entry, len(rules.prizes)) == ("winner_only", 1)
