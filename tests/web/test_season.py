"""Which nights a season covers, and who is honored."""

import datetime as dt

import pytest
from bs4 import BeautifulSoup

from bunco_host.hosting import earlier_nights, groups, planning, room, typing_in
from bunco_host.hosting.season import Span, current_season, season, season_over
from bunco_host.values.past_night import PastNight, PastScore
from bunco_host.web.screens import season as screen
from tests.support.party import DATE

NIGHTS = {
    "2024-10-01": [("Ann", 20, 4, 1), ("Bev", 4, 20, 0)],
    "2025-09-01": [("Ann", 10, 14, 3, 500), ("Bev", 14, 10, 0), ("Sub", 15, 1, 0)],
    "2025-12-31": [("Ann", 12, 12, 3), ("Bev", 8, 16, 2, 700)],
    "2026-02-01": [("Ann", 6, 18, 0), ("Bev", 12, 12, 0)],
    "2026-08-31": [("Ann", 15), ("Bev", 9)],
}
day = dt.date.fromisoformat


@pytest.fixture
def group(db):
    made = groups.start_group(db, "Maple", ["Ann", "Bev"], "key")
    nights = [PastNight(day(date), tuple(PastScore(*row) for row in rows)) for date, rows in NIGHTS.items()]
    earlier_nights.add_batch(db, made, nights, "key")
    groups.change_group(db, made, season_starts=9)
    return made


@pytest.fixture
def today(monkeypatch):
    return lambda date: monkeypatch.setattr(screen, "today", lambda: date)


@pytest.mark.parametrize(
    ("date", "title", "nights", "over"),
    [
        ("2025-08-31", "2024–25", 1, False),
        ("2025-09-01", "2025–26", 4, False),
        ("2026-08-31", "2025–26", 4, False),
        ("2026-09-01", "2025–26", 4, True),
        ("2020-01-01", "2025–26", 4, False),
    ],
)
def test_the_current_season_or_the_latest_with_a_night(db, group, date, title, nights, over):
    found = current_season(db, group, day(date))
    assert (found.title, len(found.nights), found.over) == (title, nights, over)


def test_a_year_is_still_a_calendar_year(db, host, group):
    assert (season(db, group, 2025).year, len(season(db, group, 2025).nights)) == (2025, 2)
    assert "The 2025 season Maple · 2 nights" in host.open("/groups/1/season?year=2025").text
    assert '"Ann",5,63,' in host.open("/groups/1/season.csv").response.text


def test_the_records(db, group):
    found = season_over(db, group, Span.twelve_months(2025, 9))
    assert [(found.place(r), r.member.name) for r in found.records] == [(1, "Bev"), (1, "Ann"), (3, "Sub")]
    assert {honor.title: (honor.figure, honor.holders) for honor in found.honors} == {
        "Most wins in a night": ("15", [("Ann", day("2026-08-31")), ("Sub", day("2025-09-01"))]),
        "Most Buncos in a night": ("3", [("Ann", day("2025-09-01"))]),
        "Most Buncos": ("6", [("Ann", None)]),
        # 34 of 72. Neither the night with no losses counts, nor the sub's one night.
        "Best win rate": ("47%", [("Bev", None)]),
        "Most nights": ("4", [("Ann", None), ("Bev", None)]),
        "Most money won": ("$7", [("Bev", None)]),
    }


def test_leading_until_the_season_is_over(host, group, today):
    today(day("2026-08-31"))
    assert "Tied for the lead · 2025–26 Ann and Bev 43 wins each" in host.open("/groups/1/season").text
    assert "Champion · 2024–25 Ann 20 wins in 1 night" in host.follow("2024–25").text
    today(day("2026-09-01"))
    assert "Joint champions" in host.open("/groups/1/season").text
    assert "The 2026–27 season has no night yet" in host.text
    assert "The 2026 season Maple · 2 nights" in host.press("Save the month", season_starts="1").text
    assert "5 nights" in host.follow("All time").text


def test_any_two_dates_on_the_page_and_in_its_spreadsheet(host, group):
    host.open("/groups/1/season?from=2026-03-01&to=2025-03-01")
    assert "The last day is before the first" in host.text
    host.open("/groups/1/season?from=2025-12-31&to=2026-02-01")
    assert "Dec 31, 2025 to Feb 1, 2026 Maple · 2 nights" in host.text
    assert host.page.select_one(".race__plot .hint").text.split() == ["Start", "February", "1,", "2026"]
    assert '"Bev",2,20,28,42,2,"","",7.00' in host.follow("Save as CSV").response.text


def test_semicolons_are_offered_only_where_excel_may_want_them(host, group):
    assert (
        "semicolons" not in host.open("/groups/1/season", headers={"Accept-Language": "en-US,de;q=0.5"}).text
    )
    host.open("/groups/1/season?year=2025", headers={"Accept-Language": "de-DE,en;q=0.5"})
    assert '"Bev";2;22;26;46;2;"";"";"7,00"' in host.follow("Save as CSV with semicolons").response.text


@pytest.fixture
def tied(party):
    night = party(["Ann", "Bev"], entry="totals", buy_in=500, prizes=[{"for": "most_wins", "cents": 900}])
    night.do(typing_in.type_totals, {player: {"wins": 12} for player in night.seated})
    night.finish().do(groups.group_from_night, "Maple")
    return night


def test_the_money_of_an_open_tie_is_named(host, tied, today):
    today(DATE + dt.timedelta(days=2))
    assert "$9 from December 18, 2026 is in nobody’s winnings yet" in host.open("/groups/1/season").text
    assert host.follow("Settle the prizes").url == f"{tied.url}/prizes"


def test_covered_winners_are_not_given_away_on_the_night(db, tied):
    assert [len(current_season(db, 1, DATE + dt.timedelta(days=n)).nights) for n in range(3)] == [0, 0, 1]
    assert [night.id for night in current_season(db, 1, DATE).covered] == [tied.id]
    tied.do(room.cover_winners, False)
    assert len(current_season(db, 1, DATE).nights) == 1


def test_the_parts_for_members_have_no_links_and_need_no_request(app, db, tied):
    tied.do(planning.rename_night, "<b>Party", DATE)
    parts = app.jinja_env.get_template("parts/season.html").module
    tonight, later = (current_season(db, 1, date) for date in (DATE, DATE + dt.timedelta(days=2)))
    page = BeautifulSoup(
        parts.honors(tonight) + parts.honors(later) + parts.season_table(later), "html.parser"
    )
    assert ("<b>Party will count here" in page.text, len(page.select("tbody tr"))) == (True, 2)
    assert page.select("a, form, b") == []
