"""What was once accepted is read as it is, whatever today's forms would say to it."""

import json

import pytest

from bunco_host.hosting import groups, guests, planning, scoring
from bunco_host.hosting.scorebook import scorebook
from bunco_host.rules.errors import Conflict, Invalid
from bunco_host.rules.results import decide
from tests.support.files import file_of, resealed, take, there
from tests.support.party import DATE, names
from tests.support.sql import query

PAST_LIMITS = {"sets": 12, "target": 2000, "prizes": [{"for": "most_wipeouts", "percent": 80}] * 2}


@pytest.mark.parametrize(
    "change",
    [
        "rules = json_set(rules, '$.snake_eyes', 1)",
        "rules = json_set(rules, '$.sets', 'four')",
        "rules = json_set(rules, '$.prizes[0].for', 'best_hat')",
        "rules = json_remove(rules, '$.head_partners_stay', '$.target')",
        "rules = '{'",
        "stationery = json_set(stationery, '$.glitter', 1, '$.theme', 'disco')",
    ],
)
def test_an_odd_setting_shuts_no_night_and_no_group(db, host, party, change):
    night = party().play()
    group = night.do(groups.group_from_night, "Maple")
    query(db.path, f"UPDATE night SET {change}, room = json_set(room, '$.lights', 1)")
    query(db.path, f"UPDATE bunco_group SET {change}")
    for url in ("/", night.url, f"{night.url}/rules", f"{night.url}/export", f"/groups/{group}", "/files"):
        assert host.open(url).response.status_code == 200, url
    assert night.play().round.number == 3


def test_rules_past_todays_limits_are_played_saved_and_handed_over_as_they_are(
    db, other_db, host, api, party
):
    night = party().play()
    query(db.path, "UPDATE night SET rules = json_patch(rules, ?)", json.dumps(PAST_LIMITS))
    api("PATCH", f"/{night.id}/rules", {"buy_in": 500})
    assert "are saved" in host.open(f"{night.url}/rules").press("Save the changes", currency="€").text
    rules = scorebook(other_db, take(other_db, file_of(night))[0].id).night.rules.to_json()
    assert rules.items() >= (PAST_LIMITS | {"buy_in": 500, "currency": "€"}).items()


@pytest.mark.parametrize(
    ("path", "member"),
    [
        (("weather",), "rain"),
        (("rules", "snake_eyes"), 1),
        (("players", 0, "phone"), ""),
        (("stationery", "x"), 1),
    ],
)
def test_a_member_of_a_file_that_is_not_known_is_passed_over(db, party, path, member):
    assert take(db, resealed(json.loads(file_of(party().play())), path, member))[0].verdict.name == "SAME"


def test_a_name_in_a_file_is_not_judged_or_tidied_again(other_db, party):
    long = "Mary  Ann " + "x" * 70
    [added] = take(other_db, resealed(json.loads(file_of(party())), ("players", 0, "name"), long))
    assert scorebook(other_db, added.id).roster.called(long).name == long


def test_a_file_whose_rules_cannot_be_played_is_refused_by_name(other_db, party):
    with pytest.raises(Invalid, match="rule “sets” cannot be read"):
        take(other_db, resealed(json.loads(file_of(party())), ("rules", "sets"), 10**30))


def test_a_count_that_has_no_column_is_stored_follows_its_player_and_travels(db, other_db, party):
    night = party(3).start()
    table = night.record(1, [21, 8], counts={"snake_eyes": [2, 1, 0, 3]}).table
    a, b, c, ghost = table.seats
    assert [night.book.totals[player].tally("snake_eyes") for player in (a, b, c)] == [2, 4, 0]
    table = night.do(scoring.rearrange, 1, 1, table.revision, (b, a, c, ghost)).table
    claim = decide([21, 9], counts={"snake_eyes": [0, 0, 1, 0]})
    night.do(scoring.report, 1, 1, table.revision, table.seats, claim)
    twin = there(night, other_db, take(other_db, data := file_of(night))[0].id)
    assert json.loads(data)["version"] == 2
    for copy in (night, twin):
        assert (copy.table(1).result.tally("snake_eyes"), copy.table(1).claim) == ((1, 2, 0, 3), claim)


def test_a_full_night_has_no_room_for_a_no_show_who_comes_after_all(other_db, party):
    night = party(1000)
    first = night.id_of("Maria")
    night.do(guests.leave, first)
    night.do(planning.edit_plan, planning.read_plan([*names(1000)[1:], "Zed"], DATE))
    for step, who in ((guests.come_back, first), (guests.arrive, "Maria"), (guests.arrive, "Yan")):
        with pytest.raises(Conflict, match="at most 1,000 players"):
            night.do(step, who)
    assert len(there(night, other_db, take(other_db, file_of(night))[0].id).seated) == 1000


def test_a_night_that_was_stored_with_too_many_can_be_played_but_not_added_to(db, party):
    night = party(1000).start()
    query(
        db.path, "INSERT INTO player (night_id, name, presence, paid) VALUES (?, 'Zed', 'here', 0)", night.id
    )
    night.do(guests.come_back, night.id_of("Zed"))
    assert night.record(251, [21, 8]).table.winner == 0
    with pytest.raises(Conflict, match="at most 1,000 players"):
        night.do(guests.arrive, "Yan")
