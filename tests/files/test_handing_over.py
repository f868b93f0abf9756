"""Two hosts, each with a copy of one group."""

import datetime as dt
import json
import shutil
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest

from bunco_host.files.bunco_file import read_file, take_over, write_file
from bunco_host.hosting import booking, groups, guests, kitty, leaving, planning, reading, replies
from bunco_host.hosting.season import season
from bunco_host.hosting.transfer import nights
from bunco_host.hosting.transfer.groups import export_group, import_group
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.hosting.transfer.versions import Verdict
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.store.folder import open_database
from bunco_host.values.booking import Booking
from bunco_host.values.digests import fingerprint
from bunco_host.values.kitty_line import KittyLine
from tests.support.files import file_of, resealed, take, there
from tests.support.fuzz import JUNK, paths, with_member
from tests.support.party import DATE, Party
from tests.support.sql import query
from tests.support.swapping import view_of

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "bunco.sqlite3"
MARCH, APRIL = dt.date(2027, 3, 5), dt.date(2027, 4, 2)


class Copy:
    def __init__(self, db, group_id):
        self.db, self.id = db, group_id

    def do(self, function, *args, **kwargs):
        return function(self.db, self.id, *args, **kwargs)

    @property
    def state(self):
        return view_of(self.db, self.id).everything

    @property
    def file(self):
        return write_file(self.do(export_group))

    def person(self, name):
        return next(m for m in self.do(groups.get_group).members if m.name == name)

    def edit(self, who, **changes):
        was = self.person(who)
        self.do(groups.edit_member, was.id, **{"name": was.name, "role": was.role} | changes)

    def merge(self, extra, kept):
        self.do(groups.merge_members, self.person(extra).id, self.person(kept).id)

    def remove(self, who):
        self.do(leaving.remove_member, self.person(who).id)

    def rules(self, **rules):
        self.do(groups.change_group, rules=rules)

    def book(self, **parts):
        with self.db.reading() as work:
            was = work.schedules.of_group(self.id)[MARCH]
        self.do(booking.book, Booking(**vars(was) | parts), MARCH)

    def play(self, *names):
        night = Party(self.db, list(names)).play().finish()
        night.do(groups.add_night, self.id)
        return night

    def opens(self, data, answer=None):
        """Gives what is asked, before any `answer`."""
        questions = take_over(self.db, read_file(data), Answers()).questions
        if answer is not None:
            given = {question.key: answer == "file" for question in questions}
            assert not take_over(self.db, read_file(data), Answers(given)).questions
        return [question.sentence for question in questions]


@pytest.fixture
def pair(db, other_db):
    ann = Copy(db, groups.start_group(db, "Maple", ["Kim", "Bev", "Su Kaye", "Sue Kaye"], "key"))
    ann.do(booking.book, Booking(MARCH))
    ann.do(kitty.keep_kitty_line, KittyLine("dice", MARCH, "Dice", -300))
    return ann, Copy(other_db, take(other_db, ann.file)[0].id)


@pytest.fixture
def nights_of(pair):
    """One night, on both computers."""
    ann, bea = pair
    night = Party(ann.db, ["Kim", "Bev"]).play()
    night.do(groups.add_night, ann.id)
    return night, there(night, bea.db, take(bea.db, ann.file)[1].id)


def agree(one, other):
    """Without a question for either."""
    assert (one.opens(other.file), other.opens(one.file)) == ([], [])
    assert one.state == other.state
    return one.state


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


def test_someone_added_on_both_computers_is_one_person(pair):
    ann, bea = pair
    for copy, date in zip(pair, (DATE, APRIL), strict=True):
        copy.do(groups.add_members, ["Zoë"], "sub")
        copy.play("Zoë", "Kim").do(planning.rename_night, "Bunco", date)
    ann.edit("Zoë", phone="555-0100")
    bea.book(host=bea.person("Zoë").id)
    state = agree(ann, bea)
    assert (len(state["people"]), state["people"]["Zoë"][2]) == (5, "555-0100")
    assert state["schedule"][MARCH][0] == "Zoë"
    assert {r.member.name: r.nights for r in bea.do(season).records} == {"Zoë": 2, "Kim": 2}


@pytest.mark.parametrize("first", [0, 1])
def test_a_merge_outlasts_a_file_that_still_has_both(pair, first):
    ann, bea = pair
    ann.merge("Su Kaye", "Sue Kaye")
    bea.rules(buy_in=500)
    bea.play("Su Kaye", "Kim")
    bea.edit("Su Kaye", phone="555-0100")
    people = agree(pair[first], pair[1 - first])["people"]
    assert (sorted(people), people["Sue Kaye"][2]) == (["Bev", "Kim", "Sue Kaye"], "555-0100")
    assert sorted(record.member.name for record in ann.do(season).records) == ["Kim", "Sue Kaye"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_change_to_someone_who_was_merged_away_is_not_lost(pair, first):
    ann, bea = pair
    ann.edit("Sue Kaye", phone="555-0100")
    agree(ann, bea)
    ann.merge("Su Kaye", "Sue Kaye")
    bea.edit("Su Kaye", phone="555-0199")
    [asked] = pair[first].opens(pair[1 - first].file)
    assert all(words in asked for words in ("Sue Kaye’s phone number", "555-0100", "555-0199"))


@pytest.mark.parametrize("first", [0, 1])
def test_two_who_were_merged_but_played_together_elsewhere_are_two(pair, first):
    ann, bea = pair
    ann.merge("Su Kaye", "Sue Kaye")
    bea.play("Su Kaye", "Sue Kaye")
    assert len(agree(pair[first], pair[1 - first])["people"]) == 4
    assert sorted(record.member.name for record in ann.do(season).records) == ["Su Kaye", "Sue Kaye"]


def test_what_was_removed_stays_removed(pair):
    ann, bea = pair
    old = bea.file
    ann.remove("Kim")
    ann.do(booking.unbook, [MARCH])
    ann.do(kitty.remove_kitty_line, "dice")
    state = agree(ann, bea)
    assert ("Kim" in state["people"], state["schedule"], state["kitty"]) == (False, {}, [])
    assert (bea.opens(old), bea.state) == ([], state)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("stays", [True, False])
def test_what_was_removed_on_one_and_changed_on_the_other_is_asked_about(pair, first, stays):
    ann, bea = pair
    ann.remove("Kim")
    ann.do(booking.unbook, [MARCH])
    bea.edit("Kim", phone="555-0100")
    bea.book(place="Hall")
    wanted = (bea if stays else ann).state
    person, date = pair[first].opens(pair[1 - first].file, "here" if stays == first else "file")
    assert ("Phone number: 555-0100" in person, "Place: Hall" in date) == (True, True)
    assert agree(ann, bea) == wanted


@pytest.mark.parametrize("first", [0, 1])
def test_someone_removed_who_has_played_since_is_still_in_the_group(pair, first):
    ann, bea = pair
    ann.remove("Kim")
    bea.play("Kim", "Bev")
    assert agree(pair[first], pair[1 - first])["people"]["Kim"][0] == "regular"


def test_a_deleted_night_is_asked_about_by_name_once_unless_it_is_played_on(pair, nights_of):
    (ann, bea), (night, twin) = pair, nights_of
    night.do(planning.delete_night)
    [asked] = ann.opens(bea.file, "here")
    assert asked.startswith("“December Bunco” on December 18, 2026: Deleted here, Under way, with 1 round")
    assert (ann.opens(bea.file), reading.all_nights(ann.db)) == ([], [])
    twin.play()
    assert "with 2 rounds" in ann.opens(bea.file, "file")[0]
    assert len(agree(bea, ann)["nights"]) == 1


@pytest.mark.parametrize("answer", ["here", "file"])
def test_a_night_deleted_there_goes_only_on_the_hosts_word(pair, nights_of, answer):
    (ann, bea), (night, _) = pair, nights_of
    old = ann.file
    night.do(planning.delete_night)
    assert (len(bea.opens(ann.file)), len(bea.state["nights"])) == (1, 1)
    bea.opens(ann.file, answer)
    assert bool(list(bea.db.path.parent.glob("backups/before-import-*"))) == (answer == "file")
    assert len(agree(ann, bea)["nights"]) == (answer == "here")
    assert bea.opens(old) == []


def test_a_night_that_only_went_in_its_own_file_does_not_come_back_unasked(pair):
    ann, bea = pair
    deleted, taken_out = ann.play("Kim", "Bev"), ann.play("Kim", "Bev")
    for night in (deleted, taken_out):
        take(bea.db, file_of(night))
    deleted.do(planning.delete_night)
    taken_out.do(leaving.take_night_out)
    take(ann.db, file_of(there(taken_out, bea.db, 2)))
    assert (len(ann.opens(bea.file)), ann.state["nights"]) == (2, {})


@pytest.mark.parametrize("first", [0, 1])
def test_a_night_taken_out_leaves_the_group_on_both_with_its_guest(pair, first):
    ann, bea = pair
    night = ann.play("Kim", "Visitor")
    agree(bea, ann)
    night.do(leaving.take_night_out, [ann.person("Visitor").id])
    state = agree(pair[first], pair[1 - first])
    assert (state["nights"], "Visitor" in state["people"], len(reading.all_nights(bea.db))) == ({}, False, 1)


@pytest.mark.parametrize("first", [0, 1])
def test_a_new_name_or_date_is_merged_with_play(pair, nights_of, first):
    night, twin = nights_of
    night.do(planning.rename_night, "Holiday Bunco", DATE)
    twin.play(2).do(planning.rename_night, "December Bunco", APRIL)
    [(name, date, _, scores, _)] = agree(pair[first], pair[1 - first])["nights"].values()
    assert (name, date, len(scores)) == ("Holiday Bunco", APRIL, 3)


def test_a_night_played_on_both_shows_what_differs_and_the_loser_is_backed_up(pair, nights_of):
    (ann, bea), (night, twin) = pair, nights_of
    night.record(1, [21, 8], buncos=[1, 0, 0, 0])
    twin.record(1, [4, 21])
    twin.do(guests.arrive, "Zoë")
    twin.play().finish()
    [asked] = take_over(ann.db, read_file(bea.file), Answers()).questions
    kim, bev = (night.name(seat) for seat in night.table(1).seats[:2])
    assert asked.here == [
        "Under way, with 2 rounds played",
        f"Round 2, table 1: {kim} and Ghost won 21 to 8, 1 Bunco for {kim}",
    ]
    assert asked.there[:2] == ["Finished, with 2 rounds played", "With Zoë"]
    assert asked.there[2].startswith(f"Round 2, table 1: {bev} and ")
    ann.opens(bea.file, "here")
    _, questions, news = take_over(bea.db, read_file(ann.file), Answers())
    assert (questions, twin.table(1).result.points) == ([], (21, 8))
    assert "chose her copy of “December Bunco”" in news[0]
    assert list(bea.db.path.parent.glob("backups/before-import-*"))


def test_a_seat_given_to_someone_outside_the_group_is_no_longer_the_members(pair, nights_of):
    (ann, bea), (night, _) = pair, nights_of
    night.do(guests.edit_player, her := night.id_of("Kim"), name="Visitor")
    query(ann.db.path, f"UPDATE player SET member_id = NULL WHERE id = {her}")
    [(*_, who)] = agree(bea, ann)["nights"].values()
    assert ("Visitor", None) in who


def test_an_import_that_is_cut_short_does_not_pass_for_a_deletion(pair, monkeypatch):
    ann, bea = pair
    ann.play("Kim", "Bev")
    with monkeypatch.context() as patch:

        def fail(*_, **__):
            raise Unavailable("The disk is full.")

        patch.setattr(nights, "meet", fail)
        with pytest.raises(Unavailable, match="So far 0 of 1 nights are in"):
            bea.opens(ann.file)
    assert len(agree(ann, bea)["nights"]) == 1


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
