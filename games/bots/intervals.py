"""95% intervals. Each sample is one duplicate deal, since its hands are not independent."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

_Z = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    mean: float
    low: float | None
    high: float | None


def average(samples: Sequence[float]) -> Estimate:
    mean, freedom = statistics.fmean(samples), len(samples) - 1
    if not freedom:
        return Estimate(mean, None, None)
    # Student's t, by its series in one over the degrees of freedom.
    t = _Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3 + 1.590 / freedom**4
    margin = t * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(mean, mean - margin, mean + margin)


def share(samples: Sequence[float]) -> Estimate:
    """Wilson's interval, for as many coin tosses as would vary this much."""
    mean, count = statistics.fmean(samples), len(samples)
    variance = statistics.variance(samples) if count > 1 else 0
    tosses = count * mean * (1 - mean) / variance if variance else count
    pull = _Z**2 / tosses
    middle = (mean + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return Estimate(mean, max(0.0, middle - margin), min(1.0, middle + margin))
