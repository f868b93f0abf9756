import threading
from contextlib import closing
from functools import partial
from random import Random

from bunco_host.serving import turns as taking_turns
from bunco_host.serving.terms import Lane
from bunco_host.serving.turns import Turns
from tests.support.workers import until


def test_a_club_that_comes_late_waits_for_one_request_of_each_other_and_not_for_their_queues():
    done, begun, may_finish = [], threading.Event(), threading.Event()
    with closing(Turns(Lane("test", threads=1, share=1))) as turns:
        turns.join("a", lambda: begun.set() or may_finish.wait())
        assert begun.wait(60)
        for name in ("a1", "a2", "a3", "b1", "b2", "c1"):
            turns.join(name[0], partial(done.append, name))
        may_finish.set()
        until(lambda: len(done) == 6)
    assert done == ["b1", "c1", "a1", "b2", "a2", "a3"]


def test_all_the_work_is_done_within_each_share_even_if_some_of_it_fails():
    rng, running, most, lock = Random(1), [], [], threading.Lock()

    def work(club, pause):
        with lock:
            running.append(club)
            at_once = running.count(club)
        threading.Event().wait(pause)
        with lock:
            running.remove(club)
            most.append(at_once)
        assert club != "e"

    with closing(Turns(Lane("test", threads=5, share=2))) as turns:
        for club in rng.choices("abcde", [20, 5, 2, 2, 1], k=500):
            assert turns.join(club, partial(work, club, rng.random() / 1000))
        until(lambda: len(most) == 500)
    assert max(most) == 2


def test_quick_requests_are_answered_one_after_another():
    running, most = [], []

    def work():
        running.append(None)
        threading.Event().wait(0.001)
        most.append(len(running))
        running.pop()

    with closing(Turns(Lane("test", threads=5, share=2, head_start=600))) as turns:
        for club in Random(1).choices("abcde", k=100):
            turns.join(club, work)
        until(lambda: len(most) == 100)
        turns.join("a", work)
        until(lambda: len(most) == 101)
    assert max(most) == 1


def test_requests_that_are_stuck_hold_up_the_next_for_only_their_head_start():
    begun, may_finish = [], threading.Event()
    with closing(Turns(Lane("test", threads=5, share=1, head_start=0.01))) as turns:
        for club in "abcde":
            turns.join(club, lambda club=club: begun.append(club) or may_finish.wait())
        until(lambda: len(begun) == 5)
        may_finish.set()
    assert sorted(begun) == list("abcde")


def lanes():
    saves = Turns(lane := Lane("saves", threads=2, share=1, head_start=600))
    return saves, Turns(Lane("screens", threads=2, share=1, head_start=600, gives_way_to=lane), saves)


def test_screens_wait_for_the_saves_and_no_longer(monkeypatch):
    monkeypatch.setattr(taking_turns, "GIVING_WAY_SECONDS", 600)
    (saves, screens), done, may_finish = lanes(), [], threading.Event()
    with closing(saves), closing(screens):
        saves.join("a", lambda: done.append("save") or may_finish.wait())
        until(lambda: done)
        for club in "bcd":
            screens.join(club, partial(done.append, "screen"))
            saves.join(club, lambda: threading.Event().wait(0.01) or done.append("save"))
        may_finish.set()
        until(lambda: len(done) == 7)
    assert done == ["save"] * 4 + ["screen"] * 3


def test_saves_without_end_do_not_stop_the_screens(monkeypatch):
    monkeypatch.setattr(taking_turns, "GIVING_WAY_SECONDS", 0.01)
    (saves, screens), begun, shown = lanes(), threading.Event(), threading.Event()
    with closing(saves), closing(screens):
        saves.join("a", lambda: begun.set() or shown.wait())
        assert begun.wait(60)
        screens.join("b", shown.set)
        assert shown.wait(60)


def test_a_screen_that_has_given_way_long_enough_does_not_wait_behind_a_newer_one(monkeypatch):
    (saves, screens), begun, may_finish, shown = lanes(), [], threading.Event(), threading.Event()
    with closing(saves), closing(screens):
        saves.join("a", lambda: begun.append("save") or shown.wait())
        until(lambda: begun)
        monkeypatch.setattr(taking_turns, "GIVING_WAY_SECONDS", 0)
        screens.join("b", lambda: begun.append("screen") or may_finish.wait())
        until(lambda: "screen" in begun)
        screens.join("b", shown.set)
        monkeypatch.setattr(taking_turns, "GIVING_WAY_SECONDS", 600)
        screens.join("c", lambda: None)
        may_finish.set()
        assert shown.wait(60)
