"""Typed totals, the newer prizes and the money, as a program sees them."""

import pytest

NAMES = ["Ann", "Bev", "Cara", "Dot"]


def plan(api, **rules):
    night = api("POST", "", {"players": NAMES, "rules": {"sets": 1, **rules}}, 201)
    return f"/{night['id']}", [player["id"] for player in night["players"]]


def sheets(ids, **columns):
    return {"players": [{"id": id_, **{k: v[n] for k, v in columns.items()}} for n, id_ in enumerate(ids)]}


def test_a_night_on_paper(api):
    prizes = [
        {"for": "even_record"},
        {"for": "most", "count": "Ones"},
        {"for": "first_bunco"},
        {"for": "host_picks"},
    ]
    night, ids = plan(api, entry="totals", counts=["Ones"], prizes=prizes, buy_in=500)
    ones = [{"Ones": n} for n in (0, 0, 2, 1)]
    typed = api("PUT", f"{night}/totals", sheets(ids, wins=[5, 3, 2, 2], buncos=[1, 0, 0, 0], counts=ones))
    assert ([player["losses"] for player in typed["players"]], typed["warnings"]) == ([1, 3, 4, 4], [])
    assert [award["to_pick"] for award in api("POST", f"{night}/finish")["awards"]] == [
        False,
        False,
        True,
        True,
    ]
    api("PUT", f"{night}/awards/2", {"winners": [ids[0]]})
    done = api("PUT", f"{night}/awards/3", {"winners": ids[2:]})
    assert [award["winners"] for award in done["awards"]] == [[ids[1]], [ids[2]], [ids[0]], ids[2:]]
    assert done["pot"]["total"] == 2000


def test_sums_that_cannot_be_right_are_kept_and_questioned(api):
    night, ids = plan(api, entry="totals")
    typed = api("PUT", f"{night}/totals", sheets(ids, wins=[7, 3, 2, 2], losses=[1, 3, 4, 4]))
    assert typed["players"][0]["wins"] == 7
    assert any("Ann has 7 wins in only 6 rounds" in warning for warning in typed["warnings"])


@pytest.mark.parametrize(
    "sheet",
    [
        {"wins": -1},
        {"wins": "3"},
        {"wins": True},
        {"wins": 1000},
        {"winz": 1},
        {"counts": []},
        {"counts": {"x": 1}},
    ],
)
def test_one_bad_sheet_keeps_none(api, sheet):
    night, ids = plan(api, entry="totals")
    api("PUT", f"{night}/totals", {"players": [{"id": ids[0], "wins": 2}, {"id": ids[1], **sheet}]}, 422)
    assert api("GET", night)["players"][0]["wins"] == 0


def test_another_nights_player_has_no_sheet_here(api):
    (night, _), (_, others) = plan(api, entry="totals"), plan(api)
    assert (
        "not on this night’s list"
        in api("PUT", f"{night}/totals", sheets(others, wins=[1] * 4), 404)["error"]
    )


def test_the_groups_own_count_by_seat(api):
    prizes = [{"for": way, "count": "Snake eyes"} for way in ("most", "first", "last")]
    night, _ = plan(api, counts=["Snake eyes"], prizes=[*prizes, {"for": "first_bunco"}])
    now, rolled = api("POST", f"{night}/start"), []
    for number, times in enumerate((1, 3, 1), 1):
        [table] = now["round"]["tables"]
        seat = next(index for index, player in enumerate(table["seats"]) if player not in rolled)
        rolled.append(table["seats"][seat])
        by_seat = [times * (index == seat) for index in range(4)]
        result = {
            "points": [99, 8],
            "counts": {"Snake eyes": by_seat},
            "buncos": by_seat if number > 1 else None,
        }
        api("PUT", f"{night}/rounds/{number}/tables/1", {"revision": table["revision"], **result})
        now = api("POST", f"{night}/rounds/{number}/close")
    awards = api("POST", f"{night}/finish")["awards"]
    assert [award["winners"] for award in awards] == [[rolled[n]] for n in (1, 0, 2, 1)]


@pytest.mark.parametrize(
    "prize", [{"for": "most"}, {"for": "most", "count": "Twos"}, {"for": "draw", "count": "Ones"}]
)
def test_a_prize_names_a_count_that_is_kept(api, prize):
    assert (
        "count"
        in api("POST", "", {"players": NAMES, "rules": {"counts": ["Ones"], "prizes": [prize]}}, 422)["error"]
    )


def test_team_points_are_not_taken_for_players_own(api):
    night, _ = plan(api, entry="player_points")
    revision = api("POST", f"{night}/start")["round"]["tables"][0]["revision"]
    refused = api("PUT", f"{night}/rounds/1/tables/1", {"revision": revision, "points": [21, 8]}, 422)
    assert "player_points" in refused["error"]
    assert api("PUT", f"{night}/rounds/1/tables/1", {"revision": revision, "winner": 1})["winner"] == 1


def test_the_pot_and_other_money(api):
    night, ids = plan(api, buy_in=500, kept_back={"cents": 200})
    for player in ids[:2]:
        api("PATCH", f"{night}/players/{player}", {"paid": True})
    api("DELETE", f"{night}/players/{ids[0]}")
    for _ in range(2):
        pot = api("PUT", f"{night}/money/raffle", {"label": "Raffle", "cents": 700, "pot": True})["pot"]
    expected = {
        "total": 2000,
        "collected": 1000,
        "to_return": 500,
        "owed": 1000,
        "kept_back": 200,
        "left_in_jar": 2000,
    }
    assert pot.items() >= expected.items()
    api("DELETE", f"{night}/money/raffle")
    assert api("PATCH", f"{night}/players/{ids[0]}", {"to_pot": True})["pot"]["total"] == 1800


def test_a_draw_is_drawn_again_until_nobody_is_left(api):
    night, ids = plan(api, entry="totals", prizes=[{"for": "draw"}])
    api("PUT", f"{night}/totals", sheets(ids, wins=[3] * 4))
    drawn = api("POST", f"{night}/finish")["awards"][0]["winners"]
    for _ in range(3):
        drawn += api("POST", f"{night}/awards/0/draw", {"instead_of": drawn[-1]})["awards"][0]["winners"]
    assert sorted(drawn) == ids
    assert "nobody else" in api("POST", f"{night}/awards/0/draw", {"instead_of": drawn[-1]}, 409)["error"]
