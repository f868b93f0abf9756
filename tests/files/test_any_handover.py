"""Random changes on several computers, whose files go to and fro. `HANDOVERS=100-200` tries more seeds."""

import os
from contextlib import ExitStack, closing

import pytest

from bunco_host.store.folder import open_database
from tests.support.swapping import swap_at_random

FIRST, LAST = map(int, os.environ.get("HANDOVERS", "1-8").split("-"))


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_computers_that_swap_files_end_up_alike_with_nothing_lost_unasked(tmp_path, seed):
    with ExitStack() as stack:
        folders = (tmp_path / name for name in "abc"[: 2 + seed % 2])
        databases = [stack.enter_context(closing(open_database(folder))) for folder in folders]
        swap_at_random(databases, seed, steps=70, log=print)
