"""Clubs are opened when wanted, closed when not, and removed only when they should be."""

import datetime as dt
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from bunco_host.hosting import groups, planning
from bunco_host.hosting.demo import demo_night
from bunco_host.hosting.transfer import whole
from bunco_host.online import housekeeping, limits
from bunco_host.online.housekeeping import Housekeeper
from bunco_host.rules.house_rules import HouseRules
from tests.support.online import Club, Online
from tests.support.party import DATE, Party
from tests.support.sql import query, wreck_one_table

RELEASED = Path(__file__).parent.parent / "fixtures" / "format-1" / "bunco.sqlite3"


def held_open(online):
    """The clubs of which this process has a file open."""
    paths = (Path(file.path) for file in psutil.Process().open_files())
    return {path.parent.name for path in paths if path.is_relative_to(online.data)}


def plan(club):
    return club.api("POST", "", {"players": list("ABCD")}, 201)


def test_starting_the_server_opens_no_club(online):
    online.club()
    with Online(online.data) as again:
        assert (len(again.service.open_clubs), held_open(again)) == (0, set())


def test_only_the_latest_wanted_stay_open(online, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_CLUBS", 2)
    first, second, third = (online.club() for _ in range(3))
    for club in (first, second, first, third):
        plan(club)
    assert held_open(online) == {first.id, third.id}
    assert len(second.api("GET")["nights"]) == 1


def test_a_club_is_never_closed_under_a_request(online, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_CLUBS", 1)
    busy, other = online.club(), online.club()
    with online.service.open_clubs.using(busy.id) as site, site.db.writing():
        plan(other)
        online.service.open_clubs.close_idle(0)
        assert (busy.site is site, held_open(online)) == (True, {busy.id})


def test_more_clubs_writing_than_may_be_open_lose_nothing(online, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_CLUBS", 2)
    clubs = [online.club() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(plan, sorted(clubs * 2, key=id) * 4))
    assert [len(club.api("GET")["nights"]) for club in clubs] == [8] * 6


def test_an_idle_club_is_closed(online):
    idle, busy = online.club(), online.club()
    plan(idle)
    online.now += limits.IDLE_SECONDS
    plan(busy)
    online.service.open_clubs.close_idle()
    assert held_open(online) == {busy.id}


def test_a_released_laptops_database_is_upgraded_when_first_opened(online):
    club = online.club()
    shutil.copyfile(RELEASED, club.folder / "bunco.sqlite3")
    with Online(online.data) as again:
        assert query(club.folder / "bunco.sqlite3", "SELECT * FROM alembic_version") == [("0001",)]
        assert Club(again, club.id, club.key, club.link).api("GET")["nights"]
    assert query(club.folder / "bunco.sqlite3", "SELECT * FROM alembic_version") != [("0001",)]


def test_a_club_deleted_under_the_server_stays_deleted(online):
    club = online.club()
    plan(club)
    online.service.clubs.delete(club.id)
    online.service.open_clubs.close_idle()
    assert held_open(online) == set()
    assert "nothing at this link" in club.api("GET", status=404)["error"]
    assert list(club.folder.parent.iterdir()) == []


def test_a_club_put_back_from_a_backup_is_served_at_once(online, tmp_path):
    club = online.club()
    shutil.copytree(club.folder, tmp_path / "copy")
    plan(club)
    online.service.clubs.delete(club.id)
    shutil.copytree(tmp_path / "copy", club.folder)
    assert club.api("GET") == {"nights": []}


def test_keys_that_cannot_be_read_stop_only_their_club(online):
    broken, other = online.club(), online.club()
    (broken.folder / "keys.json").unlink()
    (broken.folder / "keys.json").mkdir()
    assert broken.api("GET", status=503) == {
        "error": "Your nights cannot be opened right now. If that goes on, tell whoever runs this site."
    }
    plan(other)


def only_a_demo(club):
    demo_night(club.db, DATE, 1, "a" * 32, 4, HouseRules().changed({"sets": 1}), None)


def a_deleted_night(club):
    Party(club.db).play().do(planning.delete_night)


def restored_over_a_damaged_night(club):
    whole.back_up(club.db, empty := club.online.data / "empty")
    Party(club.db)
    wreck_one_table(club.db, "player")
    whole.restore(club.db, empty)


def tidy(online, days):
    online.service.open_clubs.close_idle(0)
    Housekeeper(online.service).remove_unused(dt.datetime.now(dt.UTC) + dt.timedelta(days))


@pytest.mark.parametrize("use", [lambda club: None, only_a_demo])
def test_a_club_with_nothing_real_goes_after_thirty_days(online, use):
    use(club := online.club())
    tidy(online, 29.9)
    assert club.folder.exists()
    tidy(online, 30.1)
    assert not club.folder.exists()


@pytest.mark.parametrize(
    "use",
    [
        plan,
        lambda club: groups.start_group(club.db, "Elm Street", ["Dee", "Kim"], "a" * 32),
        a_deleted_night,
        restored_over_a_damaged_night,
        lambda club: (club.folder / "bunco.sqlite3").write_bytes(b"damaged" * 1000),
        lambda club: (club.folder / "bunco.sqlite3").write_bytes(b""),
        lambda club: (club.folder / "bunco.sqlite3").unlink(),
    ],
)
def test_no_other_club_ever_goes(online, use):
    use(club := online.club())
    tidy(online, 3650)
    assert club.folder.exists()


@pytest.mark.parametrize("closed_again", [False, True])
def test_a_host_who_comes_back_at_the_last_moment_keeps_it(online, monkeypatch, closed_again):
    club = online.club()

    def found_empty_and_then_used(_folder):
        plan(club) if closed_again else club.host()
        online.service.open_clubs.close_idle(0 if closed_again else 60)
        return False

    monkeypatch.setattr(housekeeping, "holds_anything_real", found_empty_and_then_used)
    tidy(online, 31)
    assert club.folder.exists()


def test_a_deletion_that_was_cut_short_is_finished(online):
    club = online.club()
    club.folder.rename(club.folder.with_name("deleted-1"))
    tidy(online, 0)
    assert list(club.folder.parent.iterdir()) == []


def test_the_housekeeper_works_by_itself_and_outlasts_a_failure(online, monkeypatch):
    club, keeper, failures = online.club(), Housekeeper(online.service), [OSError()]
    monkeypatch.setattr(housekeeping, "_MINUTE", 0)
    monkeypatch.setattr(limits, "EMPTY_DAYS", -1)

    def close_idle():
        if failures:
            raise failures.pop()
        if not club.folder.exists():
            keeper.stopping.set()

    monkeypatch.setattr(online.service.open_clubs, "close_idle", lambda *_: close_idle())
    keeper.start()
    keeper.join(30)
    assert (keeper.is_alive(), club.folder.exists()) == (False, False)
