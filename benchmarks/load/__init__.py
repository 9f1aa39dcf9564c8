"""The load benchmark: `python -m benchmarks.load`. docs/operators/performance.md explains it."""
