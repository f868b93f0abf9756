import datetime as dt

import pytest

from bunco_host.hosting import demo, groups, guests, moving, planning
from bunco_host.hosting.season import season
from bunco_host.rules.errors import Conflict
from bunco_host.rules.house_rules import HouseRules
from tests.support.party import DATE


def duel(party, group, names, results, date=DATE):
    """Two players, the first of whom wins or loses each round as given, and takes $10 for most wins."""
    night = party(names, buy_in=500, prizes=[{"for": "most_wins", "cents": 1000}])
    night.do(planning.edit_plan, planning.read_plan(names, date, rules=night.book.night.rules))
    night.do(groups.add_night, group)
    for number, result in enumerate(results, 1):
        team = night.start().table(1).seats.index(night.id_of(names[0])) % 2
        night.record(1, [21, 8] if (team == 0) == (result == "W") else [8, 21])
        night.do(moving.close_round, number)
    return night.finish()


def records(db, group, year=None):
    return {
        r.member.name: (r.nights, r.wins, r.losses, r.streak(True), r.streak(False), r.winnings["$"])
        for r in season(db, group, year).records
    }


@pytest.fixture
def group(db):
    return groups.start_group(db, "Maple Street", ["Kim", "Bev"], "key")


def test_a_season_is_by_date_and_counts_only_finished_nights(db, party, group):
    duel(party, group, ["Kim", "Bev"], "WWLLL", dt.date(2027, 1, 15))
    duel(party, group, ["Kim", "Bev"], "LWW")
    duel(party, group, ["Kim", "Bev"], "WWW").do(moving.reopen)
    assert records(db, group) == {"Kim": (2, 4, 4, 4, 3, 1000), "Bev": (2, 4, 4, 3, 4, 1000)}
    assert records(db, group, 2026) == {"Kim": (1, 2, 1, 2, 1, 1000), "Bev": (1, 1, 2, 1, 2, 0)}


def test_a_demo_night_never_counts(db, group):
    with pytest.raises(Conflict, match="demo"):
        groups.add_night(db, demo.demo_night(db, DATE, 1, "demo", 4, HouseRules(), None), group)


def test_renaming_and_merging_keep_a_persons_history(db, party, group):
    duel(party, group, ["Kim", "Bev"], "WW")
    duel(party, group, ["Kimmy", "Bev"], "W")
    bev, kim, kimmy = groups.get_group(db, group).members
    assert kimmy.role == "sub"
    with pytest.raises(Conflict, match="two people"):
        groups.merge_members(db, group, bev.id, kim.id)
    groups.edit_member(db, group, kim.id, "Kimberly", "regular")
    for _ in range(2):
        groups.merge_members(db, group, kimmy.id, kim.id)
    assert records(db, group) == {"Kimberly": (2, 3, 0, 3, 0, 2000), "Bev": (2, 0, 3, 0, 3, 0)}


def test_a_cancelled_arrival_leaves_no_trace_in_the_group(db, party, group):
    night = party(["Kim", "Bev"]).start()
    night.do(groups.add_night, group)
    night.do(guests.cancel_arrival, night.do(guests.arrive, "Oops").joining.id)
    night.play().finish()
    assert [member.name for member in groups.get_group(db, group).members] == ["Bev", "Kim"]


def test_deleting_a_group_keeps_its_nights(db, party, group):
    night = duel(party, group, ["Kim", "Bev"], "W")
    groups.delete_group(db, group)
    assert (night.book.night.group_id, len(night.book.counted)) == (None, 1)


def test_playing_again_uses_the_names_that_people_have_now(db, party, group):
    night = duel(party, group, ["Kim", "Bev"], "W")
    groups.edit_member(db, group, groups.get_group(db, group).members[1].id, "Kimberly", "regular")
    assert night.do(groups.names_today) == ["Bev", "Kimberly"]


def test_a_renamed_player_is_counted_for_the_right_person_once(db, party, group):
    groups.add_members(db, group, ["Carol"], "sub")
    night = party(["Kim", "Bev"])
    night.do(groups.add_night, group)
    night.do(guests.edit_player, night.id_of("Bev"), name="Carol")
    night.do(guests.edit_player, night.id_of("Kim"), name="Kim R.")
    night.do(guests.arrive, "Kim")
    night.play(2).finish()
    played = {name: wins + losses for name, (_, wins, losses, *_) in records(db, group).items()}
    assert played == {"Carol": 2, "Kim": 2, "Kim (2)": 2}
