"""Two hosts who each put in the same evening or the same money, and swap files through their screens."""

import random
from io import BytesIO

import pytest

from bunco_host.app import create_app
from bunco_host.files.bunco_file import read_file, take_over
from bunco_host.hosting import booking, groups, kitty, leaving, planning, reading
from bunco_host.hosting.season import season
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.values.booking import Booking
from bunco_host.values.kitty_line import KittyLine
from bunco_host.web.site import site_of
from tests.support.circle import Circle, in_days, today
from tests.support.clients import PIN, Browser
from tests.support.files import file_of
from tests.support.swapping import day, view_of


class Host(Circle):
    def __init__(self, app):
        self.db, self.browser, self.id, self.url = site_of(app).db, Browser(app), 1, "/groups/1"

    @property
    def file(self):
        return self.browser.client.get(f"{self.url}/export").data

    @property
    def state(self):
        return view_of(self.db, self.id).everything

    @property
    def asked(self):
        return [question.select_one("[name]")["name"] for question in self.browser.page.select(".question")]

    def opens(self, data):
        self.browser.open("/files").press("Open the file", file=(BytesIO(data), "file"))
        return self

    def answers(self, side):
        if len(self.asked) > 1:
            self.browser.press("Save my answers", **dict.fromkeys(self.asked, side))
        else:
            self.browser.press("", within=f".side:has([value={side}])")
        assert not self.asked

    def counts(self, amount):
        self.browser.open(f"{self.url}/kitty").press("Set the balance", counted=amount)

    def moves(self, days, to):
        self.do(booking.book, Booking(in_days(to), self.id_of("Dee")), in_days(days))


@pytest.fixture
def pair(app, tmp_path):
    other = create_app(tmp_path / "other", pin=PIN)
    ann, bea = Host(app), Host(other)
    Circle(ann.db, 4, subs=["Su", "Sue"], buy_in=500).book(60, "Dee")
    yield ann, bea.opens(ann.file)
    bea.db.close()


def agree(one, other):
    assert (one.opens(other.file).asked, other.opens(one.file).asked) == ([], [])
    assert one.state == other.state


@pytest.mark.parametrize(("side", "cents"), [("here", 4000), ("file", 4500)])
@pytest.mark.parametrize("dues", [False, True])
def test_a_balance_set_on_both_computers_on_one_day_is_asked_about(pair, side, cents, dues):
    ann, bea = pair
    if dues:
        ann.do(kitty.keep_kitty_line, KittyLine("a", today(), "Dues", 500))
    ann.counts("40")
    bea.counts("45")
    assert "The kitty’s balance" in ann.opens(old := bea.file).browser.text
    assert ann.do(kitty.kitty).balance == 4000
    ann.answers(side)
    assert not ann.opens(old).asked
    agree(bea, ann)
    # A line that the chosen count never saw is added to it.
    assert bea.do(kitty.kitty).balance == cents + 500 * (dues and side == "file")


def test_counts_that_agree_are_not_asked_about_and_hold_both_hosts_lines(pair):
    ann, bea = pair
    for host in pair:
        host.counts("40")
    agree(ann, bea)
    assert len(ann.state["kitty"]) == 1
    for host, key, cents in ((ann, "a", 1400), (bea, "b", -900)):
        host.do(kitty.keep_kitty_line, KittyLine(key, today(), "Sundries", cents))
        host.counts("45")
    agree(ann, bea)
    assert [host.do(kitty.kitty).balance for host in pair] == [4500, 4500]
    ann.counts("50")
    agree(bea, ann)
    assert [count.cents for count in bea.do(kitty.kitty).counts] == [5000]


def test_an_answer_sent_again_is_not_called_unsaved(pair):
    ann, bea = pair
    ann.counts("40")
    bea.counts("45")
    old = ann.opens(bea.file).browser.tab()
    ann.answers("file")
    said = old.press("", within=".side:has([value=file])").text
    assert ("no longer waiting" in said, "Not saved" in said) == (True, False)


def test_the_later_of_two_counts_holds_the_other_hosts_night(pair):
    ann, bea = pair
    ann.do(kitty.count_kitty, 4000, in_days(-9))
    ann.night(-5).play().finish()
    bea.counts("45")
    agree(ann, bea)
    assert [host.do(kitty.kitty).balance for host in pair] == [4500, 4500]


def test_only_the_same_amount_on_the_same_day_is_taken_for_the_same_line(pair):
    ann, bea = pair
    ann.do(kitty.keep_kitty_line, KittyLine("a", today(), "Snacks", -1200))
    for line in [
        ("b", today(), "Chips", -1200),
        ("c", today(), "Dice", -300),
        ("d", in_days(-1), "Wine", -1200),
    ]:
        bea.do(kitty.keep_kitty_line, KittyLine(*line))
    ann.opens(bea.file).answers("here")
    agree(bea, ann)
    assert sorted(line.label for line in bea.state["kitty"]) == ["Dice", "Snacks", "Wine"]


def test_dues_that_both_noted_are_told_from_those_that_only_one_did(pair):
    ann, bea = pair
    for host, side, names in ((ann, "a", ["Maria", "Dee"]), (bea, "b", ["maria", "Joyce", "Priya"])):
        for name in names:
            host.do(kitty.keep_kitty_line, KittyLine(side + name, today(), name, 500))
    same, others = ann.opens(bea.file).asked
    ann.browser.press("Save my answers", **{same: "here", others: "both"})
    assert not ann.asked
    agree(bea, ann)
    assert sorted(line.label for line in bea.state["kitty"]) == ["Dee", "Joyce", "Maria", "Priya"]


@pytest.mark.parametrize(("side", "days"), [("here", [62]), ("file", [63]), ("both", [62, 63])])
def test_a_date_moved_to_two_different_days_is_asked_about(pair, side, days):
    ann, bea = pair
    ann.moves(60, 62)
    bea.moves(60, 63)
    assert f"{day(in_days(62))} or {day(in_days(63))}" in ann.opens(old := bea.file).browser.text
    ann.answers(side)
    assert not ann.opens(old).asked
    agree(bea, ann)
    assert bea.state["schedule"] == {in_days(each): ("Dee", "", None) for each in days}


def test_dates_for_different_months_are_merged(pair):
    ann, bea = pair
    agree(ann.book(100), bea.book(135))
    assert len(ann.state["schedule"]) == 3


def test_a_date_that_was_moved_is_not_just_said_to_be_removed(pair):
    ann, bea = pair
    ann.moves(60, 67)
    bea.do(booking.book, Booking(in_days(60), place="Hall"), in_days(60))
    for host, file in ((ann, bea.file), (bea, ann.file)):
        assert f"may have been moved to {day(in_days(67))}" in host.opens(file).browser.text


def test_a_plan_that_a_move_left_behind_is_pointed_out_once(pair):
    ann, bea = pair
    ann.moves(60, 67)
    bea.night(60)
    for host, file in ((ann, bea.file), (bea, ann.file)):
        assert f"planned for {day(in_days(60))}, which is no longer on" in host.opens(file).browser.text
        assert "no longer on" not in host.opens(file).browser.text


@pytest.mark.parametrize(("side", "nights"), [("here", 1), ("file", 1), ("both", 2)])
def test_a_night_entered_on_both_computers_is_not_counted_twice_unasked(pair, side, nights):
    ann, bea = pair
    ann.night(0, ["Dee", "Su"]).play().finish()
    bea.night(0, ["Dee", "Sue"]).play().finish()
    assert f"The night of {day(today())}" in ann.opens(old := bea.file).browser.text
    assert len(ann.state["nights"]) == 1
    ann.answers(side)
    assert ("Your own night for" in ann.browser.text) == (side == "file")
    assert not ann.opens(old).asked
    assert bool(list(ann.db.path.parent.glob("backups/before-import-*"))) == (side == "file")
    if side == "here":
        assert "The file has another night on that date" in bea.opens(ann.file).browser.text
        bea.answers("file")
    agree(bea, ann)
    guests = {"here": {"Su": 1}, "file": {"Sue": 1}, "both": {"Su": 1, "Sue": 1}}[side]
    assert {r.member.name: r.nights for r in bea.do(season).records} == {"Dee": nights} | guests


@pytest.mark.parametrize(("side", "nights"), [("here", 0), ("file", 1)])
def test_a_night_passed_over_by_mistake_is_offered_once_the_other_has_gone(pair, side, nights):
    ann, bea = pair
    plan = ann.night(0)
    bea.night(0).play().finish()
    ann.opens(file := bea.file).answers("here")
    assert "delete yours and open the file again" in ann.browser.text
    plan.do(planning.delete_night)
    assert "You kept another night in its place" in ann.opens(file).browser.text
    ann.answers(side)
    assert (len(ann.state["nights"]), ann.opens(file).asked) == (nights, [])
    if nights:
        agree(bea, ann)
        assert len(bea.state["nights"]) == 1


@pytest.mark.parametrize("side", ["here", "file"])
def test_answers_that_cross_never_lose_both(pair, side):
    for host, number in zip(pair, (1, 2), strict=True):
        host.do(kitty.keep_kitty_line, KittyLine(str(number), today(), "Dues", 500))
        host.book(10 + number).night(0)
    ann, bea = pair
    hers, his = ann.file, bea.file
    ann.opens(his).answers(side)
    bea.opens(hers).answers(side)
    wanted = bea.state
    ann.opens(bea.file).answers("file")
    agree(bea, ann)
    assert ann.state == wanted
    assert [len(wanted[what]) for what in ("kitty", "schedule", "nights")] == [1, 2, 1]


def test_keeping_both_nights_is_not_followed_by_advice_to_delete_one(pair):
    ann, bea = pair
    for host in pair:
        host.night(0)
    ann.opens(bea.file).answers("both")
    assert "is up to date, with your answers" in ann.browser.text
    assert ("more than one night" in ann.browser.text, len(ann.state["nights"])) == (False, 2)


def test_a_program_keeps_both_and_a_night_file_says_so(pair):
    ann, bea = pair
    ann.night(0)
    assert "more than one night on" in ann.opens(file_of(bea.night(0))).browser.text
    for host, key in zip(pair, "ab", strict=True):
        host.do(kitty.keep_kitty_line, KittyLine(key, today(), "Dues", 500))
    bea.night(0)
    [kept, *_] = take_over(bea.db, read_file(ann.file), Answers.of_a_program(overwrite=True)).news
    assert kept.startswith("Both were kept, though they may be the same. A line of the kitty")
    assert (len(reading.all_nights(bea.db)), len(bea.state["kitty"])) == (3, 2)


def test_one_answer_for_the_rest_covers_only_what_was_shown(pair):
    ann, bea = pair
    for days in (100, 140, 180, 220):
        ann.book(days)
        bea.book(days + 1)
    first, *_ = ann.opens(bea.file).asked
    ann.do(booking.book, Booking(in_days(220), place="Café"), in_days(220))
    ann.browser.press("The file, for the rest", **{first: "here"})
    assert len(ann.asked) == 1
    assert [(date - today()).days for date in ann.state["schedule"]] == [60, 100, 141, 181, 220]


@pytest.mark.parametrize("merged_here", [("Su", "Sue"), ("Sue", "Su")], ids="-".join)
def test_one_person_merged_two_ways_never_plays_a_night_twice(pair, merged_here):
    ann, bea = pair
    ann.do(groups.merge_members, *map(ann.id_of, merged_here))
    bea.do(groups.merge_members, bea.id_of("Sue"), bea.id_of("Priya"))
    bea.night(0, ["Su", "Priya"]).play().finish()
    if ann.opens(bea.file).asked:
        ann.answers("file")
    assert [record.nights for record in ann.do(season).records] == [1, 1]
    agree(bea, ann)


def test_what_a_file_did_is_said_in_words(pair):
    ann, bea = pair
    ann.do(groups.merge_members, ann.id_of("Su"), ann.id_of("Sue"))
    ann.do(leaving.remove_member, ann.id_of("Joyce"))
    bea.reach("Su", "555-0111").reach("Sue", "555-0122")
    said = bea.opens(ann.file).browser.text
    assert "Su (merged with Sue) and Joyce (removed)" in said
    assert "Sue’s phone number had also been given here as “555-0111”" in said
    bea.night(0)
    agree(ann, bea)
    bea.night(1)
    assert "has been brought up to date. 1 night came in" in ann.opens(bea.file).browser.text


@pytest.mark.parametrize("seed", range(4))
def test_any_lines_and_counts_end_as_one_kitty(pair, seed):
    rng, (ann, bea) = random.Random(seed), pair

    def take(host, other):
        if host.opens(other.file).asked:
            host.answers(rng.choice(["here", "file"]))

    for step in range(25):
        host, other = rng.sample(pair, 2)
        day, lines = in_days(-rng.randrange(2)), host.state["kitty"]
        match rng.choice(["line", "count", "count", "remove", "take"]):
            case "line":
                host.do(kitty.keep_kitty_line, KittyLine(str(step), day, "Dues", 100 + step))
            case "count":
                host.do(kitty.count_kitty, cents := rng.choice([4000, 4500]), day)
                assert host.do(kitty.kitty).balance == cents
            case "remove" if lines:
                host.do(kitty.remove_kitty_line, rng.choice(lines).key)
            case "take":
                take(host, other)
    for host, other in [(ann, bea), (bea, ann)] * 2:
        take(host, other)
    agree(ann, bea)
    assert ann.do(kitty.kitty).balances == bea.do(kitty.kitty).balances
