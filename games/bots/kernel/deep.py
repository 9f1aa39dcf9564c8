"""The deep network, which corrects the scores of a network that has one.

It sees details, of which each is two rows of weights. Its first layer is the sum of those and of
the plain network's hidden units, and its second layer has a row for each unit of the first.
"""

from typing import Any

from games.bots.kernel.bits import Array, Record, lowest
from games.bots.kernel.compiling import inner, outlined
from games.bots.kernel.lanes import WIDTH, add, dot, positives, rectified_dot, row, scaled, store, where_positive
from games.bots.kernel.network import (
    DEEP,
    DEEP_BIAS,
    DETAILS,
    SECOND_LAYER,
    sum_move,
    sum_position,
)


@inner
def is_deep(weights: Array) -> bool:
    return bool(positives(row(weights, DEEP)))


@inner
def _add_details(
    low: Any, high: Any, weights: Array, details: Array, number: int
) -> tuple[Any, Any]:
    for place in range(number):
        index = DETAILS + 2 * details[place]
        low, high = add(low, row(weights, index)), add(high, row(weights, index + 1))
    return low, high


@inner
def _second_layer(low: Any, high: Any, weights: Array, units: Array) -> Any:
    """Before it is rectified. The first layer's units are left in `units`."""
    store(units, 0, low)
    store(units, 1, high)
    second, active = row(weights, DEEP_BIAS), positives(low) | positives(high) << WIDTH
    while active:
        unit = lowest(active)
        second = add(second, scaled(row(weights, SECOND_LAYER + unit), units[unit]))
        active &= active - 1
    return second


@outlined
def score_deeply(weights: Array, choices: Record) -> None:
    position, output = sum_position(weights, choices)
    nothing = scaled(position, 0)
    shared = _add_details(nothing, nothing, weights, choices.shared_details, choices.shared_count)
    for place in range(choices.count):
        hidden = sum_move(position, weights, choices, place)
        low, high = _add_details(
            add(hidden, shared[0]), shared[1], weights, choices.own_details[place], choices.own_count
        )
        correction = rectified_dot(_second_layer(low, high, weights, choices.units), row(weights, DEEP))
        choices.scores[place] = rectified_dot(hidden, output) + correction


@inner
def _add_to(gradient: Array, index: int, lanes: Any) -> None:
    store(gradient, index, add(row(gradient, index), lanes))


@inner
def _add_to_details(gradient: Array, details: Array, number: int, low: Any, high: Any) -> None:
    for place in range(number):
        _add_to(gradient, DETAILS + 2 * details[place], low)
        _add_to(gradient, DETAILS + 2 * details[place] + 1, high)


@outlined
def backprop_deeply(choices: Record, slopes: Array, weights: Array, gradient: Array) -> None:
    """Add the gradient of each move's score, times its slope. The plain network gets none."""
    position, units = sum_position(weights, choices)[0], choices.units
    all_low = all_high = nothing = scaled(position, 0)
    shared = _add_details(nothing, nothing, weights, choices.shared_details, choices.shared_count)
    for place in range(choices.count):
        slope, own = slopes[place], choices.own_details[place]
        if not slope:
            continue
        hidden = add(sum_move(position, weights, choices, place), shared[0])
        low, high = _add_details(hidden, shared[1], weights, own, choices.own_count)
        second = _second_layer(low, high, weights, units)
        _add_to(gradient, DEEP, scaled(where_positive(second, second), slope))
        back = scaled(where_positive(second, row(weights, DEEP)), slope)
        _add_to(gradient, DEEP_BIAS, back)
        active = positives(low) | positives(high) << WIDTH
        while active:
            unit = lowest(active)
            _add_to(gradient, SECOND_LAYER + unit, scaled(back, units[unit]))
            units[unit] = dot(row(weights, SECOND_LAYER + unit), back)
            active &= active - 1
        low, high = where_positive(low, row(units, 0)), where_positive(high, row(units, 1))
        _add_to_details(gradient, own, choices.own_count, low, high)
        all_low, all_high = add(all_low, low), add(all_high, high)
    _add_to_details(gradient, choices.shared_details, choices.shared_count, all_low, all_high)
