"""What was stored is read leniently, and only a change is judged."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.house_rules import SETTINGS, HouseRules, Keys, check_change_in_play
from bunco_host.rules.prizes import Category, Prize
from bunco_host.rules.settings import OneOf, Part
from tests.support.rules import OUT_OF_BOUNDS, other_value

RELEASED = (
    '{"movement": "ladder", "sets": 4, "keys": "1-6", "entry": "team_points", "target": 21, '
    '"bunco_points": 21, "mini_points": 5, "minutes": null, "wipeouts": false, "roll_off": "one_die", '
    '"ghost_buncos": "partner", "buy_in": 0, "currency": "$", "one_prize_each": false, '
    '"prizes": [{"for": "most_buncos"}, {"for": "most_wins"}, {"for": "most_losses"}]}'
)


def stored(settings):
    damaged = []
    return HouseRules.stored(settings, damaged.append), damaged


def test_the_first_versions_rules_are_written_as_they_were_released():
    first = {name: value for name, value in HouseRules().to_json().items() if SETTINGS[name].since == 1}
    assert json.dumps(first) == RELEASED


@pytest.mark.parametrize("name", SETTINGS)
def test_every_rule_survives_being_stored(name):
    rules = HouseRules().changed({name: other_value(name)})
    assert rules != HouseRules()
    assert stored(json.loads(json.dumps(rules.to_json()))) == (rules, [])


def test_what_is_unknown_is_passed_over_and_what_is_missing_takes_its_default():
    settings = {"sets": 2, "fuzzy_dice": True, "prizes": [{"for": "draw", "ribbon": "red"}]}
    assert stored(settings) == (HouseRules(sets=2, prizes=(Prize(Category.DRAW),)), [])


def test_todays_limits_are_not_applied_to_what_was_stored():
    rules, damaged = stored(OUT_OF_BOUNDS)
    assert (rules.to_json(), damaged) == (HouseRules().to_json() | OUT_OF_BOUNDS, [])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("sets", 0),
        ("sets", 101),
        ("sets", True),
        ("sets", "2"),
        ("minutes", 0),
        ("buy_in", -1),
        ("movement", "spiral"),
        ("wipeouts", 1),
        ("currency", "\ud800"),
        ("currency", None),
        ("prizes", "all"),
    ],
)
def test_what_cannot_be_played_with_takes_its_default_and_is_reported(name, value):
    assert stored({name: value, "target": 30}) == (HouseRules(target=30), [name])


@pytest.mark.parametrize(
    "bad", [7, {}, {"for": "best_hat"}, {"for": "draw", "cents": -1}, {"for": "draw", "title": "\ud800"}]
)
def test_a_damaged_prize_is_dropped_and_the_others_kept(bad):
    rules, damaged = stored({"prizes": [{"for": "most_wins"}, bad, {"for": "draw"}]})
    assert ([prize.category for prize in rules.prizes], damaged) == (["most_wins", "draw"], ["prizes"])


def test_rules_that_are_no_object_are_reported_as_a_whole():
    assert stored([1]) == (HouseRules(), ["rules"])


KEYS = st.sampled_from([*SETTINGS, "for", "title", "gift", "cents", "percent"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(Category),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@given(st.dictionaries(KEYS, JSON))
def test_whatever_is_stored_gives_rules_that_can_be_stored_and_sent_back(settings):
    rules = HouseRules.stored(settings)
    assert stored(rules.to_json()) == (rules, [])
    assert rules.changed(rules.to_json()) == rules


def test_an_old_value_does_not_hold_up_another_change():
    old = HouseRules.stored(OUT_OF_BOUNDS)
    assert old.changed({"mini_points": 3}) == replace(old, mini_points=3)
    assert old.changed(OUT_OF_BOUNDS | {"mini_points": 3}) == replace(old, mini_points=3)
    assert old.changed({"prizes": OUT_OF_BOUNDS["prizes"][:0:-1]}).prizes == old.prizes[:0:-1]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"sets": 13}, "sets"),
        ({"sets": 12.0}, "sets"),
        ({"wipeouts": 0}, "wipeouts"),
        ({"entry": "winner_only"}, "prizes-1-category"),
        ({"prizes": [*OUT_OF_BOUNDS["prizes"], {"for": "draw"}]}, "prizes"),
        ({"prizes": [{"for": "draw", "percent": 100}] * 2}, "prizes-1-worth"),
        ({"prizes": [{"for": "draw", "title": "y" * 70}]}, "prizes-0-title"),
    ],
)
def test_the_change_itself_is_still_judged(change, field):
    with pytest.raises(Invalid) as caught:
        HouseRules.stored(OUT_OF_BOUNDS).changed(change)
    assert caught.value.field == field


def test_a_refusal_in_play_uses_the_rules_own_words():
    with pytest.raises(Conflict, match="A Bunco’s points cannot change") as caught:
        check_change_in_play(HouseRules(), HouseRules(bunco_points=25), 1)
    assert caught.value.field == "bunco_points"


def test_a_choice_cannot_be_declared_without_its_label():
    with pytest.raises(ValueError, match="no label for: 1-6, 2-6"):
        OneOf(
            Keys.SIXES, labels={Keys.SIXES: "6s"}, label="", called="", part=Part.HOUSE, in_play=True, since=1
        )
