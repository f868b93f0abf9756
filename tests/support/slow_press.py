"""A PDF maker that goes only as far as a test lets it."""

import threading

from bunco_host.printing.press import Printed

PATIENCE_SECONDS = 60


class SlowPress:
    def __init__(self):
        self.jobs, self.warmed, self.trouble, self.progress = [], 0, None, None
        self.started, self.may_finish = threading.Event(), threading.Event()

    def warm(self):
        self.warmed += 1

    def make(self, job, progress=None):
        self.jobs.append(job)
        self.progress = progress
        self.started.set()
        assert self.may_finish.wait(PATIENCE_SECONDS)
        if self.trouble:
            raise self.trouble
        return Printed(b"%PDF-1.7", [], [])

    def unprintable(self, texts):
        return []

    def close(self):
        self.may_finish.set()
