"""Faults on real processes while people play: `python -m benchmarks.faults`."""
