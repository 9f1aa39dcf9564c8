"""Choosing pairs."""

from collections.abc import Mapping

import rustworkx


def best_pairs(
    count: int, weights: Mapping[tuple[int, int], int], *, as_many_as_possible: bool = True
) -> list[tuple[int, int]]:
    """Of the weighed pairs of numbers below `count`, the disjoint ones that weigh most."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from([(one, other, weight) for (one, other), weight in weights.items()])
    pairs = rustworkx.max_weight_matching(graph, as_many_as_possible, int)
    return sorted((min(pair), max(pair)) for pair in pairs)
