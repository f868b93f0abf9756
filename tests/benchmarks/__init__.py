"""Speed and memory, as ratios within one run. `scripts/benchmark` runs these; pytest does not."""
