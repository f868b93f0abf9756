"""Whatever is entered, on any device and through any mishap, is stored once or is shown as not saved.

To look further, set EVENINGS to a range of seeds, such as 100-200.
"""

import os
import re

import pytest

from tests.support.evening.puppet import Puppet
from tests.support.evening.steps import Evening
from tests.support.touch import PHONE

SEEDS = [33, 53, 61]
#: What those evenings must include between them. Changing the steps or screens may call for other seeds.
PATHS = [
    r"tablet \(losing answers\): \+1 Bunco",
    r"phone \(losing answers\): tallies .* Bunco",
    r"\(down\): types",
    r"\(down\): undoes a Bunco",
    "reloads, with something unsent",
    "second phone .*: hands in",
    "other partners",
    "a latecomer",
    "leaves",
    "a substitute",
    "swaps with",
    "takes back the move",
    "where the phone says",
    "closes round 6",
    "finishes early",
    "sees .*got there first",
    "sees .*seats .*changed",
    "sees .*nothing yet",
    "sees .*tally of",
    "sees .*round 6.*1 Bunco for",
    r"sees .*round 6.*\d for .* & ",
]
PHONES = {"phone": 1, "second phone": 1, "low phone": 2}
FURTHER = [[seed] for seed in range(*map(int, os.environ.get("EVENINGS", "0-0").split("-")))]


@pytest.fixture
def play(app, device, party):
    def play(seed):
        night = party(8, seed=seed, sets=1).play(3).roll()
        tablet = Puppet("tablet", device(), night.url)
        phones = [Puppet(name, device(PHONE, host=False), night.link(app, n)) for name, n in PHONES.items()]
        evening = Evening(seed, night, tablet, phones)
        try:
            evening.play()
        finally:
            print(f"Seed {seed}", *evening.story, sep="\n")
        assert evening.ledger.miscounted_buncos() == {}
        assert evening.ledger.lost_results() == []
        for puppet in evening.devices:
            assert not puppet.screen["unsent"]
            puppet.page.close()
        return evening.story

    return play


@pytest.mark.parametrize("seeds", FURTHER or [SEEDS], ids=lambda seeds: "-".join(map(str, seeds)))
def test_nothing_entered_is_lost_or_counted_twice(play, seeds):
    story = "\n".join(line for seed in seeds for line in play(seed))
    assert FURTHER or [path for path in PATHS if not re.search(path, story)] == []
