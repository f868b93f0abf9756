"""Runs outbox.test.mjs with no browser, on the Node.js that comes inside Playwright."""

import os
import re
import subprocess
from pathlib import Path

import playwright

NODE = Path(playwright.__file__).parent / "driver" / ("node.exe" if os.name == "nt" else "node")
TESTS = Path(__file__).with_name("outbox.test.mjs")


def test_the_outbox():
    run = subprocess.run(
        [NODE, "--test", "--test-reporter=tap", TESTS], capture_output=True, encoding="utf-8", check=False
    )
    assert run.returncode == 0, run.stdout + run.stderr
    written = len(re.findall(r"^test\(", TESTS.read_text("utf-8"), re.MULTILINE))
    assert f"# pass {written}\n" in run.stdout
