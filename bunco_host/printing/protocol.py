"""What passes between the press and its worker.

A request goes in as one line of JSON. Each line that answers it is the request's tag and then JSON: any
number of `{"pages": [done, total]}`, and last an `Outcome`, which the PDF follows. Any other line is noise.
The very first line in is the name of the worker's `Scratch`.
"""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypedDict

#: Never fetched: a maker answers these addresses from `asset_files`, and no others.
ASSET_URL = "https://assets.invalid/"
#: Stands in a job's HTML for the blank of this number, which hundreds of pages may share.
BLANK = "<!--blank {}-->"

#: Told how many pages are done, and of how many.
Progress = Callable[[int, int], None]
Maker = Literal["weasyprint", "browser"]


class Job(TypedDict):
    #: A document whose `<main>` holds only `<div class="page">`s.
    html: str
    blanks: list[str]


class Printed(NamedTuple):
    pdf: bytes
    warnings: list[str]
    #: Letters that no font on this computer has. A browser does not tell.
    missing: list[str]


class Request(TypedDict):
    #: With none, the job is only a rehearsal, and nothing is answered.
    tag: str
    job: Job
    #: The first that this computer has is used.
    makers: Sequence[Maker]


class Outcome(TypedDict):
    #: None if the computer has none of those asked for.
    maker: Maker | None
    size: int
    warnings: list[str]
    missing: list[str]
    #: The worker's, in bytes.
    memory: int


def job_key(job: Job) -> str:
    """The same for jobs that give the same PDF."""
    return hashlib.sha256(json.dumps(job).encode()).hexdigest()


def split_pages(job: Job) -> tuple[str, list[str], str]:
    """What comes before the pages, each page, and what comes after."""
    before, _, rest = job["html"].partition("<main>")
    pages, _, after = rest.rpartition("</main>")
    return f"{before}<main>", re.split(r'(?=<div class="page[ "])', pages)[1:], f"</main>{after}"


def with_blanks(html: str, blanks: Sequence[str], each: Callable[[str], str] = str) -> str:
    return re.sub(BLANK.format(r"(\d+)"), lambda mark: each(blanks[int(mark[1])]), html)
