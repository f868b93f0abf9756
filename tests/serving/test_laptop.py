import datetime as dt
from contextlib import contextmanager
from queue import Queue
from types import SimpleNamespace

from bunco_host.hosting.reading import party_is_on
from bunco_host.serving.addresses import likeliest, room_urls
from bunco_host.serving.awake import KeepAwake


def test_home_wifi_is_offered_before_virtual_networks():
    cards = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.9")]
    assert likeliest(cards) == ["192.168.1.9", "10.0.0.5", "172.17.0.1"]
    assert room_urls("127.0.0.1", 8021) == []


def test_a_party_is_on_while_a_night_is_played_and_not_long_idle(db, party):
    night = party()
    assert not party_is_on(db)
    night.start()
    assert party_is_on(db)
    later = db.now() + dt.timedelta(hours=5)
    db.now = lambda: later
    assert not party_is_on(db)


def test_the_wake_lock_is_tried_at_once_and_held_only_during_a_party():
    events, on = Queue(), []

    @contextmanager
    def lock():
        yield SimpleNamespace(active=True)
        events.put("released")

    awake = KeepAwake(lambda: bool(on), events.put, lock, seconds=0.001)
    awake.start()
    assert [events.get(timeout=9), events.get(timeout=9)] == [True, "released"]
    on.append("party")
    assert events.get(timeout=9) is True
    assert events.empty()
    on.clear()
    assert events.get(timeout=9) == "released"
    awake.stopping.set()
