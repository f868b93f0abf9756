import pytest

from tests.support.clients import BEARER
from tests.support.party import names


def put(api, night, table, status=200, **body):
    number = night["round"]["number"]
    path = f"/{night['id']}/rounds/{number}/tables/{table['number']}"
    return api("PUT", path, {"revision": table["revision"], **body}, status)


def test_a_whole_night(api):
    prizes = [{"for": "most_buncos", "cents": 1000}, {"for": "most_wins", "percent": 60}]
    rules = {"sets": 1, "buy_in": 500, "prizes": prizes}
    night = api("POST", "", {"name": "December Bunco", "players": names(11), "rules": rules, "seed": 3}, 201)
    assert (night["status"], night["rules"]["prizes"], night["awards"]) == ("planning", prizes, [])
    assert night["round"]["tables"][2]["seats"].count(None) == 1
    night = api("POST", f"/{night['id']}/start")
    roller = night["round"]["tables"][0]["seats"][0]
    for number in range(1, 7):
        assert (night["round"]["number"], night["round"]["set"], night["round"]["key"]) == (number, 1, number)
        for table in night["round"]["tables"]:
            buncos = [int(seat == roller and number == 1) for seat in table["seats"]]
            assert put(api, night, table, points=[21, 8], buncos=buncos)["winner"] == 0
        night = api("POST", f"/{night['id']}/rounds/{number}/close")
        assert api("POST", f"/{night['id']}/rounds/{number}/close") == night
    assert night["status"] == "finished"
    assert {player["wins"] + player["losses"] for player in night["players"]} == {6}
    assert (night["awards"][0]["winners"], night["awards"][0]["cents"]) == ([roller], [1000])
    wins = night["awards"][1]
    night = api("PUT", f"/{night['id']}/awards/1", {"winners": wins["tied"] or wins["winners"]})
    assert (night["pot"]["total"], night["pot"]["left_over"]) == (5500, 1800)


def test_a_seed_repeats_the_seating(api):
    def seating(seed):
        night = api("POST", "", {"players": names(12), "seed": seed}, 201)
        return [table["names"] for table in night["round"]["tables"]]

    assert seating(5) == seating(5) != seating(6)


def test_a_tie_a_question_and_a_stale_write(api, party):
    night = api("GET", f"/{party(4).start().id}")
    [blank] = night["round"]["tables"]
    tied = put(api, night, blank, points=[9, 9])
    assert (tied["winner"], len(tied["warnings"])) == (None, 1)
    assert "roll-off" in api("POST", f"/{night['id']}/rounds/1/close", status=409)["error"]
    assert put(api, night, blank, points=[9, 9]) == tied
    assert put(api, night, blank, 409, points=[9, 10])["table"] == tied
    assert put(api, night, tied, points=[9, 9], winner=1)["winner"] == 1


def test_other_ways_of_entering(api, party):
    night = api("GET", f"/{party(4, entry='player_points').start().id}")
    table = put(api, night, night["round"]["tables"][0], player_points=[1, 2, 20, 4], minis=[0, 1, 0, 0])
    assert (table["points"], table["minis"]) == ([21, 6], [0, 1, 0, 0])
    api("PATCH", f"/{night['id']}/rules", {"entry": "winner_only"})
    assert put(api, night, table, winner=1)["points"] is None


def test_counts_alone_are_kept_for_a_table_that_is_still_rolling(api, party):
    night = api("GET", f"/{party(4).start().id}")
    [blank], path = night["round"]["tables"], f"/{night['id']}"
    rolling = put(api, night, blank, buncos=[1, 0, 0, 0])
    assert (rolling["buncos"], rolling["points"], rolling["winner"]) == ([1, 0, 0, 0], None, None)
    assert put(api, night, blank, buncos=[1, 0, 0, 0]) == rolling
    assert put(api, night, blank, 409, buncos=[2, 0, 0, 0])["table"] == rolling
    assert api("DELETE", f"{path}/rounds/1/tables/1", {"revision": rolling["revision"]}) == rolling
    assert sum(player["buncos"] for player in api("GET", path)["players"]) == 1
    api("POST", f"{path}/rounds/1/close", status=409)
    rolling = put(api, night, rolling, counts={"minis": [0, 1, 0, 0]})
    done = put(api, night, rolling, points=[26, 9], minis=[0, 0, 0, 0])
    assert (done["buncos"], done["minis"]) == ([1, 0, 0, 0], [0, 0, 0, 0])
    assert put(api, night, rolling, points=[26, 9], minis=[0, 0, 0, 0]) == done
    put(api, night, done, 422, buncos=[2, 0, 0, 0])
    put(api, night, done, 422)
    assert put(api, night, done, points=[26, 9])["buncos"] == [0, 0, 0, 0]


@pytest.mark.parametrize("entry", ["team_points", "player_points"])
def test_a_winner_alone_is_taken_on_a_points_night(api, party, entry):
    night = api("GET", f"/{party(4, entry=entry).start().id}")
    table = put(api, night, night["round"]["tables"][0], winner=1)
    assert (table["winner"], table["points"], table["warnings"]) == (1, None, [])
    players = api("POST", f"/{night['id']}/rounds/1/close")["players"]
    totals = {player["id"]: (player["wins"], player["points"]) for player in players}
    assert [totals[seat] for seat in table["seats"]] == [(0, None), (1, None)] * 2


def test_guests_come_and_go(api, party):
    path = f"/{party(11).start().id}"
    zoe = api("POST", f"{path}/players", {"name": "Zoë"})["players"][-1]["id"]
    night = api("DELETE", f"{path}/players/{zoe}")
    assert (night["players"][-1]["present"], night["round"]["tables"][2]["seats"][3]) == (False, None)
    assert api("PUT", f"{path}/rounds/1/tables/3/seats/4/ghost", {"name": "Casper"})["names"][3] == "Casper"
    assert api("POST", f"{path}/players/{zoe}/return")["round"]["tables"][2]["seats"][3] == zoe
    player = api("PATCH", f"{path}/players/{zoe}", {"name": "Zoe", "paid": True})["players"][-1]
    assert (player["name"], player["paid"]) == ("Zoe", True)
    night = api("POST", f"{path}/players", {"name": "Gus", "replaces": zoe, "when": "next_round"})
    assert night["round"]["tables"][2]["seats"][3] == zoe
    assert len(api("POST", f"{path}/players/{night['players'][-1]['id']}/cancel")["players"]) == 12


def test_seats_and_the_course_of_a_night(api, party):
    night = party(8, sets=1)
    path = f"/{night.id}"
    assert api("PATCH", path, {"name": "Friday", "date": "2027-01-15"})["date"] == "2027-01-15"
    stars = night.seated[4:]
    head, low = api("POST", f"{path}/draw", {"stars": stars})["round"]["tables"]
    assert set(head["seats"]) == set(stars)
    swap = {"players": [head["seats"][0], low["seats"][0]], "tables": [1, 2]}
    once, twice = (api("POST", f"{path}/rounds/1/swap", swap) for _ in range(2))
    assert once == twice
    head = once["tables"][0]
    assert head["seats"][0] == low["seats"][0]
    order = {"revision": head["revision"], "seats": head["seats"][::-1]}
    assert api("PUT", f"{path}/rounds/1/tables/1/seats", order)["seats"] == order["seats"]
    night.play()
    table = api("POST", f"{path}/rounds/1/reopen")["round"]["tables"][0]
    assert api("DELETE", f"{path}/rounds/1/tables/1", {"revision": table["revision"]})["points"] is None
    assert [api("POST", f"{path}/{step}")["status"] for step in ("finish", "reopen")] == [
        "finished",
        "playing",
    ]
    assert api("POST", f"{path}/extend", {"sets": 2})["rules"]["sets"] == 2
    assert [found["name"] for found in api("GET", "")["nights"]] == ["Friday"]
    api("DELETE", path, status=204)
    api("GET", path, status=404)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"{", 400, "not valid JSON"),
        (b"[" * 100_000, 400, "not valid JSON"),
        (b"[]", 422, "must be an object"),
        (b'{"player": []}', 422, "cannot have “player”"),
        (b'{"players": ["A", "B"], "seed": 1e400}', 422, "The seed"),
        (b" " * (6 * 2**20), 413, "limit is 5 MB"),
    ],
    ids=["cut", "deep", "list", "misspelt", "seed", "large"],
)
def test_a_bad_request_gets_a_sentence(api, body, status, words):
    response = api.client.post("/api/nights", data=body, headers=BEARER)
    assert response.status_code == status
    assert words in response.json["error"]


def test_a_seed_gives_the_redraw_that_it_always_has(api):
    night = api("POST", "", {"players": list("ABCDEFGH"), "seed": 1}, status=201)
    tables = api("POST", f"/{night['id']}/draw")["round"]["tables"]
    assert ["".join(table["names"]) for table in tables] == ["DFAH", "EGCB"]
