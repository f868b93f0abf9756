"""A PDF maker that makes none, and keeps the jobs."""

from bunco_host.printing.press import Printed


class PaperPress:
    def __init__(self):
        self.jobs = []

    def warm(self):
        pass

    def close(self):
        pass

    def make(self, job, progress=None):
        self.jobs.append(job)
        return Printed(b"PDF %d" % len(self.jobs), [], [])

    def unprintable(self, texts):
        return [text for text in texts if text == "Maria"]
