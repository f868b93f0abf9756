import pytest

from bunco_host.rules.errors import Invalid
from bunco_host.rules.house_rules import HouseRules
from bunco_host.rules.names import guest_list, name_order
from bunco_host.rules.wording import head_count_line, how_we_play


@pytest.mark.parametrize(
    ("keys", "expected"),
    [("1-6", [1, 2, 3, 4, 5, 6] * 2), ("2-6", [2, 3, 4, 5, 6] * 2), ("sixes", [6] * 12)],
)
def test_key_numbers(keys, expected):
    rules = HouseRules().changed({"keys": keys, "sets": 2})
    assert [rules.key(number) for number in range(1, rules.rounds + 1)] == expected
    assert [rules.set_of(number) for number in (rules.rounds // 2, rules.rounds // 2 + 1)] == [1, 2]


@pytest.mark.parametrize(
    ("settings", "field", "words"),
    [
        ({"sets": 11}, "sets", "from 1 to 10"),
        ({"movement": "spiral"}, "movement", "ladder, circle"),
        ({"movment": "ladder"}, None, "cannot have “movment”"),
        ({"prizes": [{"for": "most_wins", "percent": 60}] * 2}, "prizes-1-worth", "add up to 120%"),
        ({"prizes": [{"for": "most_wins", "percent": 5, "cents": 5}]}, "prizes-0-worth", "only one"),
        ({"entry": "winner_only", "prizes": [{"for": "most_points"}]}, "prizes-0-category", "needs points"),
        ({"prizes": [{"for": "most_wipeouts"}]}, "prizes-0-category", "needs wipeouts"),
    ],
)
def test_impossible_settings_name_their_field_and_cause(settings, field, words):
    with pytest.raises(Invalid, match=words) as caught:
        HouseRules().changed(settings)
    assert caught.value.field == field


def test_minis_and_wipeouts_are_asked_for_only_when_a_prize_depends_on_them():
    rules = HouseRules().changed({"wipeouts": True})
    assert rules.tallies(2) == ["buncos"]
    rules = rules.changed({"prizes": [{"for": "most_minis"}, {"for": "most_wipeouts"}]})
    assert (rules.tallies(1), rules.tallies(2)) == (["buncos", "minis"], ["buncos", "minis", "wipeouts"])


def test_the_explanation_follows_the_rules():
    rules = HouseRules().changed({"minutes": 4, "wipeouts": True, "roll_off": "extra_turn", "keys": "2-6"})
    text = " ".join(paragraph for _, paragraph in how_we_play(rules))
    for words in ("ends after 4 minutes", "wipe out", "one more turn each", "five rounds"):
        assert words in text


def test_head_count_line():
    assert head_count_line(14) == "14 players: 4 tables, 2 ghosts"
    assert head_count_line(4) == "4 players: 1 table, no ghosts"


def test_names_are_tidied_and_filed_without_their_accents():
    assert guest_list(["\ufeff Luci\u0301a\u00a0 Peña\x00", "Bev"]) == ["Lucía Peña", "Bev"]
    assert sorted(["Zoe", "Élise", "dee"], key=name_order) == ["dee", "Élise", "Zoe"]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Kim", "Bev", " kim "], "“Kim” is on the list more than once"),
        (["Kim"], "at least 2"),
        (["Kim", " "], "cannot be blank"),
        (["Kim", "x" * 61], "at most 60 characters"),
        (["Kim"] * 1001, "at most 1,000"),
    ],
)
def test_a_bad_guest_list_is_refused_with_its_cause(names, words):
    with pytest.raises(Invalid, match=words):
        guest_list(names)
