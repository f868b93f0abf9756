import datetime as dt

import pytest

from bunco_host.hosting import reading
from bunco_host.store.backups import backups
from bunco_host.store.clock import SteadyClock, utc_now

EIGHT = dt.datetime(2026, 12, 18, 20)


@pytest.mark.parametrize("minutes", [-2, 2, -300])
def test_setting_the_computers_clock_does_not_move_a_timer(db, party, minutes):
    computer = {"wall": EIGHT, "ticks": 5000.0}
    db.now = SteadyClock(lambda: computer["wall"], lambda: computer["ticks"])
    night = party(minutes=5).start()
    computer |= {"wall": EIGHT + dt.timedelta(minutes=minutes, seconds=40), "ticks": 5040.0}
    assert night.do(reading.round_view).seconds_left == 260


def test_a_wrong_date_that_is_put_right_is_followed():
    walls = iter([dt.datetime(2001, 1, 1), EIGHT])
    assert SteadyClock(lambda: next(walls))() == EIGHT


def test_it_starts_from_the_real_time():
    assert abs(SteadyClock()() - utc_now()) < dt.timedelta(minutes=1)


def test_after_a_restart_a_timer_never_has_more_than_its_minutes(db, party):
    db.now = lambda: EIGHT
    night = party(minutes=5).start()
    db.now = lambda: EIGHT - dt.timedelta(minutes=2)
    assert night.do(reading.round_view).seconds_left == 300


def test_a_backup_is_dated_by_the_computers_clock(db, party):
    db.now = SteadyClock(lambda: utc_now() - dt.timedelta(hours=3))
    party(4).play().finish()
    assert abs(backups(db)[0].made - dt.datetime.now()) < dt.timedelta(hours=1)
