import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from bunco_host.hosting.transfer import whole
from bunco_host.rules.dates import date_and_time
from bunco_host.web.whereabouts import ZONE_COOKIE
from tests.support.party import Party

#: They are 25 hours apart, so at any moment one of them is on another day than the server.
FAR_APART = ["Pacific/Kiritimati", "Pacific/Pago_Pago"]


def host_in(club, told):
    host = club.host()
    host.client.set_cookie(ZONE_COOKIE, told, domain="bunco.example")
    return host


def is_today(shown, zone):
    """Midnight may pass during the test."""
    now = dt.datetime.now(zone)
    return shown in (str(now.date()), str((now - dt.timedelta(minutes=1)).date()))


def planned_date(host, club):
    return host.open(f"{club.root}/nights/new").page.select_one("#date")["value"]


@pytest.mark.parametrize("name", FAR_APART)
def test_today_is_hers(online, name):
    club, zone = online.club(), ZoneInfo(name)
    host = host_in(club, f"{name}:0")
    assert is_today(planned_date(host, club), zone)
    host.open(club.link).press("Try a demo")
    assert is_today(club.api("GET")["nights"][0]["date"], zone)
    saved = host.open(f"{club.root}/files/backup").response.headers["Content-Disposition"]
    assert is_today(saved.removesuffix(".sqlite3")[-10:], zone)
    host.client.delete_cookie(ZONE_COOKIE, domain="bunco.example")
    assert is_today(planned_date(host, club), zone)


@pytest.mark.parametrize(
    ("told", "minutes"),
    [
        ("Asia/Kolkata:0", 330),
        ("Mars/Olympus:-480", -480),
        (":60", 60),
        ("America:-300", -300),
        ("/etc/passwd:0", 0),
        ("../UTC:60", 0),
        ("UTC:99999", 0),
    ],
)
def test_a_backups_time_is_hers(online, told, minutes):
    club = online.club()
    Party(club.db).play().finish()
    [(backup, *_)] = whole.automatic_backups(club.db)
    hers = backup.made.astimezone(dt.timezone(dt.timedelta(minutes=minutes)))
    assert date_and_time(hers) in host_in(club, told).follow("Files").text


def test_a_laptop_keeps_its_own_clock(host):
    for name in FAR_APART:
        host.client.set_cookie(ZONE_COOKIE, f"{name}:0")
        assert is_today(host.open("/nights/new").page.select_one("#date")["value"], None)
