import subprocess
import sys
from pathlib import Path


def test_200_kills_during_writes_lose_no_acknowledged_result(tmp_path):
    command = [sys.executable, "-m", "tests.support.killing", tmp_path, "200"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 150
