"""The words on paper and on the screens count as the night does."""

import pytest

RULES = ("how-we-play", "print/rules.html")
TEAM_WORDS = ("Points go to your team", "your team’s points", "a team at the head table has 21 points")
OWN_WORDS = ("Your points and Buncos are your own", "your points and your partner’s", "21 points between")


@pytest.mark.parametrize("page", RULES)
@pytest.mark.parametrize("entry", ["team_points", "player_points", "winner_only"])
def test_the_rules(host, party, page, entry):
    text = host.open(f"{party(entry=entry, wipeouts=True).url}/{page}").text
    assert {words in text for words in OWN_WORDS} == {entry == "player_points"}
    assert {words in text for words in TEAM_WORDS} == {entry != "player_points"}
    assert ("Points are not turned in" in text) == (entry == "winner_only")


def test_a_tally_sheet_has_a_column_for_each_seat_when_players_keep_their_own_points(host, party):
    by_team, by_player = (
        host.open(f"{party(4, entry=entry).url}/print/tally-sheets.html").text
        for entry in ("team_points", "player_points")
    )
    assert "Seats 1 and 3 Total Seats 2 and 4 Total" in by_team
    assert "Tally each player’s points" in by_player
    assert "Seat 1 Total Seat 3 Total 1 + 3 Team Seat 2 Total Seat 4 Total 2 + 4 Team" in by_player


def test_correcting_a_seat_speaks_of_points_only_when_there_are_some(host, party):
    for entry, words in [("winner_only", "The win stays"), ("team_points", "Points and the win stay")]:
        assert words in host.open(f"{party(entry=entry).start().url}/rounds/1/who-sat").text
