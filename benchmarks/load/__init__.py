"""The load benchmark: `python -m benchmarks.load`. docs/performance.md explains it."""
