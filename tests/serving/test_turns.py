import threading
from contextlib import closing
from functools import partial
from random import Random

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
