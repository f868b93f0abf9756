"""A repeated poll is answered without the app, and never once anything has changed."""

import shutil
from contextlib import closing

import pytest
from flask import request_started

from bunco_host.hosting import room
from bunco_host.hosting.transfer import whole
from bunco_host.online import limits
from bunco_host.store.folder import open_database
from bunco_host.web.board_cache import BoardCache
from tests.support.party import Party

SCRIPT = {"X-Requested-With": "bunco-host"}
SCREENS = ("phone", "board", "round", "guests")


class Poller:
    """It has all the news, and has been told so once."""

    def __init__(self, club, night, screen):
        links = {"round": f"{club.root}{night.url}/rounds/1", "guests": club.root + night.url}
        link = links.get(screen) or club.guest_link(night.book.night, 1 if screen == "phone" else None)
        self.client = (club.host() if screen in links else club.online.browser()).client
        self.url = f"{link}/changes"
        self.url += f"?since={self.ask().json['mark']}"
        self.first = self.ask()
        assert self.first.status_code == 204

    def ask(self):
        return self.client.get(self.url, headers=SCRIPT)


@pytest.fixture
def night(club):
    club.site.board = BoardCache(iter(range(0, 10**6, 2)).__next__)
    return Party(club.db).start()


@pytest.mark.parametrize("screen", SCREENS)
def test_it_gets_the_same_answer_without_the_app(club, night, screen):
    poller, reached = Poller(club, night, screen), []
    with request_started.connected_to(lambda app: reached.append(app)):
        again = poller.ask()
        assert (again.status, again.headers, reached) == (poller.first.status, poller.first.headers, [])
        night.record(1, [21, 8])
        assert (poller.ask().status_code, len(reached)) == (200, 1)


def by_another_program(club, night):
    with closing(open_database(club.folder)) as night.db:
        night.record(1, [21, 8])


def while_it_is_closed(club, night):
    club.online.service.open_clubs.close_idle(0)
    by_another_program(club, night)
    club.api("GET")


def by_a_restore(club, _night):
    whole.back_up(club.db, backup := club.online.data / "backup")
    whole.restore(club.db, backup)


def by_swapping_the_file(club, night):
    whole.back_up(club.db, (other := club.online.data / "other") / club.db.path.name)
    with closing(open_database(other)) as night.db:
        night.record(1, [21, 8])
    shutil.move(other / club.db.path.name, club.db.path)


@pytest.mark.parametrize("screen", ["phone", "round"])
@pytest.mark.parametrize(
    "change", [by_another_program, while_it_is_closed, by_a_restore, by_swapping_the_file]
)
def test_a_change_is_news_however_it_is_made(club, night, screen, change):
    (club.online.data / "other").mkdir()
    poller = Poller(club, night, screen)
    change(club, night)
    assert poller.ask().status_code == 200


def test_a_link_that_has_ended_is_told_at_once(club, night):
    phone, tablet = Poller(club, night, "phone"), Poller(club, night, "round")
    club.site.keys.renew()
    assert (phone.ask().status_code, tablet.ask().status_code) == (204, 401)
    night.do(room.renew_links, 0)
    assert phone.ask().status_code == 403


def test_a_stranger_does_not_get_the_hosts_answer(online, club, night):
    tablet = Poller(club, night, "round")
    tablet.client = online.browser().client
    assert tablet.ask().status_code == 401


def test_a_board_that_is_a_second_behind_catches_up(club, night):
    now = 0
    club.site.board = BoardCache(lambda: now)
    board = Poller(club, night, "board")
    night.record(1, [21, 8])
    assert board.ask().status_code == 204
    now = 1
    assert board.ask().status_code == 200


def test_only_so_many_are_remembered(online, club, night, monkeypatch):
    monkeypatch.setattr(limits, "QUIET_POLLS", 3)
    phone = Poller(club, night, "phone")
    for _ in range(10):
        phone.url += "&more"
        assert phone.ask().status_code == 204
        assert 1 <= len(online.front._polls._answers) <= 3
