import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

BENCHMARKS = ("big_night", "capacity", "importing", "online", "printing", "room", "scoring", "season")

if unknown := set(sys.argv[1:]).difference(BENCHMARKS):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
figures = []
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n## {name}\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        figures += importlib.import_module(f"tests.benchmarks.{name}").run(Path(folder))

print("\n| Figure | Measured | Target | Met |\n|---|---|---|---|")
met = [value >= target if sign == ">=" else value <= target for _, value, sign, target in figures]
for (label, value, sign, target), ok in zip(figures, met, strict=True):
    print(f"| {label} | {value:.3g} | {sign} {target} | {'yes' if ok else 'NO'} |")
sys.exit(not all(met))
