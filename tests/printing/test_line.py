"""Clubs sharing a press, which here makes each PDF only when the test says so."""

import gc
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bunco_host.printing.line import Crowded, Line, LineRules, PlaceInLine
from bunco_host.printing.press import Busy, Printed
from bunco_host.printing.recent import RecentPdfs, Shelf
from tests.support.workers import until

RULES = LineRules(at_once=2, big=5, most=6, most_big=3, most_a_club=3, most_big_a_club=2, wait_seconds=60)


def job(html):
    return {"html": html, "blanks": []}


class Shop:
    """A job's first letter is its club's, and one with "big" in its name is big."""

    def __init__(self, threads):
        self.line, self.threads = Line(self, RULES), threads
        self.begun, self.asked, self.gates = [], {}, defaultdict(threading.Event)

    def make(self, job, _progress):
        self.begun.append(job["html"])
        assert self.gates[job["html"]].wait(60)
        return Printed(job["html"].encode(), [], [])

    def ask(self, *names):
        for name in names:
            waits = self.gates[name] and threading.Event()
            asked = self.threads.submit(self.line.make, name[0], job(name), lambda *_, w=waits: w.set())
            self.asked[name] = asked
            until(lambda w=waits, name=name, asked=asked: w.is_set() or name in self.begun or asked.done())

    def finish(self, name, then):
        self.gates[name].set()
        assert self.asked[name].result(60).pdf == name.encode()
        until(lambda: then in self.begun)
        assert self.begun[-1] == then

    def refused(self):
        return [
            name for name, asked in self.asked.items() if asked.done() and type(asked.exception()) is Crowded
        ]


@pytest.fixture
def shop(monkeypatch):
    monkeypatch.setattr("bunco_host.printing.line._LOOK_SECONDS", 0.01)
    with ThreadPoolExecutor(20) as threads:
        yield (opened := Shop(threads))
        for gate in opened.gates.values():
            gate.set()


def test_small_ones_pass_the_big_and_the_big_still_get_their_turn(shop):
    shop.ask("a1 big", "b1 big", "c1", "d1", "e1")
    assert shop.begun == ["a1 big", "c1"]
    shop.finish("c1", then="d1")
    shop.finish("a1 big", then="b1 big")
    shop.finish("d1", then="e1")


def test_a_club_has_one_worker_at_a_time_and_then_goes_to_the_back(shop):
    shop.ask("a1", "a2", "a3", "b1", "c1")
    assert shop.begun == ["a1", "b1"]
    shop.finish("a1", then="c1")
    shop.finish("b1", then="a2")


def test_past_each_limit_one_is_refused_and_the_rest_keep_their_places(shop):
    shop.ask("a1 big", "a2 big", "a3 big", "a4", "a5", "b1 big", "c1 big", "c2", "d1", "e1")
    assert shop.refused() == ["a3 big", "a5", "c1 big", "e1"]
    shop.finish("c2", then="d1")
    shop.ask("e2")
    shop.finish("d1", then="e2")


def test_one_that_is_abandoned_or_waits_too_long_leaves_the_line(shop):
    shop.ask("a1")
    for _ in range(RULES.most):
        with pytest.raises(ZeroDivisionError):
            shop.line.make("a", job("a2"), lambda *_: 1 / 0)
    shop.ask("a3")
    shop.line._rules = replace(RULES, wait_seconds=0.05)
    with pytest.raises(Crowded):
        shop.line.make("a", job("a4"))
    shop.finish("a1", then="a3")


def test_a_refusal_is_told_at_once_and_not_waited_out(shop):
    shop.ask("a1", "a2", "a3")
    making = RecentPdfs().find_or_start(job("a4"), PlaceInLine(shop.line, "a"))
    with pytest.raises(Crowded, match="print from the browser"):
        making.result()


def test_a_worker_that_is_testing_letters_is_waited_for():
    def make(_job, _progress):
        if troubles:
            raise troubles.pop()
        return "made"

    troubles = [Busy()]
    assert Line(SimpleNamespace(make=make), RULES).make("a", job("a1")) == "made"


def test_sites_keep_only_so_many_bytes_of_pdfs_between_them():
    maker = SimpleNamespace(make=lambda job, _: Printed(job["html"].encode(), [], []))
    shelf = Shelf(most_bytes=25)
    sites = [shelf.for_a_site() for _ in range(4)]

    def make(number, size, then_kept):
        making = sites[number].find_or_start(job("x" * size), maker)
        making.result()
        until(lambda: [sum(each.size for each in site.finished()) for site in sites] == then_kept)
        return making.key

    first = make(0, 10, [10, 0, 0, 0])
    make(1, 10, [10, 10, 0, 0])
    assert sites[0].find(first)
    make(2, 10, [10, 0, 10, 0])
    make(3, 99, [0, 0, 0, 99])
    sites.clear()
    until(lambda: not any(thread.name == "pdf" for thread in threading.enumerate()))
    gc.collect()
    assert not shelf._sites
